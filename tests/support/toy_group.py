"""Whole numbers in place of the curve, for tests of the network that would spend their time on it.

Every proof is still made and checked, and holds or fails as it would on the curve, but nothing is
secret.
"""

import sys
from contextlib import contextmanager
from unittest.mock import patch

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


def _forget_all_points():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("ropjarka_protocol") else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


@contextmanager
def toy_group():
    arithmetic = patch.multiple(
        bindings,
        crypto_core_ed25519_is_valid_point=_admit,
        crypto_core_ed25519_add=lambda one, other: _point(_number(one) + _number(other)),
        crypto_scalarmult_ed25519_noclamp=_multiply,
        crypto_scalarmult_ed25519_base_noclamp=_multiply,
    )
    _forget_all_points()
    try:
        with arithmetic, patch.object(group, "_WORTH_SHARING", float("inf")):
            yield
    finally:
        _forget_all_points()
