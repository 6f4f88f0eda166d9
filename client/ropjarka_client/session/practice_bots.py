"""Plays the three other seats of a practice table."""

import asyncio
from contextlib import suppress
from functools import partial

from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.view import View

from ..bots import jobs, process
from .backend import Backend
from .bot_seats import chosen_move, pauses_before
from .coaching import when_idle
from .practice import Practice

GUIDE_PAUSES = 1.5  # a beginner needs longer to follow the cards


class PracticeBots:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._thinking: tuple[bytes, asyncio.Task[None]] | None = None  # about which head

    def follow(self) -> None:
        practice = self._backend.practice
        head, view = (practice.match.head, practice.to_move) if practice else (b"", None)
        if self._thinking and self._thinking[0] != head:
            self._thinking[1].cancel()
            self._thinking = None
        if practice and view and view.seat != practice.seat and not self._thinking:
            self._thinking = head, self._backend.spawn(partial(self._move, practice, view))

    async def _move(self, practice: Practice, view: View) -> None:
        backend, match, scripted = self._backend, practice.match, practice.scripted
        pauses = pauses_before(match, view.deal) * (GUIDE_PAUSES if scripted else 1)
        ready = asyncio.get_running_loop().time() + backend.pace * pauses
        move = scripted or await self._chosen(practice.setting.levels[view.seat], view, match)
        await backend.pause(match.head, ready)
        if practice.match.head == match.head:
            practice.play(move)

    async def _chosen(self, level: str, view: View, match: Match) -> Move:
        """Bots that play among people have a deadline, so they come first."""
        real = self._backend.engine.table
        if real and real.others and level != "easy":
            with suppress(process.ProcessDied):
                return await when_idle(jobs.move, level, view, match.last_deal)
        return await chosen_move(level, view, match.last_deal, None)
