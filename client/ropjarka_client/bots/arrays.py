"""Sets of cards in NumPy arrays: each element is one of the rules' 36-bit sets."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ropjarka_protocol.rules.cards import DECK, KING, MARRIAGES, QUEEN, SUIT_CARDS, SUITS

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

SUIT = SUIT_CARDS[0]
HOLDINGS = np.arange(SUIT + 1)  # all that a hand can hold of one suit, a bit for each rank
_SHIFTS = 9 * np.array(SUITS)[:, None]


def of_ranks(*ranks: int) -> int:
    return sum(1 << 9 * suit + rank for suit in SUITS for rank in ranks)


_QUEENS = of_ranks(QUEEN)
_DOWN = [(step, of_ranks(*range(9 - step))) for step in (1, 2, 4, 8)]
SUIT_SETS = np.array([*SUIT_CARDS, 0])
MARRIAGE_SETS = np.array([*MARRIAGES, 0])
NO_SUIT = len(SUITS)


def by_suit(sets: Ints) -> Ints:
    """A row of holdings for each suit."""
    holdings: Ints = sets >> _SHIFTS & SUIT
    return holdings


def count(sets: Ints) -> Ints:
    return np.bitwise_count(sets).astype(np.int64)


def lowest(sets: Ints) -> Ints:
    """The lowest card of each set."""
    return count((sets & -sets) - 1)


def members(sets: Ints) -> tuple[Ints, Ints]:
    """Every card of every set, in order: the index of its set, and the card."""
    octets = np.ascontiguousarray(sets, "<i8").view(np.uint8)
    places = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_))
    return places >> 6, places & 63


def married(sets: Ints) -> Ints:
    """The kings and queens that have their other half in the same set."""
    queens: Ints = sets & sets >> (KING - QUEEN) & _QUEENS
    return queens | queens << (KING - QUEEN)


def at_or_below(sets: Ints) -> Ints:
    """In each suit, all ranks up to the highest that the set holds."""
    for step, ranks in _DOWN:
        sets = sets | sets >> step & ranks
    return sets


def random_cards(sets: Ints, size: int, favoured: int, rng: np.random.Generator) -> Ints:
    """`size` cards of each set, the favoured ones before any other."""
    deck = np.array(DECK)
    keys = rng.random((len(sets), len(deck))) + (favoured >> deck & 1)
    keys *= sets[:, None] >> deck & 1
    chosen: Ints = (1 << np.argsort(keys)[:, -size:]).sum(axis=1)
    return chosen


def shuffled(size: int, rng: np.random.Generator) -> Ints:
    """So many deals, with a row of hands for each seat."""
    decks = rng.permuted(np.tile(np.array(DECK), (size, 1)), axis=1)
    hands: Ints = (1 << decks).reshape(size, 4, -1).sum(axis=2).T
    return hands
