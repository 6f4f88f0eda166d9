"""Ed25519 signatures. Each kind has its own label, so that none can pass for another kind."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from .hashing import digest, labelled

_public_key = lru_cache(64)(Ed25519PublicKey.from_public_bytes)


class Signer:
    """A signing key, and the secrets that derive from the same seed."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self.private = Ed25519PrivateKey.from_private_bytes(self.derive("signing-key"))
        self.key = self.private.public_key().public_bytes_raw()

    def derive(self, label: str, *parts: bytes) -> bytes:
        return digest(label, self._seed, *parts)

    def sign(self, label: str, data: bytes) -> bytes:
        return self.private.sign(labelled(label, data))


def signed_by(key: bytes, label: str, data: bytes, signature: bytes) -> bool:
    try:
        _public_key(key).verify(signature, labelled(label, data))
    except InvalidSignature:
        return False
    return True
