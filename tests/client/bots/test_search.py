"""The quick machinery agrees with the rules."""

import random
from collections import Counter
from math import prod

import pytest

from ropjarka_client.bots import playout_policy
from ropjarka_client.bots.endgame_search import Solver
from ropjarka_client.bots.hand_scores import favourite_gift, ranked_gifts
from ropjarka_client.bots.inference import draws, odds_from
from ropjarka_client.bots.layout import Layout
from ropjarka_client.bots.suit_features import SUIT
from ropjarka_client.bots.worlds import Worlds
from ropjarka_protocol.rules.cards import DECK, SUITS, bits, marriages
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Play
from ropjarka_protocol.rules.notation import parse_cards
from ropjarka_protocol.rules.seats import SEATS
from tests.support import positions as story
from tests.support.bot_positions import (
    lookalikes,
    minimax,
    positions,
    result_of,
    stakes_for,
    view_on_turn,
    with_cards_left,
)


@pytest.mark.parametrize("seed", range(25))
def test_a_layout_keeps_step_with_the_rules(seed):
    tables = [t for t in positions(seed) if t.deal.phase in (Phase.PLAY, Phase.ANSWER)]
    layout = Layout(tables[0].deal.bidder).dealt(tables[0].hands)
    for table in tables[1:]:
        match table.deal.history[-1]:
            case _, Play(card):
                layout.play(card)
            case (seat, Declare(suit)) | (seat, Answer(suit)) if suit is not None:
                layout.call(seat, suit)
            case _, move:
                layout.may_call, layout.asked = False, move == Ask()
        fresh = Layout.of(table.deal).dealt(table.hands)
        for field in ("hands", "turn", "trump", "points", "won", "lacks", "threats", "declared"):
            assert getattr(layout, field) == getattr(fresh, field), field
    last = table.after(table.deal.turn, *view_on_turn(table).legal_moves())
    assert playout_policy.play_out(layout) == result_of(last.deal)


def check_solver(table):
    stakes = stakes_for(table, table.deal.dealer % 2)
    layout = Layout.of(table.deal).dealt(table.hands)
    assert Solver(stakes).worth(layout) == minimax(table, stakes)


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_minimax_by_the_rules(seed):
    check_solver(with_cards_left(seed, 7 + seed % 5))


def endings_with_a_marriage(seeds, most_cards):
    for seed in seeds:
        for table in positions(seed, stray=0.8):
            married = {suit for hand in table.hands for suit in marriages(hand)}
            left = 36 - table.deal.played.bit_count()
            if left <= most_cards and married & set(table.deal.open_suits):
                yield table


def test_the_solver_declares_asks_and_answers_by_the_rules():
    tables = list(endings_with_a_marriage(range(200), 11))
    assert len(tables) > 20
    for table in tables:
        check_solver(table)


@pytest.mark.slow
def test_the_solver_agrees_in_longer_endings():
    for table in endings_with_a_marriage(range(200, 400), 13):
        check_solver(table)


@pytest.mark.parametrize("seed", range(20))
def test_the_worlds_are_exactly_those_that_the_rules_allow(seed):
    table = with_cards_left(seed, 8)
    worlds = Worlds(view_on_turn(table))
    assert sorted(worlds) == sorted(other.hands for other in lookalikes(table))
    assert worlds.count == len(list(worlds))


def test_worlds_keep_to_gifts_calls_denials_and_voids():
    table = story.before("1 play 6C")
    rng = random.Random(0)
    bidders, defenders = Worlds(table.view(1)), Worlds(table.view(2))
    for _ in range(200):
        assert parse_cards("JD TD JS") & ~bidders.draw(rng)[3] == 0
        hands = defenders.draw(rng)
        assert hands[1] & parse_cards("QH")
        assert not marriages(hands[3])
        assert not hands[0] & parse_cards("TH")


def test_worlds_are_drawn_in_proportion_to_their_odds():
    view = view_on_turn(with_cards_left(3, 8))

    def odds(seat, suit, held):
        return 1 + seat * held % 3

    worlds, rng = Worlds(view, odds), random.Random(0)
    others = [seat for seat in SEATS if seat != view.seat]
    weights = {
        hands: prod(odds(seat, s, hands[seat] >> 9 * s & SUIT) for seat in others for s in SUITS)
        for hands in worlds
    }
    seen = Counter(worlds.draw(rng) for _ in range(10_000))
    assert len(set(weights.values())) > 1
    for hands, weight in weights.items():
        expected = 10_000 * weight / sum(weights.values())
        assert abs(seen[hands] - expected) < 4.5 * expected**0.5


def test_evidence_puts_more_cards_in_the_right_hands():
    right = Counter()
    for seed in range(20):
        table = next(t for t in positions(seed, stray=0) if len(t.deal.tricks) == 3)
        view, rng = view_on_turn(table), random.Random(seed)
        for name, worlds, reads in (
            ("even", Worlds(view), False),
            ("auction", Worlds(view, odds_from(view)), False),
            ("cards", Worlds(view, odds_from(view)), True),
        ):
            for _, drawn in zip(range(32), draws(view, worlds, rng, reads), strict=False):
                right[name] += sum(map(int.bit_count, map(int.__and__, drawn, table.hands)))
    assert right["even"] < right["auction"] < right["cards"]


@pytest.mark.parametrize("back", [False, True])
def test_the_quick_gift_is_the_best_of_the_ranked_ones(back):
    rng = random.Random(0)
    for _ in range(20):
        hand = bits(rng.sample(DECK, 13 if back else 9))
        scores = {gift: score for score, gift in ranked_gifts(hand, back)}
        assert scores[favourite_gift(hand, back)] == pytest.approx(max(scores.values()))
