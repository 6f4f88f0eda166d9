"""Runs the engine on asyncio: gives it time, links and discovery, and reports each change."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.errors import OWN_FAULT, Explained
from ropjarka_protocol.wire import Message

from .engine import Engine
from .environment import TICK, Environment, NoLinks
from .storage.home import Home

if TYPE_CHECKING:
    from .transport.dialling import Dialler

logger = logging.getLogger(__name__)


class Runner:
    def __init__(self, home: Home, changed: Callable[[], None]) -> None:
        self._home, self._changed = home, changed
        env = Environment(Signer(home.seed()), NoLinks(), time.time, os.urandom, self.wake)
        self.engine = Engine(env, home)
        self.dialler: Dialler | None = None
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.Handle | None = None
        self._timer = self._loop.call_later(TICK, self._tick)
        self._closed = False
        self._followed: set[bytes] | None = None  # the companions that the dialler last looked for

    def go_online(self, port: int | None = None) -> "Dialler":
        if self.dialler is None:
            # TLS and mDNS are slow to load, and solo needs neither.
            from .transport.dialling import Dialler

            self.dialler = Dialler(self.engine, self, self._home, port)
            self.engine.env.links = self.dialler.mesh
        return self.dialler

    async def close(self) -> None:
        self._closed = True
        self._timer.cancel()
        self.engine.leave()
        if self.dialler:
            await self.dialler.close()

    def wake(self) -> None:
        if self._due is None and not self._closed:
            self._due = self._loop.call_soon(self._step)

    # What the mesh tells us

    @property
    def companions(self) -> set[bytes]:
        return self.engine.companions

    def link_identified(self, alias: bytes, key: bytes) -> None:
        with self.guarded():
            self.engine.link_identified(alias, key)

    def link_up(self, key: bytes) -> None:
        with self.guarded():
            self._followed = None
            self.engine.link_up(key)

    def link_down(self, key: bytes) -> None:
        with self.guarded():
            self.engine.link_down(key)
            if self.dialler and not self._closed:
                self.dialler.redial(key)

    def receive(self, key: bytes, message: Message) -> None:
        if not self._closed:
            with self.guarded():
                self.engine.receive(key, message)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A fault of ours blames nobody and loses nothing: the match can be resumed."""
        try:
            yield
        except Explained as setback:
            self.engine.notice = setback
            self._changed()
        except Exception:
            logger.exception("unexpected")
            self.engine.notice = Explained(OWN_FAULT)
            self.engine.stop(self.engine.notice)
            self._changed()

    def _step(self) -> None:
        """One entry at a time, so that keys and heartbeats are served in between."""
        self._due = None
        if self._closed:
            return
        with self.guarded():
            if self.engine.step():
                self.wake()
            if self.dialler and (companions := self.companions) != self._followed:
                self._followed = companions
                self.dialler.follow_table()
        # Another step follows at once, and will report. Unless it has a proof to make first.
        if self._due is None or self.engine.has_chore:
            self._changed()

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK, self._tick)
        with self.guarded():
            self._followed = None
            self.engine.tick()
            if self.dialler:
                self.dialler.tick()
