"""Simulated laptops share one process, so a pure check that one has made need not be made again."""

from contextlib import ExitStack, contextmanager
from functools import lru_cache
from unittest.mock import patch

from nacl import bindings

from ropjarka_protocol import charter, consent, gossip, log
from ropjarka_protocol.crypto.same_key import SameKey
from ropjarka_protocol.crypto.shuffle import Shuffled

_PURE = [
    (bindings, "crypto_core_ed25519_is_valid_point"),
    (bindings, "crypto_scalarmult_ed25519_noclamp"),
    (SameKey, "holds"),
    (Shuffled, "holds"),
    (charter, "signed_by"),
    (log, "signed_by"),
    (gossip, "signed_by"),
    (consent, "signed_by"),
]
_REMEMBERED = [(owner, name, lru_cache(20_000)(getattr(owner, name))) for owner, name in _PURE]


@contextmanager
def shared_checks():
    with ExitStack() as stack:
        for owner, name, remembering in _REMEMBERED:
            if getattr(owner, name) is remembering.__wrapped__:  # and not the toy group's
                stack.enter_context(patch.object(owner, name, remembering))
        yield
