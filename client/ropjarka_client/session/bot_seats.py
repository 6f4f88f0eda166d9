"""Plays the seats on this laptop that a bot moves for: its bots', and ours when unattended."""

import asyncio
import random
from functools import partial

from ropjarka_net.play.table import Table
from ropjarka_protocol.rules.view import View

from ..bots import DEFAULT_LEVEL, LEVELS
from .backend import Backend


class BotSeats:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._thinking: tuple[bytes, asyncio.Task[None]] | None = None  # about which head

    def follow(self) -> None:
        """Start thinking when a bot's turn comes, and stop when its position is gone."""
        table = self._backend.engine.table
        view = table.to_move if table else None
        level = self._level_for(table, view) if table and view else None
        if self._thinking and not (table and level and self._thinking[0] == table.match.head):
            self._thinking[1].cancel()
            self._thinking = None
        if table and view and level and not self._thinking:
            task = self._backend.spawn(partial(self._move, table, view, level))
            self._thinking = table.match.head, task

    def _level_for(self, table: Table, view: View) -> str | None:
        backend, player = self._backend, table.match.players[view.seat]
        if player.is_bot:
            return player.level if player.level in LEVELS else DEFAULT_LEVEL
        on_break = backend.settings.level if table.heartbeats.resting else None
        return backend.command_line.autoplay or on_break

    async def _move(self, table: Table, view: View, level: str) -> None:
        from ..bots.levels import choose

        # The pause runs beside the thinking, so that a forced move takes as long as a hard one.
        loop, match = asyncio.get_running_loop(), table.match
        ready = loop.time() + self._backend.command_line.pace * _pauses(view, not match.sheet)
        move = await asyncio.to_thread(choose, level, view, random.Random(), match.last_deal)
        await asyncio.sleep(ready - loop.time())
        if table.match.head == match.head and table.to_move:
            table.play(move, view.seat)


def _pauses(view: View, first_deal: bool) -> int:
    """How many pauses a bot takes: more when people have a trick or a score to read."""
    if not view.deal.history and not first_deal:
        return 3
    return 2 if view.deal.may_call else 1
