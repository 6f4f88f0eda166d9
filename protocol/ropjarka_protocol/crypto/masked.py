"""The face-down cards of one deal. Card `c` is a fixed point, and a hand is a public list of tags:
its cards' points times its owner's secret key.

Each time a seat shuffles it moves to a new key. Its keys are numbered from 1; key 0 is the number
one, which masks nothing. Every change of masks is kept as a layer, to be opened after the deal.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .group import GENERATOR, Point, hash_to_point
from .shares import SEATS, Key, Passed, Split, fits, pad, share

Points = tuple[Point, ...]
CARDS = 36
_Value = TypeVar("_Value")


@cache
def card_points() -> Points:
    return tuple(hash_to_point("card", card) for card in range(CARDS))


class Layer(NamedTuple):
    """A seat took its key `old` off some points and put its key `new` on."""

    seat: int
    old: int
    new: int
    before: Points
    after: Points
    in_order: bool = True


class Gift(NamedTuple):
    giver: int
    key: int  # the number of both partners' keys at the time
    given: Points  # as the giver's tags
    passing: Points = ()  # under both keys
    received: Points = ()  # as the taker's tags


class Masked(Struct, frozen=True):
    keys: tuple[tuple[Key, ...], ...] = ((Key(GENERATOR, b""),),) * SEATS
    deck: Points = ()  # seat s is dealt places 9s to 9s+8
    hands: tuple[Points, ...] = ((),) * SEATS  # played cards stay in these lists
    gifts: tuple[Gift, ...] = ()
    layers: tuple[Layer, ...] = ()
    passed: tuple[Passed, ...] = ()

    def key(self, seat: int) -> Point:
        return self.keys[seat][-1].public

    def key_number(self, seat: int) -> int:
        return len(self.keys[seat]) - 1

    def dealt(self, seat: int) -> Points:
        return self.deck[9 * seat : 9 * seat + 9]

    def to_shuffle(self, seat: int) -> Points:
        """The deck in a seat's first shuffle, and its own hand in a later one."""
        return self.hands[seat] if self.key_number(seat) else self.deck or card_points()

    def to_unmask(self, seat: int) -> Points:
        return self.deck[: 9 * seat] + self.deck[9 * seat + 9 :]

    def shuffled(self, seat: int, key: Key, after: Points) -> "Masked":
        old = self.key_number(seat)
        layer = Layer(seat, old, old + 1, self.to_shuffle(seat), after, in_order=False)
        cards = replace(self.with_key(seat, key), layers=(*self.layers, layer))
        if old:
            return replace(cards, hands=_put(self.hands, seat, after))
        return replace(cards, deck=after)

    def with_key(self, seat: int, key: Key) -> "Masked":
        return replace(self, keys=_put(self.keys, seat, (*self.keys[seat], key)))

    def with_split(self, seat: int, split: Split, signer: bytes) -> "Masked":
        """The split is of the seat's newest key."""
        *older, newest = self.keys[seat]
        keys = (*older, newest._replace(split=split, signer=signer))
        return replace(self, keys=_put(self.keys, seat, keys))

    def with_passed(self, passed: Passed) -> "Masked":
        return replace(self, passed=(*self.passed, passed))

    def shares_from(self, giver: int, receiver: int) -> tuple[Key | Passed, ...]:
        """All that the receiver has to check of one giver's."""
        keys = (key for key in self.keys[giver] if key.split)
        return *keys, *(p for p in self.passed if (p.sender, p.runner) == (giver, receiver))

    def unpadded(self, passed: Passed, common: Point) -> list[int]:
        """The sender's shares of the lost seat's keys, from key 1 on."""
        pairs = zip(passed.padded, self.keys[passed.lost][1:], strict=False)
        return [value - pad(common, key, passed.sender, passed.runner) for value, key in pairs]

    def is_true(self, given: Key | Passed, giver: int, receiver: int, common: Point) -> bool:
        """Whether one of `shares_from` fits its split, by the two seats' Diffie–Hellman secret."""
        if isinstance(given, Key):
            return fits(share(common, given, giver, receiver), given, giver, receiver)
        pairs = zip(self.unpadded(given, common), self.keys[given.lost][1:], strict=False)
        return all(fits(value, key, given.lost, giver) for value, key in pairs)

    def unmasked(self, seat: int, after: Points) -> "Masked":
        layer = Layer(seat, 1, 0, self.to_unmask(seat), after)
        deck = after[: 9 * seat] + self.dealt(seat) + after[9 * seat :]
        return replace(self, deck=deck, layers=(*self.layers, layer))

    def picked_up(self) -> "Masked":
        return replace(self, hands=tuple(map(self.dealt, range(SEATS))))

    def given(self, seat: int, tags: Points) -> "Masked":
        kept = tuple(tag for tag in self.hands[seat] if tag not in tags)
        gift = Gift(seat, self.key_number(seat), tags)
        return replace(self, hands=_put(self.hands, seat, kept), gifts=(*self.gifts, gift))

    def taken(self, taker: int, after: Points) -> "Masked":
        *earlier, gift = self.gifts
        layer = Layer(taker, 0, gift.key, gift.given, after)
        gifts = (*earlier, gift._replace(passing=after))
        return replace(self, gifts=gifts, layers=(*self.layers, layer))

    def released(self, taker: int, after: Points) -> "Masked":
        *earlier, gift = self.gifts
        layer = Layer(gift.giver, gift.key, 0, gift.passing, after)
        return replace(
            self,
            hands=_put(self.hands, taker, self.hands[taker] + after),
            gifts=(*earlier, gift._replace(received=after)),
            layers=(*self.layers, layer),
        )


def _put(values: Sequence[_Value], place: int, value: _Value) -> tuple[_Value, ...]:
    return (*values[:place], value, *values[place + 1 :])
