"""One sigma protocol for any set of linear relations, made non-interactive by Fiat–Shamir.

The caller's `statement` must be a hash of everything that the relations are built from.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .group import (
    Entropy,
    Point,
    combine,
    decode_scalar,
    encode_scalar,
    hash_to_scalar,
    random_scalar,
)

Proof = tuple[bytes, ...]  # the challenge, then one response for each secret
MakeUp = Mapping[Point, Mapping[Point, int]]


class Relation(NamedTuple):
    """Σ factor·point over `public` equals Σ secret·factor·point over `hidden`."""

    public: Sequence[tuple[int, Point]]
    hidden: Sequence[tuple[int, int, Point]]  # which secret, factor, point


def prove(
    statement: bytes,
    relations: Sequence[Relation],
    secrets: Sequence[int],
    entropy: Entropy,
    make_up: MakeUp,
) -> Proof:
    """`make_up` gives points that the prover can write as sums of fewer others, to save work."""
    nonces = [random_scalar(entropy) for _ in secrets]
    commitments = []
    for relation in relations:
        terms: dict[Point, int] = defaultdict(int)
        for secret, factor, point in relation.hidden:
            for part, share in make_up.get(point, {point: 1}).items():
                terms[part] += nonces[secret] * factor * share
        commitments.append(combine(terms))
    challenge = hash_to_scalar("challenge", statement, *commitments)
    responses = (nonce + challenge * secret for nonce, secret in zip(nonces, secrets, strict=True))
    return tuple(map(encode_scalar, (challenge, *responses)))


def verify(statement: bytes, relations: Sequence[Relation], secrets: int, proof: Proof) -> bool:
    """Whether the proof holds for that many secrets. Raises `NotInGroup` on a bad scalar."""
    if len(proof) != 1 + secrets:
        return False
    challenge, *responses = map(decode_scalar, proof)
    commitments = []
    for relation in relations:
        terms: dict[Point, int] = defaultdict(int)
        for secret, factor, point in relation.hidden:
            terms[point] += responses[secret] * factor
        for factor, point in relation.public:
            terms[point] -= challenge * factor
        commitments.append(combine(terms))
    return challenge == hash_to_scalar("challenge", statement, *commitments)
