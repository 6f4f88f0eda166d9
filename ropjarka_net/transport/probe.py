"""What this computer can see of the network. It goes by a throwaway key and port, so it disturbs
no client that is running."""

import asyncio
import os
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import ifaddr

from ropjarka_protocol import VERSION
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.wire import Message

from .addresses import MDNS, TUNNEL, Interface, is_nearby
from .discovery import Announcement, Discovery
from .handshake import Credentials
from .mesh import Mesh

_LISTENING_SECONDS = 2.5
_EMPTY_QUESTION = bytes(12)


@dataclass(slots=True)
class NetworkReport:
    interfaces: tuple[Interface, ...]
    tunnels: list[str]  # the names of adapters that look like a VPN's
    cannot_send: OSError | None = None  # multicast
    mdns_starts: bool = False
    hears_itself: bool = False
    other_versions: set[int] = field(default_factory=set)
    # Addresses of the other computers that announce a client:
    callers: set[str] = field(default_factory=set)  # they dialled us
    reached: set[str] = field(default_factory=set)  # one of us dialled the other
    silent: set[str] = field(default_factory=set)


class _Visitor:
    """It links, and says nothing."""

    def is_companion(self, key: bytes) -> bool:
        return False

    def link_up(self, key: bytes) -> None: ...
    def link_down(self, key: bytes) -> None: ...
    def receive(self, key: bytes, message: Message) -> None: ...


async def probe() -> NetworkReport:
    signer = Signer(os.urandom(32))
    with TemporaryDirectory() as folder:
        mesh = Mesh(signer.key, Credentials(signer, Path(folder, "link.pem")), 0, _Visitor())
        found = NetworkReport(mesh.interfaces, _tunnels(), _send_multicast(mesh.interfaces[0]))
        try:
            with suppress(OSError):
                await _look_around(found, signer.key, mesh)
        finally:
            await mesh.close()
    return found


async def _look_around(found: NetworkReport, key: bytes, mesh: Mesh) -> None:
    # Two, so that one can hear the other.
    pair = [Discovery(key, mesh.addresses, mesh.port, lambda: None) for _ in range(2)]
    found.mdns_starts = True
    try:
        await asyncio.gather(*(discovery.start() for discovery in pair))
        await asyncio.sleep(_LISTENING_SECONDS)
        heard = [announcement for announcement in pair[0].heard.values() if announcement.endpoints]
        found.hears_itself = any(announcement.key == key for announcement in heard)
        found.other_versions = {announcement.version for announcement in heard} - {VERSION}
        elsewhere = [
            announcement
            for announcement in heard
            if announcement.version == VERSION
            and not {address for address, _ in announcement.endpoints} <= set(mesh.addresses)
        ]
        await asyncio.gather(*(_visit(found, mesh, other) for other in elsewhere))
    finally:
        await asyncio.gather(*(discovery.close() for discovery in pair))


async def _visit(found: NetworkReport, mesh: Mesh, other: Announcement) -> None:
    if caller := mesh.endpoint(other.key):
        found.callers.add(caller[0])
        found.reached.add(caller[0])
        return
    nearby = [endpoint for endpoint in other.endpoints if is_nearby(endpoint[0], mesh.interfaces)]
    await asyncio.gather(*(mesh.dial(e, other.key) for e in nearby), return_exceptions=True)
    if answered := mesh.endpoint(other.key):
        found.reached.add(answered[0])
    else:
        found.silent.add(other.endpoints[0][0])


def _tunnels() -> list[str]:
    """macOS keeps idle tunnels of its own, but gives those no IPv4 address."""
    return [
        adapter.nice_name
        for adapter in ifaddr.get_adapters()
        if TUNNEL.search(adapter.nice_name) and any(ip.is_IPv4 for ip in adapter.ips)
    ]


def _send_multicast(interface: Interface) -> OSError | None:
    """The mDNS library only logs such an error."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as sock:
            sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface.ip.packed)
            sock.sendto(_EMPTY_QUESTION, MDNS)
    except OSError as error:
        return error
    return None
