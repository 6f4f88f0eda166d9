"""Proof that `after` is a permutation of `k·before`, where `new_key = k·old_key`.

This is Terelius and Wikström's proof (Proofs of Restricted Shuffles, 2010). The prover commits to
a permutation matrix, learns random weights `u`, and shows that the matrix turns them into weights
`u'` with the same product and with `Σ u'·after = k·Σ u·before`. The product is built up in a chain
of commitments, whose links are folded into one relation by a second set of weights.

A permutation matrix is one whose rows each sum to one, and that keeps the product. The last column
and the last link are not sent: the verifier takes the only ones for which these two things hold.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from . import sigma
from .group import (
    GENERATOR,
    ORDER,
    Point,
    add,
    combine,
    for_each,
    hash_to_point,
    multiply,
    weights,
)
from .hashing import digest
from .sigma import Proof, Relation


class ShuffleProof(NamedTuple):
    matrix: Sequence[Point]  # a commitment to each column but the last
    chain: Sequence[Point]  # each link but the last
    scalars: Proof


class Shuffled(NamedTuple):
    context: bytes  # binds the proof to one seat and one place in one log
    old_key: Point
    new_key: Point
    before: Sequence[Point]
    after: Sequence[Point]

    def prove(self, k: int, order: Sequence[int]) -> ShuffleProof:
        """Given that `after[i] = k·before[order[i]]`."""
        size = len(order)
        lists = map(b"".join, (self.before, self.after))
        whole = digest("shuffle-statement", self.context, self.old_key, self.new_key, *lists)
        blinds = sigma.secret_scalars("matrix-blind", whole, [k, *order], size - 1)
        rows = {column: row(place) for place, column in enumerate(order)}
        matrix = for_each(lambda j: add(multiply(blinds[j], GENERATOR), rows[j]), range(size - 1))
        seed, u = self._first_weights(matrix)
        permuted = [u[column] for column in order]

        # Link i is steps[i]·G + permuted[i]·(the link before it), kept here in terms of G and Z.
        steps = sigma.secret_scalars("chain-blind", seed, [k, *order], size - 1)
        links = []
        blind, product = 0, 1
        for step, weight in zip(steps, permuted[:-1], strict=True):
            blind, product = (step + weight * blind) % ORDER, weight * product % ORDER
            links.append({GENERATOR: blind, chain_start(): product})
        chain = for_each(combine, links)
        statement, w = second_weights(seed, chain, size)

        # The last column's blind and the last step are the ones that cancel all the others.
        matrix_blind = _dot(u, [*blinds, -sum(blinds)])
        chain_blind = _dot(w, [*steps, -permuted[-1] * blind])
        secrets = [*permuted, k, matrix_blind, chain_blind]
        make_up = dict(zip(chain, links, strict=True))
        make_up |= {out: {self.before[j]: k} for out, j in zip(self.after, order, strict=True)}
        relations = self._relations(matrix, chain, u, w)
        return ShuffleProof(matrix, chain, sigma.prove(statement, relations, secrets, make_up))

    def holds(self, proof: ShuffleProof) -> bool:
        size = len(self.before)
        if not size == len(self.after) == len(proof.matrix) + 1 == len(proof.chain) + 1:
            return False
        seed, u = self._first_weights(proof.matrix)
        statement, w = second_weights(seed, proof.chain, size)
        relations = self._relations(proof.matrix, proof.chain, u, w)
        return sigma.verify(statement, relations, size + 3, proof.scalars)

    def _first_weights(self, matrix: Sequence[Point]) -> tuple[bytes, list[int]]:
        lists = map(b"".join, (self.before, self.after, matrix))
        seed = digest("shuffle", self.context, self.old_key, self.new_key, *lists)
        return seed, weights("shuffle-weight", seed, len(self.before))

    def _relations(
        self, matrix: Sequence[Point], chain: Sequence[Point], u: list[int], w: list[int]
    ) -> list[Relation]:
        size = len(u)
        places = range(size)  # secrets 0 to size-1 are the permuted weights
        k, matrix_blind, chain_blind = range(size, size + 3)
        previous = (chain_start(), *chain)
        return [
            # The matrix turns u into u'. Its last column is all rows less the other columns.
            Relation(
                [(u[j] - u[-1], column) for j, column in enumerate(matrix)]
                + [(u[-1], row(i)) for i in places],
                [(matrix_blind, 1, GENERATOR), *((i, 1, row(i)) for i in places)],
            ),
            # Each link multiplies the one before it by its u'. The last holds the product of u.
            Relation(
                [*zip(w[:-1], chain, strict=True), (w[-1] * prod(u), chain_start())],
                [(chain_blind, 1, GENERATOR), *((i, w[i], previous[i]) for i in places)],
            ),
            # The same permutation, and one key, lead from before to after.
            Relation(
                [],
                [(i, 1, self.after[i]) for i in places]
                + [(k, -u[j], self.before[j]) for j in places],
            ),
            Relation([(1, self.new_key)], [(k, 1, self.old_key)]),
        ]


def second_weights(seed: bytes, chain: Sequence[Point], size: int) -> tuple[bytes, list[int]]:
    statement = digest("shuffle-chain", seed, b"".join(chain))
    return statement, weights("shuffle-chain-weight", statement, size)


def row(index: int) -> Point:
    return hash_to_point("row", index)


def chain_start() -> Point:
    return hash_to_point("chain", 0)


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(first, second, strict=True))
