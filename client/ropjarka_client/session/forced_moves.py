"""Against bots alone, a move that leaves no choice makes itself."""

import asyncio
from functools import partial

from ropjarka_protocol.rules.moves import Move

from .backend import Backend


class ForcedMoves:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._waiting: tuple[bytes, asyncio.Task[None]] | None = None  # at which head

    def follow(self) -> None:
        seated = None if self._backend.practice else self._backend.engine.table
        if seated and (seated.others or not seated.to_move) and not self._waiting:
            return  # this runs after every entry, and a state takes time to make
        table = self._backend.state().table
        move = table and table.forced
        if self._waiting and not (table and move and self._waiting[0] == table.match.head):
            self._waiting[1].cancel()
            self._waiting = None
        if table and table.view and move and not self._waiting:
            pauses = 2 if table.view.deal.may_call else 1  # as a bot takes, so a trick can be read
            task = self._backend.spawn(partial(self._make, move, table.match.head, pauses))
            self._waiting = table.match.head, task

    async def _make(self, move: Move, head: bytes, pauses: int) -> None:
        backend = self._backend
        await backend.pause(head, asyncio.get_running_loop().time() + pauses * backend.pace)
        table = backend.state().table
        if table and table.forced and table.match.head == head:
            backend.shown_table.play(move)
