"""Runs a peer on asyncio: gives it time, links and discovery, and says when anything changed."""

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

from .home import Home
from .local import TICK, Local, NoLinks
from .peer import Peer

if TYPE_CHECKING:
    from .network import Network

logger = logging.getLogger(__name__)


class Node:
    def __init__(self, home: Home, changed: Callable[[], None]) -> None:
        self._home, self._changed = home, changed
        local = Local(Signer(home.seed()), NoLinks(), time.time, os.urandom, self.wake)
        self.peer = Peer(local, home)
        self.network: Network | None = None
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.Handle | None = None
        self._timer = self._loop.call_later(TICK, self._tick)
        self._closed = False

    def go_online(self, port: int | None = None) -> "Network":
        if self.network is None:
            from .network import Network  # TLS and mDNS are slow to load, and solo needs neither

            self.network = Network(self, self._home, port)
            self.peer.local.links = self.network.mesh
        return self.network

    async def close(self) -> None:
        self._closed = True
        self._timer.cancel()
        self.peer.leave()
        if self.network:
            await self.network.close()

    def wake(self) -> None:
        if self._due is None and not self._closed:
            self._due = self._loop.call_soon(self._step)

    # What the mesh tells us

    def is_companion(self, key: bytes) -> bool:
        return key in self.peer.companions

    def link_up(self, key: bytes) -> None:
        with self.guarded():
            self.peer.link_up(key)

    def link_down(self, key: bytes) -> None:
        with self.guarded():
            self.peer.link_down(key)
            if self.network and not self._closed:
                self.network.redial(key)

    def receive(self, key: bytes, message: Message) -> None:
        if not self._closed:
            with self.guarded():
                self.peer.receive(key, message)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A fault of ours blames nobody and loses nothing: the match can be resumed."""
        try:
            yield
        except Explained as setback:
            self.peer.notice = setback
            self._changed()
        except Exception:
            logger.exception("unexpected")
            self.peer.notice = Explained(OWN_FAULT)
            if self.peer.table:
                self.peer.table.stopped = self.peer.notice
            self._changed()

    def _step(self) -> None:
        """One entry at a time, so that keys and heartbeats are served in between."""
        self._due = None
        if self._closed:
            return
        with self.guarded():
            if self.peer.step():
                self.wake()
            if self.network:
                self.network.follow_table()
        self._changed()

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK, self._tick)
        with self.guarded():
            self.peer.tick()
            if self.network:
                self.network.tick()
