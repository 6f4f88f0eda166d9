"""All our links, by key. Both ends dial, on every address at once, and the first to work serves.

When that gives a pair several links, the end with the lower key keeps the newest and closes the
rest. Strangers get a few links, for the lobby's sake, on a small allowance.
"""

import asyncio
import logging
import os
import socket
import time
from collections import Counter
from collections.abc import Collection, Coroutine
from typing import Any, Protocol

from ropjarka_protocol.wire import Bye, Hello, Message, Ping

from ..environment import SILENCE, TICK, Endpoint
from .addresses import Interface, interfaces
from .handshake import Credentials, OtherVersion
from .link import Link
from .listener import Listener

HANDSHAKE_SECONDS = 5.0
MOST_STRANGERS = 24
STRANGER_ALLOWANCE = 64 * 1024  # bytes a second, where each frame counts 1 KiB extra
STRANGER_MESSAGES = 16  # a second; more are ignored, as each may cost us signature checks
HANDSHAKES_A_SECOND = 20  # for each address
_LINKS_A_KEY = 4

logger = logging.getLogger(__name__)


class Events(Protocol):
    def is_companion(self, key: bytes) -> bool: ...
    def link_up(self, key: bytes) -> None: ...
    def link_down(self, key: bytes) -> None: ...
    def receive(self, key: bytes, message: Message) -> None: ...


class Mesh:
    def __init__(self, key: bytes, credentials: Credentials, port: int | None, to: Events) -> None:
        self._key, self._credentials, self._events = key, credentials, to
        self._listener = Listener(port, self._answer)
        self._session = os.urandom(16)
        self._links: dict[bytes, list[Link]] = {}  # oldest first
        self._dialling: set[Endpoint] = set()
        self._handshakes: Counter[str] = Counter()
        self._messages: Counter[bytes] = Counter()
        self._tasks: set[asyncio.Task[object]] = set()
        self.interfaces: tuple[Interface, ...] = interfaces()
        self._spawn(self._listener.serve())

    @property
    def port(self) -> int:
        return self._listener.port

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(str(interface.ip) for interface in self.interfaces)

    @property
    def linked(self) -> Collection[bytes]:
        return self._links.keys()

    def send(self, key: bytes, message: Message) -> None:
        if key in self._links:
            self._links[key][-1].send(message)

    def endpoint(self, key: bytes) -> Endpoint | None:
        """Where a linked peer listens, as seen from here."""
        link = self._links[key][-1] if key in self._links else None
        return (link.remote_address, link.hello.port) if link and link.hello else None

    def seek(self, key: bytes, endpoints: Collection[Endpoint]) -> None:
        """Try for a link to that key, unless we have one."""
        for endpoint in endpoints if key not in self._links else ():
            if endpoint not in self._dialling:
                self._spawn(self._try(key, endpoint))

    async def dial(self, endpoint: Endpoint, expected: bytes | None = None) -> bytes:
        """Link to whoever is at an IP address. Returns their key, or raises `OSError`."""
        family, kind, _, _, address = socket.getaddrinfo(
            *endpoint, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST
        )[0]
        sock = socket.socket(family, kind)
        sock.setblocking(False)
        try:
            # A fresh attempt each tick finds a mended cable sooner than TCP's own retries would.
            async with asyncio.timeout(2 * TICK):
                await asyncio.get_running_loop().sock_connect(sock, address)
        except BaseException:
            sock.close()
            raise
        self._dialling.add(endpoint)
        try:
            return await self._shake(sock, True, expected)
        finally:
            self._dialling.discard(endpoint)

    def tick(self) -> None:
        self._handshakes.clear()
        self._messages.clear()
        before, self.interfaces = set(self.addresses), interfaces()
        gone = before - set(self.addresses)
        for link in self._all():
            if abs(time.time() - link.heard) > SILENCE:
                link.abort("silent")
            elif link.local_address in gone and not link.local_address.startswith("127."):
                link.abort("our address changed")
            else:
                link.beat()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for link in self._all():
            link.close()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for _ in range(30):  # our last words get a moment to leave
            if self._links:
                await asyncio.sleep(0.01)

    def _all(self) -> list[Link]:
        return [link for links in self._links.values() for link in links]

    def _spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _try(self, key: bytes, endpoint: Endpoint) -> None:
        try:
            await self.dial(endpoint, key)
        except (OSError, UnicodeError) as error:
            logger.debug("no link to %s at %s: %r", key.hex()[:8], endpoint, error)

    async def _answer(self, sock: socket.socket) -> None:
        try:
            await self._shake(sock, False, None)
        except OtherVersion as error:
            logger.info("a caller speaks %s", error)
        except OSError as error:
            logger.debug("a caller failed the handshake: %r", error)

    async def _shake(self, sock: socket.socket, dialled: bool, expected: bytes | None) -> bytes:
        link = None
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                address = sock.getpeername()[0]
                other = await self._credentials.introduce(sock)
                if expected and (other.key != expected or expected in self._links):
                    raise ConnectionError("not needed")
                if not dialled:
                    self._handshakes[address] += 1
                    if self._handshakes[address] > HANDSHAKES_A_SECOND:
                        raise ConnectionError("too many handshakes")
                greeting = Hello(self._session, self.port, self._events.is_companion(other.key))
                link = made = Link(other, greeting, self._receive, self._lost)
                await self._credentials.secure(sock, other, lambda: made, dialled)
                await link.greeted.wait()
                if link.hello is None:
                    raise ConnectionError("refused")
                return link.key
        except BaseException:
            if link and link.hello is None:
                link.abort("no greeting")
            if link is None or not link.remote_address:
                sock.close()
            raise

    def _receive(self, link: Link, message: Message) -> None:
        if isinstance(message, Hello):
            self._add(link, message)
        elif self._allowed(link) and not isinstance(message, Ping):
            self._events.receive(link.key, message)

    def _allowed(self, link: Link) -> bool:
        if self._events.is_companion(link.key):
            return True
        if link.received > STRANGER_ALLOWANCE:
            link.abort("a stranger sends too much")
        self._messages[link.key] += 1
        return self._messages[link.key] <= STRANGER_MESSAGES

    def _add(self, link: Link, hello: Hello) -> None:
        links = self._links.get(link.key, [])
        copies = [old for old in links if old.hello and old.hello.session != hello.session]
        if copies and not hello.needed:  # a copy in the lobby must not throw out one that plays
            link.close()
            return
        kept: list[Link] = []
        for old in self._links.pop(link.key, []):
            if old in copies:
                old.send(Bye())
                old.close()
            elif self._key < link.key or len(kept) + 1 == _LINKS_A_KEY:
                old.close()
            else:
                kept.append(old)
        self._links[link.key] = [*kept, link]
        strangers = [key for key in self._links if not self._events.is_companion(key)]
        for key in strangers[:-MOST_STRANGERS]:
            for crowded in self._links[key]:
                crowded.abort("too many strangers")
        logger.info("link to %s at %s", link.key.hex()[:8], link.remote_address)
        self._events.link_up(link.key)

    def _lost(self, link: Link) -> None:
        links = self._links.get(link.key, [])
        if link not in links:
            return
        links.remove(link)
        if links:
            self._events.link_up(link.key)  # what we sent last may have been lost
        else:
            del self._links[link.key]
            self._events.link_down(link.key)
