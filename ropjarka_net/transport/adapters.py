"""This computer's own addresses: which of them work, and which the other players can reach.

The system's list cannot be taken as it is. It holds unplugged adapters, VPNs, the bridges of
containers and virtual machines, and on Windows prefix lengths that mean "unknown".
"""

import errno
import logging
import os
import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface, ip_interface
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"

_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|wintun|tailscale|nordlynx|zerotier|hamachi"
    r"|anyconnect|pangp|fortinet|teredo",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vnet|vnic|vmnet|vmenet|vboxnet|bridge1\d\d|lx[cd]br|incusbr|podman"
    r"|cni|awdl|llw|anpi)|virtual|vmware|hyper-v|loopback|bluetooth",
    re.IGNORECASE,
)
# What a Mac or a phone calls itself on an IPv6-only network (RFC 7335). Nobody else can reach it.
_TRANSLATOR = ip_interface("192.0.0.0/29").network
# Reserved for documentation, so they lie beyond the default route.
_FAR_AWAY = "198.51.100.1", "2001:db8::1"

logger = logging.getLogger(__name__)


class Kind(IntEnum):
    """The likeliest way to the other players first."""

    NETWORK = 0
    VIRTUAL = 1  # it leads to this computer's containers or virtual machines
    TUNNEL = 2
    SELF_ASSIGNED = 3  # no router gave it, and most often the adapter leads nowhere
    LOOPBACK = 4


class Interface(NamedTuple):
    """One address of one adapter."""

    address: IPv4Interface | IPv6Interface
    adapter: str
    kind: Kind
    number: int = 0  # the adapter's

    @property
    def scope(self) -> int:
        """What an IPv6 link-local address needs to be complete; 0 for any other."""
        return self.number if self.address.version == 6 and self.address.is_link_local else 0

    @property
    def ip(self) -> str:
        return str(self.address.ip)


ONLY_THIS_COMPUTER = Interface(ip_interface(f"{LOOPBACK}/8"), "loopback", Kind.LOOPBACK)


def loopback_only() -> bool:
    """ROPJARKA_LOOPBACK=1 keeps every packet on this computer."""
    return os.environ.get("ROPJARKA_LOOPBACK") == "1"


def interfaces() -> tuple[Interface, ...]:
    """Those that work, the likeliest first; loopback if there is no other."""
    if loopback_only():
        return (ONLY_THIS_COMPUTER,)
    routed = [source for address in _FAR_AWAY if (source := source_for(address))]
    found = [each for each in _listed(routed) if _leads_out(each) and _works(each)]
    # Every adapter has an IPv6 link-local address. It matters only where there is nothing else.
    if any(each.kind is Kind.NETWORK for each in found):
        found = [each for each in found if not each.scope]

    def doubts(each: Interface) -> tuple[object, ...]:
        is_gateway = each.ip.endswith(".1")  # as we are for our own bridges
        return each.kind, each.address.version, each.ip not in routed, is_gateway, each.address

    return tuple(sorted(found, key=doubts)) or (ONLY_THIS_COMPUTER,)


def likely(ours: tuple[Interface, ...]) -> tuple[Interface, ...]:
    """Those that the other players probably share a network with."""
    return tuple(each for each in ours if each.kind is ours[0].kind)


def one_for_each_adapter(ours: tuple[Interface, ...]) -> tuple[Interface, ...]:
    first: dict[str, Interface] = {}
    for each in ours:
        first.setdefault(each.adapter, each)
    return tuple(first.values())


def _listed(routed: list[str]) -> Iterator[Interface]:
    try:
        adapters = list(ifaddr.get_adapters())
    except (OSError, ValueError, AssertionError) as error:  # one odd adapter spoils the whole list
        logger.debug("the adapters cannot be listed: %r", error)
        yield from (Interface(_with_prefix(ip, 0), "?", Kind.NETWORK) for ip in routed)
        return
    for adapter in adapters:
        for ip in adapter.ips:
            text, _, scope = (ip.ip, 0, 0) if isinstance(ip.ip, str) else ip.ip
            with suppress(ValueError):
                address = _with_prefix(text, ip.network_prefix)
                name = adapter.nice_name or adapter.name
                kind = _kind(address, name, text in routed)
                idle = address.is_link_local and (_TUNNEL.search(name) or _VIRTUAL.search(name))
                if not idle:
                    yield Interface(address, name, kind, scope or adapter.index or 0)


def _with_prefix(ip: str, length: int) -> IPv4Interface | IPv6Interface:
    """An impossible length gives way to the usual one. An IPv6 network is never below a /64."""
    if ":" in ip:
        return IPv6Interface((IPv6Address(ip).packed, length if 48 <= length <= 64 else 64))
    usual = 16 if IPv4Address(ip).is_link_local else 24
    return IPv4Interface((ip, length if 8 <= length <= 32 else usual))


def _kind(address: IPv4Interface | IPv6Interface, adapter: str, routed: bool) -> Kind:
    if address.is_link_local:
        return Kind.SELF_ASSIGNED
    if _TUNNEL.search(adapter) or address.network.num_addresses == 1:
        return Kind.TUNNEL
    # With Hyper-V, the real network too can come through a virtual adapter.
    return Kind.VIRTUAL if _VIRTUAL.search(adapter) and not routed else Kind.NETWORK


def _leads_out(interface: Interface) -> bool:
    ip = interface.address.ip
    return not (ip.is_loopback or ip.is_unspecified or ip in _TRANSLATOR)


def _works(interface: Interface) -> bool:
    """Windows lets nobody bind an unplugged adapter's address, and Linux has no route from one
    that is switched off. Nothing is sent."""
    address = interface.address
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    scope = () if address.version == 4 else (0, interface.scope)
    neighbour = next((ip for ip in address.network.hosts() if ip != address.ip), address.ip)
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.bind((interface.ip, 0, *scope))
            failure = probe.connect_ex((str(neighbour), 9, *scope))
    except OSError:
        return False
    return failure != errno.ENETUNREACH  # other failures are a firewall's, or a permission's


def source_for(address: str) -> str | None:
    """The address that the system would send from. Nothing is sent."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((address, 9))
        return str(probe.getsockname()[0])
    return None
