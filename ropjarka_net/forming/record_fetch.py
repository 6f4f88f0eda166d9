"""Sitting down at a match that has a past: fetching its record, and checking all of it."""

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.wire import Have, Items

from ..environment import Environment
from ..play.replica import Replica
from ..storage.home import Home
from ..storage.record_file import RecordFile

_PATIENCE = 15.0  # seconds without progress


class RecordFetch:
    def __init__(self, env: Environment, home: Home, charter: Charter) -> None:
        self._env, self._home, self.charter = env, home, charter
        self._replica: Replica | None = None
        self._progressed = env.clock()

    @property
    def done(self) -> Replica | None:
        return self._replica if self._replica and self._replica.log.chain(self.charter.id) else None

    @property
    def stalled(self) -> bool:
        return abs(self._env.clock() - self._progressed) > _PATIENCE

    def ask(self, key: bytes) -> None:
        if self._replica:
            self._replica.ask(key)
        else:
            self._env.links.send(key, Have(self.charter.id, 0, self.charter.id))

    def receive(self, sender: bytes, batch: Items) -> None:
        if sender not in self.charter.laptops or not batch.items:
            return
        if replica := self._replica:
            before = replica.match
            replica.receive(sender, Items(batch.items, more=True))
            if replica.match is not before:
                self._progressed = self._env.clock()
        elif isinstance(first := batch.items[0], SignedCharter):
            try:
                self._replica = Replica(self._env, RecordFile.found(self._home, first))
            except Malformed:
                return
            self._replica.fetching = True
            self._replica.ask(sender)
