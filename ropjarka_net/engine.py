"""One laptop's whole part in the game, without sockets. It routes messages to the lobby and the
table, and moves us from stage to stage. A player's methods raise `Explained` on bad input."""

import logging
from pathlib import Path

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.text import TABLE_NAME_LENGTH
from ropjarka_protocol.wire import Aside, Bye, Items, Message, Offer, Request, Started

from .environment import Endpoint, Environment, checked_name
from .forming.lobby import Lobby, Sighting
from .forming.opener import Opener
from .forming.proposals import Proposals, Replaced
from .forming.record_fetch import RecordFetch
from .play.chat import Conversation
from .play.replica import Replica
from .play.table import Table
from .states import STAGES, Machine, Stage
from .status import ProposalKind, Status
from .storage.home import Home
from .storage.record_file import RecordFile

_COPY_RUNNING = N_("Another computer is using a copy of your data folder, so this one stops.")

logger = logging.getLogger(__name__)


class Engine:
    def __init__(self, env: Environment, home: Home) -> None:
        self.env, self._home = env, home
        self.lobby = Lobby(env, self._tell)
        self._stages = Machine(STAGES)
        self._task: RecordFetch | Proposals | None = None  # what the stage works on
        self.notice: Explained | None = None  # the latest setback, such as a refused seat
        self._parting: Table | None = None  # a finished match whose ending someone still lacks
        self._promised: bytes | None = None  # the id of the last charter that we signed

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
    def table(self) -> Table | None:
        return self.proposals.table if self.proposals else None

    def status(self) -> Status:
        return Status(
            self.stage,
            self.table.status() if self.table else None,
            self.lobby.gathering(),
            self.proposals.proposal() if self.proposals else None,
            self.lobby.listings(),
            self.notice,
        )

    @property
    def companions(self) -> set[bytes]:
        """The keys that we need links to."""
        keys = {key for table in self._tables for key in table.wanted | table.successor_laptops}
        if self.record_fetch:
            keys |= set(self.record_fetch.charter.laptops)
        return (keys | self.lobby.companions) - {self.env.key}

    @property
    def looking(self) -> bool:
        """Whether we have any business with strangers."""
        return self.table is None or (self.lobby.opener is not None and self.lobby.opener.public)

    @property
    def _tables(self) -> list[Table]:
        return [table for table in (self.table, self._parting) if table and not table.stopped]

    def endpoints(self, key: bytes) -> list[Endpoint]:
        """Where a companion has been."""
        return [endpoint for table in self._tables for endpoint in table.endpoints(key)]

    # What a player does

    def open_table(self, name: str, table_name: str, terms: Terms) -> Opener:
        seats = [self.env.player(name), None, None, None]
        table_name = checked_name(table_name, TABLE_NAME_LENGTH)
        self.leave()
        self.lobby.opener = Opener(self.env, table_name, seats, terms)
        self._enter(Stage.OPENING)
        return self.lobby.opener

    def join(self, laptop: bytes, name: str) -> None:
        """Ask for a seat at the table that this laptop lists, or return to our own."""
        sighting = self.lobby.sightings.get(laptop)
        self.leave()
        if sighting and sighting.started:
            self._adopt(laptop, *sighting.started)
        else:
            self.lobby.join(laptop, self.env.player(name))
            self._enter(Stage.JOINING)

    def resume(self, record: Path) -> None:
        file = RecordFile.reopen(record)
        if self.env.key not in file.log.match.charter.laptops:
            raise Explained(
                N_("You have no seat in that match: it was played with another identity.json.")
            )
        self.leave()
        self._sit(Replica(self.env, file))
        if file.damaged_copy:
            self.notice = Explained(
                N_(
                    "The record was damaged, so play goes on from its last sound entry. See {path}."
                ),
                path=file.damaged_copy,
            )

    def leave(self) -> None:
        """Back to the lobby, from wherever we are. An unfinished match can be resumed."""
        self.lobby.withdraw()
        if table := self.table:
            table.close()
            if table.match.result and not table.settled and not table.stopped:
                self._parting = table
        self._enter(Stage.LOBBY)
        self.notice = self._promised = None

    @property
    def opener(self) -> Opener:
        """The table that we fill: `admit`, `remove`, `add_bot`, `choose_partners`, `start`."""
        if self.lobby.opener is None:
            raise Explained(N_("Only the table's opener can do that."))
        return self.lobby.opener

    def play(self, move: Move, seat: Seat | None = None) -> None:
        self._seated().table.play(move, seat)

    def concede(self, wish: bool = True) -> None:
        self._seated().table.concede(wish)

    def rest(self, resting: bool) -> None:
        self._seated().table.rest(resting)

    def say(self, text: str) -> None:
        self._seated().table.say(text)

    def put_away(self) -> None:
        self._seated().table.put_away(replaced=self.stage is Stage.REPLACED)

    def propose(self, kind: ProposalKind, level: str) -> None:
        self._seated().propose(kind, level)

    def answer(self, yes: bool) -> None:
        self._seated().answer(yes)

    def stop(self, why: Explained, stage: Stage = Stage.STOPPED) -> None:
        """Play no more at this table."""
        if self.proposals and self._stages.allows(stage):
            self._stages.go(stage)
            self.proposals.drop()
            self.proposals.table.stopped = why

    # What the network and the clock do

    def link_up(self, key: bytes) -> None:
        self.lobby.met(key)
        if self.table:
            self.table.greet(key)
        self._link_changed(key)

    def link_identified(self, alias: bytes, key: bytes) -> None:
        """A stranger goes by an alias until it proves its lasting key."""
        self.lobby.identified(alias, key)

    def link_down(self, key: bytes) -> None:
        self.lobby.lost(key)
        self._link_changed(key)

    def receive(self, sender: bytes, message: Message) -> None:
        match message:
            case Offer() | Request():
                self.lobby.receive(sender, message)
            case Started(signed_charter):
                self._hear_started(sender, signed_charter)
            case Bye():
                for table in self._tables:
                    if table.heartbeats.hear_bye(sender) and table is self.table:
                        self.stop(Explained(_COPY_RUNNING))
            case Items() if self.record_fetch:
                self.record_fetch.receive(sender, message)
            case _:
                for table in self._tables:
                    if aside := table.receive(sender, message):
                        self.lobby.receive(*aside)
        self._follow_log()
        self.env.wake()

    def tick(self) -> None:
        self.lobby.tick()
        for table in self._tables:
            table.tick()
        if self.table:  # not the parting one: a lobby would list it as waiting for its player
            for key in self.env.links.linked:
                self.table.greet(key)
        if self._parting and self._parting.settled:
            self._parting.close()
            self._parting = None
        if self.record_fetch and self.record_fetch.stalled:
            self._give_up(Explained(N_("The match's record did not arrive.")))
        self.env.wake()

    def step(self) -> bool:
        """Do a little of what is due. True if there may be more."""
        self._gather()
        wrote = [table.step() for table in self._tables]
        return any(wrote)

    def _enter(self, stage: Stage, task: RecordFetch | Proposals | None = None) -> None:
        self._stages.go(stage)
        self._task = task

    def _seated(self) -> Proposals:
        if self.proposals is None:
            raise Explained(N_("The match has not started."))
        return self.proposals

    def _give_up(self, why: Explained) -> None:
        """The table that we were forming will not start."""
        self.notice = why
        if self.proposals:
            self.proposals.drop()
        else:
            self.lobby.withdraw()
            self._enter(Stage.LOBBY)

    def _link_changed(self, key: bytes) -> None:
        for table in self._tables:
            table.heartbeats.due |= key in table.others
        self.env.wake()

    def _gather(self) -> None:
        lobby, table = self.lobby, self.table
        if self.proposals and (setback := self.proposals.review()):
            self.notice = setback
        if lobby.guest and (setback := lobby.guest.over):
            self._give_up(setback)
        lobby.speak(table.match if table else None)
        signed = lobby.guest.signed if lobby.guest else None
        self._promised = signed.id if signed else self._promised
        if table:
            table.replica.frozen = signed is not None and signed.carry is not None
        if lobby.opener and (signed_charter := lobby.opener.signed_charter()):
            self._adopt(self.env.key, signed_charter, signed_charter.open())

    def _tell(self, key: bytes, message: Offer | Request) -> None:
        if self.table and key in self.table.others and key not in self.env.links.linked:
            place = [player.key for player in self.table.charter.players].index(key)
            self.table.heartbeats.say(Aside(place, message))
        else:
            self.env.links.send(key, message)

    def _hear_started(self, sender: bytes, signed_charter: SignedCharter) -> None:
        known = (table.replica.log.chains[-1].signed_charter for table in self._tables)
        if signed_charter in known or self.stage in (Stage.STOPPED, Stage.REPLACED):
            return
        try:
            charter = signed_charter.open()
        except Malformed:
            return
        table, seated = self.table, self.env.key in charter.laptops
        if sender not in charter.laptops and not (table and sender in table.others):
            return
        if self.record_fetch and self.record_fetch.charter == charter:
            self.record_fetch.ask(sender)
        elif seated and charter.id == self._promised:
            self._adopt(sender, signed_charter, charter)
        elif table and charter.carry and seated:
            if not table.replica.log.chain(charter.id):  # we signed it before a restart
                table.successor_laptops |= set(charter.laptops) - {self.env.key}
                table.replica.ask(sender)
        elif self.proposals and charter.carry:
            try:
                news = self.proposals.hear_successor(sender, signed_charter, charter)
                self.notice = news or self.notice
            except Replaced as why:
                self.stop(why, Stage.REPLACED)
                self.put_away()
        elif seated:
            started = signed_charter, charter
            self.lobby.sightings[sender] = Sighting(self.env.clock(), started=started)

    def _adopt(self, sender: bytes, signed_charter: SignedCharter, charter: Charter) -> None:
        """Sit down under a charter that we have signed."""
        try:
            if charter.carry is None:
                self._sit(Replica(self.env, RecordFile.found(self._home, signed_charter)))
            elif self.table:
                self.table.replica.receive(sender, Items((signed_charter,), more=False))
                if self.table.replica.trouble:
                    raise self.table.replica.trouble
                self._follow_log()
            else:
                self.lobby.end()
                fetch = RecordFetch(self.env, self._home, charter)
                self._enter(Stage.FETCHING, fetch)
                fetch.ask(sender)
        except Explained as setback:
            self._give_up(setback)

    def _follow_log(self) -> None:
        """Sit down anew when the log has moved on to another charter."""
        replica = self.record_fetch.done if self.record_fetch else None
        if self.table and self.table.id != self.table.match.id:
            replica = self.table.replica
        if replica and self.env.key in replica.match.charter.laptops:
            self._sit(replica)

    def _sit(self, replica: Replica) -> None:
        talk = self.table.talk if self.table else Conversation()
        conceding = bool(self.table and self.table.replica is replica and self.table.conceding)
        if self.table and self.table.replica is not replica:
            self.table.close()
        if self._parting and self._parting.replica.file.path == replica.file.path:
            self._parting = None
        self.lobby.end(started=True)
        replica.frozen = replica.fetching = False
        table = Table(self.env, replica, talk)
        table.conceding = conceding
        self._enter(Stage.PLAYING, Proposals(self.env, self.lobby, table))
        self.notice = self._promised = None
        logger.info("match %s from entry %d", replica.match.id.hex()[:8], replica.match.length)
        for key in table.others:
            self.lobby.lost(key)
            table.greet(key)
