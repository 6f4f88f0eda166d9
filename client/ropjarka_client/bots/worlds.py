"""The ways in which the unseen cards may lie. Each such world agrees with all that a seat knows.

All that is known for certain, and most that is suspected, concerns one seat's holding in one suit.
So the suits are listed one by one and joined by hand size, and no draw is ever rejected.
"""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ropjarka_protocol.rules.cards import MARRIAGES, SUITS, Cards, Suit
from ropjarka_protocol.rules.moves import Answer
from ropjarka_protocol.rules.seats import SEATS, Seat
from ropjarka_protocol.rules.view import View

from .card_counting import possible_cards, replay, unseen
from .layout import Hands
from .suit_features import MARRIAGE, SUIT, Holding, subsets

Odds = Callable[[Seat, Suit, Holding], float]  # above 0
Sizes = tuple[int, int]  # how many cards the first two of the other seats get


class Splits(NamedTuple):
    """The ways to share out one suit in given numbers."""

    shares: list[tuple[Cards, Cards]]
    running: list[float]  # sums of their odds


class Fork(NamedTuple):
    """The ways to share out one suit and all after it."""

    branches: list[tuple[Splits, Sizes]]  # with the room that each leaves
    running: list[float]
    size: int


def even_odds(seat: Seat, suit: Suit, held: Holding) -> float:
    return 1.0


def denied_marriages(view: View) -> list[Cards]:
    """For each seat, the marriages that it has said it does not hold."""
    denied = [0] * 4
    if any(move == Answer(None) for _, move in view.deal.history):
        for deal, seat, move in replay(view.deal):
            if move == Answer(None):
                denied[seat] |= sum(MARRIAGES[suit] for suit in deal.open_suits)
    return denied


class Worlds:
    def __init__(self, view: View, odds: Odds = even_odds) -> None:
        self._view = view
        self._unseen = unseen(view)
        self._seats = [seat for seat in SEATS if seat != view.seat]
        possible, denied = possible_cards(view), denied_marriages(view)
        self._splits = [self._split(suit, possible, denied, odds) for suit in SUITS]
        self._forks: dict[tuple[Suit, Sizes], Fork] = {}
        self._room = view.deal.hand_size(self._seats[0]), view.deal.hand_size(self._seats[1])
        self.count = self._fork(0, self._room).size
        if not self.count:
            raise ValueError("no deal agrees with these moves and this hand")

    def draw(self, rng: random.Random) -> Hands:
        first = second = 0
        room = self._room
        for suit in SUITS:
            branches, running, _ = self._forks[suit, room]
            (shares, odds), room = branches[_pick(running, rng)]
            a, b = shares[_pick(odds, rng)]
            first |= a
            second |= b
        return self._hands(first, second)

    def __iter__(self) -> Iterator[Hands]:
        return self._every(0, self._room, 0, 0)

    def _every(self, suit: Suit, room: Sizes, first: Cards, second: Cards) -> Iterator[Hands]:
        if suit == len(SUITS):
            yield self._hands(first, second)
            return
        for splits, left in self._forks[suit, room].branches:
            for a, b in splits.shares:
                yield from self._every(suit + 1, left, first | a, second | b)

    def _hands(self, first: Cards, second: Cards) -> Hands:
        hands = [first, second, self._unseen ^ first ^ second]
        hands.insert(self._view.seat, self._view.hand)
        return tuple(hands)

    def _split(
        self, suit: Suit, possible: list[Cards], denied: list[Cards], odds: Odds
    ) -> dict[Sizes, Splits]:
        base = 9 * suit
        first, second, third = (
            {
                held: odds(seat, suit, held)
                for held in subsets(possible[seat] >> base & SUIT)
                if held & denied[seat] >> base != MARRIAGE
            }
            for seat in self._seats
        )
        cards = self._unseen >> base & SUIT
        found: dict[Sizes, Splits] = defaultdict(lambda: Splits([], []))
        for a, odds_a in first.items():
            for b in subsets(cards ^ a):
                if b in second and cards ^ a ^ b in third:
                    shares, running = found[a.bit_count(), b.bit_count()]
                    shares.append((a << base, b << base))
                    running.append(odds_a * second[b] * third[cards ^ a ^ b])
        return {sizes: Splits(s.shares, list(accumulate(s.running))) for sizes, s in found.items()}

    def _fork(self, suit: Suit, room: Sizes) -> Fork:
        if suit == len(SUITS):
            return Fork([], [1.0], int(room == (0, 0)))
        if (suit, room) not in self._forks:
            branches, odds, size = [], [], 0
            for (a, b), splits in self._splits[suit].items():
                left = room[0] - a, room[1] - b
                if min(left) < 0 or (suit == SUITS[-1] and max(left)):
                    continue
                if (rest := self._fork(suit + 1, left)).size:
                    branches.append((splits, left))
                    odds.append(splits.running[-1] * rest.running[-1])
                    size += len(splits.shares) * rest.size
            self._forks[suit, room] = Fork(branches, list(accumulate(odds)), size)
        return self._forks[suit, room]


def _pick(running: list[float], rng: random.Random) -> int:
    return bisect(running, rng.random() * running[-1], 0, len(running) - 1)
