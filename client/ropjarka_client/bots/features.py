"""What the networks see: only what the seat on turn could know, as bits.

There are 64 bits for each suit, 64 for the deal, and a code for each card that it may choose.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ropjarka_protocol.rules.cards import ACE, CARD_POINTS, JACK, KING, QUEEN
from ropjarka_protocol.rules.moves import GIFT_SIZE

from .arrays import (
    HOLDINGS,
    SUIT_SETS,
    Ints,
    at_or_below,
    by_suit,
    count,
    married,
    members,
    of_ranks,
)
from .batch import FIRST_LEAD, GIVE_BACK, Batch
from .card_counting import HALVES, HONOURS

# A choice of call is written as a card: a king declares its marriage, and a queen holds back.
_HOLD_BACK, _DECLARE = ACE + 1, ACE + 2  # their codes come after the ranks'
KINDS, SPECIAL_BITS = _DECLARE + 1, 4
_WORTHLESS, _FIVES = of_ranks(*range(JACK)), of_ranks(JACK, QUEEN, KING)
_KINGS = of_ranks(KING)
# Suits differ only in what their marriage scores. Each of these leaves out one more suit.
_BY_WORTH = sum(1 << 9 * suit + rank for suit in range(3) for rank in range(3 - suit))
_LOWEST_NUMBER, _NUMBERS = -500, np.arange(-500, 1001)


class Seen(NamedTuple):
    suits: Ints  # a row for each suit, and a column for each deal
    deal: Ints
    deals: Ints  # for each choice: the deal that it belongs to, in rising order,
    cards: Ints  # its card,
    codes: Ints  # and the card's rank with what is special about it


def _steps(values: Ints, *thresholds: int) -> tuple[Ints, int]:
    """A table that gives a bit for each threshold reached, and its width."""
    reached = values[:, None] >= np.array(thresholds)
    return (reached << np.arange(len(thresholds))).sum(axis=1), len(thresholds)


_RANKS, _HIGH_RANKS, _THREE_RANKS = (HOLDINGS, 9), (HOLDINGS >> JACK, 5), (HOLDINGS & 7, 3)
_ANY, _UP_TO_2, _UP_TO_3 = (_steps(count(HOLDINGS), *range(1, most + 1)) for most in (1, 2, 3))
_LENGTH = _steps(count(HOLDINGS), 1, 2, 3, 4, 5)
_POT = _steps(_NUMBERS, 5, 10, 15, 20, 25, 30)
_NEED = _steps(_NUMBERS, 5, 15, 25, 35, 50, 65, 85, 105, 135, 165, 205)
_SLACK = _steps(_NUMBERS, -100, -80, -60, -40, -20, 0, 10, 20, 30, 45, 60, 80)
_BID, _STAKE = _steps(_NUMBERS, 100, 150, 200), _steps(_NUMBERS, 150, 400)


def choices(batch: Batch) -> Ints:
    """The legal cards, less those that play just like a lower one."""
    legal = batch.legal_cards()
    if batch.step < GIVE_BACK:
        # A bidder counts on getting aces, kings and queens before any other card.
        legal = np.where(legal & HONOURS, legal & HONOURS, legal)
    gone = ~(batch.live | batch.best)
    alike = _next_above(legal & _WORTHLESS, gone) & _WORTHLESS
    if batch.step >= FIRST_LEAD:
        halves = married(legal & batch.uncalled)
        alike |= _next_above(legal & _FIVES & ~halves, gone) & _FIVES & ~halves | halves & _KINGS
    return legal & ~alike


def call_choices(batch: Batch) -> Ints:
    halves = batch.declarable()
    return halves & _KINGS | halves & -halves


def _next_above(cards: Ints, gone: Ints) -> Ints:
    above = cards << 1
    above |= (above & gone) << 1
    return above | (above & gone) << 1


def seen(batch: Batch, options: Ints, calling: bool) -> Seen:
    """For a choice among `options`, a set of cards for each deal."""
    hand = batch.of(batch.hands)
    out = batch.live ^ hand
    called = HALVES & ~batch.uncalled
    partners = batch.of(batch.hands, 2) & (batch.of(batch.gave) | called)
    unbeaten = hand & ~at_or_below(out & ~partners)
    halves = married(hand & batch.uncalled)
    open_halves = married(batch.live & batch.uncalled)
    role = 1 << batch.turn
    suits = _joined(
        (table.take(by_suit(cards)), width)
        for cards, (table, width) in (
            (hand, _RANKS),
            (out, _RANKS),
            (partners, _HIGH_RANKS),
            (partners, _UP_TO_3),
            (hand, _LENGTH),
            (out, _LENGTH),
            (unbeaten, _UP_TO_3),
            (out & ~at_or_below(hand), _UP_TO_2),
            (out & batch.threats, _UP_TO_2),
            (hand & batch.threats, _ANY),
            (halves, _ANY),
            (open_halves, _ANY),
            ((open_halves >> QUEEN & of_ranks(0)) * 7 & _BY_WORTH, _THREE_RANKS),
            (SUIT_SETS[batch.trump], _ANY),
            (batch.led, _ANY),
            (batch.of(batch.hands, 1) & called, _ANY),
            (batch.of(batch.hands, 3) & called, _ANY),
            (batch.of(batch.lacks, 1), _ANY),
            (batch.of(batch.lacks, 2), _ANY),
            (batch.of(batch.lacks, 3), _ANY),
            (batch.of(batch.denied, 2) & open_halves, _ANY),
        )
    )
    suits |= calling << 57 | role << 58 | (batch.step % 4 > 0) << 62
    deals, cards = members(options)
    codes = (cards % 9 + calling * (_HOLD_BACK - QUEEN)) << SPECIAL_BITS
    has_lower = hand & (hand | of_ranks(ACE)) - of_ranks(0)  # clears each suit's lowest card
    for bit, special in enumerate((unbeaten, batch.threats, halves, has_lower)):
        codes |= (special[deals] >> cards & 1) << bit
    return Seen(suits, _deal_bits(batch) | calling << 59, deals, cards, codes)


def _deal_bits(batch: Batch) -> Ints:
    to_win = sum(CARD_POINTS) - (batch.points - batch.trumps).sum(axis=0)
    need = np.maximum(batch.bid - batch.points[0], 0)
    borgo_open = batch.tricks[1] == 0
    bidding = batch.turn & 1 == 0
    rules, place = batch.rules, batch.step % 4
    numbers = (
        (batch.pot, _POT),
        (need, _NEED),
        (np.where(need, to_win - need, 500), _SLACK),
        (batch.bid, _BID),
        (batch.borgo_stake * borgo_open, _STAKE),
    )
    return _joined(
        (
            *(
                (table.take(n - _LOWEST_NUMBER, mode="clip"), width)
                for n, (table, width) in numbers
            ),
            (1 << batch.turn, 4),
            (1 << place, 4),
            ((1 << max(batch.step, 0) // 4) - 1, 8),
            ((batch.holder == batch.turn ^ 2) & (batch.led != 0), 1),
            (SUIT_SETS[batch.trump] != 0, 1),
            (batch.tricks[0] == 0, 1),
            (borgo_open, 1),
            (bidding & (count(batch.gave[2] & HONOURS) == GIFT_SIZE), 1),
            (batch.bidder_may_ask, 1),
            (rules.trump_freely | rules.many_calls << 1 | rules.own_trump_each_ask << 2, 3),
        )
    )


def _joined(fields: Iterable[tuple[Ints | int, int]]) -> Ints:
    """Bit fields side by side, the first in the lowest bits."""
    word, used = np.zeros(1, np.int64), 0
    for value, width in fields:
        word = word | value << used
        used += width
    return word
