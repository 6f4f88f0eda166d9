"""Addresses as people type and read them."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from ropjarka_protocol.errors import Explained

from ..environment import Endpoint

DEFAULT_PORT = 24642

_LOWEST_USUAL_PORT = 1024
_LABEL = re.compile(r"\w[\w-]{0,62}")
# What routers call their own networks, the common top-level domains, and any country's.
_ENDING = re.compile(
    r"local|localdomain|localhost|lan|home|internal|arpa|box|com|net|org|edu|info|dev|[a-z]{2}"
)


class Unreached(Explained):
    """No Ropjärka answered at a typed address."""


def parse_endpoint(text: str) -> Endpoint | None:
    """`host`, `host:port`, `::1` or `[::1]:port`; None unless it is plainly one of those."""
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
    if not (is_ip(host) or _is_host_name(host, port)):
        return None
    return host, port or DEFAULT_PORT


def is_surely_address(text: str) -> bool:
    """Whether we can call it without first waiting for a table of that name."""
    host, _ = parse_endpoint(text) or ("", 0)
    return is_ip(host) or (":" in text and ("." in host or host == "localhost"))


def bad_port(text: str) -> str | None:
    """The number in `host:number`, if no port can have it."""
    host, _, number = text.rpartition(":")
    possible = parse_endpoint(f"localhost:{number}")
    is_host = parse_endpoint(f"{host}:{DEFAULT_PORT}")
    return number if number.isdecimal() and is_host and not possible else None


def _is_host_name(host: str, port: int | None) -> bool:
    """A table may be called Köket, St.Olof, 19.30 or Bord:2, and DNS must not hear of it."""
    *labels, last = host.removesuffix(".").split(".")
    if not all(map(_LABEL.fullmatch, (*labels, last))) or not last[0].isalpha():
        return False
    if host == "localhost" or (port or 0) >= _LOWEST_USUAL_PORT:
        return True
    return bool(labels and _ENDING.fullmatch(last))


def is_ip(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def endpoint_text(endpoint: Endpoint) -> str:
    host, port = endpoint
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
