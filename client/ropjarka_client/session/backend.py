"""What lies behind the door, for the actions to work on. It all runs on the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ropjarka_net.play.table import Table
from ropjarka_net.runner import Runner
from ropjarka_net.status import Proposal, ProposalKind, Status, TableStatus
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.cards import Card, Cards
from ropjarka_protocol.rules.house import named_rules
from ropjarka_protocol.terms import Terms

from ..typed_values import SPEEDS
from ..words.players import network_warnings, unlisted_warnings
from .command_line import CommandLine
from .practice import Practice
from .review import Review
from .settings import Settings, save_settings, suggested_name
from .state import Row, Search, Stage, State, TableState
from .stored import Stored

if TYPE_CHECKING:
    from ropjarka_net.transport.dialling import Dialler

    from ..bots.jobs import Hint

PARTING_SECONDS = 10.0


class Backend:
    def __init__(self, home: Home, settings: Settings, command_line: CommandLine) -> None:
        """The caller holds `home`'s lock. See `State` for what the attributes mean."""
        self.home, self.settings, self.command_line = home, settings, command_line
        self.runner = Runner(home, self._changed)
        self.engine = self.runner.engine
        self.listeners: list[Callable[[], None]] = []  # told of a change before the front end
        self.terms = Terms(command_line.deals, named_rules(settings.rules))
        self.stored = Stored(home, self.runner, self.spawn)
        self.search: tuple[Search, asyncio.Task[None]] | None = None
        self.review: Review | None = None
        self.practice: Practice | None = None  # it shows in place of the lobby or the real table
        self.first_start = not any(home.matches.glob("*"))
        self.hint: tuple[bytes, Hint] | None = None  # and the head that it is for
        self.history_open = False
        self.standings: Sequence[tuple[str, Sequence[Row]]] = ()
        self.preselected: tuple[Cards, Card] | None = None
        self.skipped = b""  # the head at which the player would not wait
        self.on_command = command_line.command != "lobby"
        self.failure: Explained | None = None
        self.work: asyncio.Task[None] | None = None  # what makes us busy
        self.last_finished: Table | None = None  # one that we left; others may lack its ending
        self._tasks: set[asyncio.Task[None]] = set()
        self._change = asyncio.Event()

    @property
    def name(self) -> str:
        return self.settings.name or suggested_name()

    @property
    def pace(self) -> float:
        asked = self.command_line.pace
        return SPEEDS[self.settings.speed] if asked is None else asked

    @property
    def paused(self) -> bool:
        table = self.engine.table
        return bool(table and table.resting and not table.others)

    @property
    def busy(self) -> bool:
        coaching = self.review and (self.review.wants_report or self.review.wants_blocks)
        return bool(coaching or (self.work and not self.work.done()))

    @property
    def table(self) -> Table:
        assert self.engine.table  # the action's `check` has seen to it
        return self.engine.table

    @property
    def shown_table(self) -> Table | Practice:
        """The one that the player's moves go to."""
        return self.practice or self.table

    def state(self) -> State:
        status, dialler, table = self.engine.status(), self.runner.dialler, None
        practising = self.practice.status(status) if self.practice else None
        status = _showing(self.practice, status) if self.practice else status
        if status.table:
            hint = self.hint[1] if self.hint and self.hint[0] == status.table.match.head else None
            seated = self.engine.table
            autoplay = bool(self.command_line.autoplay) and not practising
            table = TableState(
                **_values(status.table),
                autoplay=autoplay,
                hint=hint,
                chosen_ahead=self.preselected,
                new_keys=() if practising else self.stored.new_keys(status.table.match),
                practice=practising,
                taken_back=not practising and bool(seated and seated.notes.taken_back),
            )
        in_lobby = status.stage is Stage.LOBBY and not self.on_command
        stored = self.stored.in_lobby() if in_lobby else None
        warnings = tuple(network_warnings(dialler)) if dialler else ()
        return State(
            **_values(status, table=table),
            command_line=self.command_line,
            settings=self.settings,
            name=self.name,
            terms=self.terms,
            unfinished=stored.unfinished if stored else (),
            unread=stored.unread if stored else 0,
            replacements=self._replacements(status.possible),
            pace=self.pace,
            history=tuple(stored.summaries) if stored and self.history_open else None,
            standings=self.standings,
            search=self.search[0] if self.search else None,
            review=self.review,
            endpoints=dialler.endpoints if dialler else (),
            network_warnings=warnings,
            lobby_warnings=(*warnings, *unlisted_warnings(dialler)) if dialler else (),
            on_command=self.on_command,
            failure=self.failure,
            first_start=self.first_start,
            busy=self.busy,
        )

    def changed(self) -> Awaitable[object]:
        return self._change.wait()

    async def until(self, done: Callable[[], object], seconds: float | None = None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done():
                    await self.changed()
        return bool(done())

    async def pause(self, head: bytes, until: float) -> None:
        """Before the move that follows `head`, unless the player skips it."""
        await self.until(lambda: self.skipped == head, until - asyncio.get_running_loop().time())

    def spawn(self, work: Callable[[], Awaitable[object]]) -> asyncio.Task[None]:
        """Run something that waits. If it raises `Explained`, that becomes the notice."""

        async def run() -> None:
            with self.runner.guarded():
                await work()
            self.runner.wake()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def remember(self, **changes: object) -> None:
        """Change settings. They hold for this run even if they cannot be saved."""
        self.settings = replace(self.settings, **changes)
        if self.command_line.command != "replay":  # it has no lock, and may not have read the file
            save_settings(self.home, self.settings)

    def look_around(self) -> "Dialler":
        """Go online, so that tables are found and others can reach us."""
        return self.runner.go_online(self.command_line.port)

    def stop_searching(self) -> None:
        if self.search:
            self.search[1].cancel()
        self.search = None

    async def deliver_ending(self) -> None:
        """After the last card, wait briefly for the reveals, and for all to have the last entry."""
        tables = [t for t in (self.engine.table, self.last_finished) if t and t.match.result]
        await self.until(lambda: all(t.settled or t.stopped for t in tables), PARTING_SECONDS)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.runner.close()

    def _replacements(self, possible: frozenset[ProposalKind]) -> tuple[Proposal, ...]:
        kinds = (kind for kind in (ProposalKind.BOT, ProposalKind.NEWCOMER) if kind in possible)
        return tuple(self.engine.preview(kind, self.settings.level) for kind in kinds)

    def _changed(self) -> None:
        engine, asked = self.engine, self.command_line
        if engine.stage is not Stage.LOBBY:
            self.stop_searching()
            self.stored.forget()
        if self.review and engine.table:
            self.review = self.review.following(engine.table.match)
        if self.on_command and engine.notice and not engine.table:
            self.on_command = False  # a person on the full screen is left in the lobby
            self.failure = engine.notice if asked.plain or asked.autoplay else self.failure
        for listener in self.listeners:
            listener()
        self._change.set()
        self._change = asyncio.Event()


def _showing(practice: Practice, real: Status) -> Status:
    view = practice.view
    my_turn = bool(view and view.on_turn)
    table = TableStatus(practice.match, practice.seat, view, my_turn=my_turn)
    return Status(Stage.PLAYING, table, None, None, frozenset(), (), real.notice)


def _values(status: Any, **changes: object) -> dict[str, Any]:
    return {name: getattr(status, name) for name in status.__struct_fields__} | changes
