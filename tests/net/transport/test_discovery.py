"""mDNS on loopback. Tests that run side by side hear each other, so each has a key of its own."""

import asyncio
import errno
import os
from ipaddress import ip_interface

import pytest

from ropjarka_net.transport import mdns_responder
from ropjarka_net.transport.adapters import ONLY_THIS_COMPUTER, Interface, Kind
from ropjarka_net.transport.discovery import Discovery
from tests.support.ports import until


async def heard_of(*ours):
    """What a neighbour hears of a computer with those addresses, and that computer's discovery."""
    key, speaker, listener = os.urandom(32), Discovery(lambda: None), Discovery(lambda: None)

    def heard():
        return next((each for each in listener.heard.values() if each.link_key == key), None)

    try:
        await listener.announce(os.urandom(32), 1, (ONLY_THIS_COMPUTER,))
        await speaker.announce(key, 1, ours)
        await until(heard)
        return {address for address, _ in heard().endpoints}, speaker
    finally:
        await asyncio.gather(speaker.close(), listener.close())


def test_the_games_own_event_loop_gets_no_udp_socket(run, monkeypatch):
    """On Windows, that loop never reads one again after an error."""
    loops, real = set(), asyncio.BaseEventLoop.create_datagram_endpoint

    def noted(loop, *arguments, **options):
        loops.add(loop)
        return real(loop, *arguments, **options)

    async def own_loop():
        await heard_of(ONLY_THIS_COMPUTER)
        return asyncio.get_running_loop()

    monkeypatch.setattr(asyncio.BaseEventLoop, "create_datagram_endpoint", noted)
    assert run(own_loop()) not in loops and loops
    assert all(isinstance(loop, asyncio.SelectorEventLoop) for loop in loops)


@pytest.mark.parametrize("error", [OSError(errno.EACCES, ""), RuntimeError()])
def test_a_bad_adapter_stops_no_other_and_no_vpn_or_bridge_is_named(run, monkeypatch, error):
    real = mdns_responder.AsyncZeroconf

    def on_loopback_only(adapters):
        if adapters != ["127.0.0.1"]:
            raise error
        return real(adapters)

    monkeypatch.setattr(mdns_responder, "AsyncZeroconf", on_loopback_only)
    ours = [
        Interface(ip_interface("127.0.0.7/8"), "wlan0", Kind.NETWORK),
        Interface(ip_interface("127.0.0.8/8"), "docker0", Kind.VIRTUAL),
        Interface(ip_interface("127.0.0.9/8"), "tailscale0", Kind.TUNNEL),
    ]
    addresses, speaker = run(heard_of(*ours))
    assert addresses == {"127.0.0.7"} and speaker.serving == {"127.0.0.1"} and speaker.error
