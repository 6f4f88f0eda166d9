"""One laptop's whole part in the game, without sockets. It routes messages and the player's wishes
to the lobby and the table. A player's methods raise `Explained` on bad input."""

from pathlib import Path

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Step
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.text import TABLE_NAME_LENGTH
from ropjarka_protocol.wire import Bye, Message, Offer, Part, Request, Showing, Started, Watch

from .environment import Endpoint, Environment, checked_name
from .forming.lobby import Waiting
from .forming.opener import Opener
from .forming.proposals import Proposals
from .forming.seat_offers import SeatOffers
from .forming.seating import NO_RECORD
from .play.record_fetch import RecordFetch
from .play.table import Table
from .play.table_status import showing, status_of
from .play.watching import Watching
from .state_machines import Stage
from .status import Pairing, Proposal, ProposalKind, Status
from .storage.home import Home
from .storage.record_file import RecordFile
from .whereabouts import Whereabouts

_NO_SEAT = N_("You have no seat in that match: it was played with another identity.json.")
_COPY_RUNNING = N_("Another computer is using a copy of your data folder, so this one stops.")
_ONLY_WATCHING = N_("A watcher cannot do that.")
_FETCH_PATIENCE = 15.0  # seconds without progress


class Engine(Whereabouts):
    def __init__(self, env: Environment, home: Home) -> None:
        super().__init__(env, home)
        self._seat_offers = SeatOffers(self.lobby)

    def status(self) -> Status:
        proposals, watching, gathering = self.proposals, self.watching, self.lobby.gathering()
        table = status_of(proposals.table) if proposals else None
        if watching and self.stage is Stage.WATCHING:
            table = watching.status(self._seat_offers.offered_by(watching.laptops))
        elif watching:
            gathering = self.lobby.knocking_at(watching.showing)
        return Status(
            self.stage,
            table,
            gathering,
            proposals.proposal() if proposals else None,
            proposals.possible if proposals else frozenset(),
            () if table else self.lobby.listings(),
            self.notice,
        )

    @property
    def companions(self) -> set[bytes]:
        """The keys that we need links to."""
        keys = self.lobby.companions
        for table in self._tables:
            keys |= table.heartbeats.stances.keys() if table.left else table.wanted
        if self.record_fetch:
            keys.add(self.record_fetch.source)
        if self.watching:
            keys |= self.watching.laptops
        return keys - {self.env.key}

    @property
    def looking(self) -> bool:
        """Whether we have any business with strangers."""
        return self.table is None or (self.lobby.opener is not None and self.lobby.opener.public)

    @property
    def has_chore(self) -> bool:
        """Whether our next entry is one that no player chooses."""
        turn = self.table.writer.turn if self.table else None
        return turn is not None and turn.step is not Step.MOVE

    @property
    def _tables(self) -> list[Table]:
        playing = [self.table] if self.table and self.stage is Stage.PLAYING else []
        return playing + self._endings.tables

    def endpoints(self, key: bytes) -> list[Endpoint]:
        """Where a companion has been."""
        return [endpoint for table in self._tables for endpoint in table.endpoints(key)]

    # What a player does in the lobby

    def open_table(self, name: str, table_name: str, terms: Terms) -> Opener:
        me, table_name = self.env.player(name), checked_name(table_name, TABLE_NAME_LENGTH)
        self.leave()
        self.lobby.opener = Opener(self.env, table_name, me, [me, None, None, None], terms)
        self._enter(Stage.OPENING)
        self._table_name = table_name
        return self.lobby.opener

    def join(self, laptop: bytes, name: str) -> None:
        """Ask for a seat at the table that this laptop lists, or return to our own."""
        waiting = self.lobby.waiting(laptop)
        self.leave()
        if waiting:
            self._adopt(laptop, waiting)
        else:
            self.lobby.join(laptop, self.env.player(name))
            self._enter(Stage.JOINING)

    def watch(self, laptop: bytes, name: str) -> None:
        """Ask to watch the table that this laptop lists."""
        listing = next((each for each in self.lobby.listings() if laptop in each.laptops), None)
        laptops = listing.laptops if listing else ()
        table = next(filter(None, map(self.lobby.showing, laptops)), None)
        if table is None:
            raise Explained(N_("That table is no longer open."))
        name = checked_name(name)
        self.leave()
        self._enter(Stage.JOINING, watching := Watching(self.env, name, table, set(laptops)))
        watching.tick()  # only now are they companions, who get our lasting key before the knock
        self.env.wake()

    def resume(self, record: Path) -> None:
        file = RecordFile.reopen(record)
        if not any(self.env.key in chain.start.laptops for chain in file.log.chains):
            raise Explained(_NO_SEAT)
        self.leave()
        self._sit(file)

    @property
    def opener(self) -> Opener:
        """The table that we fill: `admit`, `remove`, `add_bot`, `set_terms`, `start` and so on."""
        if self.lobby.opener is None:
            raise Explained(N_("Only the table's opener can do that."))
        return self.lobby.opener

    # What a player does at the table

    def concede(self, wish: bool = True) -> None:
        self._seated().table.concede(wish)

    def let_in(self, watcher: bytes) -> None:
        self._seated().table.audience.let_in(watcher)
        self.env.wake()

    def send_out(self, watcher: bytes) -> None:
        self._seated().table.send_out(watcher)

    def preview(self, kind: ProposalKind, level: str, pairing: Pairing = Pairing.SAME) -> Proposal:
        return self._seated().preview(kind, level, pairing)

    def propose(self, kind: ProposalKind, level: str, pairing: Pairing = Pairing.SAME) -> None:
        self._seated().propose(kind, level, pairing)

    def hand_over(self, watcher: bytes | None, level: str) -> None:
        """Propose the next match, with a watcher or a bot in our seat."""
        self._seated().hand_over(watcher, level)

    def answer(self, yes: bool, proposal_id: bytes | None = None) -> None:
        """To a proposal, to changed terms, or to a seat that is offered to us as a watcher."""
        if self.proposals:
            self.proposals.answer(yes, proposal_id)
        elif watching := self.watching:
            self._seat_offers.answer(watching.laptops, self.env.player(watching.name), yes)
        elif (guest := self.lobby.guest) and yes:
            guest.terms = guest.offer.terms
        elif guest:
            self.leave()
        self.env.wake()

    def go_back(self) -> None:
        """From a branch to the match that we share with those who are back."""
        record = next(iter(self._seated().table.branches.shared.values()), None)
        file = self._seating.stored(record) if record else None
        if file is None:
            raise Explained(N_("That is not possible now."))
        self._seated().table.put_away()
        self._sit(file)

    # What the network and the clock do

    def link_up(self, key: bytes) -> None:
        self.lobby.met(key)
        if self.table:
            self.table.greet(key)
        self._link_changed(key)

    def link_identified(self, alias: bytes, key: bytes) -> None:
        """A stranger goes by an alias until it proves its lasting key."""
        self.lobby.identified(alias, key)
        if self.watching:
            self.watching.identified(alias, key)
        if self.table:
            self.table.audience.identified(alias, key)

    def link_down(self, key: bytes) -> None:
        self.lobby.lost(key)
        self._link_changed(key)

    def receive(self, sender: bytes, message: Message) -> None:
        match message:
            case Offer() | Request() | Showing():
                self.lobby.receive(sender, message)
                if self.watching and message is self.lobby.showing(sender):
                    self.watching.hear(sender, message)
            case Watch() if self.table:
                self.table.receive(sender, message)
            case Started(record, signed_charter):
                self._hear_started(sender, record, signed_charter)
            case Bye():
                for table in self._tables:
                    if table.heartbeats.hear_bye(sender) and table is self.table:
                        self.stop(Explained(_COPY_RUNNING))
            case Part() if isinstance(self._task, RecordFetch | Watching):
                self._task.receive(sender, message)
            case _:
                for table in self._tables:
                    table.receive(sender, message)
        self._follow()
        self.env.wake()

    def tick(self) -> None:
        self.lobby.tick()
        for table in self._tables:
            table.tick()
        self._endings.tick()
        if self.table:
            for key in self.env.links.linked:
                self.table.greet(key)
        if self.watching:
            self.watching.tick()
        if self.record_fetch and self.record_fetch.stalled(_FETCH_PATIENCE):
            self._give_up(Explained(NO_RECORD))
        elif self.record_fetch:
            self.record_fetch.ask()
        self.env.wake()

    def step(self) -> bool:
        """Do a little of what is due. True if there may be more."""
        if self.proposals and self.stage is Stage.PLAYING:
            self.notice = self.proposals.review() or self.notice
            self.notice = self.proposals.table.review() or self.notice
        wrote = [table.step() for table in self._tables]
        self._follow()
        self._gather()
        return any(wrote)

    def _seated(self) -> Proposals:
        if self.proposals is None:
            raise Explained(_ONLY_WATCHING if self.watching else N_("The match has not started."))
        return self.proposals

    def _link_changed(self, key: bytes) -> None:
        for table in self._tables:
            table.heartbeats.due |= key in table.others
        self.env.wake()

    def _gather(self) -> None:
        lobby, table = self.lobby, self.table
        if lobby.guest and (setback := lobby.guest.over):
            self._give_up(setback)
        if self.watching:
            self._seat_offers.follow(self.watching.laptops)
        if table and self.stage is Stage.PLAYING:
            self._show(table)
            if (ballot := table.rounds.ballot) and not ballot.round:
                self._seating.note_signed(ballot.charter)
            signed_charter, table.rounds.new_record = table.rounds.new_record, None
            if lobby.opener:
                lobby.opener.charter = table.rounds.charter if table.rounds.plan else None
        else:
            signed_charter = lobby.opener.first_charter() if lobby.opener else None
        if signed_charter:
            charter = signed_charter.open()
            self._adopt(self.env.key, Waiting(charter.id, signed_charter, charter))
        lobby.speak()
        if lobby.guest and lobby.guest.signed:
            self._seating.note_signed(lobby.guest.signed.id)
            self._table_name = lobby.guest.offer.name

    def _show(self, table: Table) -> None:
        """Strangers hear of our table once a second, and those who knock or watch also on news."""
        for key in self.env.links.linked:
            if key in table.match.laptops:
                table.audience.forget(key)
                continue
            visitor = table.audience.admission(key) != "unknown"
            if visitor or not self.lobby.has_told(key, Showing):
                self.lobby.tell(key, showing(table, key))
