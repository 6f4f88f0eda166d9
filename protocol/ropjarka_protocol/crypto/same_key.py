"""Proof that each image is its point times the secret of one public key.

This is Chaum–Pedersen, with the pairs folded into one by weights drawn from the whole statement.
"""

from collections.abc import Sequence
from typing import NamedTuple

from . import sigma
from .group import GENERATOR, Point, weights
from .hashing import digest
from .sigma import Proof, Relation


class SameKey(NamedTuple):
    context: bytes  # binds the proof to one seat and one place in one log
    key: Point
    points: Sequence[Point]
    images: Sequence[Point]

    def prove(self, secret: int) -> Proof:
        return sigma.prove(*self._relations(), [secret], {})

    def holds(self, proof: Proof) -> bool:
        return len(self.images) == len(self.points) and sigma.verify(*self._relations(), 1, proof)

    def _relations(self) -> tuple[bytes, list[Relation]]:
        statement = digest(
            "same-key", self.context, self.key, b"".join(self.points), b"".join(self.images)
        )
        factors = weights("same-key-weight", statement, len(self.points))
        pairs = Relation(
            list(zip(factors, self.images, strict=True)),
            [(0, factor, point) for factor, point in zip(factors, self.points, strict=True)],
        )
        return statement, [Relation([(1, self.key)], [(0, 1, GENERATOR)]), pairs]
