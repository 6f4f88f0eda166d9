"""Plays the seats on this laptop that a bot moves for: its bots', and ours when unattended.

With other people at the table, a bot moves at a deadline that only public facts decide, so the
time that it takes tells nothing of its hand.
"""

import asyncio
import logging
import random
from contextlib import suppress
from functools import partial

from ropjarka_net.play.table import Table
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import Bid, Move
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View

from ..bots import DEFAULT_LEVEL, LEVELS, jobs, levels, process
from .backend import Backend

SHARED_PACE = 1.0  # seconds for a move with other people at the table, whatever the speed setting
STUCK_SECONDS = 30.0  # after this long without an answer, the bots' process is replaced
QUICK_BID = 0.25  # of a pause

logger = logging.getLogger(__name__)


class BotSeats:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._thinking: tuple[bytes, asyncio.Task[None]] | None = None  # about which head
        self._followed: Match | None = None

    def follow(self) -> None:
        """Start thinking when a bot's turn comes, and stop when its position is gone."""
        table = self._backend.engine.table
        view = table.to_move if table else None
        level = self._level_for(table, view.seat) if table and view else None
        if self._thinking and not (table and level and self._thinking[0] == table.match.head):
            self._thinking[1].cancel()
            self._thinking = None
        if table and view and level and not self._thinking:
            task = self._backend.spawn(partial(self._move, table, view, level))
            self._thinking = table.match.head, task
        if table and table.match is not self._followed:
            self._prepare(table, self._followed)
            self._followed = table.match

    def _level_for(self, table: Table, seat: Seat) -> str | None:
        backend, player = self._backend, table.match.players[seat]
        if backend.paused:
            return None
        if player.is_bot:
            return player.level if player.level in LEVELS else DEFAULT_LEVEL
        on_break = backend.settings.level if table.resting else None
        return backend.command_line.autoplay or on_break

    def _pace(self, table: Table) -> tuple[float, bool]:
        """The length of a pause, and whether its end is a deadline."""
        asked = self._backend.command_line
        shared = bool(table.others) and not (asked.autoplay and asked.pace == 0)
        return SHARED_PACE if shared else self._backend.pace, shared

    async def _move(self, table: Table, view: View, level: str) -> None:
        loop, match, (pace, fixed) = asyncio.get_running_loop(), table.match, self._pace(table)
        ready = loop.time() + pace * pauses_before(match, view.deal)
        move = await chosen_move(level, view, match.last_deal, ready if fixed else None)
        await self._backend.pause(match.head, ready)
        if table.match.head == match.head and table.to_move:
            table.play(move, view.seat)

    def _prepare(self, table: Table, before: Match | None) -> None:
        """Start the bots' process in good time, and let `strong` think during another's turn."""
        match = table.match
        if before and before.deal is match.deal and before.players == match.players:
            return
        for seat in table.seats_run_by({self._backend.engine.env.key}):
            level = self._level_for(table, seat)
            if level not in (None, "easy") and not match.result:
                process.start()
            ahead = level == "strong" and self._pace(table)[0] and match.turn
            view = table.view_of(seat) if ahead else None
            if view and not view.on_turn:
                self._backend.spawn(partial(_think_ahead, view, match.last_deal))


async def chosen_move(level: str, view: View, last_deal: bool, deadline: float | None) -> Move:
    """`easy` takes no time worth hiding. It also stands in for an answer that comes too late."""
    if level != "easy":
        try:
            async with asyncio.timeout_at(deadline), asyncio.timeout(STUCK_SECONDS):
                return await process.run(jobs.move, level, view, last_deal)
        except (TimeoutError, process.ProcessDied) as error:
            logger.warning("easy moves in place of %s: %s", level, type(error).__name__)
            process.kill_if_silent(STUCK_SECONDS)
    return levels.choose("easy", view, random.Random(), last_deal)


async def _think_ahead(view: View, last_deal: bool) -> None:
    with suppress(jobs.Dropped, process.ProcessDied):
        await process.run(jobs.think_ahead, "strong", view, last_deal, if_idle=True)


def pauses_before(match: Match, deal: Deal) -> float:
    """How many a bot takes: more when people have a trick or a score to read, and fewer once two
    bots have begun to outbid each other.
    """
    if not deal.history and match.sheet:
        return 3
    if deal.phase is Phase.AUCTION and all(match.players[s].is_bot for s in deal.appointed):
        return QUICK_BID if sum(isinstance(move, Bid) for _, move in deal.history) > 1 else 1
    return 2 if deal.may_call else 1
