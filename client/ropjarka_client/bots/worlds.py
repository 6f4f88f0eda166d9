"""The ways in which the unseen cards may lie. Each such world agrees with all that a seat knows.

All that is known for certain, and most that is suspected, concerns one seat's holding in one suit.
So the suits are listed one by one and joined by hand size, and no draw is ever rejected.
"""

from functools import cache

import numpy as np

from ropjarka_protocol.rules.cards import MARRIAGES, SUITS, each
from ropjarka_protocol.rules.seats import SEATS
from ropjarka_protocol.rules.view import View

from .arrays import HOLDINGS, SUIT, Floats, Ints, by_suit, count
from .card_counting import denied_marriages, played_by, possible_cards, unseen

_BASE = 32  # two hands' sizes are written as one number, `first * _BASE + second`


def draw(view: View, odds: Floats, size: int, rng: np.random.Generator) -> Ints:
    """A row of hands for each seat. `odds[seat, suit, holding]` says how likely each part is."""
    odds = odds * _allowed(view)
    first, second, third = (seat for seat in SEATS if seat != view.seat)
    suits = []
    for suit in SUITS:
        a, b, c, sizes = _splits(unseen(view) >> 9 * suit & SUIT)
        weights = odds[first, suit, a] * odds[second, suit, b] * odds[third, suit, c]
        kept = np.flatnonzero(weights)
        suits.append((a[kept], b[kept], sizes[kept], weights[kept]))
    room = view.deal.hand_size(first) * _BASE + view.deal.hand_size(second)
    by_sizes = [np.bincount(sizes, weights, room + 1)[: room + 1] for *_, sizes, weights in suits]
    # later[suit][room] is the weight of all ways for the suits from that one on to fill the room.
    later = [np.eye(1, room + 1)[0]]
    for weights in reversed(by_sizes):
        later.insert(0, np.convolve(weights, later[0])[: room + 1])
    if not later[0][room]:
        raise ValueError("no deal agrees with these moves and this hand")

    hands, rooms = np.zeros((4, size), np.int64), np.full(size, room)
    for suit, (a, b, sizes, weights) in enumerate(suits):
        options = np.flatnonzero(by_sizes[suit])[:, None]
        fits = np.where(options <= rooms, later[suit + 1].take(rooms - options, mode="clip"), 0)
        running = np.cumsum(by_sizes[suit][options] * fits, axis=0)
        taken = options[(running <= rng.random(size) * running[-1]).sum(axis=0), 0]
        low, high = np.searchsorted(sizes, taken), np.searchsorted(sizes, taken, "right")
        sums = np.append(0, np.cumsum(weights))
        picked = np.searchsorted(sums, rng.uniform(sums[low], sums[high])) - 1
        picked = picked.clip(low, high - 1)
        hands[first] |= a[picked].astype(np.int64) << 9 * suit
        hands[second] |= b[picked].astype(np.int64) << 9 * suit
        rooms -= taken
    hands[third], hands[view.seat] = unseen(view) ^ hands[first] ^ hands[second], view.hand
    return hands


def _allowed(view: View) -> Floats:
    possible = by_suit(np.array(possible_cards(view))).T[:, :, None]
    denied = by_suit(np.array(denied_marriages(view.deal))).T[:, :, None]
    gone = by_suit(np.array([played_by(view.deal, seat) for seat in SEATS])).T[:, :, None]
    truthful = (HOLDINGS | gone) & denied != MARRIAGES[0]
    return np.where((HOLDINGS & ~possible == 0) & truthful, 1.0, 0.0)


@cache
def _splits(holding: int) -> Ints:
    """Every way to share a holding among three hands, in order of the first two hands' sizes."""
    hands = np.zeros((3, 1), np.int64)
    for rank in each(holding):
        hands = np.hstack([hands | np.eye(3, dtype=int)[:, [to]] << rank for to in range(3)])
    sizes = count(hands[0]) * _BASE + count(hands[1])
    return np.vstack([hands, sizes])[:, np.argsort(sizes, kind="stable")].astype(np.int16)
