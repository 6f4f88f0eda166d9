"""What the session knows of the stored matches. Records are read only behind the lobby."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from ropjarka_net.runner import Runner
from ropjarka_net.storage.background_reading import StoredMatches
from ropjarka_net.storage.home import Home
from ropjarka_protocol.match import Match

Spawn = Callable[[Callable[[], Awaitable[object]]], asyncio.Task[None]]


class Stored:
    def __init__(self, home: Home, runner: Runner, spawn: Spawn) -> None:
        self._look = partial(StoredMatches, home, runner.engine.env.key)
        self._wake, self._spawn = runner.wake, spawn
        self._reading: tuple[StoredMatches, asyncio.Task[None]] | None = None
        self._new_keys: dict[tuple[bytes, ...], tuple[str, ...]] = {}

    def in_lobby(self) -> StoredMatches:
        if self._reading is None:
            matches = self._look()
            self._reading = matches, self._spawn(partial(matches.read, self._wake))
        return self._reading[0]

    def forget(self) -> None:
        """The folder changes from here on, and a match in play needs the processor."""
        if self._reading:
            self._reading[1].cancel()
        self._reading = None

    def new_keys(self, match: Match) -> tuple[str, ...]:
        """The names at this table that we have known only with other keys."""
        if len(match.laptops) == 1:
            return ()
        if match.laptops not in self._new_keys:
            self._new_keys[match.laptops] = tuple(self._look().names_with_new_keys(match))
        return self._new_keys[match.laptops]
