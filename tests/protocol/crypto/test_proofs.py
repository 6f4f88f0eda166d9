"""The two proofs. Each forgery is shown to work on a verifier that lacks the check it aims at."""

from itertools import permutations

import pytest

from ropjarka_protocol.crypto import same_key, shuffle, sigma
from ropjarka_protocol.crypto.group import (
    GENERATOR,
    IDENTITY,
    ORDER,
    NotInGroup,
    add,
    decode_scalar,
    encode_scalar,
    multiply,
    multiply_all,
)
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.same_key import SameKey
from ropjarka_protocol.crypto.shuffle import Shuffled
from ropjarka_protocol.crypto.shuffle_version_1 import ShuffledInVersion1
from ropjarka_protocol.crypto.sigma import Relation
from tests.support import forgery
from tests.support.forgery import BLENDING, FALSE_DECKS, NOT_POINTS, blended, forge_shuffle

K = 31337
CARDS, OTHER = card_points()[:4], card_points()[35]
IMAGES = multiply_all(K, CARDS)
SAME = SameKey(b"context", multiply(K, GENERATOR), CARDS, IMAGES)
IN_ORDER = Shuffled(b"context", multiply(7, GENERATOR), multiply(7 * K, GENERATOR), CARDS, IMAGES)


def changes(statement):
    """The statement with one field changed, for each field."""
    for field, value in statement._asdict().items():
        yield statement._replace(**{field: OTHER if isinstance(value, bytes) else value[::-1]})


def nudged(scalars):
    for place, scalar in enumerate(scalars):
        yield (*scalars[:place], encode_scalar(decode_scalar(scalar) + 1), *scalars[place + 1 :])


def without(kind, relation):
    class Lax(kind):
        def _relations(self, *given):
            made = super()._relations(*given)
            del (made if given else made[1])[relation]
            return made

    return Lax


def test_the_challenge_covers_the_statement_and_every_commitment():
    relations = [Relation([(1, IMAGES[i])], [(0, 1, CARDS[i])]) for i in (0, 1)]
    proof = sigma.prove(b"statement", relations, [K], {})
    assert sigma.verify(b"statement", relations, 1, proof)
    assert not sigma.verify(b"another", relations, 1, proof)
    for place in 0, 1:
        false = list(relations)
        false[place] = false[place]._replace(public=[(1, OTHER)])
        assert not sigma.verify(b"", false, 1, sigma.prove(b"", false, [K], {}))


def test_a_point_that_occurs_twice_in_a_relation_counts_twice():
    public = [(1, IMAGES[0]), (2, IMAGES[0]), (5, CARDS[0])]
    relations = [Relation(public, [(0, 3, CARDS[0]), (1, 1, CARDS[0])])]
    assert sigma.verify(b"", relations, 2, sigma.prove(b"", relations, [K, 5], {}))


@pytest.mark.parametrize("size", [0, 1, 4])
def test_a_true_same_key_statement_is_proven(size):
    statement = SAME._replace(points=CARDS[:size], images=IMAGES[:size])
    assert statement.holds(statement.prove(K))


def test_a_same_key_proof_holds_as_made_and_for_its_own_statement_only():
    proof = SAME.prove(K)
    assert not any(other.holds(proof) for other in changes(SAME))
    assert not any(map(SAME.holds, [*nudged(proof), (), proof[:1], proof + proof[:1]]))
    assert not SAME._replace(images=IMAGES[:3]).holds(proof)


def test_the_same_key_weights_are_drawn_from_the_whole_statement():
    statements = [SAME, *changes(SAME)]
    drawn = {factor for s in statements for factor, _ in s._relations()[1][1].public}
    assert len(drawn) == len(statements) * len(CARDS)


@pytest.mark.parametrize(
    ("relation", "false"),
    [(0, {"key": OTHER}), (1, {"images": (IMAGES[1], IMAGES[0], *IMAGES[2:])})],
    ids=["another key", "swapped images"],
)
def test_each_same_key_relation_stops_a_forgery(relation, false):
    statement = SAME._replace(**false)
    assert not statement.holds(statement.prove(K))
    lax = without(SameKey, relation)(*statement)
    assert lax.holds(lax.prove(K))


def test_errors_would_cancel_if_the_same_key_weights_could_be_foreseen(monkeypatch):
    false = forgery.cancelling(SAME, "images")
    assert not false.holds(false.prove(K))
    monkeypatch.setattr(same_key, "weights", lambda label, seed, size: [5, 6, 7, 8])
    false = forgery.cancelling(SAME, "images")
    assert false.holds(false.prove(K))


@pytest.mark.parametrize(
    "order", [(0,), (0, 1), (1, 0), *permutations(range(3)), (2, 0, 3, 1)], ids=str
)
def test_every_permutation_is_proven(order):
    statement = IN_ORDER._replace(before=CARDS[: len(order)], after=[IMAGES[j] for j in order])
    assert statement.holds(statement.prove(K, order))


def test_a_shuffle_proof_holds_as_made_and_for_its_own_statement_only():
    proof = IN_ORDER.prove(K, range(4))
    assert not any(other.holds(proof) for other in changes(IN_ORDER))
    assert not any(IN_ORDER.holds(proof._replace(scalars=s)) for s in nudged(proof.scalars))
    for field, items in proof._asdict().items():
        for wrong in items[::-1], items[:-1], (*items, items[0]), ():
            assert not IN_ORDER.holds(proof._replace(**{field: wrong}))
    assert not IN_ORDER._replace(after=IMAGES[:3]).holds(proof)


def test_the_shuffles_weights_are_drawn_from_all_that_comes_before_them():
    firsts = [statement._first_weights(CARDS) for statement in (IN_ORDER, *changes(IN_ORDER))]
    firsts.append(IN_ORDER._first_weights(IMAGES))
    seconds = [shuffle.second_weights(s, links, 4) for s, _ in firsts for links in (CARDS, IMAGES)]
    drawn = [value for seed, weights in firsts + seconds for value in (seed, *weights)]
    assert len(set(drawn)) == len(drawn) == 21 * 5


def test_each_single_point_changes_the_shuffles_weights():
    each = [(*CARDS[:place], OTHER, *CARDS[place + 1 :]) for place in range(4)]
    statements = [IN_ORDER._replace(**{f: points}) for f in ("before", "after") for points in each]
    seeds = [statement._first_weights(CARDS[:3])[0] for statement in statements]
    for points in each:
        seeds += (
            IN_ORDER._first_weights(points[:3])[0],
            shuffle.second_weights(b"", points[:3], 4)[0],
        )
    assert len(set(seeds)) == 16


def test_a_column_too_many_is_refused_though_the_proof_was_made_for_it():
    assert not IN_ORDER.holds(forgery.with_a_column_too_many(IN_ORDER, K, range(4)))


def test_the_commitments_generators_are_unrelated_points():
    generators = {*map(shuffle.row, range(36)), shuffle.chain_start(), GENERATOR, *card_points()}
    assert len(generators) == 36 + 2 + 36


@pytest.mark.parametrize("kind", [Shuffled, ShuffledInVersion1])
def test_the_forger_makes_a_sound_proof_of_a_true_shuffle(kind):
    statement = kind(*IN_ORDER)
    proof = forge_shuffle(statement, K)
    assert statement.holds(proof)
    for field, items in proof._asdict().items():
        for wrong in items[:-1], (*items, items[0]), ():
            assert not statement.holds(proof._replace(**{field: wrong}))


def test_a_shuffle_proof_of_one_version_is_refused_in_the_other():
    old = ShuffledInVersion1(*IN_ORDER)
    assert not IN_ORDER.holds(forge_shuffle(old, K))
    assert not old.holds(IN_ORDER.prove(K, range(4)))


def stopped_by(kind, *relations):
    return [(kind, *pair) for pair in zip(relations, [*FALSE_DECKS, "a false key"], strict=True)]


@pytest.mark.parametrize(
    ("kind", "relation", "name"),
    stopped_by(Shuffled, 0, 0, 1, 1, 2, 3) + stopped_by(ShuffledInVersion1, *range(6)),
)
def test_each_shuffle_relation_alone_stops_a_forgery(kind, relation, name):
    change, how = FALSE_DECKS.get(name, (None, {}))
    false = IN_ORDER._replace(after=change(IMAGES)) if change else IN_ORDER._replace(new_key=OTHER)
    assert not kind(*false).holds(forge_shuffle(kind(*false), K, **how))
    lax = without(kind, relation)(*false)
    assert lax.holds(forge_shuffle(lax, K, **how))


def test_one_link_too_many_fools_a_verifier_that_does_not_count():
    false = IN_ORDER._replace(after=blended(IMAGES))
    lax = forgery.AnyLengthChain(*false)
    proof = forge_shuffle(lax, K, BLENDING)
    assert lax.holds(proof)
    assert not false.holds(proof)


def test_false_links_would_cancel_if_the_chains_weights_could_be_foreseen(monkeypatch):
    def forged():
        return forge_shuffle(false, K, BLENDING, mend=forgery.cancelling_links)

    false = IN_ORDER._replace(after=blended(IMAGES))
    assert not false.holds(forged())
    drawn = shuffle.second_weights
    monkeypatch.setattr(shuffle, "second_weights", lambda seed, _, size: drawn(seed, CARDS, size))
    assert false.holds(forged())


def test_a_key_of_zero_has_a_sound_proof_so_only_the_decoder_stops_it():
    blank = IN_ORDER._replace(new_key=IDENTITY, after=(IDENTITY,) * 4)
    assert blank.holds(blank.prove(0, range(4)))


def test_a_verifier_steered_into_the_identity_still_answers():
    # Such a response makes both commitments the identity, and so do responses of zero.
    assert not SAME.holds((encode_scalar(1), encode_scalar(K)))
    proof = IN_ORDER.prove(K, range(4))
    assert not IN_ORDER.holds(proof._replace(scalars=(bytes(32),) * 8))


def nonce_of(statement, secret):
    challenge, response = map(decode_scalar, statement.prove(secret))
    return (response - challenge * secret) % ORDER


def test_a_nonce_depends_on_the_secret_and_on_every_part_of_the_statement():
    assert SAME.prove(K) == SAME.prove(K)
    nonces = [nonce_of(statement, K) for statement in (SAME, *changes(SAME))]
    assert len({*nonces, nonce_of(SAME, K + 1)}) == 6


def test_a_shuffles_commitments_depend_on_the_secrets_and_on_every_part_of_the_statement():
    assert IN_ORDER.prove(K, range(4)) == IN_ORDER.prove(K, range(4))
    proofs = [statement.prove(K, range(4)) for statement in (IN_ORDER, *changes(IN_ORDER))]
    proofs += IN_ORDER.prove(K + 1, range(4)), IN_ORDER.prove(K, (0, 1, 3, 2))
    parts = [part for proof in proofs for field in proof for part in field]
    assert len(set(parts)) == len(parts) == 8 * (3 + 3 + 8)


@pytest.mark.parametrize("false", ["mixed with order two", "off the curve"])
@pytest.mark.parametrize("zeros", [False, True], ids=["a true proof", "a proof of zeros"])
@pytest.mark.parametrize("kind", [Shuffled, ShuffledInVersion1])
def test_checking_a_proof_refuses_a_false_point_in_any_place(false, zeros, kind):
    def spoilt(value, *fields):
        for field in fields:
            points = getattr(value, field)
            for place in range(len(points)):
                spoilt = (*points[:place], NOT_POINTS[false], *points[place + 1 :])
                yield value._replace(**{field: spoilt})

    in_order = kind(*IN_ORDER)
    same, proof = SAME.prove(K), forge_shuffle(in_order, K)
    if zeros:
        same, proof = (bytes(32),) * 2, proof._replace(scalars=(bytes(32),) * len(proof.scalars))
    for statement, shown in [
        *((statement, same) for statement in spoilt(SAME, "points", "images")),
        *((statement, proof) for statement in spoilt(in_order, "after")),
        (in_order._replace(new_key=NOT_POINTS[false]), proof),
        *((in_order, shown) for shown in spoilt(proof, "matrix", "chain")),
    ]:
        with pytest.raises(NotInGroup):
            statement.holds(shown)


def test_no_nonce_is_used_twice_in_a_shuffle():
    proof = IN_ORDER.prove(K, range(4))
    challenge, *responses = map(decode_scalar, proof.scalars)
    secrets = [*IN_ORDER._first_weights(proof.matrix)[1], K]
    nonces = {(z - challenge * x) % ORDER for z, x in zip(responses, secrets, strict=False)}
    assert len(nonces - {0}) == 5


def test_the_commitments_hide_the_permutation_behind_blinds_that_need_the_secrets(monkeypatch):
    def blinds(k, order):
        """What is left when the true permutation is taken out."""
        matrix, chain, _ = IN_ORDER.prove(k, order)
        earlier = (shuffle.chain_start(), *chain)
        yield from (add(c, multiply(-1, shuffle.row(order.index(j)))) for j, c in enumerate(matrix))
        yield from (add(link, multiply(-u[order[i]], earlier[i])) for i, link in enumerate(chain))

    u = [5, 6, 7, 8]
    monkeypatch.setattr(Shuffled, "_first_weights", lambda *_: (b"one seed for all", u))
    found = {*blinds(K, (0, 1, 2, 3)), *blinds(K + 1, (0, 1, 2, 3)), *blinds(K, (1, 0, 3, 2))}
    assert len(found - {IDENTITY}) == 3 * 6
