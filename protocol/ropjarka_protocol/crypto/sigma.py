"""One sigma protocol for any set of linear relations, made non-interactive by Fiat–Shamir.

The caller's `statement` must be a hash of everything that the relations are built from. Nonces
derive from it and the secrets, as in Ed25519, so proving a statement again gives the same bytes.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .group import (
    Point,
    combine,
    decode_scalar,
    encode_scalar,
    hash_to_scalar,
    weights,
)
from .hashing import digest

Proof = tuple[bytes, ...]  # the challenge, then one response for each secret
MakeUp = Mapping[Point, Mapping[Point, int]]


class Relation(NamedTuple):
    """Σ factor·point over `public` equals Σ secret·factor·point over `hidden`."""

    public: Sequence[tuple[int, Point]]
    hidden: Sequence[tuple[int, int, Point]]  # which secret, factor, point


def secret_scalars(label: str, statement: bytes, secrets: Sequence[int], size: int) -> list[int]:
    """Scalars that look random to anyone who lacks one of the secrets."""
    seed = digest("prover-seed", statement, b"".join(map(encode_scalar, secrets)))
    return weights(label, seed, size)


def prove(
    statement: bytes,
    relations: Sequence[Relation],
    secrets: Sequence[int],
    make_up: MakeUp,
) -> Proof:
    """`make_up` gives points that the prover can write as sums of fewer others, to save work."""
    nonces = secret_scalars("nonce", statement, secrets, len(secrets))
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
    """Whether the proof holds for that many secrets.

    Raises `NotInGroup` on a bad scalar, or a bad point: it multiplies each in every relation.
    """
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
