"""This computer's addresses, and addresses as people type them."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface
from urllib.parse import urlsplit

import ifaddr

from ropjarka_protocol.errors import Explained

from ..environment import Endpoint

DEFAULT_PORT = 24642
LOOPBACK = "127.0.0.1"
MDNS = "224.0.0.251", 5353
TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|tailscale|nordlynx", re.I)

Interface = IPv4Interface | IPv6Interface


class Unreached(Explained):
    """No Ropjärka answered at a typed address."""


def loopback_only() -> bool:
    """ROPJARKA_LOOPBACK=1 keeps every packet on this computer."""
    return os.environ.get("ROPJARKA_LOOPBACK") == "1"


def interfaces() -> tuple[Interface, ...]:
    """Those that others could reach us on, the likeliest first; loopback if there is no other."""
    adapters = {
        ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)): adapter
        for adapter in (() if loopback_only() else ifaddr.get_adapters())
        for ip in adapter.ips
    }
    # An IPv6 link-local address is useless without its scope, which differs between computers.
    usable = [i for i in adapters if not (i.is_loopback or (i.version == 6 and i.is_link_local))]
    routed = _routed_address() if len(usable) > 1 else None

    def doubts(i: Interface) -> tuple[int, ...]:
        in_tunnel = bool(TUNNEL.search(adapters[i].nice_name))
        homely = str(i).startswith("192.168.")
        return i.version, i.is_link_local, in_tunnel, str(i.ip) != routed, not homely

    return tuple(sorted(usable, key=doubts)) or (ip_interface(f"{LOOPBACK}/8"),)


def _routed_address() -> str | None:
    """The one that the system would send from, so not a virtual machine's. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(MDNS)
        return str(probe.getsockname()[0])
    return None


def is_nearby(address: str, ours: tuple[Interface, ...]) -> bool:
    """Whether we dial an address that a peer names: nothing should leave the local network."""
    try:
        ip = ip_address(address)
    except ValueError:
        return False
    if loopback_only():
        return ip.is_loopback
    return not (ip.is_multicast or ip.is_unspecified) and (
        not ip.is_global or any(ip in interface.network for interface in ours)
    )


def parse_endpoint(text: str) -> Endpoint | None:
    """`host`, `host:port`, `::1` or `[::1]:port`; None if it is none of those."""
    text = text.strip()
    if is_ip(text):
        return text, DEFAULT_PORT
    try:
        parts = urlsplit(f"//{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if not host or port == 0 or parts.netloc != text or "@" in text or " " in text:
        return None
    return host, port or DEFAULT_PORT


def is_ip(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def endpoint_text(endpoint: Endpoint) -> str:
    host, port = endpoint
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
