"""Watching a table: knocking at its laptops, and checking the log that one of them feeds us."""

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.log import Log
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.text import distinct_names
from ropjarka_protocol.wire import Part, Showing, Watch

from ..environment import Environment
from ..status import Person, TableStatus
from .record_fetch import RecordFetch


class Watching:
    def __init__(self, env: Environment, name: str, table: Showing, laptops: set[bytes]) -> None:
        self._env, self.name, self.showing = env, name, table
        self._knock = Watch(table.table, name, env.entropy(16))
        self._first_laptops = laptops  # until we have the log, which names them all
        self._shown: dict[bytes, tuple[float, Showing]] = {}
        self._heard = env.clock()
        self._knocked: set[bytes] = set()  # since the last tick
        self._fetch: RecordFetch | None = None
        self._watched: set[bytes] = set()  # record ids
        self.log: Log | None = None
        self.over: Explained | None = None

    @property
    def laptops(self) -> set[bytes]:
        return set(self.log.match.laptops) if self.log else self._first_laptops

    def status(self, seat_offered: str | None) -> TableStatus | None:
        if self.log is None:
            return None
        match, silent = self.log.match, self._env.silent_since(self._heard)
        names = distinct_names(list(self.showing.watchers))
        seats = range(len(match.players))
        return TableStatus(
            match,
            0,
            view=View(match.deal, 0, 0) if match.deal else None,
            others=frozenset(seats),
            away=frozenset(s for s in seats if silent or self.showing.seats[s].mark == "away"),
            stood_in=match.stood_in,
            watchers=tuple(Person(bytes([n]), name, None, False) for n, name in enumerate(names)),
            settled=match.counts and match.turn is None,
            watching=True,
            seat_offered=seat_offered,
        )

    def identified(self, alias: bytes, key: bytes) -> None:
        if alias in self._first_laptops:
            self._first_laptops = self._first_laptops - {alias} | {key}
        if self._fetch and self._fetch.source == alias:
            self._fetch.source = key

    def hear(self, sender: bytes, showing: Showing) -> None:
        if self.log is None and showing.table == self._knock.table:
            self._first_laptops.add(sender)
        if sender not in self.laptops:
            return
        if showing.you == "unknown" and sender not in self._knocked:
            self._knock_at(sender)
        if showing.you == "seated" and showing.record:
            self._shown[sender] = self._env.clock(), showing
            self._follow()
        elif self.log or showing.table == self._knock.table:
            self.over = self.over or self._refusal(showing)
            self._heard = self._env.clock() if self.log is None else self._heard

    def receive(self, sender: bytes, part: Part) -> None:
        if self._fetch:
            self._fetch.receive(sender, part)
            self.log = self._fetch.log or self.log

    def tick(self) -> None:
        self._knocked.clear()
        for key in sorted(self.laptops):
            self._knock_at(key)
        self._follow()
        if self._fetch:
            self._fetch.ask()
        if self.log is None and self._env.silent_since(self._heard):
            self.over = Explained(N_("That table is no longer open."))

    def _knock_at(self, key: bytes) -> None:
        self._knocked.add(key)
        self._env.links.send(key, self._knock)

    def _refusal(self, showing: Showing) -> Explained | None:
        if showing.you == "full":
            return Explained(N_("That table has all the watchers that it can take."))
        if showing.you != "declined":
            return None
        if self._fetch:
            return Explained(N_("A player has asked you to stop watching."))
        return Explained(N_("The players did not let you watch."))

    def _follow(self) -> None:
        """Stay with one source while it answers, but follow the players into their next match."""
        silent, fetch = self._env.silent_since, self._fetch
        live = {key: showing for key, (when, showing) in self._shown.items() if not silent(when)}
        ended = self.log is not None and self.log.match.result is not None
        moved_on = (key for key in live if ended and live[key].record not in self._watched)
        staying = [fetch.source] if fetch and fetch.source in live else []
        source = next(iter([*moved_on, *staying, *live]), None)
        if source is None or (record := live[source].record) is None:
            return
        self._heard, self.showing = self._shown[source]
        if fetch is None or (fetch.source, fetch.record) != (source, record):
            self._watched.add(record)
            self._knock = Watch(self.showing.table, self.name, self._knock.nonce)
            self._fetch = RecordFetch(self._env, record, source, self.log)
