"""One or two seats who pool their secrets learn no more from the log than at a real table."""

from itertools import combinations

import pytest

from ropjarka_protocol.rules.moves import Answer, Ask, Declare
from tests.support.observer import leaks
from tests.support.positions import HANDS, STORY
from tests.support.rigged import Rigged, stopped
from tests.support.table import Table

COALITIONS = [coalition for size in (0, 1, 2) for coalition in combinations(range(4), size)]


def leave_out(table, moves, skipped):
    """Play on, with one seat keeping its old key at that mix or seal, which then hides nothing."""
    for name in table.steps(moves):
        if name == skipped:
            kept = {table.match.context(table.seat): table.own.key(table.match)}
            derive = table.own.keyring.new_key
            table.own.keyring.new_key = lambda salt, k=kept, d=derive: k.get(salt) or d(salt)
    return table


@pytest.mark.parametrize("moment", ["1 play 6C", "0 play KC"])
def test_nothing_leaks_from_the_story(moment):
    for coalition in COALITIONS:
        assert leaks(stopped(moment), coalition) == set(), coalition


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 50))]
)
def test_nothing_leaks_from_a_random_deal_full_of_questions(seed):
    def talkative(view):
        moves = view.legal_moves()
        return table.rng.choice([m for m in moves if isinstance(m, Ask | Declare)] or moves)

    table = Table(seed, choose=talkative).play(lambda match: match.deal, proven=True)
    while len(table.match.deal.tricks) < 8:
        table.write(table.honest_body(), proven=True)
        deal = table.match.deal
        if deal.history[-1][1] == Answer(None) or len(deal.tricks) == 8:
            for coalition in COALITIONS:
                assert leaks(table, coalition) == set(), coalition


@pytest.mark.parametrize(
    ("skipped", "leak"),
    [
        ("3 mix", {"2 came back"}),
        ("1 mix", {"2 came back"}),
        ("3 seal", {"1 gave 9H", "1 gave JD", "1 gave TD", "1 gave JS"}),
    ],
)
def test_without_a_mix_or_the_partners_seal_a_bystander_reads_the_gifts(skipped, leak):
    moves = STORY[STORY.index("3 give") : STORY.index("0 play KC")]
    assert leaks(leave_out(stopped("3 give 9H AD JS AS"), moves, skipped), ()) == leak


@pytest.mark.parametrize(("seat", "coalition"), [(0, ()), (1, (0,)), (2, (0, 1)), (3, (1,))])
def test_without_its_seal_a_defenders_no_trump_shows_half_a_marriage(seat, coalition):
    bidder, asker, giver = ((seat + step) % 4 for step in (1, 2, 3))
    hands = {seat: HANDS[3], bidder: HANDS[2], asker: HANDS[1], giver: HANDS[0]}
    first, second = (bidder if bidder % 2 == team else seat for team in (1, 0))
    auction = (
        f"{first} bid 0, {second} pass"
        if first == bidder
        else f"{first} bid 0, {second} bid 5, {first} pass"
    )
    moves = f"""1 volunteer no, 2 volunteer no, 3 appoint {first}, 0 appoint {second}, {auction},
        {giver} give KC QC JC 9C, {bidder} give KC QC JC 9C,
        {bidder} play 6H, {asker} play AH, {giver} play 6D, {seat} play 9H,
        {asker} ask, {seat} answer none"""
    table = leave_out(Rigged(hands=[hands[s] for s in range(4)]), moves, f"{seat} seal")
    assert leaks(table, coalition) == {f"{seat} holds half of D"}
