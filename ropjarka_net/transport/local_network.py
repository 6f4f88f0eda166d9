"""Which computers count as local. No other may connect, and we dial no other unless told to."""

import os
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from ropjarka_protocol.errors import N_, Explained

from ..environment import Endpoint
from .adapters import Interface, interfaces, loopback_only


class LocalNetwork:
    """This computer, its adapters' own subnets, link-local addresses, and ROPJARKA_ALLOW.

    A private address behind a router is not local: that could be a whole campus or provider.
    """

    def __init__(self) -> None:
        self._allowed = _allowed()
        self.interfaces: tuple[Interface, ...] = interfaces()

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(each.ip for each in self.interfaces)

    def refresh(self) -> bool:
        """Read the adapters again. True if we may have come to another network."""
        before, self.interfaces = self.interfaces, interfaces()
        return not _places(self.interfaces) <= _places(before)

    def holds(self, address: str) -> bool:
        ip = _parsed(address)
        if ip is None or ip.is_multicast or ip.is_unspecified:
            return False
        if ip.is_loopback or loopback_only():
            return ip.is_loopback
        networks = *(each.address.network for each in self.interfaces), *self._allowed
        return ip.is_link_local or any(ip in network for network in networks)

    def is_own(self, address: str) -> bool:
        ip = _parsed(address)
        return ip is not None and (ip.is_loopback or str(ip) in self.addresses)

    def admits(self, caller: str, called: str) -> bool:
        """A call to an address that we have only just got must wait for `refresh`, or its caller
        would see the link key of the last network."""
        ip = _parsed(called)
        unlisted = ip is not None and ip.version == 6 and ip.is_link_local
        return self.holds(caller) and (self.is_own(called) or unlisted)

    def routes_to(self, endpoint: Endpoint) -> list[Endpoint]:
        """An IPv6 link-local address says nothing of the adapter, so each is tried."""
        host, port = endpoint
        ip = _parsed(host)
        if ip is None or ip.version == 4 or not ip.is_link_local or "%" in host:
            return [endpoint]
        return [(f"{host}%{each.scope}", port) for each in self.interfaces if each.scope]


def plain_address(address: str) -> str:
    """As a socket gives it, but with no scope, and IPv4 not dressed as IPv6."""
    return address.partition("%")[0].removeprefix("::ffff:")


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(plain_address(address))
    except ValueError:
        return None


def _places(ours: tuple[Interface, ...]) -> set[object]:
    """Many homes have the same IPv4 subnet, while IPv6 addresses change within one network."""
    return {each.ip if each.address.version == 4 else each.address.network for each in ours}


def _allowed() -> list[IPv4Network | IPv6Network]:
    networks = []
    for word in os.environ.get("ROPJARKA_ALLOW", "").replace(",", " ").split():
        try:
            networks.append(ip_network(word, strict=False))
        except ValueError:
            raise Explained(
                N_("ROPJARKA_ALLOW takes addresses or networks like 192.168.2.0/24, not {word}."),
                word=word,
            ) from None
    return networks
