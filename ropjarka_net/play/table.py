"""A match in play on this laptop: our seat and our bots' seats, writing when their turn comes."""

from contextlib import suppress

from ropjarka_protocol.entries import Body, Concede
from ropjarka_protocol.errors import N_, Explained, IllegalMove
from ropjarka_protocol.match import Match, Step
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.seat import Secrets
from ropjarka_protocol.text import CHAT_LENGTH, clean
from ropjarka_protocol.wire import (
    Aside,
    Chat,
    Have,
    Head,
    Items,
    Message,
    Note,
    Offer,
    Request,
    Started,
)

from ..environment import Endpoint, Environment
from ..status import TableStatus
from ..storage import archive
from .chat import Conversation
from .heartbeats import Heartbeats
from .replica import Replica

_ENDPOINTS_REMEMBERED = 12


class Table:
    """It serves one charter. A successor gets a new `Table` on the same replica."""

    def __init__(self, env: Environment, replica: Replica, talk: Conversation) -> None:
        self._env, self.replica, self.talk = env, replica, talk
        self.charter, self.id = replica.match.charter, replica.match.id
        self.others = tuple(key for key in self.charter.laptops if key != env.key)
        self.heartbeats = Heartbeats(env, replica)
        self._secrets = {place: Secrets(env.signer, place) for place in range(4)}
        self._notes = archive.notes_on(replica.file.path)
        if self._notes.put_away:
            self._notes.put_away = self._notes.replaced = False
            self._save_notes()
        self._chosen: tuple[bytes, Body] | None = None  # a move, and the head that it was made at
        self.conceding = False
        self._announced = b""  # the last head that we sent out as complete
        self._disk_refused = False  # since the last tick
        self.stopped: Explained | None = None  # why the engine has stopped it
        self.successor_laptops: set[bytes] = set()  # of a successor that we signed, and lack

    @property
    def match(self) -> Match:
        return self.replica.match

    @property
    def seat(self) -> Seat:
        return [player.key for player in self.match.players].index(self._env.key)

    @property
    def wanted(self) -> set[bytes]:
        """Whom to dial. Not one who has another copy of us: that would throw the copy out."""
        return set(self.others) - self.heartbeats.said_bye()

    @property
    def settled(self) -> bool:
        told = self._announced == self.match.head
        return self.match.turn is None and told and all(map(self.heartbeats.level, self.others))

    @property
    def to_move(self) -> View | None:
        """The view of a seat on this laptop that should choose a move now."""
        match, turn = self.match, self.match.turn
        if turn is None or turn.step is not Step.MOVE or self.stopped:
            return None
        secrets = self._secrets.get(match.seating[turn.seat])
        chosen = self._chosen is not None and self._chosen[0] == match.head
        return secrets.view(match) if secrets and not chosen else None

    def view_of(self, seat: Seat) -> View | None:
        """During a deal, for a seat that this laptop runs, whether or not it is on turn."""
        secrets = self._secrets.get(self.match.seating[seat])
        return secrets.view(self.match) if secrets else None

    def seats_run_by(self, laptops: set[bytes]) -> frozenset[Seat]:
        return frozenset(
            s for s, player in enumerate(self.match.players) if player.run_by in laptops
        )

    def endpoints(self, key: bytes) -> list[Endpoint]:
        return self._notes.endpoints.get(key.hex(), [])

    def status(self) -> TableStatus:
        match, seat, mover, heartbeats = self.match, self.seat, self.to_move, self.heartbeats
        resting = {key for key, head in heartbeats.heads.items() if head.resting}
        resting |= {self._env.key} if heartbeats.resting else set()
        settled = self.settled
        return TableStatus(
            match,
            seat,
            view=self._secrets[match.seating[seat]].view(match),
            others=self.seats_run_by(set(self.others)),
            my_turn=mover is not None and mover.seat == seat,
            away=frozenset() if settled else self.seats_run_by(heartbeats.away),
            resting=frozenset(s for s, p in enumerate(match.players) if p.key in resting),
            disagreeing=self.seats_run_by(heartbeats.disagreeing),
            conceding=self.conceding and match.result is None,
            can_chat=self._may_talk(seat),
            chat=self.talk.lines,
            settled=settled,
            trouble=self.replica.trouble,
            stopped=self.stopped,
            record=self.replica.file.path,
        )

    # What a player does

    def play(self, move: Move, seat: Seat | None = None) -> None:
        """Make a move for our seat, or for one of our bots'. Raises `IllegalMove`."""
        view, match = self.to_move, self.match
        if view is None or view.seat != (self.seat if seat is None else seat):
            raise IllegalMove(N_("It is not your turn."))
        view.check(move)
        self._chosen = match.head, self._secrets[match.seating[view.seat]].move(match, view, move)
        self._env.wake()

    def concede(self, wish: bool = True) -> None:
        """Give up the match when our seat's turn next comes, or take that wish back."""
        self.conceding = wish
        self._env.wake()

    def rest(self, resting: bool) -> None:
        """Tell the table whether a bot is playing for us."""
        self.heartbeats.resting, self.heartbeats.due = resting, True
        self._env.wake()

    def say(self, text: str) -> None:
        text = clean(text)
        if not self._may_talk(self.seat):
            raise Explained(N_("You are the silent partner until the auction ends."))
        if len(text) > CHAT_LENGTH:
            raise Explained(N_("A line holds at most {longest} characters."), longest=CHAT_LENGTH)
        if text:
            if not self._add_line(self.seat, text):
                raise Explained(N_("You are writing too fast. Wait a few seconds."))
            self.heartbeats.say(Chat(text))
            self._env.wake()

    # What the network and the clock do

    def step(self) -> bool:
        """Write one entry, if it is for us to write one. True if we did."""
        wrote = self._write()
        self.replica.endorse()
        if self.match.turn is None and self._announced != self.match.head:
            self._announced, self.heartbeats.due = self.match.head, True
        if self.heartbeats.due:
            self.heartbeats.beat()
        return wrote

    def tick(self) -> None:
        self._disk_refused = False
        self.heartbeats.caught_up()
        self.heartbeats.beat()

    def greet(self, key: bytes) -> None:
        """Show a player who is not with us the charter that seats them, or that replaced them."""
        if self.stopped:
            return
        chains = self.replica.log.chains
        seated = [n for n, chain in enumerate(chains) if key in chain.start.charter.laptops]
        if key in self.others:
            has_ending = self.match.turn is None and self.heartbeats.level(key)
            if key in self.heartbeats.unheard and not has_ending:
                self._env.links.send(key, Started(chains[-1].signed_charter))
        elif seated:
            self._env.links.send(key, Started(chains[seated[-1] + 1].signed_charter))

    def receive(self, sender: bytes, message: Message) -> tuple[bytes, Offer | Request] | None:
        """Returns a lobby message that was relayed to us, with its author's key."""
        from_successor = sender in self.successor_laptops and isinstance(message, Items)
        if not (sender in self.others or from_successor):
            return None
        match message:
            case Items():
                self.replica.receive(sender, message, self.heartbeats.relays)
            case Have():
                self.replica.supply(sender, message)
            case Note() if gossip := self.heartbeats.hear(sender, message):
                origin = self.charter.players[gossip.author].key
                match gossip.body:
                    case Head() as head:
                        self._hear_head(sender, origin, head)
                    case Chat(text):
                        seat = self.match.seating.index(gossip.author)
                        if self._may_talk(seat) and clean(text):
                            self._add_line(seat, clean(text))
                    case Aside(to, aside) if self.charter.players[to].key == self._env.key:
                        return origin, aside
        return None

    def remember(self, key: bytes, endpoints: list[Endpoint]) -> None:
        known = self.endpoints(key)
        if not set(endpoints) <= set(known):
            merged = list(dict.fromkeys([*endpoints, *known]))[:_ENDPOINTS_REMEMBERED]
            self._notes.endpoints[key.hex()] = merged
            self._save_notes()

    def put_away(self, replaced: bool = False) -> None:
        self._notes.put_away, self._notes.replaced = True, replaced
        self._save_notes()

    def close(self) -> None:
        self._notes.settled = self._notes.settled or self.settled
        self._save_notes()
        with suppress(OSError):
            archive.summarise(self.replica.file.path, self.replica.log)

    def _hear_head(self, sender: bytes, origin: bytes, head: Head) -> None:
        self.remember(origin, [(address, head.port) for address in head.addresses])
        if sender == origin and head.length:
            self.replica.supply(sender, Have(self.id, head.length, head.head), head.state is None)

    def _write(self) -> bool:
        match, turn = self.match, self.match.turn
        if turn is None or self._disk_refused or self.replica.frozen:
            return False
        secrets = self._secrets.get(match.seating[turn.seat])
        if match.players[turn.seat].run_by != self._env.key:
            return False
        if secrets is None or not self.heartbeats.caught_up() or self.heartbeats.disagreeing:
            return False
        if self.conceding and turn.seat == self.seat and match.has_teams and not match.result:
            body: Body = Concede()
        elif turn.step is not Step.MOVE:
            body = secrets.chore(match, turn.step)
        elif self._chosen and self._chosen[0] == match.head:
            body = self._chosen[1]
        else:
            return False
        self._disk_refused = not self.replica.publish(secrets.sign(match, body))
        return not self._disk_refused

    def _may_talk(self, seat: Seat) -> bool:
        deal = self.match.deal
        silent = deal is not None and seat in deal.silent and self.match.result is None
        return not silent or bool(self.heartbeats.away)

    def _add_line(self, seat: Seat, text: str) -> bool:
        name = self.match.names[seat]
        return self.talk.add(seat, name, text, self._env.clock(), ours=seat == self.seat)

    def _save_notes(self) -> None:
        with suppress(Explained):  # a full disk is reported when it stops an entry
            archive.keep_notes(self.replica.file.path, self._notes)
