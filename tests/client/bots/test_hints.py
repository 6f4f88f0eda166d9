"""A hint's reason is true of the real hands."""

import random
from collections import Counter

import pytest

from ropjarka_client.bots import LEVELS
from ropjarka_client.bots.hints import hint, reason_for
from ropjarka_client.bots.levels import choose
from ropjarka_protocol.rules.cards import CARD_POINTS, SUIT_CARDS, suit_of
from ropjarka_protocol.rules.moves import Play
from ropjarka_protocol.rules.notation import parse_move
from tests.support.bot_positions import positions, view_on_turn
from tests.support.positions import before


@pytest.mark.parametrize("level", LEVELS)
def test_a_hint_is_the_levels_own_move(level):
    view = view_on_turn(before("0 play KS"))
    assert hint(level, view, random.Random(3)).move == choose(level, view, random.Random(3))


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1 bid 100", "must open"),
        ("1 bid 150", "Your marriage"),
        ("3 give 9H AD JS AS", "An ace"),
        ("1 give 9H JD TD JS", "Keep a marriage, and an ace"),
        ("1 play AH", "you can declare"),
        ("2 play 6H", "no points"),
        ("3 play JH", "only card"),
        ("2 play AC", "beats the cards"),
    ],
)
def test_the_reason_fits_the_move(move, words):
    assert words in reason_for(view_on_turn(before(move)), parse_move(move)[1])


def trick_winners(table):
    """The teams that could take the trick in progress."""
    if not table.deal.trick.cards:
        return {table.deal.tricks[-1].winner % 2}
    moves = view_on_turn(table).legal_moves()
    return set().union(*(trick_winners(table.after(table.deal.turn, move)) for move in moves))


def test_what_a_reason_states_as_fact_is_so():
    checked = Counter()
    for table in (table for seed in range(12) for table in positions(seed)):
        view = view_on_turn(table)
        for move in view.legal_moves() if view.playable else ():
            reason = reason_for(view, move)
            assert reason.endswith(".")
            if not isinstance(move, Play):
                continue
            suit = SUIT_CARDS[suit_of(move.card)]
            if any(words in reason for words in ("sure to win", "cannot beat", "wins your", "Win")):
                assert trick_winners(table.after(view.seat, move)) == {view.seat % 2}
                checked["sure"] += 1
            if "Nobody else" in reason:
                assert (sum(table.hands) - view.hand) & suit < 1 << move.card
                checked["top"] += 1
            if "partner is out" in reason:
                assert not table.hands[view.seat - 2] & suit
                checked["void"] += 1
            if "points" in reason:
                assert bool(CARD_POINTS[move.card]) != ("no points" in reason)
                checked["points"] += 1
    assert len(checked) == 4
