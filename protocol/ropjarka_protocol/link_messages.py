"""What the two ends of a link say about the link itself, and about who they are.

A link is made between two throwaway link keys. A player's lasting key is shown only in a `Proof`.
Whoever looks for a player sends a tag that nobody can make, or read, without knowing that key.
"""

from typing import Annotated

from msgspec import Meta

from .codec import Hash, Nonce, Signature, Tagged
from .crypto.hashing import digest
from .crypto.signing import Signer, signed_by

MOST_TAGS = 32

Port = Annotated[int, Meta(ge=0, le=65535)]
Tags = Annotated[tuple[Nonce, ...], Meta(max_length=MOST_TAGS)]


class Hello(Tagged, frozen=True):
    """First on every link. It is answered at once, with a `Proof` or else a `Ping`."""

    port: Port
    tags: Tags


class Seek(Tagged, frozen=True):
    """The players that the sender looks for, when they are no longer those of its `Hello`."""

    tags: Tags


class Proof(Tagged, frozen=True):
    """The sender's lasting key. The signature holds for these two link keys only."""

    key: Hash
    session: Nonce  # new at each start of the program
    needed: bool  # we are gathering a table with the receiver, or share one
    signature: Signature

    def holds(self, sender: bytes, receiver: bytes) -> bool:
        return signed_by(self.key, "link-proof", sender + receiver, self.signature)


class Ping(Tagged, frozen=True):
    pass


LinkMessage = Hello | Seek | Proof | Ping


def seek_tag(sought: bytes, sender: bytes, receiver: bytes) -> bytes:
    """`sought` is a lasting key, and the other two are link keys."""
    return digest("link-seek", sought, sender, receiver)[:16]


def prove(signer: Signer, session: bytes, needed: bool, sender: bytes, receiver: bytes) -> Proof:
    return Proof(signer.key, session, needed, signer.sign("link-proof", sender + receiver))
