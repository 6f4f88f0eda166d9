"""Our copy of the log, kept level with the others'. Every item is stored before it is sent."""

import logging
from collections.abc import Callable, Iterable, Sequence

from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.codec import encode
from ropjarka_protocol.consent import endorsement
from ropjarka_protocol.entries import Signed
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.log import Addition, Ahead, Diverges, Dropped, Item, Known
from ropjarka_protocol.match import Match
from ropjarka_protocol.wire import Have, Items

from ..environment import Environment
from ..storage.record_file import RecordFile

_BATCH_BYTES = 48 * 1024
_BATCH_ITEMS = 32  # checking a batch must not hold up the heartbeats

Relays = Callable[[bytes], Iterable[bytes]]  # who may not hear that laptop directly

logger = logging.getLogger(__name__)


class Replica:
    def __init__(self, env: Environment, file: RecordFile) -> None:
        self._env = env
        self.file, self.log = file, file.log
        self.trouble: Explained | None = None  # why the last write to the disk failed
        self.frozen = False  # we have signed a successor
        self.fetching = False  # we are fetching the record of a match that we have just joined
        self._gap_after = b""  # the head at which we last asked for a gap

    @property
    def match(self) -> Match:
        return self.log.match

    @property
    def neighbours(self) -> list[bytes]:
        return [key for key in self.match.charter.laptops if key in self._env.links.linked]

    def publish(self, signed: Signed) -> bool:
        """Check, store and send an entry of our own. False if the disk would not take it."""
        addition = self.log.examine(signed)
        blame = addition.match.verdict or addition.match.late_fault
        if blame and addition.entry and blame.author == addition.entry.author:
            raise RuntimeError("our own entry failed the referee")
        if not self._keep(addition, durable=True):
            return False
        self._send(self.neighbours, [signed])
        return True

    def endorse(self) -> None:
        if self.log.may_endorse(self._env.key):
            item = endorsement(self._env.signer, self.match)
            if self._keep(self.log.examine(item), durable=True):
                self._send(self.neighbours, [item])

    def receive(self, sender: bytes, batch: Items, relays: Relays = lambda _: ()) -> None:
        before = self.match
        for item in batch.items:
            try:
                self._accept(sender, item, relays)
            except Known:
                continue
            except Ahead:
                # Once: if we cannot take the answer, as on a full disk, heartbeats set the pace.
                if self._gap_after != self.match.head:
                    self._gap_after = self.match.head
                    self.ask(sender)
                return
            except Diverges as divergence:
                # Each side steps one entry back, until two entries share a predecessor.
                index = divergence.index
                self._send([sender], self.log.chains[-1].items[index : index + 1])
                return
            except Dropped as why:
                logger.info("dropped an item from %s: %s", sender.hex()[:8], why)
                break
            if self.match.id != before.id:
                break  # other players sit here now, and `relays` knows only the old ones
        if batch.more and self.match is not before:
            self.ask(sender)

    def ask(self, key: bytes) -> None:
        self._env.links.send(key, Have(self.match.id, self.match.length, self.match.head))

    def supply(self, key: bytes, have: Have, knows_fork: bool = False) -> None:
        """Send a neighbour what it lacks, or our side of a conflict."""
        log, length = self.log, have.length
        chain = log.chain(have.match)
        if chain is None:
            return
        if length == 0:
            chain = log.chains[0]
        conflict = 0 < length <= len(chain.items) and not chain.holds(length, have.head)
        items = chain.items[length - 1 : length] if conflict else chain.items[length:]
        if chain is not log.chains[-1]:
            items.append(log.chains[log.chains.index(chain) + 1].signed_charter)
        elif chain.fork:
            if knows_fork and have.head == self.match.head:
                return
            items += chain.items[-1], chain.fork
        self._send([key], items)

    def _accept(self, sender: bytes, item: Item, relays: Relays) -> None:
        if self.frozen and isinstance(item, Signed):
            return
        addition = self.log.examine(item)
        if isinstance(item, SignedCharter) and self._unseats_us(addition.match):
            return
        if (
            not self._keep(addition, durable=isinstance(item, SignedCharter))
            or addition.entry is None
        ):
            return
        chain = self.log.chains[-1]
        if chain.fork:
            self._send(self.neighbours, [chain.items[-1], chain.fork])
        elif self.match.verdict:
            self._send(self.neighbours, [item])
        else:
            origin = self.match.charter.players[addition.entry.author].run_by
            self._send([key for key in relays(origin) if key != sender], [item])

    def _unseats_us(self, successor: Match) -> bool:
        """Only our own signature lets a successor freeze a log that we play in."""
        return not self.fetching and self._env.key not in successor.charter.laptops

    def _keep(self, addition: Addition, durable: bool) -> bool:
        try:
            self.file.append(addition.item, durable)
        except Explained as trouble:
            self.trouble = trouble
        else:
            self.trouble = None
            self.log.commit(addition)
        self._env.wake()
        return self.trouble is None

    def _send(self, keys: Iterable[bytes], items: Sequence[Item]) -> None:
        batch, room = [], _BATCH_BYTES
        for item in items[:_BATCH_ITEMS]:
            room -= len(encode(item))
            if room < 0:
                break
            batch.append(item)
        for key in keys if batch else ():
            self._env.links.send(key, Items(tuple(batch), more=len(batch) < len(items)))
