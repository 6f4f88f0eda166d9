"""Where this laptop is, and how it moves between the lobby and tables as charters are signed."""

import logging

from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.errors import N_, Explained

from .environment import SILENCE, Environment
from .forming.lobby import Lobby, Waiting
from .forming.proposals import Proposals
from .forming.seating import Seating
from .play.ending_delivery import Endings
from .play.record_fetch import RecordFetch
from .play.table import Table
from .play.watching import Watching
from .state_machines import STAGES, Machine, Stage
from .storage.home import Home
from .storage.record_file import RecordFile

_DAMAGED = N_("The record was damaged, so play goes on from its last sound entry. See {path}.")
_REPLACED = N_("The others went on without you, and {name} has your seat.")

logger = logging.getLogger(__name__)


class Whereabouts:
    def __init__(self, env: Environment, home: Home) -> None:
        self.env, self._home = env, home
        self._seating, self._endings = Seating(env, home), Endings(env, home)
        self.lobby = Lobby(env, self._seating.plays_in)
        self._stages = Machine(STAGES)
        self._task: RecordFetch | Proposals | Watching | None = None  # what the stage works on
        self.notice: Explained | None = None  # the latest setback, such as a refused seat
        self._table_name = ""  # of the table that we are forming

    @property
    def stage(self) -> Stage:
        return self._stages.state

    @property
    def record_fetch(self) -> RecordFetch | None:
        return self._task if isinstance(self._task, RecordFetch) else None

    @property
    def proposals(self) -> Proposals | None:
        return self._task if isinstance(self._task, Proposals) else None

    @property
    def watching(self) -> Watching | None:
        return self._task if isinstance(self._task, Watching) else None

    @property
    def table(self) -> Table | None:
        """The one that we have a seat at."""
        return self._task.table if isinstance(self._task, Proposals) else None

    def leave(self) -> None:
        """Back to the lobby, from wherever we are. An unfinished match can be resumed."""
        self.lobby.withdraw()
        self._get_up()
        self._enter(Stage.LOBBY)
        self._seating.forget_signed()
        self.notice, self._table_name = None, ""

    def stop(self, why: Explained, stage: Stage = Stage.STOPPED) -> None:
        """Play no more at this table."""
        if self.proposals and self._stages.allows(stage):
            self._stages.go(stage)
            self.proposals.drop()
            self.proposals.table.stopped = why

    def _enter(self, stage: Stage, task: RecordFetch | Proposals | Watching | None = None) -> None:
        self._stages.go(stage)
        self._task = task

    def _give_up(self, why: Explained) -> None:
        """The table that we were forming will not start."""
        self.notice = why
        if self.proposals:
            self.proposals.drop()
            return
        self.lobby.withdraw()
        if self.stage is not Stage.WATCHING:
            self._enter(Stage.LOBBY)

    def _follow(self) -> None:
        """Move on to the stage that the log has led to."""
        task = self._task
        if isinstance(task, RecordFetch) and task.log:
            try:
                self._sit(self._seating.keep(task.log))
            except Explained as setback:
                self._give_up(setback)
        elif isinstance(task, Watching) and task.over:
            self.leave()
            self.notice = task.over
        elif isinstance(task, Watching) and task.log:
            self._stages.go(Stage.WATCHING)
        elif (table := self.table) and not (table.stopped or self.env.key in table.match.laptops):
            self.stop(Explained(_REPLACED, name=table.match.names[table.seat]), Stage.REPLACED)
            table.put_away(replaced=True)

    def _hear_started(self, sender: bytes, record: bytes, signed_charter: SignedCharter) -> None:
        try:
            charter = signed_charter.open()
        except Malformed:
            return
        table, waiting = self.table, Waiting(record, signed_charter, charter)
        if not waiting.is_consistent:
            return
        if table and table.replica.log.id == record:
            if self.stage is Stage.PLAYING:
                table.hear_started(sender, signed_charter, charter)
        elif fetch := self.record_fetch:
            if fetch.record == record and sender in charter.laptops and fetch.stalled(SILENCE):
                self._task = fetch.from_another(sender)
        elif self._seating.stands_by(charter, table.match if table else None):
            self._adopt(sender, waiting)
        elif table and table.branches.hear(sender, record, charter):
            pass
        elif self.env.key in charter.laptops:
            self._hear_of_our_other_match(sender, waiting)

    def _hear_of_our_other_match(self, sender: bytes, match: Waiting) -> None:
        if ended := self._endings.hand_over(match.record, sender):
            ended.hear_started(sender, match.signed_charter, match.charter)
        elif sender in match.charter.laptops:
            self.lobby.sight(sender, match)

    def _adopt(self, sender: bytes, match: Waiting) -> None:
        """Sit down under a charter that we have signed."""
        if self.stage in (Stage.STOPPED, Stage.REPLACED):
            return
        table, watching = self.table, self.watching
        held = table.replica.log if table else watching.log if watching else None
        try:
            found = self._seating.record_for(match, sender, held)
        except Explained as setback:
            self._seating.forget_signed()
            self._give_up(setback)
            return
        if isinstance(found, RecordFile):
            self._sit(found)
        elif table is None:
            self.lobby.end()
            self._enter(Stage.FETCHING, found)

    def _get_up(self) -> None:
        if table := self.table:
            table.save()
            if table.match.result and not table.stopped and table.others:
                self._endings.keep(table)

    def _sit(self, file: RecordFile) -> None:
        before, table = self.table, Table(self.env, self._home, file)
        notes = table.notes
        if before:
            table.audience = before.audience
            table.resting = before.resting and not before.match.result
            notes.endpoints = before.notes.endpoints | notes.endpoints
            self._table_name = before.notes.table_name
        notes.table_name = notes.table_name or self._table_name
        notes.put_away = notes.replaced = False
        table.save_notes()
        self.lobby.end(started=True)
        for key in table.others:
            self.lobby.lost(key)
            table.greet(key)
        self._get_up()
        self._endings.release(file.log.id)
        self._enter(Stage.PLAYING, Proposals(self.env, self.lobby, table))
        self._seating.forget_signed()
        self.notice = Explained(_DAMAGED, path=file.damaged_copy) if file.damaged_copy else None
        logger.info("match %s from entry %d", table.match.id.hex()[:8], table.match.length)
        self._follow()
