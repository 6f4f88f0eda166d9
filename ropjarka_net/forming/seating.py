"""From a signed charter to the record that we play it in."""

from contextlib import suppress

from ropjarka_protocol.charter import Charter
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.log import Dropped, Log
from ropjarka_protocol.match import Match

from ..environment import SILENCE, Environment
from ..play.record_fetch import RecordFetch
from ..storage import match_copies
from ..storage.home import Home
from ..storage.record_file import RecordFile
from ..storage.summary import summary_of
from .lobby import Waiting

NO_RECORD = N_("The match's record did not arrive.")
_GRACE = 2 * SILENCE  # for a charter to arrive after the table that signed it has broken up


class Seating:
    def __init__(self, env: Environment, home: Home) -> None:
        self._env, self._home = env, home
        self._signed: dict[bytes, float] = {}  # by charter id: when we last stood by it

    def note_signed(self, charter: bytes) -> None:
        now = self._env.clock()
        fresh = {each: when for each, when in self._signed.items() if now - when < _GRACE}
        self._signed = fresh | {charter: now}

    def forget_signed(self) -> None:
        self._signed = {}

    def stands_by(self, charter: Charter, playing: Match | None) -> bool:
        """Whether to sit down unasked. A signature that was kept back must not move us later."""
        when = self._signed.get(charter.id)
        if when is None or abs(self._env.clock() - when) > _GRACE:
            return False
        played_past = playing and charter.carry and charter.carry.position.head != playing.head
        return self._env.key in charter.laptops and not played_past

    def plays_in(self, record: bytes) -> bool:
        """Whether we hold a seat in the stored record of that id."""
        with suppress(Explained):
            path = match_copies.find(self._home, record)
            return path is not None and self._env.key in summary_of(path).keys
        return False

    def stored(self, record: bytes) -> RecordFile | None:
        path = match_copies.find(self._home, record) if self.plays_in(record) else None
        return RecordFile.reopen(path) if path else None

    def record_for(
        self, match: Waiting, source: bytes, held: Log | None
    ) -> RecordFile | RecordFetch:
        """`held` is the log that we are playing in or watching. Raises `Explained`."""
        if match.charter.carry is None:
            return RecordFile.found(self._home, match.signed_charter)
        if stored := self.stored(match.record):
            return stored
        if held and match.charter.id == match.record:
            with suppress(Dropped):
                return RecordFile.store(self._home, held.branched(match.signed_charter))
        return RecordFetch(self._env, match.record, source, held)

    def keep(self, log: Log) -> RecordFile:
        """Store a fetched record. It replaces one of ours only if it outranks it."""
        if self._env.key not in log.match.laptops:
            raise Explained(NO_RECORD)
        return RecordFile.store(self._home, log)
