"""Forged proofs. Each is as good as a cheat could make it: one check alone stands in its way."""

from itertools import count
from math import prod
from unittest.mock import patch

from ropjarka_protocol.crypto import shuffle, sigma
from ropjarka_protocol.crypto.group import (
    GENERATOR,
    IDENTITY,
    ORDER,
    add,
    combine,
    decode_scalar,
    inverse,
    multiply,
    multiply_all,
    weights,
)
from ropjarka_protocol.crypto.shuffle import Shuffled, ShuffleProof
from ropjarka_protocol.crypto.shuffle_version_1 import ShuffledInVersion1

FIELD = 2**255 - 19
HALF = inverse(2)
ORDER_TWO = (FIELD - 1).to_bytes(32, "little")
ORDER_EIGHT = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
NOT_POINTS = {
    "the identity": IDENTITY,
    "the identity with its sign set": IDENTITY[:31] + b"\x80",
    "the identity spelt past the field": (FIELD + 1).to_bytes(32, "little"),
    "a point spelt past the field": (FIELD + 3).to_bytes(32, "little"),
    "order two": ORDER_TWO,
    "order four": bytes(32),
    "order eight": ORDER_EIGHT,
    "mixed with order two": add(GENERATOR, ORDER_TWO),
    "mixed with order eight": add(GENERATOR, ORDER_EIGHT),
    "off the curve": (2).to_bytes(32, "little"),
    "a byte short": GENERATOR[:31],
    "a byte long": GENERATOR + b"\0",
}

# The top left corners of matrices that are otherwise the identity.
UNCHANGED = ((1, 0), (0, 1))
SCALING = ((2, 0), (0, HALF))  # keeps the product of the weights, but its rows do not sum to one
BLENDING = ((2, -1), (0, 1))  # its rows sum to one, but it changes the product


def scaled(points):
    """What `SCALING` makes of a deck: two cards that their marker will know again."""
    return (multiply(HALF, points[0]), multiply(2, points[1]), *points[2:])


def blended(points):
    half = multiply(HALF, points[0])
    return (half, add(points[1], half), *points[2:])


def _times(corner, u):
    return [*(a * u[0] + b * u[1] for a, b in corner), *u[2:]]


def forge_shuffle(statement, k, corner=UNCHANGED, claimed=None, mend=None):
    """The honest prover's steps for any matrix. `claimed` is the matrix that it answers with, if
    not the one it committed to, and `mend` changes what the chain's links hold.
    """
    size, rows = len(statement.before), [shuffle.row(i) for i in range(len(statement.before))]
    columns = [{rows[0]: corner[0][j], rows[1]: corner[1][j]} for j in (0, 1)]
    columns += [{row: 1} for row in rows[2:]]
    blinds = weights("forged blind", statement.context, size - 1)
    blinds.append(-sum(blinds))
    masks = [*weights("forged mask", statement.context, size - 1), 0]
    old = isinstance(statement, ShuffledInVersion1)
    matrix = [combine({GENERATOR: b, **column}) for b, column in zip(blinds, columns, strict=True)]
    matrix = matrix if old else matrix[:-1]
    seed, u = statement._first_weights(matrix)
    moved = _times(claimed or corner, u)

    def links(held):
        start = shuffle.chain_start()
        made = [combine({GENERATOR: masks[i], start: value}) for i, value in enumerate(held)]
        return made if old or isinstance(statement, AnyLengthChain) else made[:-1]

    def second_weights(held):
        return shuffle.second_weights(seed, links(held), size)

    held = [prod(moved[: i + 1]) % ORDER for i in range(size)]
    if mend:
        held = mend(held, prod(u), moved, lambda: second_weights(held)[1])
    chain, (hashed, w) = links(held), second_weights(held)
    steps = [masks[i] - (moved[i] * masks[i - 1] if i else 0) for i in range(size)]
    secrets = [*moved, k, shuffle._dot(u, blinds), shuffle._dot(w, steps), *([0, 0] if old else [])]
    scalars = sigma.prove(hashed, statement._relations(matrix, chain, u, w), secrets, {})
    if old:
        *first, of_columns, of_links, of_sums, of_product = scalars
        scalars = *first, of_sums, of_columns, of_links, of_product
    return ShuffleProof(matrix, chain, scalars)


def false_first_link(held, wanted, moved, foresee):
    """All the later links follow from it, and end in the right product."""
    return [value * wanted * inverse(held[-1]) for value in held]


def cancelling_links(held, wanted, moved, foresee):
    """Two false links whose errors cancel in the fold, if its weights can be known beforehand."""
    *_, first, second = foresee()
    error = second * (held[-1] - wanted) * inverse(first - second * moved[-1])
    return [*held[:-2], held[-2] + error, wanted]


def with_a_column_too_many(statement, k, order):
    """The extra column is hashed and then weighted by zero, so only its count gives it away."""

    class Long(Shuffled):
        def _first_weights(self, matrix):
            return super()._first_weights((*matrix, GENERATOR))

    proof = Long(*statement).prove(k, order)
    return proof._replace(matrix=(*proof.matrix, GENERATOR))


class AnyLengthChain(Shuffled):
    """A verifier without a length check: it takes the last link from the proof."""

    def _relations(self, matrix, chain, u, w):
        relations = super()._relations(matrix, chain[:-1], u, w)
        relations[1] = relations[1]._replace(public=list(zip(w, chain, strict=True)))
        return relations

    def holds(self, proof):
        seed, u = self._first_weights(proof.matrix)
        hashed, w = shuffle.second_weights(seed, proof.chain, len(u))
        relations = self._relations(proof.matrix, proof.chain, u, w)
        return sigma.verify(hashed, relations, len(u) + 3, proof.scalars)


# A false deck made from the true one, and how to forge its proof.
FALSE_DECKS = {
    "marked by a matrix whose rows are off": (scaled, {"corner": SCALING}),
    "marked by weights that were not committed": (scaled, {"claimed": SCALING}),
    "blended with a false link": (blended, {"corner": BLENDING, "mend": false_first_link}),
    "blended with a true chain": (blended, {"corner": BLENDING}),
    "with one card twice": (lambda points: (points[0], *points[:-1]), {}),
}


def masked_under(k, statement, change):
    return statement._replace(after=tuple(change(multiply_all(k, statement.before))))


def cancelling(statement, field):
    """Two false points whose errors cancel in the fold, if its weights can be known beforehand."""
    (first, _), (second, _), *_ = statement._relations()[1][1].public
    a, b, *rest = getattr(statement, field)
    false = add(a, multiply(second, GENERATOR)), add(b, multiply(-first, GENERATOR)), *rest
    return statement._replace(**{field: false})


def respell(statement, secret, hidden):
    """The `hidden` images plus the point of order two, and a proof in which that point cancels.

    The equations then hold exactly, but the images no longer look like the tags that they are.
    """
    images = [add(image, ORDER_TWO) if image in hidden else image for image in statement.images]
    false = statement._replace(images=tuple(images))
    factors = [f for f, image in false._relations()[1][1].public if image not in statement.images]
    nonces = count(1)
    while True:
        with patch.object(sigma, "secret_scalars", return_value=[next(nonces)]):
            proof = false.prove(secret)
        if sum(-decode_scalar(proof[0]) * factor % ORDER for factor in factors) % 2 == 0:
            return false.images, proof
