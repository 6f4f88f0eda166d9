"""The one hash. Every use has a label and every part a length, so no two inputs share bytes."""

from hashlib import sha512

_PREFIX = "ropjarka/1/"  # in every version: identities and stored records depend on it


def labelled(label: str, *parts: bytes) -> bytes:
    named = ((_PREFIX + label).encode(), *parts)
    return b"".join([number(len(part)) + part for part in named])


def wide_digest(label: str, *parts: bytes) -> bytes:
    return sha512(labelled(label, *parts)).digest()


def numbered_digests(label: str, seed: bytes, size: int) -> list[bytes]:
    """`wide_digest(label, seed, number(i))` for each `i` below `size`."""
    start = labelled(label, seed) + number(4)
    return [sha512(start + number(item)).digest() for item in range(size)]


def digest(label: str, *parts: bytes) -> bytes:
    return wide_digest(label, *parts)[:32]


def number(value: int) -> bytes:
    return value.to_bytes(4, "big")


def permutation(label: str, seed: bytes, size: int) -> list[int]:
    """The numbers below `size`, in a uniformly random order that the seed fixes."""
    return sorted(range(size), key=numbered_digests(label, seed, size).__getitem__)
