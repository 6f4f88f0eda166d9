"""A hint's reason is true of the real hands."""

from collections import Counter

import pytest

from ropjarka_client.bots import LEVELS, jobs
from ropjarka_client.bots.hints import card_fact, reason_for
from ropjarka_protocol.rules.cards import CARD_POINTS, SUIT_CARDS, suit_of
from ropjarka_protocol.rules.moves import Bid, Play
from ropjarka_protocol.rules.notation import parse_move
from tests.support.bot_positions import holding, positions, view_on_turn
from tests.support.positions import APPOINTMENTS, after, before, dealt


def test_a_hint_is_the_move_of_the_strongest_level():
    view = view_on_turn(before("0 play KS"))
    move = jobs.move(LEVELS[-1], view, False)
    assert jobs.hint(view, False) == (move, reason_for(view, move))


def test_a_blocking_bid_is_not_put_down_to_the_hand():
    view = view_on_turn(
        after(holding("KS QS 6H 7H 6D 7D 6C 7C 8C", 2, score=(500, 900)), "1 bid 200")
    )
    assert "win the match" in reason_for(view, Bid(205))


def test_cards_that_play_alike_get_no_made_up_reason():
    hands = (
        "TH 9H TC 6C 9D 8D KS 7S 6S",
        "AH KD QD AD 7D 9C 8C JS 9S",
        "7H 6H AC JC TD 6D QS 8S TS",
        "KH QH JH 8H KC QC 7C JD AS",
    )
    moves = f"{APPOINTMENTS}, 1 bid 120, 2 pass, 3 give JH 8H 7C JD, 1 give JH 8H 7C JD, 1 play AH"
    assert "hardly matters" in reason_for(view_on_turn(after(dealt(hands), moves)), Play(0))


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1 bid 100", "must open"),
        ("1 bid 150", "probably make"),
        ("3 give 9H AD JS AS", "An ace"),
        ("1 give 9H JD TD JS", "Keep a marriage, and an ace"),
        ("1 play AH", "you can declare"),
        ("3 play JH", "only card"),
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
            if not (isinstance(move, Play) and (reason := card_fact(view, move.card))):
                continue
            suit = SUIT_CARDS[suit_of(move.card)]
            if any(words in reason for words in ("sure to win", "cannot beat")):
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
