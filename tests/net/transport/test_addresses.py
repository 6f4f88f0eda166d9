"""What a typed word is taken for."""

import pytest

from ropjarka_net.transport.addresses import (
    DEFAULT_PORT,
    bad_port,
    is_surely_address,
    parse_endpoint,
)


@pytest.mark.parametrize(
    ("text", "endpoint"),
    [
        (" Laptop.local ", ("laptop.local", DEFAULT_PORT)),
        ("ÅSAS-DATOR.LOCAL.", ("åsas-dator.local.", DEFAULT_PORT)),
        ("laptop.example.org", ("laptop.example.org", DEFAULT_PORT)),
        ("laptop.fritz.box:80", ("laptop.fritz.box", 80)),
        ("laptop:24642", ("laptop", 24642)),
        ("LocalHost", ("localhost", DEFAULT_PORT)),
        ("192.168.1.5:4000", ("192.168.1.5", 4000)),
        ("fd00::1", ("fd00::1", DEFAULT_PORT)),
        ("[fd00::1]", ("fd00::1", DEFAULT_PORT)),
        ("[fe80::1%eth0]:4000", ("fe80::1%eth0", 4000)),
    ],
)
def test_host_names_and_addresses(text, endpoint):
    assert parse_endpoint(text) == endpoint


@pytest.mark.parametrize(
    "text",
    [
        *("Köket", "kitchen", "Anna-Lena", "bord_2", "Köket.", "St.Olof", "A.B", "o.s.v.", "Hej!"),
        *("7", "1234", "19.30", "19:30", "19:3000", "kl.19", "Bord:2", "192.168.1", "0x7f.1"),
        *("999.1.1.1", "Köket (Åsa)", "a..local", ".local", "-.local", "x" * 64 + ".local"),
        *("", ":4000", "a:70000", "a:b", "a b", "a/b", "a@b", "[::1"),
    ],
)
def test_anything_else_is_not_looked_up(text):
    assert parse_endpoint(text) is None and not is_surely_address(text)


def test_what_could_also_be_a_tables_name_waits_for_the_tables():
    texts = "10.0.0.2", "[fd00::1]", "a.local:4000", "localhost:4000", "a.local", "Jul:2026"
    assert tuple(filter(is_surely_address, texts)) == texts[:4]


def test_an_impossible_port_is_picked_out():
    texts = "10.0.0.2:70000", "laptop:0", "[::1]:99999", "Bord:2", "10.0.0.2:9", "a b:0", "70000"
    assert list(map(bad_port, texts)) == ["70000", "0", "99999", None, None, None, None]
