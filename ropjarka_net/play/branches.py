"""Noticing that the two sides of a split have met again. Each greets those it does not hear."""

from ropjarka_protocol.charter import Charter
from ropjarka_protocol.log import Log

from ..environment import Environment
from .replica import Replica


class Branches:
    def __init__(self, env: Environment, replica: Replica) -> None:
        self._env, self._replica = env, replica
        self._branched: dict[bytes, float] = {}  # when a laptop last showed us a branch of our own
        self._shared: dict[bytes, tuple[float, bytes]] = {}  # or a record that we branched from

    @property
    def branched(self) -> set[bytes]:
        """The laptops that play on in a branch of our match."""
        return {key for key, when in self._branched.items() if not self._env.silent_since(when)}

    @property
    def shared(self) -> dict[bytes, bytes]:
        """The laptops that we could go back to, each with the record that we share."""
        silent = self._env.silent_since
        return {key: record for key, (when, record) in self._shared.items() if not silent(when)}

    @property
    def left_behind(self) -> dict[bytes, str]:
        """The names of the people of the matches that we branched from, by key."""
        return {
            player.key: name
            for chain in (self._replica.log.chains if self._replica.match.is_branch else ())
            if chain.start.record_id != self._replica.log.id
            for player, name in zip(chain.start.holders, chain.start.names, strict=True)
            if not player.is_bot and player.key != self._env.key
        }

    def hear(self, sender: bytes, record: bytes, charter: Charter) -> bool:
        """Whether a greeting from another record was of this kind."""
        log, now = self._replica.log, self._env.clock()
        parent = charter.carry.record if charter.carry and charter.carry.branch else None
        if parent == log.id and sender in log.match.laptops:
            self._branched[sender] = now
        elif sender in self.left_behind and (shared := _origins(log) & {record, parent}):
            self._shared[sender] = now, record if record in shared else shared.pop()
        else:
            return False
        return True


def _origins(log: Log) -> set[bytes]:
    return {chain.start.record_id for chain in log.chains} - {log.id}
