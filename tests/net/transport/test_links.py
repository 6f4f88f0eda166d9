"""The handshake and the limits, on real sockets on loopback."""

import asyncio
import socket
import ssl
from contextlib import suppress
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization

from ropjarka_net.runner import Runner
from ropjarka_net.storage.home import Home
from ropjarka_net.transport import mesh as limits
from ropjarka_net.transport.handshake import MAGIC, Credentials, OwnKey
from ropjarka_net.transport.listener import MOST_HANDSHAKES
from ropjarka_net.transport.mesh import Mesh
from ropjarka_protocol import VERSION
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.link_messages import Hello
from ropjarka_protocol.wire import frame
from tests.support import junk
from tests.support.clients import PATIENCE
from tests.support.ports import HAVE, OTHER, until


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


def test_both_ends_learn_the_others_link_key(run, port, open_port):
    other = open_port(OTHER)
    assert run(other.mesh.dial(port.endpoint)) == port.mesh.link_key
    other.mesh.send(port.mesh.link_key, HAVE)
    run(until(lambda: port.messages))
    assert (port.ups, port.messages) == ([other.mesh.link_key], [HAVE])


def test_our_own_link_key_is_refused(run, port):
    with pytest.raises(OwnKey):
        run(port.mesh.dial(port.endpoint))
    assert not port.ups


@pytest.mark.parametrize("year", [1970, 1980, 1999, 2038, 2200])
def test_a_certificate_is_valid_whatever_the_clock_says(tmp_path, year):
    shown = x509.load_der_x509_certificate(junk.credentials(tmp_path)._certificate)
    assert shown.not_valid_before_utc.year < year < shown.not_valid_after_utc.year


REFUSED_OPENINGS = {
    "not the game": b"GET / HTTP/1.1\r\n\r\n",
    "another version": opening(der(OTHER), VERSION + 1),
    "a huge certificate": opening(bytes(60_000))[:20],
    "no certificate": opening(b"junk"),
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
    key = used._content.partition(b"END CERTIFICATE-----\n")[2]
    issued = certificate(impostor, OTHER if signed_by_shown else impostor)
    used._content = issued.public_bytes(pem) + key

    async def attempt():
        with suppress(ConnectionError, ssl.SSLError):
            caller = await junk.call(port.endpoint, shown, used)
            caller.transport.write(junk.GREETING)
            await caller.closed.wait()

    run(attempt())
    assert not port.ups


@pytest.mark.parametrize(
    "data",
    [
        frame(HAVE),
        frame(Hello(1, ())) + frame(HAVE),
        junk.GREETING * 2,
        *(junk.GREETING + data for data in junk.FRAMES),
    ],
    ids=range(3 + len(junk.FRAMES)),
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


@pytest.mark.parametrize("version", [VERSION - 1, VERSION + 1])
def test_another_protocol_version_is_named(run, tmp_path, version):
    async def answer(reader, writer):
        writer.write(opening(der(OTHER), version))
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

    with pytest.raises(Explained, match=f"version {version} and you have {VERSION}"):
        run(call())


def test_a_port_that_is_taken_is_named(run, port, tmp_path):
    with pytest.raises(Explained, match=f"Cannot listen on port {port.mesh.port}"):
        Mesh(OTHER, tmp_path / "link.pem", port.mesh.port, port)


def test_a_call_that_comes_just_as_we_close_raises_nothing(run, port, caplog):
    async def close():
        await asyncio.sleep(0.01)  # until it listens
        with socket.create_connection(port.endpoint):
            await asyncio.sleep(0)
            await port.mesh.close()

    run(close())
    assert not [record for record in caplog.records if record.name == "asyncio"]
