"""Whole numbers in place of the curve, for long runs of the simulation.

Every proof is still made and checked, and holds or fails as it would on the curve, but nothing is
secret. It lasts for the rest of the process, as fixed points are cached.
"""

from nacl import bindings

from ropjarka_protocol.crypto import group
from ropjarka_protocol.crypto.group import GENERATOR, IDENTITY, ORDER

_NUMBERS = {IDENTITY: 0, GENERATOR: 1}
_SPELLINGS = {0: IDENTITY, 1: GENERATOR}  # and hashes that were admitted as points


def _number(point):
    return _NUMBERS[point] if point in _NUMBERS else int.from_bytes(point, "little")


def _point(number):
    number %= ORDER
    return _SPELLINGS.get(number) or number.to_bytes(32, "little")


def _admit(point):
    if _number(point) >= ORDER:
        _SPELLINGS[_number(point) % ORDER] = point
    return point != IDENTITY


def _multiply(scalar, point=GENERATOR):
    return _point(int.from_bytes(scalar, "little") * _number(point))


def use_toy_group():
    bindings.crypto_core_ed25519_is_valid_point = _admit
    bindings.crypto_core_ed25519_add = lambda one, other: _point(_number(one) + _number(other))
    bindings.crypto_scalarmult_ed25519_noclamp = _multiply
    bindings.crypto_scalarmult_ed25519_base_noclamp = _multiply
    group._WORTH_SHARING = float("inf")
