"""The group, its one door for points from outside, the hash and the signatures."""

import hashlib
import random
from itertools import permutations

import pytest

from ropjarka_protocol.crypto.group import (
    GENERATOR,
    IDENTITY,
    ORDER,
    NotInGroup,
    add,
    combine,
    decode_points,
    decode_scalar,
    encode_scalar,
    hash_to_point,
    hash_to_scalar,
    inverse,
    multiply,
    multiply_all,
    points_to_multiply,
    total,
    weights,
)
from ropjarka_protocol.crypto.hashing import digest, labelled, number, permutation
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.signing import Signer, signed_by
from tests.support.forgery import FIELD, NOT_POINTS, ORDER_EIGHT, ORDER_TWO

POINT = hash_to_point("a test", 0)


def test_the_small_orders_are_what_they_are_called():
    assert total([ORDER_TWO] * 2) == total([ORDER_EIGHT] * 8) == IDENTITY
    assert total([ORDER_EIGHT] * 4) == ORDER_TWO


@pytest.mark.parametrize("name", NOT_POINTS)
def test_the_decoder_refuses_a_false_point_anywhere_in_a_list(name):
    for size, place in (0, 0), (36, 0), (36, 18), (36, 36):
        points = list(card_points()[:size])
        points.insert(place, NOT_POINTS[name])
        with pytest.raises(NotInGroup):
            decode_points(points)


def test_none_of_the_38_spellings_past_the_field_is_admitted():
    for y in range(FIELD, 2**255):
        for sign in 0, 2**255:
            with pytest.raises(NotInGroup):
                decode_points([(y + sign).to_bytes(32, "little")])


@pytest.mark.parametrize("scalar", [0, 1, 8, ORDER - 1])
def test_multiplying_refuses_all_that_the_decoder_does(scalar):
    torsion = [total([ORDER_EIGHT] * times) for times in range(1, 8)]
    past_the_field = [
        (y + sign).to_bytes(32, "little") for y in range(FIELD, 2**255) for sign in (0, 2**255)
    ]
    mixed = [add(POINT, small) for small in torsion]
    for spelling in *NOT_POINTS.values(), *torsion, *mixed, *past_the_field:
        with pytest.raises(NotInGroup):
            multiply(scalar, *points_to_multiply([spelling]))


def test_the_cards_are_36_different_members_of_the_group():
    assert decode_points(card_points()) == card_points()
    assert len({*card_points(), GENERATOR}) == 37


@pytest.mark.parametrize("scalar", [0, 1, 258, ORDER - 1])
def test_a_scalar_has_one_spelling(scalar):
    spelling = scalar.to_bytes(32, "little")
    assert encode_scalar(scalar) == encode_scalar(scalar - ORDER) == spelling
    assert decode_scalar(spelling) == scalar
    for other in (scalar + ORDER).to_bytes(32, "little"), spelling[:31], spelling + b"\0":
        with pytest.raises(NotInGroup):
            decode_scalar(other)


def test_zero_and_the_identity_give_results():
    for point in GENERATOR, POINT:
        assert multiply(0, point) == multiply(ORDER, point) == IDENTITY
    assert multiply(5, IDENTITY) == total([]) == combine({}) == IDENTITY
    assert combine({POINT: 2, multiply(2, POINT): -1}) == IDENTITY


@pytest.mark.parametrize("point", [GENERATOR, POINT], ids=["generator", "other"])
def test_multiplying_is_repeated_adding(point):
    assert [multiply(n, point) for n in (1, 2, 7)] == [total([point] * n) for n in (1, 2, 7)]
    assert multiply(inverse(99), multiply(99, point)) == point
    assert add(point, multiply(-1, point)) == IDENTITY


@pytest.mark.parametrize("size", [1, 11, 12, 13, 36])
def test_work_shared_between_cores_keeps_its_order(size):
    points = card_points()[:size]
    assert multiply_all(3, points) == tuple(multiply(3, point) for point in points)
    assert combine(dict.fromkeys(points, 3)) == multiply(3, total(points))


def test_every_part_of_a_hash_has_its_length_before_it():
    spelt = b"\0\0\0\x0cropjarka/1/x" + b"\0\0\0\2ab" + b"\0\0\0\0"
    assert labelled("x", b"ab", b"") == spelt
    wide = hashlib.sha512(spelt).digest()
    assert digest("x", b"ab", b"") == wide[:32]
    assert hash_to_scalar("x", b"ab", b"") == int.from_bytes(wide, "little") % ORDER
    assert number(258) == b"\0\0\1\2"


def test_label_seed_and_place_all_change_what_is_derived():
    inputs = ("a", b"1"), ("a", b"2"), ("b", b"1")
    assert len({weight for given in inputs for weight in weights(*given, 3)}) == 9
    assert len({tuple(permutation(*given, 36)) for given in inputs}) == 3
    assert len({hash_to_point.__wrapped__(label, i) for label in "ab" for i in (0, 1)}) == 4


def test_a_signature_holds_for_its_own_key_kind_and_data_only():
    signer = Signer(b"seed")
    for kind, other in permutations(("entry", "charter", "head", "chat"), 2):
        signature = signer.sign(kind, b"data")
        assert signed_by(signer.key, kind, b"data", signature)
        assert not signed_by(signer.key, other, b"data", signature)
        assert not signed_by(signer.key, kind, b"date", signature)
        assert not signed_by(Signer(b"other").key, kind, b"data", signature)


def test_a_signature_has_no_second_spelling():
    signer = Signer(b"seed")
    signature = signer.sign("entry", b"")
    other = signature[:32] + (decode_scalar(signature[32:]) + ORDER).to_bytes(32, "little")
    assert not signed_by(signer.key, "entry", b"", other)


def test_secrets_derived_from_one_seed_all_differ():
    first, second = Signer(b"1"), Signer(random.Random(0).randbytes(32))
    derived = [
        s.derive(label, part) for s in (first, second) for label in "ab" for part in (b"", b"x")
    ]
    assert len({*derived, first.key, second.key}) == 10
    assert first.private.private_bytes_raw() == digest("signing-key", b"1")
