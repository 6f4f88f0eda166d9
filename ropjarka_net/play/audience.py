"""Those who watch our table, or ask to. Nothing waits for them: their messages are only noted, and
they are fed when the players have been served, within an allowance."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from ropjarka_protocol.codec import encode
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.gossip import MOST_WATCHERS, Stance, Watcher, watch_ticket
from ropjarka_protocol.log import Log
from ropjarka_protocol.wire import Admission, Fetch, Watch

from ..environment import Environment
from .missing_items import part_of

_MOST_KNOCKING = 8
_TICKETS_REMEMBERED = 64
_ALLOWANCE = 128 * 1024  # bytes for each watcher between two ticks


@dataclass(slots=True)
class _Visitor:
    watcher: Watcher
    nonce: bytes
    heard: float
    fetch: Fetch | None = None  # not yet answered
    fed: int = 0


class Audience:
    """It follows the players into their next match."""

    def __init__(self, env: Environment) -> None:
        self._env = env
        self._visitors: dict[bytes, _Visitor] = {}  # by key
        self._admitted: deque[bytes] = deque(maxlen=_TICKETS_REMEMBERED)
        self._sent_out: deque[bytes] = deque(maxlen=_TICKETS_REMEMBERED)
        self._elsewhere: dict[bytes, Watcher] = {}  # by ticket: those whom other players hear

    @property
    def watchers(self) -> tuple[Watcher, ...]:
        """All who are let in. If several players let in too many at once, all pick the same."""
        if not self._admitted:
            return ()
        known = self._elsewhere | {v.watcher.ticket: v.watcher for v in self._visitors.values()}
        return tuple(known[ticket] for ticket in sorted(filter(self._is_in, known))[:MOST_WATCHERS])

    @property
    def ours(self) -> tuple[Watcher, ...]:
        """Those of them whom we hear ourselves."""
        seated = (v.watcher for key, v in self._visitors.items() if self.admission(key) == "seated")
        return tuple(seated)

    @property
    def knocking(self) -> tuple[Watcher, ...]:
        return tuple(v.watcher for k, v in self._visitors.items() if self.admission(k) == "waiting")

    def admission(self, key: bytes) -> Admission:
        if key not in self._visitors:
            return "unknown"
        watcher, watchers = self._visitors[key].watcher, self.watchers
        if watcher.ticket in self._sent_out:
            return "declined"
        if watcher in watchers:
            return "seated"
        return "full" if len(watchers) == MOST_WATCHERS else "waiting"

    def key_of(self, ticket: bytes) -> bytes | None:
        return next((key for key, v in self._visitors.items() if v.watcher.ticket == ticket), None)

    def ticket_of(self, key: bytes) -> bytes | None:
        return self._visitors[key].watcher.ticket if key in self._visitors else None

    def let_in(self, ticket: bytes) -> None:
        if len(self.watchers) == MOST_WATCHERS:
            raise Explained(N_("At most {most} can watch."), most=MOST_WATCHERS)
        if any(watcher.ticket == ticket for watcher in self.knocking):
            self._admitted.append(ticket)

    def send_out(self, ticket: bytes) -> None:
        if ticket not in self._sent_out:
            self._sent_out.append(ticket)
        if ticket in self._admitted:
            self._admitted.remove(ticket)

    def hear_players(self, stances: Iterable[Stance]) -> None:
        """One player's yes lets a watcher in, and one player's no sends them out."""
        stances = list(stances)
        self._elsewhere = {w.ticket: w for stance in stances for w in stance.watchers}
        known = {*self._elsewhere, *(v.watcher.ticket for v in self._visitors.values())}
        for ticket in known.intersection(t for stance in stances for t in stance.refused):
            self.send_out(ticket)
        fresh = self._elsewhere.keys() - {*self._admitted, *self._sent_out}
        self._admitted += sorted(fresh)

    def hear_watch(self, sender: bytes, watch: Watch, table: bytes) -> None:
        ticket, visitor = watch_ticket(sender, watch.nonce), self._visitors.get(sender)
        has_room = visitor or len(self._visitors) < MOST_WATCHERS + _MOST_KNOCKING
        if visitor and visitor.watcher.ticket == ticket:
            visitor.heard = self._env.clock()
        elif self._is_in(ticket) or (watch.table == table and has_room):
            watcher, fed = Watcher(ticket, watch.name), visitor.fed if visitor else 0
            self._visitors[sender] = _Visitor(watcher, watch.nonce, self._env.clock(), fed=fed)

    def hear_fetch(self, sender: bytes, fetch: Fetch) -> None:
        if sender in self._visitors:
            self._visitors[sender].fetch = fetch

    def identified(self, alias: bytes, key: bytes) -> None:
        if visitor := self._visitors.pop(alias, None):
            visitor.watcher = Watcher(watch_ticket(key, visitor.nonce), visitor.watcher.name)
            self._visitors[key] = visitor

    def forget(self, key: bytes) -> None:
        self._visitors.pop(key, None)

    def feed(self, log: Log) -> None:
        for key, visitor in self._visitors.items():
            fetch = visitor.fetch
            due = fetch and fetch.record == log.id and fetch.start != len(log.items)
            if fetch and due and visitor.fed < _ALLOWANCE and self.admission(key) == "seated":
                part = part_of(log.items, fetch)
                visitor.fetch, visitor.fed = None, visitor.fed + len(encode(part))
                self._env.links.send(key, part)

    def tick(self) -> None:
        silent = self._env.silent_since
        self._visitors = {key: v for key, v in self._visitors.items() if not silent(v.heard)}
        for visitor in self._visitors.values():
            visitor.fed = 0

    def _is_in(self, ticket: bytes) -> bool:
        return ticket in self._admitted
