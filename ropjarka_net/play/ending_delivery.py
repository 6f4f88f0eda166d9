"""Finished matches that we have left. Whoever turns up without the ending is handed it, whether we
are in the lobby or at another table."""

from contextlib import suppress

from ropjarka_protocol.errors import Explained

from ..environment import Environment
from ..storage import match_copies
from ..storage.home import Home
from ..storage.record_file import RecordFile
from ..storage.summary import summary_of
from .audience import Audience
from .table import Table

_MOST = 4


class Endings:
    def __init__(self, env: Environment, home: Home) -> None:
        self._env, self._home = env, home
        self._tables: dict[bytes, Table] = {}  # by record id, the oldest first
        self._asked: dict[bytes, float] = {}  # when someone last greeted us from that record
        self._looked_up: dict[bytes, float] = {}
        self._saved: dict[bytes, tuple[int, bool]] = {}

    @property
    def tables(self) -> list[Table]:
        """Those that still have something to give or to get. The others are silent."""
        return [
            table
            for record, table in self._tables.items()
            if not (self._saved[record][1] and self._env.silent_since(self._asked[record]))
        ]

    def keep(self, table: Table) -> None:
        record = table.replica.log.id
        table.left, table.seeking, table.yes, table.rounds.plan = True, False, None, None
        table.audience = Audience(self._env)
        self._tables[record], self._asked[record] = table, self._env.clock()
        self._saved[record] = len(table.replica.log.items), False
        for oldest in list(self._tables)[:-_MOST]:
            self.release(oldest)

    def release(self, record: bytes) -> None:
        for known in self._tables, self._asked, self._saved:
            known.pop(record, None)

    def hand_over(self, record: bytes, sender: bytes) -> Table | None:
        """The table that will answer a greeting, if we hold that match's ending."""
        if record not in self._tables and self._may_look_up(record):
            with suppress(Explained):
                path = match_copies.find(self._home, record)
                summary = summary_of(path) if path else None
                if (
                    path
                    and summary
                    and summary.ending
                    and {sender, self._env.key} <= {*summary.keys}
                ):
                    self.keep(Table(self._env, self._home, RecordFile.reopen(path)))
        if record in self._tables:
            self._asked[record] = self._env.clock()
        return self._tables.get(record)

    def _may_look_up(self, record: bytes) -> bool:
        """Looking costs a pass over the data folder, and greetings come every second."""
        if record in self._looked_up or len(self._looked_up) == _MOST:
            return False
        self._looked_up[record] = self._env.clock()
        return True

    def tick(self) -> None:
        silent = self._env.silent_since
        self._looked_up = {each: when for each, when in self._looked_up.items() if not silent(when)}
        for record, table in list(self._tables.items()):
            state = len(table.replica.log.items), table.settled
            if state != self._saved[record]:
                self._saved[record] = state
                table.save()
            # An ending that did not count can be outvoted. Then the lobby offers the match again.
            if table.match.result is None or self._env.key not in table.match.laptops:
                self.release(record)
