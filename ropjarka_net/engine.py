"""One computer's whole part in the game, without sockets: it routes messages to the lobby and the
table, and moves us from the one to the other."""

import logging
from pathlib import Path

from ropjarka_protocol.charter import Charter, Options, SignedCharter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.text import TABLE_NAME_LENGTH
from ropjarka_protocol.wire import Aside, Items, Message, Offer, Request, Started

from .environment import Endpoint, Environment, checked_name
from .forming.lobby import Lobby, Sighting
from .forming.opener import Opener
from .forming.proposals import Proposals
from .forming.record_fetch import RecordFetch
from .play.chat import Conversation
from .play.replica import Replica
from .play.table import Table
from .storage.home import Home
from .storage.record_file import RecordFile

logger = logging.getLogger(__name__)


class Engine:
    def __init__(self, env: Environment, home: Home) -> None:
        self.env, self._home = env, home
        self.lobby = Lobby(env, self._tell)
        self.record_fetch: RecordFetch | None = None
        self.table: Table | None = None
        self.proposals: Proposals | None = None  # whenever there is a table
        self.notice: Explained | None = None  # the latest setback, such as a refused seat
        self._parting: Table | None = None  # a finished match whose ending someone still lacks
        self._promised: bytes | None = None  # the id of the last charter that we signed

    @property
    def companions(self) -> set[bytes]:
        """The keys that we need links to."""
        keys = {key for table in self._tables for key in table.wanted | table.heirs}
        if self.record_fetch:
            keys |= set(self.record_fetch.charter.laptops)
        if self.lobby.guest:
            keys.add(self.lobby.guest.opener_key)
        if self.lobby.opener:
            keys |= {player.run_by for player in self.lobby.opener.seats if player}
        return keys - {self.env.key}

    @property
    def looking(self) -> bool:
        """Whether we have any business with strangers."""
        return self.table is None or (self.lobby.opener is not None and self.lobby.opener.public)

    @property
    def _tables(self) -> list[Table]:
        return [table for table in (self.table, self._parting) if table]

    def endpoints(self, key: bytes) -> list[Endpoint]:
        """Where a companion has been."""
        return [endpoint for table in self._tables for endpoint in table.endpoints(key)]

    # What a player does

    def open_table(self, name: str, table_name: str, deals: int | None = None) -> Opener:
        seats = [self.env.player(name), None, None, None]
        table_name = checked_name(table_name, TABLE_NAME_LENGTH)
        self.leave()
        self.lobby.opener = Opener(self.env, table_name, seats, Options(deals))
        return self.lobby.opener

    def join(self, opener_key: bytes, name: str) -> None:
        """Ask for a seat at a listed table, or return to our own."""
        seen = self.lobby.sightings.get(opener_key)
        self.leave()
        if seen and seen.started:
            self._adopt(opener_key, *seen.started)
        else:
            self.lobby.join(opener_key, self.env.player(name))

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
        self.table = self.proposals = self.record_fetch = self.notice = self._promised = None

    # What the network and the clock do

    def link_up(self, key: bytes) -> None:
        self.lobby.met(key)
        if self.table:
            self.table.greet(key)
        for table in self._tables:
            table.heartbeats.due |= key in table.others
        self.env.wake()

    def link_down(self, key: bytes) -> None:
        self.lobby.lost(key)
        for table in self._tables:
            table.heartbeats.due |= key in table.others
        self.env.wake()

    def receive(self, sender: bytes, message: Message) -> None:
        match message:
            case Offer() | Request():
                self.lobby.receive(sender, message)
            case Started(signed_charter):
                self._hear_started(sender, signed_charter)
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
            if not table.stopped:
                table.tick()
        if self.table:  # not the parting one: a lobby would list it as waiting for its player
            for key in self.env.links.linked:
                self.table.greet(key)
        if self._parting and self._parting.settled:
            self._parting.close()
            self._parting = None
        if self.record_fetch and self.record_fetch.stalled:
            self.record_fetch, self.notice = (
                None,
                Explained(N_("The match's record did not arrive.")),
            )
        self.env.wake()

    def step(self) -> bool:
        """Do a little of what is due. True if there may be more."""
        self._gather()
        wrote = [table.step() for table in self._tables if not table.stopped]
        return any(wrote)

    def _gather(self) -> None:
        lobby, table = self.lobby, self.table
        if self.proposals and (setback := self.proposals.review()):
            self.notice = setback
        if lobby.guest and (setback := lobby.guest.over):
            self.notice = setback
            lobby.withdraw()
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
        if any(
            table.replica.log.chains[-1].signed_charter == signed_charter for table in self._tables
        ):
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
                table.heirs |= set(charter.laptops) - {self.env.key}
                table.replica.ask(sender)
        elif self.proposals and charter.carry:
            self.notice = (
                self.proposals.hear_replaced(sender, signed_charter, charter) or self.notice
            )
        elif seated:
            self.lobby.sightings[sender] = Sighting(
                self.env.clock(), None, (signed_charter, charter)
            )

    def _adopt(self, sender: bytes, signed_charter: SignedCharter, charter: Charter) -> None:
        """Sit down under a charter that we have signed."""
        try:
            if charter.carry is None:
                self._sit(Replica(self.env, RecordFile.found(self._home, signed_charter)))
            elif self.table:
                self.table.replica.receive(
                    sender, Items((signed_charter,), False), lambda origin: ()
                )
                if self.table.replica.trouble:
                    raise self.table.replica.trouble
                self._follow_log()
            else:
                self.lobby.end()
                self.record_fetch = RecordFetch(self.env, self._home, charter)
                self.record_fetch.ask(sender)
        except Explained as setback:
            self.lobby.withdraw()
            self.notice = setback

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
        replica.frozen = replica.arriving = False
        self.table = Table(self.env, replica, talk)
        self.table.conceding = conceding
        self.proposals = Proposals(self.env, self.lobby, self.table)
        self.record_fetch = self.notice = self._promised = None
        logger.info("match %s from entry %d", replica.match.id.hex()[:8], replica.match.length)
        for key in self.table.others:
            self.lobby.lost(key)
            self.table.greet(key)
