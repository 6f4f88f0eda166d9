"""One charter's part of a log: its entries, and what was signed about them."""

from msgspec import Struct
from msgspec.structs import replace

from .charter import SignedCharter
from .consent import Endorsement, Vote
from .entries import Entry, Signed
from .match import Match
from .referee import advance

Item = SignedCharter | Signed | Vote | Endorsement


class Chain(Struct, eq=False):
    """Index 0 is the charter."""

    signed_charter: SignedCharter
    start: Match
    items: list[SignedCharter | Signed]
    hashes: list[bytes]
    entries: list[Entry] = []  # decoded, from index 1
    signers: list[bytes] = []  # the laptop behind each of those
    fork: Signed | None = None  # the twin of the last item
    evidence: tuple[Item, ...] = ()  # two entries, or two successors, that one laptop signed
    endorsements: dict[bytes, Endorsement] = {}  # by key
    faulty: bytes = b""  # the hash of the entry that the referee refused, which ends the chain
    before: Match | None = None  # the state that a successor took over from

    def holds(self, length: int, head: bytes) -> bool:
        return 0 < length <= len(self.hashes) and self.hashes[length - 1] == head

    def cut(self, length: int) -> None:
        del self.items[length:], self.hashes[length:], self.entries[length - 1 :]
        del self.signers[length - 1 :]

    def copy(self) -> "Chain":
        return replace(
            self,
            items=self.items[:],
            hashes=self.hashes[:],
            entries=self.entries[:],
            signers=self.signers[:],
            endorsements=dict(self.endorsements),
        )

    def replay(self, length: int) -> Match:
        """The state at an earlier length."""
        match = self.start
        for entry, head in zip(self.entries[: length - 1], self.hashes[1:], strict=False):
            if turn := match.turn:
                match = advance(match, turn, entry.body, head, proven=head != self.faulty)
        return match
