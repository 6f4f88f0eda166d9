"""Whom we dial, and where: from mDNS, from remembered addresses, and from what a player types."""

import asyncio
import logging
import math
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ropjarka_protocol import VERSION
from ropjarka_protocol.errors import N_, Explained

from ..engine import Engine
from ..environment import TICK, Endpoint
from ..status import TWIN
from ..storage.home import Home
from .adapters import Interface, Kind, likely, loopback_only, one_for_each_adapter, source_for
from .addresses import Unreached, endpoint_text
from .discovery import Discovery
from .handshake import OtherVersion, OwnKey
from .mesh import Events, Mesh

_REFRESH_TICKS = 5  # between new mDNS questions, while we are looking for anyone
_STRANGER_PAUSE = 3 * TICK  # between calls to an address that does not answer
_COMPANION_PAUSE = TICK / 2  # the same, while a companion is missing
_MOST_SHOWN = 3

logger = logging.getLogger(__name__)


class Dialler:
    def __init__(self, engine: Engine, events: Events, home: Home, port: int | None) -> None:
        self._engine = engine
        self.mesh = Mesh(engine.env.signer, home.path / "link.pem", port, events)
        self.mdns_works = True
        self._discovery = Discovery(self._seek_all)
        self._typed: set[Endpoint] = set()  # dialled again even when not local
        self._dialled: dict[tuple[bytes, Endpoint], float] = {}  # by link key, if one is announced
        self._ticks = 0
        self._nudge = asyncio.Event()
        self._discovering = asyncio.create_task(self._discover())

    @property
    def endpoints(self) -> tuple[str, ...]:
        """What others can type to reach us: one for each likely network, the likeliest first."""
        return () if self.unconnected else _shown(self.mesh.local.interfaces, self.mesh.port)

    @property
    def unconnected(self) -> bool:
        """Whether this computer is on no network, though we would use one. An address that no
        router gave counts only once it has led to someone."""
        kind = self.mesh.local.interfaces[0].kind
        return kind >= Kind.SELF_ASSIGNED and not (loopback_only() or self.mesh.has_neighbour)

    @property
    def other_versions(self) -> tuple[int, ...]:
        """The protocol versions, other than ours, that are announced nearby."""
        return tuple(sorted({each.version for each in self._discovery.heard.values()} - {VERSION}))

    @property
    def twin_nearby(self) -> bool:
        """Whether another client holds our identity."""
        return self.mesh.twin_linked

    async def call(self, endpoint: Endpoint, seconds: float) -> bytes:
        """Link to a typed address, trying all that its name stands for at once. Returns the link
        key of whoever answers."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(*endpoint, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise Unreached(N_("No computer is called {name}."), name=endpoint[0]) from None
        numeric, local = socket.NI_NUMERICHOST | socket.NI_NUMERICSERV, self.mesh.local
        addresses = {socket.getnameinfo(info[4], numeric)[0] for info in found}
        routes = [route for ip in addresses for route in local.routes_to((ip, endpoint[1]))]
        calls = [asyncio.create_task(self._call(route)) for route in routes]
        try:
            for call in asyncio.as_completed(calls, timeout=seconds):
                with suppress(TimeoutError):
                    return await call
        finally:
            for task in calls:
                task.cancel()
        if not (self.unconnected or loopback_only() or any(map(local.holds, addresses))):
            raise Unreached(
                N_(
                    "Nobody answers at {address}, which is outside this computer's network. Join"
                    " the same Wi-Fi, or start the game there with ROPJARKA_ALLOW={ours}."
                ),
                address=endpoint_text(endpoint),
                ours=source_for(min(addresses)) or local.addresses[0],
            )
        raise Unreached(
            N_("Nobody answers at {address}. Check the address, and that computer's firewall."),
            address=endpoint_text(endpoint),
        )

    def follow_table(self) -> None:
        """Remember where our companions are, and look for those that we lack."""
        self.mesh.ask_around()
        table = self._engine.table
        if table is None:
            return
        for key in table.others:
            if endpoint := self.mesh.endpoint(key):
                table.remember(key, [endpoint])
            else:
                self.redial(key)

    def redial(self, key: bytes) -> None:
        """A companion may be where it was, or behind any link key that is announced."""
        if key in self._engine.companions and key not in self.mesh.linked:
            self._seek(b"", {*self._engine.endpoints(key), *self._typed}, _COMPANION_PAUSE)
            self._seek_announced(_COMPANION_PAUSE)

    def tick(self) -> None:
        self._ticks += 1
        before = self.mesh.link_key, self.mesh.addresses
        self.mesh.tick()
        now = time.monotonic()
        self._dialled = {k: t for k, t in self._dialled.items() if now - t < _STRANGER_PAUSE}
        self._seek_all()
        missing = self._engine.looking or not self._engine.companions <= set(self.mesh.linked)
        moved = before != (self.mesh.link_key, self.mesh.addresses)
        if moved or (missing and self._ticks % _REFRESH_TICKS == 0):
            self._nudge.set()

    async def close(self) -> None:
        self._discovering.cancel()
        await asyncio.gather(
            self._discovering, self._discovery.close(), self.mesh.close(), return_exceptions=True
        )

    async def _call(self, endpoint: Endpoint) -> bytes:
        while True:
            try:
                link_key = await self.mesh.dial(endpoint)
            except OtherVersion as other:
                raise other_version(other.version) from None
            except OwnKey:
                raise Explained(N_("That is your own address. Type the opener's.")) from None
            except OSError:
                await asyncio.sleep(TICK / 4)
            else:
                if self.mesh.key_behind(link_key) == self._engine.env.key:
                    raise Explained(TWIN)
                self._typed.add(endpoint)
                return link_key

    def _is_local(self, endpoint: Endpoint) -> bool:
        """And not ourselves."""
        (host, port), local = endpoint, self.mesh.local
        return local.holds(host) and not (port == self.mesh.port and local.is_own(host))

    def _seek_all(self) -> None:
        for key in self._engine.companions:
            self.redial(key)
        if self._engine.looking:
            self._seek_announced(_STRANGER_PAUSE)
        self._engine.env.wake()

    def _seek_announced(self, pause: float) -> None:
        for heard in self._discovery.heard.values():
            if heard.version == VERSION and not self.mesh.key_behind(heard.link_key):
                self._seek(heard.link_key, heard.endpoints, pause)

    def _seek(self, link_key: bytes, endpoints: Iterable[Endpoint], pause: float) -> None:
        now = time.monotonic()
        for endpoint in endpoints:
            if now - self._dialled.get((link_key, endpoint), -math.inf) > pause:
                self._dialled[link_key, endpoint] = now
                if endpoint in self._typed or self._is_local(endpoint):
                    self.mesh.seek(endpoint)

    async def _discover(self) -> None:
        """Keep mDNS running on our present addresses, whenever it can run at all."""
        mesh, discovery, told = self.mesh, self._discovery, None
        while True:
            ours = mesh.local.interfaces
            await discovery.announce(mesh.link_key, mesh.port, ours)
            self.mdns_works = any(each.ip in discovery.serving for each in likely(ours))
            if told != (news := (sorted(discovery.serving), repr(discovery.error))):
                told = news
                logger.info("mDNS runs on %s, with error %s", *news)
            self._engine.env.wake()
            await self._nudge.wait()
            self._nudge.clear()


@lru_cache(maxsize=1)  # it is asked for after every entry
def _shown(interfaces: tuple[Interface, ...], port: int) -> tuple[str, ...]:
    shown = one_for_each_adapter(likely(interfaces))[:_MOST_SHOWN]
    return tuple(endpoint_text((each.ip, port)) for each in shown)


def other_version(version: int) -> Explained:
    return Explained(
        N_("That player has protocol version {theirs} and you have {ours}: the older must update."),
        theirs=version,
        ours=VERSION,
    )
