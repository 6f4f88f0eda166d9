"""The handshake and the limits, on real sockets on loopback."""

import asyncio
import ssl
from contextlib import suppress
from datetime import datetime
from ipaddress import ip_interface

import ifaddr
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization

from ropjarka_net.runner import Runner
from ropjarka_net.storage.home import Home
from ropjarka_net.transport import addresses
from ropjarka_net.transport import mesh as limits
from ropjarka_net.transport.addresses import DEFAULT_PORT, is_nearby, parse_endpoint
from ropjarka_net.transport.handshake import MAGIC, Credentials
from ropjarka_net.transport.listener import MOST_HANDSHAKES
from ropjarka_net.transport.mesh import Mesh
from ropjarka_protocol import VERSION
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.wire import Bye, Have, Hello, frame
from tests.support import junk
from tests.support.clients import PATIENCE

HAVE = Have(bytes(32), 0, bytes(32))
PLAYER, OTHER = Signer(b"player"), Signer(b"other")


class Port:
    """A player's port, and all that got through it."""

    def __init__(self, folder, signer=PLAYER):
        self.folder, self.companions, self.ups, self.messages = folder, set(), [], []
        self.mesh = Mesh(signer.key, Credentials(signer, folder / signer.key.hex()), 0, self)
        self.endpoint = "127.0.0.1", self.mesh.port

    def is_companion(self, key):
        return key in self.companions

    def link_up(self, key):
        self.ups.append(key)

    def link_down(self, key):
        pass

    def receive(self, key, message):
        self.messages.append(message)

    async def caller(self, data, signer=None):
        caller = await junk.call(self.endpoint, junk.credentials(self.folder, signer))
        caller.transport.write(data)
        return caller


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("ROPJARKA_LOOPBACK", "1")
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 2 * PATIENCE)  # no refusal is a mere timeout
    with asyncio.Runner() as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, PATIENCE))


@pytest.fixture
def port(run, tmp_path):
    made = run(open_port(tmp_path))
    yield made
    run(made.mesh.close())


async def open_port(folder, signer=PLAYER):
    return Port(folder, signer)


async def until(done):
    while not done():
        await asyncio.sleep(0.005)


def opening(certificate, version=VERSION):
    return MAGIC + version.to_bytes(2, "big") + len(certificate).to_bytes(2, "big") + certificate


def certificate(subject, issuer):
    def name(signer):
        return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, signer.key.hex())])

    dates = datetime(2000, 1, 1), datetime(9999, 1, 1)
    builder = x509.CertificateBuilder(
        name(issuer), name(subject), subject.private.public_key(), 2, *dates
    )
    return builder.add_extension(x509.BasicConstraints(True, None), True).sign(issuer.private, None)


def der(subject):
    return certificate(subject, subject).public_bytes(serialization.Encoding.DER)


def test_both_ends_learn_the_others_key(run, port, tmp_path):
    other = run(open_port(tmp_path, OTHER))
    with pytest.raises(ConnectionError):
        run(other.mesh.dial(port.endpoint, expected=bytes(32)))
    assert run(other.mesh.dial(port.endpoint)) == PLAYER.key
    other.mesh.send(PLAYER.key, HAVE)
    run(until(lambda: port.messages))
    assert (port.ups, port.messages) == ([OTHER.key], [HAVE])
    run(other.mesh.close())


REFUSED_OPENINGS = {
    "not the game": b"GET / HTTP/1.1\r\n\r\n",
    "another version": opening(der(OTHER), VERSION + 1),
    "a huge certificate": opening(bytes(60_000))[:20],
    "no certificate": opening(b"junk"),
    "our own key": opening(der(PLAYER)),
    "plain text in place of TLS": opening(der(OTHER)) + junk.GREETING + frame(HAVE),
}


@pytest.mark.parametrize("name", REFUSED_OPENINGS)
def test_a_bad_opening_is_refused(run, port, name):
    run(junk.until_dropped(port.endpoint, REFUSED_OPENINGS[name]))
    assert not (port.ups or port.messages)


@pytest.mark.parametrize("signed_by_shown", [False, True])
def test_the_key_that_is_shown_must_be_the_one_that_is_proven(run, port, tmp_path, signed_by_shown):
    impostor, pem = Signer(b"impostor"), serialization.Encoding.PEM
    shown = Credentials(OTHER, tmp_path / "shown.pem")
    shown._certificate = der(OTHER)
    used = Credentials(impostor, tmp_path / "used.pem")
    key = (tmp_path / "used.pem").read_bytes().partition(b"END CERTIFICATE-----\n")[2]
    issued = certificate(impostor, OTHER if signed_by_shown else impostor)
    (tmp_path / "used.pem").write_bytes(issued.public_bytes(pem) + key)

    async def attempt():
        with suppress(ConnectionError, ssl.SSLError):
            caller = await junk.call(port.endpoint, shown, used)
            caller.transport.write(junk.GREETING)
            await caller.closed.wait()

    run(attempt())
    assert not port.ups


@pytest.mark.parametrize(
    "data",
    [frame(HAVE), junk.GREETING * 2, *(junk.GREETING + data for data in junk.FRAMES)],
    ids=range(2 + len(junk.FRAMES)),
)
def test_a_bad_frame_ends_the_link(run, port, data):
    run(run(port.caller(data)).closed.wait())
    assert not port.messages


def test_a_stranger_is_on_an_allowance_and_a_companion_is_not(run, port):
    run(run(port.caller(junk.GREETING + frame(HAVE) * 100)).closed.wait())
    assert len(port.messages) == limits.STRANGER_MESSAGES
    port.companions.add(OTHER.key)
    run(port.caller(junk.GREETING + frame(HAVE) * 100, OTHER))
    run(until(lambda: len(port.messages) == limits.STRANGER_MESSAGES + 100))


def test_strangers_crowd_out_only_each_other(run, port, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKES_A_SECOND", 100)
    port.companions.add(OTHER.key)
    run(port.caller(junk.GREETING, OTHER))
    oldest, *_ = [run(port.caller(junk.GREETING)) for _ in range(limits.MOST_STRANGERS + 1)]
    run(oldest.closed.wait())
    assert OTHER.key in port.mesh.linked and len(port.mesh.linked) == limits.MOST_STRANGERS + 1


def test_silent_callers_make_way_for_new_ones(run, port):
    async def crowd():
        silent = [junk.until_dropped(port.endpoint, b"") for _ in range(MOST_HANDSHAKES + 1)]
        await next(asyncio.as_completed(silent))
        await port.caller(junk.GREETING, OTHER)
        await until(lambda: port.ups)

    run(crowd())
    assert port.ups == [OTHER.key]


def test_a_handshake_has_a_time_limit(run, port, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0.05)
    run(junk.until_dropped(port.endpoint, MAGIC))
    assert not port.ups


def test_a_second_copy_of_a_key_displaces_the_first_and_tells_it(run, port):
    first = run(port.caller(junk.GREETING, OTHER))
    run(until(lambda: port.ups))
    run(port.caller(frame(Hello(b"another session!", 1, True)), OTHER))
    run(first.closed.wait())
    assert first.received.endswith(frame(Bye()))


def test_a_second_copy_that_only_looks_around_is_turned_away(run, port):
    first = run(port.caller(junk.GREETING, OTHER))
    run(until(lambda: port.ups))
    second = run(port.caller(frame(Hello(b"another session!", 1, False)) + frame(HAVE), OTHER))
    run(second.closed.wait())
    assert not port.messages
    port.mesh.send(OTHER.key, HAVE)
    run(until(lambda: frame(HAVE) in first.received))


def test_another_protocol_version_is_named(run, tmp_path):
    async def answer(reader, writer):
        writer.write(opening(der(OTHER), VERSION + 1))
        with suppress(ConnectionError):
            await reader.read()
        writer.close()

    async def call():
        runner = Runner(Home(tmp_path), lambda: None)
        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            try:
                await runner.go_online(0).call(server.sockets[0].getsockname(), PATIENCE)
            finally:
                await runner.close()

    with pytest.raises(Explained, match=f"version {VERSION + 1} and you have {VERSION}"):
        run(call())


def test_a_port_that_is_taken_is_named(run, port, tmp_path):
    with pytest.raises(Explained, match=f"Cannot listen on port {port.mesh.port}"):
        Mesh(OTHER.key, junk.credentials(tmp_path), port.mesh.port, port)


@pytest.mark.parametrize(
    ("text", "endpoint"),
    [
        (" Laptop.local ", ("laptop.local", DEFAULT_PORT)),
        ("192.168.1.5:4000", ("192.168.1.5", 4000)),
        ("fd00::1", ("fd00::1", DEFAULT_PORT)),
        ("[fd00::1]", ("fd00::1", DEFAULT_PORT)),
        ("[fe80::1%eth0]:4000", ("fe80::1%eth0", 4000)),
        *((text, None) for text in ("", ":4000", "a:70000", "a:b", "a b", "a/b", "a@b", "[::1")),
    ],
)
def test_typed_addresses(text, endpoint):
    assert parse_endpoint(text) == endpoint


def test_only_addresses_on_the_local_network_count_as_nearby(monkeypatch):
    monkeypatch.delenv("ROPJARKA_LOOPBACK", raising=False)
    ours = (ip_interface("2a00:1::5/64"),)
    named = "10.0.0.2", "2a00:1::6", "2a00:2::6", "224.0.0.251", "0.0.0.0", "laptop"
    assert [address for address in named if is_nearby(address, ours)] == list(named[:2])


@pytest.mark.parametrize(
    ("routed", "others"),
    [
        ("10.0.0.7", {"virbr0": "192.168.122.1", "docker0": "172.17.0.1"}),
        ("10.8.0.2", {"tun0": "10.8.0.2"}),
        (None, {"eth0": "169.254.3.4"}),
    ],
)
def test_the_wifis_address_is_the_one_to_show(monkeypatch, routed, others):
    named = (others | {"wlan0": "10.0.0.7"}).items()
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named]
    monkeypatch.delenv("ROPJARKA_LOOPBACK", raising=False)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_routed_address", lambda: routed)
    first, *rest = (str(interface.ip) for interface in addresses.interfaces())
    assert first == "10.0.0.7" and set(rest) == set(others.values())
