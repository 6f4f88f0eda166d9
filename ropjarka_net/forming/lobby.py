"""The tables nearby, and our part in gathering one: as its opener, or as a guest."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match
from ropjarka_protocol.players import Player
from ropjarka_protocol.text import clean, distinct_names
from ropjarka_protocol.wire import Offer, Request

from ..environment import Environment
from ..status import Gathering, Listing, Person
from .guest import Guest
from .opener import Opener
from .table_names import table_names


@dataclass(frozen=True, slots=True)
class Sighting:
    """What a neighbour last showed us: an open table, or a charter that seats us."""

    heard: float
    offer: Offer | None = None
    started: tuple[SignedCharter, Charter] | None = None


class Lobby:
    def __init__(self, env: Environment, tell: Callable[[bytes, Offer | Request], None]) -> None:
        self._env, self._tell = env, tell
        self.sightings: dict[bytes, Sighting] = {}
        self.opener: Opener | None = None
        self.guest: Guest | None = None
        self._sent: dict[bytes, Offer | Request] = {}  # since the last tick

    @property
    def companions(self) -> set[bytes]:
        seats = self.opener.seats if self.opener else []
        return {self.guest.opener_key} if self.guest else {p.run_by for p in seats if p}

    def listings(self) -> tuple[Listing, ...]:
        tables: dict[bytes, Offer | Charter] = {}
        laptops: dict[bytes, list[bytes]] = defaultdict(list)  # a started match has several
        for laptop, sighting in self.sightings.items():
            table = sighting.started[1] if sighting.started else sighting.offer
            if table and not (isinstance(table, Offer) and table.you == "invited"):
                which = table.id if isinstance(table, Charter) else laptop
                tables[which] = table
                laptops[which].append(laptop)
        names = table_names([_described(table) for table in tables.values()])
        return tuple(
            Listing(
                tuple(laptops[which]),
                name.shown,
                name.spellings,
                _names(table.seats if isinstance(table, Offer) else table.players),
                table.terms,
                under_way=isinstance(table, Charter) or table.carry is not None,
                ours=isinstance(table, Charter),
            )
            for (which, table), name in zip(tables.items(), names, strict=True)
        )

    def gathering(self) -> Gathering | None:
        if self.opener:
            offer, knocking = self.opener.offer(self._env.key), self.opener.knocking
        elif self.guest:
            offer, knocking = self.guest.offer, []
        else:
            return None
        everyone = [*filter(None, offer.seats), *knocking]
        names = distinct_names([player.name for player in everyone])
        people = {
            p.key: Person(p.key, name, clean(p.level) if p.is_bot else None, p.key == self._env.key)
            for p, name in zip(everyone, names, strict=True)
        }
        others = (seen.offer for seen in self.sightings.values() if seen.offer)
        nearby = [offer, *(other for other in others if other.table != offer.table)]
        return Gathering(
            table_names([_described(table) for table in nearby])[0].shown,
            tuple(people[player.key] if player else None for player in offer.seats),
            offer.terms,
            offer.partners_chosen,
            opened_by_me=self.opener is not None,
            admitted=self._env.key in people,
            needs_start=bool(self.opener and not self.opener.ready and None not in offer.seats),
            knocking=tuple(people[player.key] for player in knocking),
        )

    def join(self, opener_key: bytes, player: Player) -> None:
        sighting = self.sightings.get(opener_key)
        if sighting is None or sighting.offer is None:
            raise Explained(N_("That table is no longer open."))
        self.withdraw()
        if sighting.offer.you != "invited":  # whoever sat there first keeps the name
            taken = [p.name for p in sighting.offer.seats if p and p.key != player.key]
            player = replace(player, name=distinct_names([*taken, player.name])[-1])
        self.guest = Guest(self._env, opener_key, sighting.offer, player)

    def withdraw(self) -> None:
        """Close our table, or give up our seat."""
        if self.guest:
            self._tell(self.guest.opener_key, Request(self.guest.offer.table, None, ()))
        self.end()

    def end(self, started: bool = False) -> None:
        """Stop gathering. After a start, those who are seated hear of that instead."""
        if opener := self.opener:
            for key in self._audience(opener):
                if not (started and opener.wants(key)):
                    offer = opener.offer(key)
                    too_late = started and offer.you != "unknown"
                    self._tell(key, replace(offer, you="full" if too_late else "closed"))
        self.opener = self.guest = None
        self._env.wake()

    def receive(self, sender: bytes, message: Offer | Request) -> None:
        if isinstance(message, Request):
            if self.opener:
                self.opener.receive(sender, message)
            return
        if self.guest and self.guest.opener_key == sender:
            self.guest.receive(message)
        if message.you in ("closed", "full"):  # if it is still open, the next offer lists it again
            self.sightings.pop(sender, None)
        else:
            self.sightings[sender] = Sighting(self._env.clock(), message)

    def lost(self, key: bytes) -> None:
        self.sightings.pop(key, None)

    def identified(self, alias: bytes, key: bytes) -> None:
        if alias in self.sightings:
            self.sightings[key] = self.sightings.pop(alias)
        if self.guest and self.guest.opener_key == alias:
            self.guest.opener_key = key

    def met(self, key: bytes) -> None:
        self._sent.pop(key, None)

    def tick(self) -> None:
        self._sent.clear()
        silent = self._env.silent_since
        self.sightings = {key: s for key, s in self.sightings.items() if not silent(s.heard)}
        if self.opener:
            self.opener.tick()

    def speak(self, playing: Match | None) -> None:
        """Send whatever has changed, and everything after a tick."""
        news: dict[bytes, Offer | Request] = {}
        if self.opener:
            news |= {key: self.opener.offer(key) for key in self._audience(self.opener)}
        if self.guest:
            news[self.guest.opener_key] = self.guest.request(playing)
        for key, message in news.items():
            if self._sent.get(key) != message:
                self._sent[key] = message
                self._tell(key, message)

    def _audience(self, opener: Opener) -> list[bytes]:
        linked = self._env.links.linked
        near = {key for key in linked if opener.public or opener.offer(key).you != "unknown"}
        return sorted((near | opener.invited) - opener.barred)


def _described(table: Offer | Charter) -> tuple[str, str, bytes]:
    """A table's name, its opener's, and its id. A match under way is named after a player."""
    if isinstance(table, Charter):
        return table.players[0].name, table.players[0].name, table.id
    first = None if table.carry else table.seats[0]
    return table.name, first.name if first else table.name, table.table


def _names(seats: Sequence[Player | None]) -> tuple[str, ...]:
    return distinct_names([player.name for player in seats if player])
