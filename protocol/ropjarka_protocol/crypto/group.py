"""The prime-order subgroup of Ed25519, from libsodium. No other file does curve arithmetic.

A `Point` in a game's state is a member of the group in its one canonical spelling, so points are
equal exactly when their bytes are. Scalars are integers modulo `ORDER`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, reduce
from itertools import count
from typing import NewType, TypeVar

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from .hashing import digest, number, numbered_digests, wide_digest

Point = NewType("Point", bytes)

ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY = Point(b"\x01" + bytes(31))
GENERATOR = Point(b"\x58" + b"\x66" * 31)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_WORTH_SHARING = 12  # operations: for fewer, waking a thread costs more than it saves
_PRODUCTS_REMEMBERED = 1024  # more than a deal has
_second_core = ThreadPoolExecutor(1, "group")


class NotInGroup(ValueError):
    """Bytes that are not the canonical spelling of a point or a scalar."""


def decode_points(spellings: Sequence[bytes]) -> tuple[Point, ...]:
    """Admit points from outside.

    It refuses the identity (a key of zero), points outside the subgroup (a marked card) and second
    spellings (a tag that would not compare equal to itself).
    """

    def admit(part: Sequence[bytes]) -> bool:
        return all(len(p) == 32 and sodium.crypto_core_ed25519_is_valid_point(p) for p in part)

    if not all(_in_halves(admit, spellings)):
        raise NotInGroup
    return tuple(map(Point, spellings))


def points_to_multiply(spellings: Sequence[bytes]) -> tuple[Point, ...]:
    """Points from outside that the caller will pass to `multiply`, every one, before trusting any.

    Multiplying makes the other checks of `decode_points`, which are half of its cost.
    """
    if IDENTITY in spellings or any(len(spelling) != 32 for spelling in spellings):
        raise NotInGroup
    return tuple(map(Point, spellings))


def decode_scalar(spelling: bytes) -> int:
    scalar = int.from_bytes(spelling, "little")
    if len(spelling) != 32 or scalar >= ORDER:
        raise NotInGroup
    return scalar


def encode_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(32, "little")


def hash_to_scalar(label: str, *parts: bytes) -> int:
    return int.from_bytes(wide_digest(label, *parts), "little") % ORDER


def weights(label: str, seed: bytes, size: int) -> list[int]:
    return [int.from_bytes(wide, "little") % ORDER for wide in numbered_digests(label, seed, size)]


@cache
def hash_to_point(label: str, index: int) -> Point:
    """A point whose relation to any other nobody knows: the first hash that spells a member."""
    tries = (digest(label, number(index), number(attempt)) for attempt in count())
    return Point(next(filter(sodium.crypto_core_ed25519_is_valid_point, tries)))


def inverse(scalar: int) -> int:
    return pow(scalar, -1, ORDER)


def add(first: Point, second: Point) -> Point:
    try:
        return Point(sodium.crypto_core_ed25519_add(first, second))
    except CryptoError:
        raise NotInGroup from None


def total(points: Iterable[Point]) -> Point:
    rest = iter(points)
    return reduce(add, rest, next(rest, IDENTITY))


def multiply(scalar: int, point: Point) -> Point:
    """Raises `NotInGroup` for whatever `decode_points` refuses, except the identity."""
    # libsodium raises on these two, and a cheat can steer a verifier into either.
    if point == IDENTITY:
        return IDENTITY
    if scalar % ORDER == 0:
        decode_points((point,))
        return IDENTITY
    if point == GENERATOR:
        return Point(sodium.crypto_scalarmult_ed25519_base_noclamp(encode_scalar(scalar)))
    try:
        return Point(sodium.crypto_scalarmult_ed25519_noclamp(encode_scalar(scalar), point))
    except CryptoError:
        raise NotInGroup from None


def multiply_all(scalar: int, points: Sequence[Point]) -> tuple[Point, ...]:
    """Products are remembered, since every mask is redone at the opening."""
    return for_each(lambda point: _product(scalar % ORDER, point), points)


@lru_cache(_PRODUCTS_REMEMBERED)
def _product(scalar: int, point: Point) -> Point:
    return multiply(scalar, point)


def combine(terms: Mapping[Point, int]) -> Point:
    """The sum of each point times its scalar."""

    def part_sum(part: Sequence[Point]) -> Point:
        return total(multiply(terms[point], point) for point in part)

    return total(_in_halves(part_sum, list(terms)))


def for_each(work: Callable[[_Item], Point], items: Sequence[_Item]) -> tuple[Point, ...]:
    halves = _in_halves(lambda part: [work(item) for item in part], items)
    return tuple(point for half in halves for point in half)


def _in_halves(work: Callable[[Sequence[_Item]], _Result], items: Sequence[_Item]) -> list[_Result]:
    """libsodium releases the interpreter lock, so a long list is shared between two cores."""
    if len(items) < _WORTH_SHARING:
        return [work(items)]
    middle = len(items) // 2
    second = _second_core.submit(work, items[middle:])
    return [work(items[:middle]), second.result()]
