"""All our links, by key. Both ends dial, on every address at once, and the first to work serves.

A computer goes by its link key until it proves a lasting one. When a pair has several links, the
end with the lower link key keeps the newest and closes the rest. Strangers get a few links, for the
lobby's sake, on a small allowance.
"""

import asyncio
import logging
import os
import socket
import time
from collections import Counter
from collections.abc import Collection, Coroutine
from pathlib import Path
from typing import Any, Protocol

from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.link_messages import Hello, Ping, Proof, Seek
from ropjarka_protocol.wire import Bye, Message

from ..environment import SILENCE, TICK, Endpoint
from ..storage.disk import cannot_write
from .handshake import Credentials, OtherVersion, OwnKey
from .link import Link
from .listener import Listener
from .local_network import LocalNetwork, plain_address
from .recognition import Recognition

HANDSHAKE_SECONDS = 5.0
MOST_STRANGERS = 24
STRANGER_ALLOWANCE = 64 * 1024  # bytes a second, where each frame counts 1 KiB extra
STRANGER_MESSAGES = 16  # a second; more are ignored, as each may cost us signature checks
HANDSHAKES_A_SECOND = 20  # for each address
LONG_SLEEP = 60.0  # seconds, after which the same address may be on another network
_LINKS_A_KEY = 4

logger = logging.getLogger(__name__)


class NoLink(ConnectionError):
    """Our call was taken, but the handshake failed."""


class Events(Protocol):
    @property
    def companions(self) -> Collection[bytes]:
        """Those that we look for, and show our lasting key to."""

    def link_up(self, key: bytes) -> None: ...
    def link_down(self, key: bytes) -> None: ...
    def receive(self, key: bytes, message: Message) -> None: ...

    def link_identified(self, alias: bytes, key: bytes) -> None:
        """Whoever went by the link key `alias` has proven a lasting key. `link_up` follows."""


class Mesh:
    def __init__(self, signer: Signer, key_file: Path, port: int | None, to: Events) -> None:
        self._signer, self._key_file, self._events = signer, key_file, to
        self.local = LocalNetwork()
        self._credentials = Credentials(Signer(os.urandom(32)), key_file)
        try:
            self._credentials.store()
        except OSError as error:
            raise cannot_write(key_file, error) from None
        self._listener = Listener(port, self.local, self._answer)
        self._session = os.urandom(16)
        self._links: dict[bytes, list[Link]] = {}  # oldest first
        self._companions: Collection[bytes] = ()  # as at `ask_around`, which follows each change
        self._dialling: set[Endpoint] = set()
        self._handshakes: Counter[str] = Counter()
        self._messages: Counter[bytes] = Counter()
        self._tasks: set[asyncio.Task[object]] = set()
        self._ticked = time.time()
        self._spawn(self._listener.serve())

    @property
    def port(self) -> int:
        return self._listener.port

    @property
    def addresses(self) -> tuple[str, ...]:
        return self.local.addresses

    @property
    def link_key(self) -> bytes:
        return self._credentials.key

    @property
    def linked(self) -> Collection[bytes]:
        return self._links.keys() - {self._signer.key}

    @property
    def twin_linked(self) -> bool:
        """Whether another program has proven our own lasting key."""
        return self._signer.key in self._links

    @property
    def has_neighbour(self) -> bool:
        """Whether we have a link to another computer."""
        return any(not self.local.is_own(link.remote_address) for link in self._all())

    def send(self, key: bytes, message: Message) -> None:
        if key in self._links:
            link = self._links[key][-1]
            self._prove(link)
            link.send(message)

    def endpoint(self, key: bytes) -> Endpoint | None:
        """Where a linked peer listens, as seen from here."""
        return _endpoint(self._links[key][-1]) if key in self._links else None

    def key_behind(self, link_key: bytes) -> bytes | None:
        """What the computer with that link key goes by, if we have a link to it."""
        return next((link.key for link in self._all() if link.link_key == link_key), None)

    def seek(self, endpoint: Endpoint) -> None:
        """Try for a link to whoever is there, unless we have one."""
        if endpoint not in map(_endpoint, self._all()):
            for route in set(self.local.routes_to(endpoint)) - self._dialling:
                self._spawn(self._try(route))

    def ask_around(self) -> None:
        """Our companions may have changed, and a stranger that we have a link to may be one."""
        self._companions = companions = self._events.companions
        for link in self._all():
            if (tags := link.recognition.new_tags(companions)) is not None:
                link.send(Seek(tags))

    async def dial(self, endpoint: Endpoint) -> bytes:
        """Link to whoever is at an IP address. Returns their link key, or raises `OSError`."""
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
            return await self._shake(sock, dialled=True)
        except (OtherVersion, OwnKey):
            raise
        except OSError as error:
            raise NoLink(repr(error)) from error
        finally:
            self._dialling.discard(endpoint)

    def tick(self) -> None:
        self._handshakes.clear()
        self._messages.clear()
        before, slept = set(self.addresses), abs(time.time() - self._ticked) > LONG_SLEEP
        self._ticked = time.time()
        if self.local.refresh() or slept:
            self._credentials = Credentials(Signer(os.urandom(32)), self._key_file)
        gone = before - set(self.addresses)
        for link in self._all():
            known = link.recognition
            if abs(time.time() - link.heard) > SILENCE:
                link.abort("silent")
            elif link.local_address in gone and not link.local_address.startswith("127."):
                link.abort("our address changed")
            elif known.our_link != self.link_key and not (known.shown or known.theirs):
                link.abort("our link key changed")  # or a lobby would list our table twice
            else:
                link.beat()

    async def close(self) -> None:
        for task in self._tasks:
            # Timers run after the sockets' callbacks. asyncio's `sock_accept` raises if it is
            # cancelled just before its own.
            asyncio.get_running_loop().call_later(0, task.cancel)
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for link in self._all():
            link.close()
        for _ in range(30):  # our last words get a moment to leave
            if self._links:
                await asyncio.sleep(0.01)

    def _all(self) -> list[Link]:
        return [link for links in self._links.values() for link in links]

    def _spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _try(self, endpoint: Endpoint) -> None:
        try:
            await self.dial(endpoint)
        except (OSError, UnicodeError) as error:
            logger.debug("no link to %s: %r", endpoint, error)

    async def _answer(self, sock: socket.socket) -> None:
        try:
            await self._shake(sock, dialled=False)
        except OtherVersion as error:
            logger.info("a caller speaks %s", error)
        except OSError as error:
            logger.debug("a caller failed the handshake: %r", error)

    async def _shake(self, sock: socket.socket, dialled: bool) -> bytes:
        link, ours = None, self._credentials
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                address = plain_address(sock.getpeername()[0])
                other = await ours.introduce(sock)
                if dialled and self.key_behind(other.key):
                    sock.close()
                    return other.key
                if not dialled:
                    self._handshakes[address] += 1
                    if self._handshakes[address] > HANDSHAKES_A_SECOND:
                        raise ConnectionError("too many handshakes")
                known = Recognition(self._signer, self._session, ours.key, other.key)
                greeting = Hello(self.port, known.new_tags(self._events.companions) or ())
                link = made = Link(other, known, greeting, self._receive, self._lost)
                await ours.secure(sock, other, lambda: made, dialled)
                await link.settled.wait()
                if not link.in_use:
                    raise ConnectionError("refused")
                return other.key
        except BaseException:
            if link and not link.in_use:
                link.abort("no greeting")
            if link is None or not link.remote_address:
                sock.close()
            raise

    def _receive(self, link: Link, message: Message) -> None:
        is_companion = link.key in self._companions or link.key in self._events.companions
        if not is_companion and link.received > STRANGER_ALLOWANCE:
            link.abort("a stranger sends too much")
        elif isinstance(message, Hello):
            link.recognition.hear_tags(message.tags)
            if not self._prove(link):
                link.send(Ping())
        elif isinstance(message, Proof):
            self._identify(link, message)
        elif not link.in_use:
            self._add_unproven(link, message)
        elif isinstance(message, Seek):
            link.recognition.hear_tags(message.tags)
            self._prove(link)
        elif not isinstance(message, Ping) and link.key != self._signer.key:
            self._messages[link.key] += 1
            if is_companion or self._messages[link.key] <= STRANGER_MESSAGES:
                self._events.receive(link.key, message)

    def _prove(self, link: Link) -> bool:
        """Show our lasting key, if there is a reason to. True if we did so now."""
        known = link.recognition
        proof = None if known.shown else known.our_proof(link.key in self._events.companions)
        if proof:
            link.send(proof)
        return proof is not None

    def _add_unproven(self, link: Link, answer: Message) -> None:
        if not isinstance(answer, Ping):
            link.abort("no answer to our greeting")
            return
        for other in self._all():  # a proof is for the link key, on whichever link it came
            if other.link_key == link.link_key:
                link.recognition.theirs = other.recognition.theirs
        self._add(link)

    def _identify(self, link: Link, proof: Proof) -> None:
        if not link.recognition.accepts(proof):
            link.abort("a false proof")
            return
        if link.recognition.theirs:
            return
        twin = proof.key == self._signer.key
        by_alias = [old for old in self._links.get(link.link_key, []) if not old.recognition.theirs]
        same = by_alias if link in by_alias else [*by_alias, link]
        copies = [
            old
            for old in self._links.get(proof.key, [])
            if old.recognition.theirs and old.recognition.theirs.session != proof.session
        ]
        if copies and not (proof.needed or link.recognition.sought):
            for each in same:  # a copy in the lobby must not throw out one that plays
                each.close()
            return
        for old in copies:
            old.send(Bye())
            old.close()
        for old in *copies, *by_alias:
            self._remove(old)
        if not twin:
            self._events.link_identified(link.link_key, proof.key)
        elif by_alias:
            self._events.link_down(link.link_key)
        for each in same:
            each.recognition.theirs = proof
            self._add(each)

    def _add(self, link: Link) -> None:
        kept: list[Link] = []
        for old in self._links.pop(link.key, []):
            if link.recognition.our_link < link.link_key or len(kept) + 1 == _LINKS_A_KEY:
                old.close()
            else:
                kept.append(old)
        self._links[link.key] = [*kept, link]
        link.in_use = True
        link.settled.set()
        self._prove(link)
        companions = self._events.companions
        for key in [key for key in self._links if key not in companions][:-MOST_STRANGERS]:
            for crowded in self._links[key]:
                crowded.abort("too many strangers")
        logger.info("link to %s at %s", link.key.hex()[:8], link.remote_address)
        if link.key != self._signer.key:
            self._events.link_up(link.key)

    def _remove(self, link: Link) -> None:
        self._links[link.key].remove(link)
        if not self._links[link.key]:
            del self._links[link.key]

    def _lost(self, link: Link) -> None:
        if link not in self._links.get(link.key, []):
            return
        self._remove(link)
        if link.key == self._signer.key:
            return
        if link.key in self._links:
            self._events.link_up(link.key)  # what we sent last may have been lost
        else:
            self._events.link_down(link.key)


def _endpoint(link: Link) -> Endpoint | None:
    return (link.remote_address, link.hello.port) if link.hello else None
