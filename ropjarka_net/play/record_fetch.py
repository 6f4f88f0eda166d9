"""Fetching a whole record from one laptop, and checking all of it. It stays in memory, so nothing
that the sender says can touch a stored match."""

from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.consent import Vote
from ropjarka_protocol.entries import Signed
from ropjarka_protocol.log import Dropped, Item, Known, Log
from ropjarka_protocol.wire import Fetch, Part

from ..environment import Environment


class RecordFetch:
    def __init__(
        self, env: Environment, record: bytes, source: bytes, checked: Log | None = None
    ) -> None:
        """The proofs of entries in the `checked` log are not checked again."""
        self._env, self.record, self.source = env, record, source
        # A chain's last entry may be there as evidence of a cheat.
        self._proven = {h for chain in checked.chains for h in chain.hashes[:-1]} if checked else ()
        self._log: Log | None = None
        self._count = 0
        self._whole = False
        self._furthest, self._progressed = 0, env.clock()
        self.ask()

    @property
    def log(self) -> Log | None:
        """Once we have had all that the source held."""
        return self._log if self._whole and self._log and self._log.id == self.record else None

    def from_another(self, source: bytes) -> "RecordFetch":
        return RecordFetch(self._env, self.record, source, self._log)

    def stalled(self, seconds: float) -> bool:
        return abs(self._env.clock() - self._progressed) > seconds

    def ask(self) -> None:
        self._env.links.send(self.source, Fetch(self.record, self._count))

    def receive(self, sender: bytes, part: Part) -> None:
        if (sender, part.record) != (self.source, self.record):
            return
        if part.start == 0 and self._whole:
            self._begin_again()
        if part.start != self._count:
            return
        try:
            for item in part.items:
                self._add(item)
                self._count += 1
        except (Dropped, Malformed):
            self._begin_again()  # at the next tick, or a bad source would keep us busy
            return
        self._whole |= not part.more
        if self._log and len(self._log.items) > self._furthest:
            self._furthest, self._progressed = len(self._log.items), self._env.clock()
        if part.items:
            self.ask()

    def _begin_again(self) -> None:
        self._log, self._count, self._whole = None, 0, False

    def _add(self, item: Item) -> None:
        if self._log is None:
            self._log = Log(item) if isinstance(item, SignedCharter) else None
            return
        if isinstance(item, Vote):
            return  # they are the source's own promises
        try:
            proven = isinstance(item, Signed) and item.hash in self._proven
            self._log.add(item, proven, branching=self._log.id != self.record)
        except Known:
            return
