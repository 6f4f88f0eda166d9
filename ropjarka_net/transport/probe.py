"""What this computer can see of the network. It goes by a throwaway key and port, so it disturbs
no client that is running."""

import asyncio
import os
import socket
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from ropjarka_protocol import VERSION
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.wire import Message

from .adapters import Interface, likely
from .discovery import Discovery
from .mdns_responder import Announcement
from .mesh import Mesh, NoLink

_LISTENING_SECONDS = 2.5
_EMPTY_QUESTION = bytes(12)
_MDNS_PORT = 5353


@dataclass(slots=True)
class NetworkReport:
    interfaces: tuple[Interface, ...]
    cannot_send: OSError | None = None  # multicast
    mdns_starts: bool = False  # on a network that the others are likely to be on
    mdns_error: OSError | None = None  # why not, if the system said
    hears_itself: bool = False
    other_versions: set[int] = field(default_factory=set)
    # Addresses of the other computers that announce a client:
    callers: set[str] = field(default_factory=set)  # they dialled us
    reached: set[str] = field(default_factory=set)  # one of us dialled the other
    silent: set[str] = field(default_factory=set)
    refusing: set[str] = field(default_factory=set)  # they took the call, but no link came of it
    outside: set[str] = field(default_factory=set)  # they are in none of our subnets


class _Visitor:
    """It links, and says nothing."""

    companions: frozenset[bytes] = frozenset()

    def link_up(self, key: bytes) -> None: ...
    def link_down(self, key: bytes) -> None: ...
    def link_identified(self, alias: bytes, key: bytes) -> None: ...
    def receive(self, key: bytes, message: Message) -> None: ...


async def probe() -> NetworkReport:
    with TemporaryDirectory() as folder:
        mesh = Mesh(Signer(os.urandom(32)), Path(folder, "link.pem"), 0, _Visitor())
        ours = mesh.local.interfaces
        found = NetworkReport(ours, _send_multicast(ours[0]))
        pair = [Discovery(lambda: None) for _ in range(2)]  # so that one can hear the other
        try:
            await _look_around(found, mesh, pair)
        finally:
            await asyncio.gather(mesh.close(), *(discovery.close() for discovery in pair))
    return found


async def _look_around(found: NetworkReport, mesh: Mesh, pair: list[Discovery]) -> None:
    # Only there, or the two would hear each other through a bridge of this computer's own.
    ours = likely(found.interfaces)
    for discovery in pair:
        await discovery.announce(mesh.link_key, mesh.port, ours, on_loopback=False)
    found.mdns_starts, found.mdns_error = bool(pair[0].serving), pair[0].error
    if not found.mdns_starts:
        return
    await asyncio.sleep(_LISTENING_SECONDS)
    heard = [announcement for announcement in pair[0].heard.values() if announcement.endpoints]
    found.hears_itself = any(announcement.link_key == mesh.link_key for announcement in heard)
    found.other_versions = {announcement.version for announcement in heard} - {VERSION}
    elsewhere = {
        announcement.link_key: announcement
        for announcement in heard
        if announcement.version == VERSION
        and not all(mesh.local.is_own(address) for address, _ in announcement.endpoints)
    }
    await asyncio.gather(*(_visit(found, mesh, other) for other in elsewhere.values()))


async def _visit(found: NetworkReport, mesh: Mesh, other: Announcement) -> None:
    if caller := mesh.endpoint(other.link_key):
        found.callers.add(caller[0])
        found.reached.add(caller[0])
        return
    local = [endpoint for endpoint in other.endpoints if mesh.local.holds(endpoint[0])]
    routes = [route for endpoint in local for route in mesh.local.routes_to(endpoint)]
    outcomes = await asyncio.gather(*map(mesh.dial, routes), return_exceptions=True)
    if answered := mesh.endpoint(other.link_key):
        found.reached.add(answered[0])
    elif not local:
        found.outside.add(other.endpoints[0][0])
    elif any(isinstance(outcome, NoLink) for outcome in outcomes):
        found.refusing.add(local[0][0])
    else:
        found.silent.add(local[0][0])


def _send_multicast(interface: Interface) -> OSError | None:
    """The mDNS library only logs such an error."""
    try:
        if interface.address.version == 4:
            with socket.socket(type=socket.SOCK_DGRAM) as sock:
                packed = interface.address.ip.packed
                sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, packed)
                sock.sendto(_EMPTY_QUESTION, ("224.0.0.251", _MDNS_PORT))
        else:
            with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as sock:
                sock.sendto(_EMPTY_QUESTION, ("ff02::fb", _MDNS_PORT, 0, interface.number))
    except OSError as error:
        return error
    return None
