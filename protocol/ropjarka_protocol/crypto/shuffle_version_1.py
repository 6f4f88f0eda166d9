"""Checks the shuffle proof in a record of version 1.

It has the last column and the last link too, each with a relation that says what it must hold.
"""

from collections.abc import Sequence
from math import prod

from . import sigma
from .group import GENERATOR, Point, total
from .shuffle import Shuffled, ShuffleProof, chain_start, row, second_weights
from .sigma import Relation


class ShuffledInVersion1(Shuffled):
    def holds(self, proof: ShuffleProof) -> bool:
        size, (matrix, chain, scalars) = len(self.before), proof
        if not size == len(self.after) == len(matrix) == len(chain) == len(scalars) - 6:
            return False
        seed, u = self._first_weights(matrix)
        statement, w = second_weights(seed, chain, size)
        *first, of_sums, of_columns, of_links, of_product = scalars
        in_our_order = (*first, of_columns, of_links, of_sums, of_product)
        return sigma.verify(statement, self._relations(matrix, chain, u, w), size + 5, in_our_order)

    def _relations(
        self, matrix: Sequence[Point], chain: Sequence[Point], u: list[int], w: list[int]
    ) -> list[Relation]:
        size = len(u)
        columns, links, *rest = super()._relations(matrix[:-1], chain[:-1], u, w)
        sums = [(1, total(matrix)), (-1, total(map(row, range(size))))]
        return [
            Relation(sums, [(size + 3, 1, GENERATOR)]),
            columns._replace(public=list(zip(u, matrix, strict=True))),
            links._replace(public=list(zip(w, chain, strict=True))),
            Relation([(1, chain[-1]), (-prod(u), chain_start())], [(size + 4, 1, GENERATOR)]),
            *rest,
        ]
