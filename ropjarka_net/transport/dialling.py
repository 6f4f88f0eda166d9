"""Whom we dial, and where: from mDNS, from remembered addresses, and from what a player types."""

import asyncio
import logging
import socket
import time
from contextlib import suppress
from ipaddress import ip_address

from zeroconf import Error

from ropjarka_protocol import VERSION
from ropjarka_protocol.errors import N_, Explained

from ..engine import Engine
from ..environment import TICK, Endpoint
from ..status import TWIN
from ..storage.home import Home
from .addresses import LOOPBACK, Unreached, endpoint_text, is_nearby, loopback_only
from .discovery import Announcement, Discovery
from .handshake import Credentials, OtherVersion, OwnKey
from .mesh import Events, Mesh

_REFRESH_TICKS = 5  # between new mDNS questions, while we are looking for anyone
_STRANGER_TICKS = 3  # between calls to a stranger who does not answer

logger = logging.getLogger(__name__)


class Dialler:
    def __init__(self, engine: Engine, events: Events, home: Home, port: int | None) -> None:
        self._engine = engine
        signer = engine.env.signer
        self.mesh = Mesh(signer.key, Credentials(signer, home.path / "link.pem"), port, events)
        self.mdns_works = True
        self._discovery: Discovery | None = None
        self._typed: dict[bytes, Endpoint] = {}  # trusted even when not nearby
        self._dialled: dict[tuple[bytes, Endpoint], float] = {}
        self._ticks = 0
        self._nudge = asyncio.Event()
        self._discovering = asyncio.create_task(self._discover())

    @property
    def endpoints(self) -> tuple[str, ...]:
        """What others can type to reach us, the likeliest first."""
        addresses = () if self.unconnected else self.mesh.addresses
        return tuple(endpoint_text((address, self.mesh.port)) for address in addresses)

    @property
    def unconnected(self) -> bool:
        """Whether this computer is on no network, though we would use one."""
        return self.mesh.addresses == (LOOPBACK,) and not loopback_only()

    @property
    def other_versions(self) -> tuple[int, ...]:
        """The protocol versions, other than ours, that are announced nearby."""
        return tuple(sorted({heard.version for heard in self._heard()} - {VERSION}))

    @property
    def twin_nearby(self) -> bool:
        """Whether another client announces our key."""
        return any(
            heard.key == self._engine.env.key and not any(map(self._is_ours, heard.endpoints))
            for heard in self._heard()
        )

    async def call(self, endpoint: Endpoint, seconds: float) -> bytes:
        """Link to a typed address, trying all that its name stands for at once. Returns the key."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(*endpoint, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise Unreached(N_("No computer is called {name}."), name=endpoint[0]) from None
        numeric = socket.NI_NUMERICHOST | socket.NI_NUMERICSERV
        addresses = {socket.getnameinfo(info[4], numeric)[0] for info in found}
        calls = [asyncio.create_task(self._call((ip, endpoint[1]))) for ip in addresses]
        try:
            for call in asyncio.as_completed(calls, timeout=seconds):
                with suppress(TimeoutError):
                    return await call
        finally:
            for task in calls:
                task.cancel()
        raise Unreached(
            N_("Nobody answers at {address}. Check the address, and that computer's firewall."),
            address=endpoint_text(endpoint),
        )

    def follow_table(self) -> None:
        """Remember where our companions are, and dial those that we have only heard of."""
        table = self._engine.table
        if table is None:
            return
        for key in table.others:
            if endpoint := self.mesh.endpoint(key):
                table.remember(key, [endpoint])
            else:
                self.redial(key)

    def redial(self, key: bytes) -> None:
        if key in self._engine.companions:
            self._seek(key, TICK / 2)

    def tick(self) -> None:
        self._ticks += 1
        addresses = self.mesh.addresses
        self.mesh.tick()
        now = time.monotonic()
        self._dialled = {k: t for k, t in self._dialled.items() if now - t < _STRANGER_TICKS * TICK}
        self._seek_all()
        missing = self._engine.looking or not self._engine.companions <= set(self.mesh.linked)
        if addresses != self.mesh.addresses or (missing and self._ticks % _REFRESH_TICKS == 0):
            self._nudge.set()

    async def close(self) -> None:
        self._discovering.cancel()
        await asyncio.gather(self._discovering, self.mesh.close(), return_exceptions=True)

    async def _call(self, endpoint: Endpoint) -> bytes:
        while True:
            try:
                key = await self.mesh.dial(endpoint)
            except OtherVersion as other:
                raise other_version(other.version) from None
            except OwnKey:
                if self._is_ours(endpoint):
                    raise Explained(N_("That is your own address. Type the opener's.")) from None
                raise Explained(TWIN) from None
            except OSError:
                await asyncio.sleep(TICK / 4)
            else:
                self._typed[key] = endpoint
                return key

    def _is_ours(self, endpoint: Endpoint) -> bool:
        host, port = endpoint
        return port == self.mesh.port and (
            host in self.mesh.addresses or ip_address(host).is_loopback
        )

    def _heard(self) -> list[Announcement]:
        return list(self._discovery.heard.values()) if self._discovery else []

    def _seek_all(self) -> None:
        for key in self._engine.companions:
            self.redial(key)
        for heard in self._heard() if self._engine.looking else ():
            self._seek(heard.key, _STRANGER_TICKS * TICK)
        self._engine.env.wake()

    def _seek(self, key: bytes, pause: float) -> None:
        if key in self.mesh.linked or key == self._engine.env.key:
            return
        announced = (h.endpoints for h in self._heard() if h.key == key and h.version == VERSION)
        named = {endpoint for endpoints in announced for endpoint in endpoints}
        named.update(self._engine.endpoints(key))
        endpoints = {e for e in named if is_nearby(e[0], self.mesh.interfaces)}
        endpoints |= {self._typed[key]} if key in self._typed else set()
        now = time.monotonic()
        due = [
            e
            for e in endpoints
            if (key, e) not in self._dialled or now - self._dialled[key, e] > pause
        ]
        self._dialled |= {(key, endpoint): now for endpoint in due}
        self.mesh.seek(key, due)

    async def _discover(self) -> None:
        """Keep mDNS running on our present addresses, whenever it can run at all."""
        try:
            while True:
                try:
                    await self._renew_discovery()
                except (OSError, Error) as error:
                    logger.log(
                        logging.INFO if self.mdns_works else logging.DEBUG, "mDNS: %s", error
                    )
                self.mdns_works = self._discovery is not None
                self._engine.env.wake()
                await self._nudge.wait()
                self._nudge.clear()
        finally:
            if self._discovery:
                await self._discovery.close()

    async def _renew_discovery(self) -> None:
        old, mesh = self._discovery, self.mesh
        if old and old.addresses == mesh.addresses:
            await old.refresh()
            return
        self._discovery = None
        if old:
            await old.close()
        logger.info("announcing %s", self.endpoints)
        self._discovery = Discovery(self._engine.env.key, mesh.addresses, mesh.port, self._seek_all)
        await self._discovery.start()


def other_version(version: int) -> Explained:
    return Explained(
        N_("That player has protocol version {theirs} and you have {ours}: the older must update."),
        theirs=version,
        ours=VERSION,
    )
