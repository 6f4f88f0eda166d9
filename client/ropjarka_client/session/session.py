"""One run of the game, as the full screen and `--plain` both see it: a node, and the bots that
play its seats. Everything here runs on the event loop, and raises `Explained` on bad input."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ropjarka_net.forming.opener import Opener
from ropjarka_net.play.table import Table
from ropjarka_net.runner import Runner
from ropjarka_net.status import Gathering, Listing, Proposal, ProposalKind, TableStatus
from ropjarka_net.storage import archive
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.view import View

from ..bots import DEFAULT_LEVEL, LEVELS
from .settings import Settings, save_settings, suggested_name

if TYPE_CHECKING:
    from ..bots.hints import Hint

PARTING_SECONDS = 10.0
DEFAULT_PACE = 0.8


@dataclass(frozen=True, slots=True)
class Choices:
    """Those that hold for this run only."""

    autoplay: str | None = None
    pace: float = DEFAULT_PACE
    port: int | None = None


@dataclass(frozen=True, slots=True)
class Status:
    """With a `table` we are playing; else with a `gathering`, waiting; else in the lobby."""

    table: TableStatus | None
    gathering: Gathering | None  # beside a table: the seats of a proposal, and who knocks
    proposal: Proposal | None
    listings: tuple[Listing, ...]
    endpoints: tuple[str, ...]  # what others can type to reach us; none while offline
    unconnected: bool
    mdns_works: bool
    other_versions: tuple[int, ...]  # protocol versions nearby that cannot play with us
    twin_nearby: bool


class Session:
    def __init__(self, home: Home, settings: Settings, choices: Choices) -> None:
        """The caller holds `home`."""
        self.home, self.settings, self.choices = home, settings, choices
        self.runner = Runner(home, self._changed)
        self.engine = self.runner.engine
        self._watchers: list[Callable[[], None]] = []
        self._change = asyncio.Event()
        self._thinking: tuple[bytes, asyncio.Task[None]] | None = None  # about which head
        self._rng = random.SystemRandom()

    @property
    def name(self) -> str:
        return self.settings.name or suggested_name()

    @property
    def level(self) -> str:
        """Of new bots, of hints, and of the bot that plays while we rest."""
        return self.settings.level

    def remember(self, **changes: object) -> None:
        """Change settings. They hold for this run even if they cannot be saved."""
        self.settings = replace(self.settings, **changes)
        save_settings(self.home, self.settings)

    def status(self) -> Status:
        engine, dialler = self.engine, self.runner.dialler
        return Status(
            engine.table.status() if engine.table else None,
            engine.lobby.gathering(),
            engine.proposals.proposal() if engine.proposals else None,
            engine.lobby.listings(),
            dialler.endpoints if dialler else (),
            dialler.unconnected if dialler else False,
            dialler.mdns_works if dialler else True,
            dialler.other_versions if dialler else (),
            dialler.twin_nearby if dialler else False,
        )

    def watch(self, watcher: Callable[[], None]) -> None:
        """Call this whenever the status may have changed: at least once a second."""
        self._watchers.append(watcher)

    async def changed(self) -> None:
        await self._change.wait()

    async def until(self, done: Callable[[], object], seconds: float | None = None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done():
                    await self.changed()
        return bool(done())

    async def close(self) -> None:
        if self._thinking:
            self._thinking[1].cancel()
        await self.runner.close()

    # In the lobby

    def look_around(self) -> None:
        """Go online: `listings` fills as tables are found."""
        self.runner.go_online(self.choices.port)

    def unfinished(self) -> list[archive.Summary]:
        """Newest first."""
        return archive.unfinished(self.home, self.engine.env.key)

    def resume(self, record: Path) -> None:
        self.engine.resume(record)
        if self.table.others:
            self.look_around()

    def solo(self, deals: int | None = None) -> None:
        self._open(None, 3, deals)

    def host(self, table: str | None = None, bots: int = 0, deals: int | None = None) -> Opener:
        self.look_around()
        return self._open(table, bots, deals)

    def join(self, listing: Listing) -> None:
        """The answer comes as a `table`, or as a `notice` once the `gathering` is gone."""
        self.engine.join(listing.laptops[0], self.name)

    def leave(self) -> None:
        """Back to the lobby. An unfinished match stays resumable."""
        self.engine.leave()

    @property
    def opener(self) -> Opener:
        """To admit, remove, add bots, choose partners and start."""
        if self.engine.lobby.opener is None:
            raise Explained(N_("Only the table's opener can do that."))
        return self.engine.lobby.opener

    # At the table

    @property
    def table(self) -> Table:
        """To play, say, concede, rest and put away."""
        if self.engine.table is None:
            raise Explained(N_("The match has not started."))
        return self.engine.table

    def propose(self, kind: ProposalKind) -> None:
        if self.engine.proposals:
            self.engine.proposals.propose(kind, self.level)
            if kind is ProposalKind.NEWCOMER:
                self.look_around()

    def answer(self, yes: bool) -> None:
        """To the status's `proposal`. No also withdraws our own."""
        if self.engine.proposals:
            self.engine.proposals.answer(yes)

    def agree_unattended(self) -> None:
        """With nobody at the keys we agree to replace a player, or the rest could never go on."""
        proposal = self.engine.proposals.proposal() if self.engine.proposals else None
        if proposal and not proposal.accepted and proposal.kind is not ProposalKind.REMATCH:
            self.answer(True)

    @property
    def replaced(self) -> bool:
        """Play has stopped because the others went on without us, which is a normal ending."""
        table = self.engine.table
        return bool(table and table.stopped and archive.notes_on(table.replica.file.path).replaced)

    async def hint(self) -> "Hint":
        from ..bots.hints import hint

        status = self.table.status()
        if self.table.others:
            raise Explained(N_("Hints are for playing against bots."))
        if not (status.my_turn and status.view):
            raise Explained(N_("It is not your turn."))
        level, last_deal = self.level, status.match.last_deal
        return await asyncio.to_thread(hint, level, status.view, self._fresh_rng(), last_deal)

    async def part(self, seconds: float = PARTING_SECONDS) -> None:
        """After the last card, wait briefly for the reveals, and for all to have the last entry."""
        table = self.table
        await self.until(lambda: table.settled or table.stopped, seconds)

    def _open(self, table: str | None, bots: int, deals: int | None) -> Opener:
        name = self.name
        opener = self.engine.open_table(name, name if table is None else table, deals)
        for _ in range(bots):
            opener.add_bot(self.level)
        return opener

    # The bots

    def _changed(self) -> None:
        self._wake_bot()
        self._change.set()
        self._change = asyncio.Event()
        for watcher in self._watchers:
            watcher()

    def _wake_bot(self) -> None:
        table = self.engine.table
        view = table.to_move if table else None
        level = self._level_for(table, view) if table and view else None
        if self._thinking and not (table and level and self._thinking[0] == table.match.head):
            self._thinking[1].cancel()
            self._thinking = None
        if table and view and level and not self._thinking:
            self._thinking = table.match.head, asyncio.create_task(self._think(table, view, level))

    def _level_for(self, table: Table, view: View) -> str | None:
        player = table.match.players[view.seat]
        if player.is_bot:
            return player.level if player.level in LEVELS else DEFAULT_LEVEL
        return self.choices.autoplay or (self.level if table.heartbeats.resting else None)

    async def _think(self, table: Table, view: View, level: str) -> None:
        from ..bots.levels import choose

        # The pause runs beside the thinking, so that a forced move takes as long as a hard one.
        loop, head = asyncio.get_running_loop(), table.match.head
        ready = loop.time() + self.choices.pace * _beats(view, first_deal=not table.match.sheet)
        with self.runner.guarded():
            last_deal = table.match.last_deal
            move = await asyncio.to_thread(choose, level, view, self._fresh_rng(), last_deal)
            await asyncio.sleep(ready - loop.time())
            if table.match.head == head and table.to_move:
                table.play(move, view.seat)

    def _fresh_rng(self) -> random.Random:
        return random.Random(self._rng.getrandbits(128))


def _beats(view: View, first_deal: bool) -> int:
    """How many pauses a bot takes: more when people have a trick or a score to read."""
    deal = view.deal
    if not deal.history and not first_deal:
        return 3
    return 2 if deal.may_call else 1
