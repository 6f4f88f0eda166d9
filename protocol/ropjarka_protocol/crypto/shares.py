"""A card key split among the other three seats, so that they can play on if its seat is lost.

Nothing is encrypted. Each share is a hash of a Diffie–Hellman secret that its giver and its
receiver have from their first keys of the deal. The split publishes each share's point, and the key
less the three shares. It takes all three to get the key, and they know the fourth hand anyway.
"""

from typing import NamedTuple

from .group import GENERATOR, Point, hash_to_scalar, multiply, total
from .hashing import number

SEATS = 4


class Split(NamedTuple):
    points: tuple[Point, ...]  # each share times the generator, for the other seats in order
    rest: int

    def adds_up_to(self, key: Point) -> bool:
        return total((multiply(self.rest, GENERATOR), *self.points)) == key


class Key(NamedTuple):
    """A card key as the table knows it."""

    public: Point
    salt: bytes  # the context of the entry that published it, from which its owner derives it
    split: Split | None = None
    signer: bytes = b""  # the laptop that published the split: a seat's can change in a deal


class Passed(NamedTuple):
    """A seat's shares of each of a lost seat's keys, padded so that only one seat can read them."""

    lost: int
    sender: int
    runner: int
    padded: tuple[int, ...]
    signer: bytes


def others(seat: int) -> list[int]:
    return [other for other in range(SEATS) if other != seat]


def share(common: Point, key: Key, giver: int, receiver: int) -> int:
    """`common` is the Diffie–Hellman secret of the two seats."""
    return hash_to_scalar("share", common, key.salt, number(giver), number(receiver))


def pad(common: Point, key: Key, sender: int, runner: int) -> int:
    """What hides a seat's share of a lost seat's key on its way to the one who plays on."""
    return hash_to_scalar("share-pad", common, key.salt, number(sender), number(runner))


def fits(value: int, key: Key, giver: int, receiver: int) -> bool:
    """Whether that is the receiver's share as the key's split has it."""
    place = others(giver).index(receiver)
    return key.split is not None and multiply(value, GENERATOR) == key.split.points[place]
