"""What the two ends of one link know of each other's lasting keys.

We show ours for two reasons only: the other end has shown that it knows the key already, or it is
a companion, which includes an opener that we knock at and a guest that we have seated.
"""

from collections.abc import Collection

from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.link_messages import MOST_TAGS, Proof, prove, seek_tag


class Recognition:
    def __init__(self, signer: Signer, session: bytes, our_link: bytes, their_link: bytes) -> None:
        self._signer, self._session = signer, session
        self.our_link, self._their_link = our_link, their_link
        self._our_tag = seek_tag(signer.key, their_link, our_link)
        self._asked: frozenset[bytes] | None = None
        self.sought = False  # the other end is looking for us
        self.shown = False
        self.theirs: Proof | None = None
        self._checked = False

    def new_tags(self, companions: Collection[bytes]) -> tuple[bytes, ...] | None:
        """None if we have asked for just these. We always look for a copy of ourselves too."""
        if self._asked == frozenset(companions):
            return None
        self._asked = frozenset(companions)
        return tuple(sorted(map(self._tag, [self._signer.key, *companions][:MOST_TAGS])))

    def hear_tags(self, tags: Collection[bytes]) -> None:
        self.sought = self._our_tag in tags

    def our_proof(self, is_companion: bool) -> Proof | None:
        """The proof to send now, if there is a reason and it has not been sent."""
        if self.shown or not (self.sought or is_companion):
            return None
        self.shown = True
        return prove(self._signer, self._session, is_companion, self.our_link, self._their_link)

    def accepts(self, proof: Proof) -> bool:
        """Each end proves one key, once."""
        repeated, self._checked = self._checked, True
        if repeated or (self.theirs and self.theirs.key != proof.key):
            return False
        return proof.holds(self._their_link, self.our_link)

    def _tag(self, key: bytes) -> bytes:
        return seek_tag(key, self.our_link, self._their_link)
