"""The tables nearby, and our part in gathering one: as its opener, or as a guest."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.players import Player
from ropjarka_protocol.terms import read_terms
from ropjarka_protocol.text import clean, distinct_names
from ropjarka_protocol.wire import LobbyMessage, Offer, Request, Showing, Shown

from ..environment import Environment
from ..status import Gathering, Listing, Person
from .guest import Guest
from .opener import Opener
from .table_names import table_names


class Waiting(NamedTuple):
    """A match that has begun with us in it."""

    record: bytes
    signed_charter: SignedCharter
    charter: Charter

    @property
    def is_consistent(self) -> bool:
        """Whether the charter is of that record. Only a successor of version 1 does not say."""
        carry = self.charter.carry
        if carry is None or carry.branch:
            return self.record == self.charter.id
        return self.record == carry.record or not self.charter.procedure.agreement


_Table = Offer | Showing | Waiting


class _Sighting(Struct, frozen=True):
    heard: float
    table: _Table


class Lobby:
    def __init__(self, env: Environment, plays_in: Callable[[bytes], bool]) -> None:
        """`plays_in` says whether we hold a seat in the stored record of that id."""
        self._env, self._plays_in = env, plays_in
        self._sightings: dict[tuple[bytes, type], _Sighting] = {}  # by laptop and kind
        self.opener: Opener | None = None
        self.guest: Guest | None = None
        self._sent: dict[tuple[bytes, type], LobbyMessage] = {}  # since the last tick

    @property
    def companions(self) -> set[bytes]:
        if self.opener:
            return {p.key for p in self.opener.seats if p and not p.is_bot} | {*self.opener.invited}
        return {self.guest.opener_key} if self.guest else set()

    def offer(self, laptop: bytes) -> Offer | None:
        return table if isinstance(table := self._table(laptop, Offer), Offer) else None

    def showing(self, laptop: bytes) -> Showing | None:
        return table if isinstance(table := self._table(laptop, Showing), Showing) else None

    def waiting(self, laptop: bytes) -> Waiting | None:
        return table if isinstance(table := self._table(laptop, Waiting), Waiting) else None

    def listings(self) -> tuple[Listing, ...]:
        tables = self._tables()
        names = table_names([_described(shown[0][1]) for shown in tables])
        listings = []
        for shown, name in zip(tables, names, strict=True):
            table = shown[0][1]
            ours = isinstance(table, Waiting)
            listing = Listing(
                tuple(dict.fromkeys(laptop for laptop, _ in shown)),
                name.shown,
                name.spellings,
                _names(table.charter.players if isinstance(table, Waiting) else table.seats),
                table.charter.terms if isinstance(table, Waiting) else read_terms(table.terms),
                under_way=not isinstance(table, Offer) or bool(table.continues),
                ours=ours,
                has_seat=isinstance(table, Offer),
                watchable=any(isinstance(each, Showing) for _, each in shown),
            )
            listings.append(listing)
        return tuple(listings)

    def gathering(self) -> Gathering | None:
        opener, guest, key = self.opener, self.guest, self._env.key
        offer = opener.offer(key) if opener else guest.offer if guest else None
        if offer is None:
            return None
        # A guest is not told the others' keys.
        seats = enumerate(opener.seats if opener else [None] * len(offer.seats))
        keys = [player.key if player else bytes([place]) for place, player in seats]
        knocking = {p.key: Shown(p.name, None) for p in opener.knocking} if opener else {}
        people = _people(dict(zip(keys, offer.seats, strict=True)) | knocking)
        return Gathering(
            self._name_of(offer),
            tuple(people.get(each) for each in keys),
            read_terms(offer.terms),
            offer.partners_chosen,
            opened_by_me=opener is not None,
            admitted=opener is not None or offer.you == "seated",
            needs_start=bool(opener and not opener.ready and None not in offer.seats),
            knocking=tuple(people[each] for each in knocking),
            terms_changed=guest is not None and guest.terms != offer.terms,
            branch=offer.continues == "branch",
        )

    def knocking_at(self, showing: Showing) -> Gathering:
        """What a watcher sees until a player lets them in."""
        people = _people({bytes([n]): seat for n, seat in enumerate(showing.seats)})
        seats, terms = tuple(people.values()), read_terms(showing.terms)
        return Gathering(
            self._name_of(showing),
            seats,
            terms,
            admitted=showing.you == "seated",
            to_watch=True,
        )

    def join(self, opener_key: bytes, player: Player) -> None:
        offer = self.offer(opener_key)
        if offer is None:
            raise Explained(N_("That table is no longer open."))
        self.withdraw()
        taken = [seat.name for seat in offer.seats if seat and seat.mark != "you"]
        name = distinct_names([*taken, player.name])[-1]  # whoever sat there first keeps theirs
        self.guest = Guest(self._env, opener_key, offer, replace(player, name=name))

    def withdraw(self) -> None:
        """Close our table, or give up our seat."""
        if self.guest:
            self._env.links.send(self.guest.opener_key, Request(self.guest.offer.table, None))
        self.end()

    def end(self, started: bool = False) -> None:
        """Stop gathering. After a start, those who are seated hear of that instead."""
        if opener := self.opener:
            for key in self._hearers(opener):
                if not (started and opener.wants(key)):
                    offer = opener.offer(key)
                    too_late = started and offer.you != "unknown"
                    last = replace(offer, you="full" if too_late else "closed", charter=None)
                    self._env.links.send(key, last)
        self.opener = self.guest = None
        self._env.wake()

    def receive(self, sender: bytes, message: Offer | Request | Showing) -> None:
        if isinstance(message, Request):
            if self.opener:
                self.opener.receive(sender, message)
            return
        try:
            read_terms(message.terms)
        except Malformed:
            return
        if isinstance(message, Offer) and self.guest and self.guest.opener_key == sender:
            self.guest.receive(message)
        # If a table that said "full" is still open, its next offer lists it again.
        if isinstance(message, Offer) and message.you in ("closed", "full"):
            self._sightings.pop((sender, Offer), None)
        else:
            self.sight(sender, message)

    def sight(self, laptop: bytes, table: _Table) -> None:
        self._sightings[laptop, type(table)] = _Sighting(self._env.clock(), table)

    def lost(self, key: bytes) -> None:
        self._sightings = {k: sighting for k, sighting in self._sightings.items() if k[0] != key}

    def identified(self, alias: bytes, key: bytes) -> None:
        self._sightings = {
            (key if laptop == alias else laptop, kind): sighting
            for (laptop, kind), sighting in self._sightings.items()
        }
        if self.guest and self.guest.opener_key == alias:
            self.guest.opener_key = key

    def met(self, key: bytes) -> None:
        self._sent = {k: message for k, message in self._sent.items() if k[0] != key}

    def tick(self) -> None:
        self._sent.clear()
        silent = self._env.silent_since
        self._sightings = {key: s for key, s in self._sightings.items() if not silent(s.heard)}
        if self.opener:
            self.opener.tick()

    def speak(self) -> None:
        if self.opener:
            for key in self._hearers(self.opener):
                self.tell(key, self.opener.offer(key))
        if self.guest:
            self.tell(self.guest.opener_key, self.guest.request(self._plays_in))

    def tell(self, key: bytes, message: LobbyMessage) -> None:
        """Send it if it has changed, and in any case after a tick."""
        if self._sent.get((key, type(message))) != message:
            self._sent[key, type(message)] = message
            self._env.links.send(key, message)

    def has_told(self, key: bytes, kind: type) -> bool:
        return (key, kind) in self._sent

    def _table(self, laptop: bytes, kind: type) -> _Table | None:
        sighting = self._sightings.get((laptop, kind))
        return sighting.table if sighting else None

    def _tables(self) -> list[list[tuple[bytes, _Table]]]:
        """Each table with all that its laptops show of it, and first what one can join."""
        tables: dict[bytes, list[tuple[bytes, _Table]]] = defaultdict(list)
        for (laptop, _), sighting in self._sightings.items():
            table, showing = sighting.table, self.showing(laptop)
            if isinstance(table, Waiting):
                tables[table.record].append((laptop, table))
            elif not (self.waiting(laptop) or table.you == "invited"):
                shown = tables[showing.table if showing else laptop]
                shown.insert(0 if isinstance(table, Offer) else len(shown), (laptop, table))
        return list(tables.values())

    def _name_of(self, table: Offer | Showing) -> str:
        nearby = [_described(shown[0][1]) for shown in self._tables()]
        others = [each for each in nearby if each[2] != table.table]
        return table_names([_described(table), *others])[0].shown

    def _hearers(self, opener: Opener) -> list[bytes]:
        linked = self._env.links.linked
        near = {key for key in linked if opener.public or opener.offer(key).you != "unknown"}
        return sorted(near - opener.barred)


def _described(table: _Table) -> tuple[str, str, bytes]:
    """A table's name, its opener's, and its id. A match under way is named after a player."""
    if isinstance(table, Waiting):
        return table.charter.players[0].name, table.charter.players[0].name, table.record
    return (
        table.name,
        table.opener if isinstance(table, Offer) else table.seats[0].name,
        table.table,
    )


def _names(seats: Sequence[Player | Shown | None]) -> tuple[str, ...]:
    return distinct_names([seat.name for seat in seats if seat])


def _people(seats: Mapping[bytes, Shown | None]) -> dict[bytes, Person]:
    taken = {key: seat for key, seat in seats.items() if seat}
    return {
        key: Person(
            key,
            name,
            None if seat.level is None else clean(seat.level),
            is_me=seat.mark == "you",
            agrees=seat.mark != "undecided",
        )
        for (key, seat), name in zip(taken.items(), _names([*taken.values()]), strict=True)
    }
