"""The rules as arrays agree with the rules engine, under every house rule."""

import random

import numpy as np
import pytest

from ropjarka_client.bots import easy
from ropjarka_client.bots.arrays import NO_SUIT
from ropjarka_client.bots.batch import END, FIRST_LEAD, GIVE
from ropjarka_client.bots.card_counting import denied_marriages, voids
from ropjarka_client.bots.cardplay import exact_values
from ropjarka_client.bots.comparison import after
from ropjarka_client.bots.features import call_choices, choices, seen
from ropjarka_client.bots.inference import contract, likely_worlds
from ropjarka_client.bots.stakes import Results
from ropjarka_protocol.rules.cards import MARRIAGES, marriages
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Raise
from tests.support.bot_positions import (
    minimax,
    positions,
    stakes_for,
    switches,
    view_on_turn,
    with_cards_left,
)


def random_move(view, rng):
    """Calls are rare among the legal moves, so they are favoured."""
    moves = [move for move in view.legal_moves() if not isinstance(move, Raise)]
    calls = [move for move in moves if isinstance(move, Declare | Ask)]
    return rng.choice(calls if calls and rng.random() < 0.8 else moves)


def halves(moves, kind):
    return sum(MARRIAGES[m.suit] for m in moves if isinstance(m, kind) and m.suit is not None)


def check_step(batch, table):
    deal, bidder, view = table.deal, table.deal.bidder, view_on_turn(table)

    def from_bidder(values):
        return np.roll(values, -bidder).tolist()

    assert batch.hands[:, 0].tolist() == from_bidder(table.hands)
    assert batch.gave[:, 0].tolist() == from_bidder(table.gave)
    assert batch.lacks[:, 0].tolist() == from_bidder(voids(deal))
    assert batch.denied[:, 0].tolist() == from_bidder(denied_marriages(deal))
    assert batch.points[:, 0].tolist() == from_bidder(deal.points)
    assert batch.trumps[:, 0].tolist() == from_bidder(deal.trump_points)
    assert batch.tricks[:, 0].tolist() == from_bidder(deal.tricks_won)
    assert batch.trump[0] == (NO_SUIT if deal.trump is None else deal.trump)
    if deal.phase is Phase.PLAY:
        assert (batch.turn[0] + bidder) % 4 == deal.turn
        assert batch.legal_cards()[0] == view.playable
        assert batch.declarable()[0] == halves(view.legal_moves(), Declare)
        assert batch.may_ask()[0] == view.allows(Ask())


@pytest.mark.parametrize("number", range(32))
def test_a_batch_keeps_step_with_the_rules_engine(number):
    for seed in range(3 * number, 3 * number + 3):
        rng = random.Random(seed)
        table = next(t for t in positions(seed, 0, switches(number)) if t.deal.phase is Phase.GIVE)
        batch = contract(table.deal, np.array(table.hands)[:, None], table.deal.bidder, GIVE)
        while table.deal.phase is not Phase.OVER:
            view = view_on_turn(table)
            move = random_move(view, rng) if batch.step >= FIRST_LEAD else easy.choose(view)
            table = table.after(view.seat, move)
            if move == Ask():
                answers = view_on_turn(table).legal_moves()
                assert batch.answerable()[0] == halves(answers, Answer)
                move = rng.choice(answers)
                table = table.after(table.deal.turn, move)
            batch = after(batch, move)
            check_step(batch, table)
        outcome, team = table.deal.outcome, table.deal.dealer % 2
        assert batch.step == END
        lead = outcome.after.score[team] - outcome.after.score[1 - team]
        assert stakes_for(table, team).lead(Results.of(batch)) == [lead]


def as_batch(table):
    batch = likely_worlds(view_on_turn(table), 1, 0, np.random.default_rng(0)).batch
    batch.hands[:, 0] = np.roll(table.hands, -table.deal.bidder)
    return batch


def check_exact_search(table):
    view = view_on_turn(table)
    stakes, moves = stakes_for(table, view.seat % 2), view.legal_moves()
    if len(marriages(table.hands[view.seat - 2])) > 1:  # there the partner would choose
        moves = [move for move in moves if move != Ask()]
    found = exact_values(as_batch(table), moves, stakes.lead, stakes.side)[:, 0]
    assert found.tolist() == [minimax(table.after(view.seat, m), view.seat % 2) for m in moves]


@pytest.mark.parametrize("seed", range(16))
def test_the_exact_search_agrees_with_minimax_by_the_rules(seed):
    check_exact_search(with_cards_left(seed, 7 + seed % 4, switches(seed * 7)))


def endings_with_a_marriage(seeds, most_cards):
    for seed in seeds:
        for table in positions(seed, 0.8, switches(seed)):
            married = {suit for hand in table.hands for suit in marriages(hand)}
            left = 36 - table.deal.played.bit_count()
            if left <= most_cards and married & set(table.deal.open_suits):
                yield table


def test_the_exact_search_declares_asks_and_answers_by_the_rules():
    tables = list(endings_with_a_marriage(range(160), 10))
    assert len(tables) > 10
    for table in tables:
        check_exact_search(table)


@pytest.mark.slow
def test_the_exact_search_agrees_in_longer_endings():
    for table in endings_with_a_marriage(range(200, 400), 12):
        check_exact_search(table)


def test_the_networks_see_the_same_in_every_world():
    for seed in range(4):
        for table in positions(seed, 0.2, switches(seed)):
            if table.deal.phase in (Phase.GIVE, Phase.GIVE_BACK, Phase.PLAY):
                batch = likely_worlds(view_on_turn(table), 8, 0, np.random.default_rng(0)).batch
                assert batch.size > 1 or batch.step > 24
                for calling, options in enumerate((choices(batch), call_choices(batch))):
                    view = seen(batch, options, bool(calling))
                    for bits in (
                        options,
                        view.suits,
                        view.deal,
                        view.codes.reshape(batch.size, -1).T,
                    ):
                        assert (bits == bits[..., :1]).all()
