"""One record in play on this laptop, through all its successors: it routes the match's messages,
and lets each part do what is due."""

from collections.abc import Collection
from contextlib import suppress

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.consent import endorsement, return_request
from ropjarka_protocol.errors import N_, Explained, IllegalMove
from ropjarka_protocol.gossip import Chat, Gossip, Have, Head, Note, Stance, Yes
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.text import CHAT_LENGTH, clean
from ropjarka_protocol.wire import Fetch, Items, Message, Part, Started, Watch, table_id

from ..environment import Endpoint, Environment
from ..storage.home import Home
from ..storage.notes import keep_notes, notes_on
from ..storage.record_file import RecordFile
from .audience import Audience
from .branches import Branches
from .chat import Conversation
from .concession import Concession
from .heartbeats import Heartbeats
from .missing_items import have_of
from .replica import Replica
from .voting_rounds import Rounds
from .writer import Writer

IDLE_SECONDS = 120.0  # without a move, after which a player may be stood in for
IDLE_SLACK = 10.0  # by which two laptops' clocks of that may differ
_ENDPOINTS_REMEMBERED = 12


class Table:
    def __init__(self, env: Environment, home: Home, file: RecordFile) -> None:
        self._env = env
        self.notes = notes_on(file.path, file.log.id)
        self.replica = Replica(env, home, file)
        self.heartbeats = Heartbeats(env, self.replica)
        self.rounds = Rounds(env, self.replica, self.heartbeats)
        self.concession = Concession(env, self.heartbeats, self.notes.concession)
        self.writer = Writer(env, self.replica, self.heartbeats, self.concession)
        self.branches = Branches(env, self.replica)
        self.talk, self.audience = Conversation(), Audience(env)
        self.yes: Yes | None = None  # our player's answer to a proposal, or our own proposal
        self.resting = self.seeking = self.left = False
        self.wants_seat = True  # if stood in for; not after a long wait, until our player says so
        self.stopped: Explained | None = None  # why the engine has stopped it
        self._successor_laptops: set[bytes] = set()  # of a later round that we lack
        self._said: object = None  # what our last heartbeat said that cannot wait for the next
        self._waiting: tuple[object, float] = None, env.clock()  # for which turn, and since when

    @property
    def match(self) -> Match:
        return self.replica.match

    @property
    def seat(self) -> Seat:
        """Once a newcomer has it, the one that we had."""
        seat = self.match.seat_of(self._env.key)
        for chain in () if seat is not None else reversed(self.replica.log.chains):
            if self._env.key in chain.start.laptops:
                return chain.replay(len(chain.items)).seat_of(self._env.key) or 0
        return seat or 0

    @property
    def others(self) -> tuple[bytes, ...]:
        return tuple(key for key in self.match.laptops if key != self._env.key)

    @property
    def wanted(self) -> set[bytes]:
        """Whom to dial. Not one who has another copy of us: that would throw the copy out."""
        keys = {*self.others, *self._successor_laptops, *self.branches.left_behind}
        return keys - self.heartbeats.said_bye()

    @property
    def gone(self) -> set[bytes]:
        """The laptops whose players are not at the table."""
        stances = self.heartbeats.stances if self.match.result else {}
        return self.heartbeats.away | {key for key, stance in stances.items() if stance.left}

    @property
    def settled(self) -> bool:
        """The result counts, nothing is left to write, and all who played to the end have it."""
        match, heads = self.match, self.heartbeats.heads
        if not match.counts or (match.turn and match.playable) or self._said != self._news():
            return False
        endorsed = have_of(self.replica.log).endorsed
        return all(
            self.heartbeats.level(key) and heads[key].have.endorsed == endorsed
            for key in {*match.present, *self.heartbeats.stances} - {self._env.key}
        )

    @property
    def to_move(self) -> View | None:
        """The view of a seat on this laptop that should choose a move now."""
        return None if self.stopped else self.writer.to_move

    def seats_run_by(self, laptops: Collection[bytes]) -> frozenset[Seat]:
        return frozenset(s for s, p in enumerate(self.match.players) if p.run_by in laptops)

    def seats_of(self, laptops: Collection[bytes | None]) -> frozenset[Seat]:
        """Their people's own seats."""
        players = self.match.players if laptops else ()
        return frozenset(seat for seat, player in enumerate(players) if player.key in laptops)

    def view_of(self, seat: Seat) -> View | None:
        """None between deals. The hand is empty unless this laptop plays it."""
        return self.writer.view(seat)

    def waited_for(self, seconds: float = IDLE_SECONDS) -> bytes | None:
        """The laptop that has kept everyone waiting for that long, though all are here."""
        match, (progress, since) = self.match, self._waiting
        if match.turn is None or match.result or self._env.clock() - since < seconds:
            return None
        if progress != self._progress():
            return None
        # By now all should be level. One that is not may be what the laptop on turn waits for.
        playing = {k: s for k, s in self.heartbeats.stances.items() if k in match.present}
        odd = [key for key in playing if not self.heartbeats.level(key)]
        if len(odd) == 1 and not self.replica.trouble:
            return odd[0]
        return match.players[match.turn.seat].run_by

    def may_talk(self, seat: Seat) -> bool:
        deal = self.match.deal
        silent = deal is not None and seat in deal.silent and self.match.result is None
        return not silent or not self.heartbeats.away.isdisjoint(self.match.present)

    def endpoints(self, key: bytes) -> list[Endpoint]:
        return self.notes.endpoints.get(key.hex(), [])

    # What a player does

    def play(self, move: Move, seat: Seat | None = None) -> None:
        """Make a move for our seat, or for one of our bots'. Raises `IllegalMove`."""
        view = self.to_move
        if view is None or view.seat != (self.seat if seat is None else seat):
            raise IllegalMove(N_("It is not your turn."))
        view.check(move)
        self.writer.choose(move)
        self.come_back()

    def come_back(self) -> None:
        """Take our seat again at the next deal, after a bot stood in while we did not move."""
        self.wants_seat = True
        self._env.wake()

    def concede(self, wish: bool = True) -> None:
        """Wish to give up the match, or agree to our partner's wish. False ends both."""
        if wish and self.seat in self.match.stood_in:
            raise Explained(N_("That is not possible now."))
        self.concession.choose(self.match, wish)
        self._note_concession()
        self._env.wake()

    def rest(self, resting: bool) -> None:
        """Tell the table whether a bot is playing for us."""
        self.resting = resting
        self.come_back()

    def say(self, text: str) -> None:
        text = clean(text)
        if not self.may_talk(self.seat):
            raise Explained(N_("You are the silent partner until the auction ends."))
        if len(text) > CHAT_LENGTH:
            raise Explained(N_("A line holds at most {longest} characters."), longest=CHAT_LENGTH)
        if text:
            if not self._add_line(self.seat, text):
                raise Explained(N_("You are writing too fast. Wait a few seconds."))
            self.heartbeats.say(Chat(text))
            self._env.wake()

    def send_out(self, ticket: bytes) -> None:
        self.audience.send_out(ticket)
        self.heartbeats.refused.append(ticket)
        self._env.wake()

    # What the network and the clock do

    def review(self) -> Explained | None:
        """Before each step. Returns why our concession fell, if it did."""
        if fallen := self.concession.review(self.match):
            self._note_concession()
        return fallen

    def step(self) -> bool:
        """Write one item, if it is for us to write one. True if we did."""
        size = len(self.replica.log.items)
        self._write()
        self.rounds.step()
        if self.heartbeats.due or self._said != self._news():
            self._beat()
        wrote = size != len(self.replica.log.items)
        if not wrote:
            self.audience.feed(self.replica.log)
        return wrote

    def tick(self) -> None:
        self.replica.tick()
        self.rounds.tick(self._progress())
        self.audience.tick()
        self.audience.hear_players(self.heartbeats.stances.values())
        self.heartbeats.caught_up()
        progress, now = self._progress(), self._env.clock()
        missing = self.heartbeats.unheard.intersection(self.match.present)
        if missing or progress != self._waiting[0] or now < self._waiting[1]:
            self._waiting = progress, now
        elif self.waited_for(IDLE_SECONDS - 2 * IDLE_SLACK) == self._env.key:
            self.wants_seat = False
        self._beat()

    def greet(self, key: bytes) -> None:
        """Show a laptop that is not with us the charter that seats it, or went on without it."""
        head = self.heartbeats.heads.get(key)
        has_ending = (
            head and head.rank[1] and self.match.turn is None and self.heartbeats.level(key)
        )
        if self.stopped or key in self.heartbeats.stances or has_ending:
            return
        signed_charter = self.replica.last_for(key)
        if key not in self.match.laptops and key in self.branches.left_behind:
            log = self.replica.log
            signed_charter = next(c.signed_charter for c in log.chains if c.start.id == log.id)
        if signed_charter:
            self._env.links.send(key, Started(self.replica.log.id, signed_charter))

    def hear_started(self, sender: bytes, signed_charter: SignedCharter, charter: Charter) -> None:
        """A greeting from our own record. It may be from a newcomer whom we do not know yet."""
        vouched_for = not signed_charter.signers(charter).isdisjoint(self.match.laptops)
        if vouched_for and sender in charter.laptops and charter.round > self.match.charter.round:
            self._successor_laptops = {sender}
        if sender in self._successor_laptops or sender in self.others:
            self.replica.hear_rank(sender, (False, False, charter.round))
            if charter.round > self.match.charter.round:
                self.replica.ask(sender)

    def receive(self, sender: bytes, message: Message) -> None:
        known = sender in self.match.laptops
        match message:
            case Items() if known or sender in self._successor_laptops:
                self.replica.receive(sender, message, self.heartbeats.relays)
            case Part():
                self.replica.receive_part(sender, message)
            case Have():
                self.replica.supply(sender, message)
            case Fetch() if known or self.audience.admission(sender) == "unknown":
                self.replica.supply_whole(sender, message)
            case Fetch():
                self.audience.hear_fetch(sender, message)
            case Watch() if not known:
                self.audience.hear_watch(sender, message, table_id(self.replica.log.id))
            case Note() if known and (gossip := self.heartbeats.hear(sender, message)):
                self._hear(sender, gossip)

    def remember(self, key: bytes, endpoints: list[Endpoint]) -> None:
        known = self.endpoints(key)
        if not set(endpoints) <= set(known):
            merged = list(dict.fromkeys([*endpoints, *known]))[:_ENDPOINTS_REMEMBERED]
            self.notes.endpoints[key.hex()] = merged
            self.save_notes()

    def put_away(self, replaced: bool = False) -> None:
        self.notes.put_away, self.notes.replaced = True, replaced
        self.save_notes()

    def save(self) -> None:
        """Bring the notes and the summary up to date."""
        self.notes.settled = self.notes.settled or self.settled
        self.save_notes()
        with suppress(Explained):
            self.replica.file.close()

    def save_notes(self) -> None:
        with suppress(Explained):  # a full disk is reported when it stops an entry
            keep_notes(self.replica.file.path, self.notes)

    def _hear(self, sender: bytes, gossip: Gossip) -> None:
        author, body = gossip.author, gossip.body
        if isinstance(body, Head):
            self.remember(author, [(address, body.port) for address in body.addresses])
            if sender == author:
                self.replica.supply(sender, body.have)
                self.replica.hear_rank(sender, body.rank)
            self.audience.hear_players(self.heartbeats.stances.values())
        elif self.may_talk(seat := self.match.seat_of(author) or 0) and clean(body.text):
            self._add_line(seat, clean(body.text))

    def _write(self) -> None:
        log, key, turn = self.replica.log, self._env.key, self.writer.turn
        if self.replica.disk_refused or not log.may_write(key):
            return
        if log.may_endorse(key):
            self.replica.publish(endorsement(self._env.signer, log.match))
        elif turn and not self._is_paused() and self.writer.write(turn):
            self.rounds.trusts_its_record = True

    def _is_paused(self) -> bool:
        voting = self.rounds.may_have_voted or (self.rounds.plan and not self.match.result)
        return bool(voting or not self.heartbeats.caught_up() or self.heartbeats.disagreeing)

    def _beat(self) -> None:
        self._said = self._news()
        self.heartbeats.beat(self._stance())

    def _stance(self) -> Stance:
        match, seat = self.match, self.seat
        returning = seat in match.away and self.wants_seat and not match.result
        return Stance(
            resting=self.resting,
            disk_full=self.replica.trouble is not None,
            left=self.left,
            seeking=self.seeking,
            voted=self.replica.log.voted(self._env.key),
            yes=self.yes,
            ballot=self.rounds.ballot,
            conceding=self.concession.said(match),
            returning=return_request(self._env.signer, match, seat) if returning else None,
            watchers=self.audience.ours,
            refused=tuple(self.heartbeats.refused),
        )

    def _news(self) -> object:
        """Where our log stands is news only while someone may be waiting for us to be level."""
        match, stance = self.match, self._stance()
        waited_for = match.turn is None or stance.yes or stance.voted > match.charter.round
        have = have_of(self.replica.log) if waited_for or not match.playable else match.id
        return have, stance

    def _progress(self) -> object:
        """It moves with the play, and not with a successor that changes nothing."""
        match = self.match
        return match.chores, match.deal, match.players

    def _note_concession(self) -> None:
        self.notes.concession = self.concession.wish
        self.save_notes()

    def _add_line(self, seat: Seat, text: str) -> bool:
        name = self.match.names[seat]
        return self.talk.add(seat, name, text, self._env.clock(), ours=seat == self.seat)
