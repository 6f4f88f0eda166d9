"""Installed clients on unusual networks: whom they find, and whom they keep out."""

import re

import pytest

from ropjarka_net.storage.home import Home
from ropjarka_net.transport.addresses import DEFAULT_PORT
from ropjarka_protocol.crypto.signing import Signer
from tests.support.clients import finish
from tests.support.lan import MDNS_IN

pytestmark = pytest.mark.slow
HOST = "host", "--admit-all", "--deals", 1, "--bots", 2

FIRST_BYTES = """
import socket, sys
print("got", socket.create_connection((sys.argv[1], sys.argv[2])).recv(8))
"""
EAVESDROP = """
import socket, sys
tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
with open(sys.argv[1], "wb", 0) as file:
    print("listening", flush=True)
    while True:
        file.write(tap.recv(70000))
"""
WITH_ODD_ADAPTERS = """
import sys, ifaddr
from ropjarka_client.cli.main import main
real = ifaddr.get_adapters
def listed():
    found = list(real())
    for ip in (ip for adapter in found for ip in adapter.ips):
        ip.network_prefix = 255
    odd = {"Wi-Fi": "169.254.7.1", "TAP-Windows Adapter V9": "169.254.9.1", "Dock": "192.168.0.9"}
    return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 16, n)]) for n, ip in odd.items()] + found
ifaddr.get_adapters = listed
sys.exit(main())
"""


def pair_plays(start, here, there, *target):
    opener = start.bot(here, "Åsa", *HOST).expect("is open")
    finish(opener, start.bot(there, "Bo", "join", *target))
    return opener.output


def test_a_computer_behind_a_router_gets_nothing_unless_it_is_allowed(lan, start, monkeypatch):
    here, there = lan.laptops(2)
    there.move_to("10.77.1.2")
    for host in here, there:
        host.ip("route add default dev eth0")
    opener = start.bot(here, "Åsa", *HOST).expect("is open")
    assert "got b''" in start.python(there, "-c", FIRST_BYTES, here.address, DEFAULT_PORT).end()
    told = start.bot(there, "Bo", "join", here.address).end(1)
    assert "ROPJARKA_ALLOW=10.77.1.2" in told and "Bo" not in opener.output
    opener.kill()
    monkeypatch.setenv("ROPJARKA_ALLOW", "10.77.1.2")
    pair_plays(start, here, there, here.address)


def test_no_packet_holds_a_lasting_key_and_no_word_goes_to_dns(lan, start):
    here, there = lan.laptops(2)
    there.ip("route add default dev eth0")
    there.name_server(here.address)
    capture = start.folder / "capture"
    start.python(here, "-c", EAVESDROP, capture).expect("listening")
    searches = [start.bot(there, word, "join", word) for word in ("Altanen", "kitchen.lan")]
    assert all("No open table is called" in search.end(1) for search in searches)
    pair_plays(start, here, there)
    packets = capture.read_bytes()
    assert b"ROPJARKA" in packets and b"_ropjarka" in packets and b"\7kitchen\3lan" in packets
    assert b"altanen" not in packets.lower()
    for name in "Åsa", "Bo":
        key = Signer(Home(start.folder / name).seed()).key
        assert key not in packets and key.hex().encode() not in packets


@pytest.mark.parametrize("network", ["fd77::", "2001:db8:77::", "fe80::"])
def test_an_ipv6_only_network(lan, start, network):
    laptops = lan.laptops(2)
    for number, host in enumerate(laptops, 1):
        host.ip("addr flush dev eth0", f"addr add {network}{number}/64 dev eth0 nodad")
        host.ip("addr add 192.0.0.2/32 dev eth0")
    shown = pair_plays(start, *laptops)
    assert "192.0.0.2" not in shown
    assert network == "fe80::" or f"join [{network}1]:{DEFAULT_PORT}" in shown


def test_a_laptop_with_only_ipv6_finds_one_with_both(lan, start):
    both, only = lan.laptops(2)
    both.ip("addr add fd77::1/64 dev eth0 nodad")
    only.ip("addr flush dev eth0", "addr add fd77::2/64 dev eth0 nodad")
    pair_plays(start, both, only)


def test_a_cable_with_no_router(lan, start):
    laptops = lan.laptops(2)
    for number, host in enumerate(laptops, 1):
        host.ip("addr flush dev eth0", f"addr add 169.254.{number}.7/16 dev eth0")
    pair_plays(start, *laptops)


def test_twenty_five_bridges_hide_nobody(lan, start):
    laptops = lan.laptops(2)
    for host in laptops:
        for n in range(25):
            name = f"br-{n:012x}"
            host.ip(f"link add {name} up type bridge", f"addr add 172.{17 + n}.0.1/16 dev {name}")
    shown = pair_plays(start, *laptops)
    assert f"join {laptops[0].address}:" in shown
    assert not re.search(r"172\.\d", shown)  # the record's name may end in 172.ropjarka
    laptops[0].block(f"iifname eth0 {MDNS_IN}")
    assert "blocks multicast" in start.ropjarka(laptops[0], "Åsa", "doctor").end(1)


def test_adapters_as_windows_lists_them(lan, start, monkeypatch):
    here, there, offline = lan.laptops(3)
    offline.ip("addr flush dev eth0")

    def game(host, *arguments):
        monkeypatch.setenv("ROPJARKA_HOME", str(start.folder / host.port))
        return start.python(host, "-c", WITH_ODD_ADAPTERS, *arguments)

    told = game(offline, "doctor").end(1)
    assert "on no network" in told and "VPN" not in told and "169.254" not in told
    opener = game(here, *HOST, "--plain", "--name", "Åsa", "--pace", 0, "--autoplay", "easy")
    start.bot(there, "Bo", "join").end()
    assert f"join {here.address}:" in opener.end()


def test_join_takes_the_name_that_is_shown(lan, start):
    *openers, here = lan.laptops(3)
    tables = [
        start.person(host, folder, *HOST, "--table", "Köket").expect("is open")
        for host, folder in zip(openers, ("Åsa", "Cia"), strict=True)
    ]
    lobby = start.person(here, "Bo").expect("Table 2")
    lobby.type("tables")
    lobby.type("join Köket (Cia)")
    tables[1].expect("Safety code")
    assert "Köket (Åsa)" in lobby.output and "Bo" not in tables[0].output
