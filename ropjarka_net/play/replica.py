"""Our copy of the log, kept level with the others'. Every item is stored before it is sent."""

import logging
from collections.abc import Callable, Iterable, Sequence

from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.consent import Vote
from ropjarka_protocol.entries import Signed
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Have
from ropjarka_protocol.log import Addition, Ahead, Diverges, Dropped, Item, Known, Log
from ropjarka_protocol.match import Match
from ropjarka_protocol.wire import Fetch, Items, Part

from ..environment import SILENCE, TICK, Environment
from ..storage.home import Home
from ..storage.record_file import RecordFile
from .missing_items import batch, have_of, lacking, part_of
from .record_fetch import RecordFetch

_BETWEEN_FETCHES = 10.0  # seconds, as a rank is only a claim

Relays = Callable[[bytes], Iterable[bytes]]  # who may not hear that laptop directly

logger = logging.getLogger(__name__)


class Replica:
    def __init__(self, env: Environment, home: Home, file: RecordFile) -> None:
        self._env, self._home, self.file = env, home, file
        self.trouble: Explained | None = None  # why the last write to the disk failed
        self.disk_refused = False  # it has refused since the last tick, so we write nothing
        self._unmended: Explained | None = None
        self._gap_after = b""  # the head at which we last asked for a gap
        self._outranked_since: dict[bytes, tuple[float, int]] = {}  # and our size at the time
        self._fetch: RecordFetch | None = None

    @property
    def log(self) -> Log:
        return self.file.log

    @property
    def match(self) -> Match:
        return self.file.log.match

    @property
    def neighbours(self) -> list[bytes]:
        linked = self._env.links.linked
        return [key for key in self.match.laptops if key in linked]

    def publish(self, item: Item) -> bool:
        """Check, store and send an item of our own. False if the disk would not take it."""
        before, addition = self.match, self.log.examine(item)
        blame, entry = addition.match.verdict or addition.match.late_fault, addition.entry
        if entry and blame and blame not in (before.verdict, before.late_fault):
            culprit = blame.signer or before.signer(blame.author)
            if culprit == self._env.key:
                raise RuntimeError("our own entry failed the referee")
        if self.disk_refused or not self._keep(addition, durable=True):
            self.disk_refused = True
            return False
        if not isinstance(item, Vote):  # it goes out in our heartbeats
            self._send(self.neighbours, [item])
        return True

    def receive(self, sender: bytes, items: Items, relays: Relays) -> None:
        size = len(self.log.items)
        for item in items.items:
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
        if items.more and len(self.log.items) != size:
            self.ask(sender)

    def ask(self, key: bytes) -> None:
        self._env.links.send(key, have_of(self.log))

    def supply(self, key: bytes, have: Have) -> None:
        """Send a neighbour what it lacks. One that has lost its seat gets nothing after that."""
        chain = self.log.chain(have.match)
        if key in self.match.laptops or (chain and key in chain.start.laptops):
            self._send([key], lacking(self.log, have), more=have.match != self.match.id)

    def supply_whole(self, key: bytes, fetch: Fetch) -> None:
        items = self.log.items
        if key not in self.match.laptops:
            last = self.last_for(key)
            items = items[: items.index(last) + 1] if last else []
        if items and fetch.record == self.log.id:
            self._env.links.send(key, part_of(items, fetch))

    def last_for(self, key: bytes) -> SignedCharter | None:
        """The charter that seats this laptop now, or that went on without it."""
        chains = self.log.chains
        seated = [n for n, chain in enumerate(chains) if key in chain.start.laptops]
        return chains[min(seated[-1] + 1, len(chains) - 1)].signed_charter if seated else None

    # A record that outranks ours, and that we cannot reach item by item

    def hear_rank(self, key: bytes, rank: tuple[bool, bool, int]) -> None:
        now, size = self._env.clock(), len(self.log.items)
        since, size_then = self._outranked_since.get(key, (now, -1))
        if rank <= self.log.rank:
            self._outranked_since.pop(key, None)
        elif size != size_then:
            self._outranked_since[key] = now, size
        elif now - since > 2 * TICK and self._fetch is None:
            self._outranked_since[key] = now + _BETWEEN_FETCHES, size
            self._fetch = RecordFetch(self._env, self.log.id, key, self.log)

    def receive_part(self, sender: bytes, part: Part) -> None:
        if self._fetch is None:
            return
        self._fetch.receive(sender, part)
        if log := self._fetch.log:
            self._fetch = None
            if log.outranks(self.log):
                self._replace_with(log)

    def tick(self) -> None:
        self.disk_refused = False
        try:
            self.file.mend()
        except Explained as trouble:
            self.trouble = self._unmended = trouble
        else:
            self.trouble = None if self.trouble is self._unmended else self.trouble
        if self._fetch and self._fetch.stalled(SILENCE):
            self._fetch = None
        elif self._fetch:
            self._fetch.ask()

    def _replace_with(self, log: Log) -> None:
        try:
            self.file.close()
            self.file = RecordFile.store(self._home, log)
        except Explained as trouble:
            self.trouble = trouble
        else:
            self.trouble = None

    def _accept(self, sender: bytes, item: Item, relays: Relays) -> None:
        if isinstance(item, Vote):
            return  # a log holds only our own
        before, addition = self.match, self.log.examine(item)
        if not self._keep(addition, durable=not isinstance(item, Signed)):
            return
        if addition.twin:
            self._send(self.neighbours, self.log.chains[-1].evidence)
        elif addition.entry and not self.match.verdict:
            origin = before.signer(addition.entry.author)
            self._send([key for key in relays(origin) if key != sender], [item])
        elif addition.entry or isinstance(item, SignedCharter):
            self._send([key for key in self.neighbours if key != sender], [item])

    def _keep(self, addition: Addition, durable: bool) -> bool:
        try:
            self.file.add(addition, durable)
        except Explained as trouble:
            self.trouble = trouble
        else:
            self.trouble = None
        self._env.wake()
        return self.trouble is None

    def _send(self, keys: Iterable[bytes], items: Sequence[Item], more: bool = False) -> None:
        if items and (keys := list(keys)):
            taken = batch(items) if len(items) > 1 else tuple(items)
            message = Items(taken, more or len(taken) < len(items))
            for key in keys:
                self._env.links.send(key, message)
