"""Who gets to see a lasting key, and who is known by one."""

import os
import time
from ipaddress import ip_interface

import pytest

from ropjarka_net.transport import local_network
from ropjarka_net.transport.adapters import ONLY_THIS_COMPUTER, Interface, Kind
from ropjarka_net.transport.mesh import LONG_SLEEP
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.link_messages import Hello, Ping, Proof, Seek, prove, seek_tag
from ropjarka_protocol.wire import Bye, FrameReader, frame
from tests.support import junk
from tests.support.ports import HAVE, OTHER, PLAYER, until

LINK, SESSION = Signer(b"a link key"), bytes(16)


def heard_by(caller):
    reader = FrameReader()
    reader.feed(caller.received)
    return list(iter(reader.next, None))


def visit(run, port, *messages, link=LINK):
    """All that a caller is sent in answer to its greeting and those messages."""
    before = len(port.messages)
    caller = run(port.caller(b"".join(map(frame, (*messages, HAVE))), link))
    run(until(lambda: len(port.messages) > before))
    port.mesh.send(port.mesh.key_behind(link.key), HAVE)
    run(until(lambda: HAVE in heard_by(caller)))
    return caller


def as_other(port, link, session=SESSION, needed=True):
    proof = prove(OTHER, session, needed, link.key, port.mesh.link_key)
    return frame(Hello(1, ())) + frame(proof)


def test_two_starts_show_a_stranger_nothing_in_common(run, open_port):
    seen = []
    for port in open_port(PLAYER), open_port(PLAYER):
        port.companions.add(OTHER.key)
        hello, answer, _ = heard_by(visit(run, port, Hello(1, ()), Ping()))
        assert answer == Ping()
        stored = (port.folder / "link.pem").read_bytes()
        seen.append({port.mesh.link_key, *hello.tags, *stored.splitlines()[-2:-1]})
        assert PLAYER.key not in seen[-1] and len(hello.tags) == 2
    assert not seen[0] & seen[1]


def test_the_certificate_holds_the_link_key_only(run, port):
    async def listen():
        with await junk.connect(port.endpoint) as sock:
            return await junk.credentials(port.folder).introduce(sock)

    shown = run(listen())
    assert shown.key == port.mesh.link_key
    assert PLAYER.key not in shown.certificate
    assert PLAYER.key.hex().encode() not in shown.certificate


@pytest.mark.parametrize("bait", ["a guess", "a tag for another link", "its own tag", "a proof"])
def test_a_stranger_cannot_draw_the_key_out(run, port, bait):
    ours = port.mesh.link_key
    message = {
        "a guess": Seek((seek_tag(OTHER.key, LINK.key, ours),)),
        "a tag for another link": Seek((seek_tag(PLAYER.key, OTHER.key, ours),)),
        "its own tag": Seek((seek_tag(PLAYER.key, ours, LINK.key),)),
        "a proof": prove(OTHER, SESSION, True, LINK.key, ours),
    }[bait]
    assert PLAYER.key not in visit(run, port, Hello(1, ()), Ping(), message).received


@pytest.mark.parametrize("late", [False, True])
def test_whoever_knows_the_key_gets_the_proof(run, port, late):
    tags = (seek_tag(PLAYER.key, LINK.key, port.mesh.link_key),)
    messages = (Hello(1, ()), Ping(), Seek(tags)) if late else (Hello(1, tags), Ping())
    (proof,) = (m for m in heard_by(visit(run, port, *messages)) if isinstance(m, Proof))
    assert proof.key == PLAYER.key and proof.holds(port.mesh.link_key, LINK.key)


@pytest.mark.parametrize("fault", ["relayed", "another's link", "reflected", "forged", "two keys"])
def test_a_false_proof_ends_the_link(run, port, fault):
    ours, third = port.mesh.link_key, Signer(b"third")
    true = prove(third, SESSION, True, LINK.key, ours)
    proofs = {
        "relayed": [prove(OTHER, SESSION, True, LINK.key, third.key)],
        "another's link": [prove(OTHER, SESSION, True, third.key, ours)],
        "reflected": [prove(OTHER, SESSION, True, ours, LINK.key)],
        "forged": [Proof(OTHER.key, SESSION, True, true.signature)],
        "two keys": [true, prove(OTHER, SESSION, True, LINK.key, ours)],
    }[fault]
    port.companions.add(OTHER.key)
    caller = run(port.caller(b"".join(map(frame, (Hello(1, ()), *proofs, HAVE))), LINK))
    run(caller.closed.wait())
    assert OTHER.key not in port.ups and not port.messages
    assert PLAYER.key not in caller.received


@pytest.mark.parametrize("forgetful", ["neither", "the caller", "the called"])
def test_companions_know_each_other_though_one_has_lost_its_record(run, port, open_port, forgetful):
    other = open_port(OTHER)
    port.companions = set() if forgetful == "the called" else {OTHER.key}
    other.companions = set() if forgetful == "the caller" else {PLAYER.key}
    assert run(other.mesh.dial(port.endpoint)) == port.mesh.link_key
    run(until(lambda: (port.mesh.linked, other.mesh.linked) == ({OTHER.key}, {PLAYER.key})))


def test_a_stranger_turns_out_to_be_a_companion_when_a_match_is_resumed(run, port, open_port):
    other = open_port(OTHER)
    run(other.mesh.dial(port.endpoint))
    assert other.mesh.linked == {port.mesh.link_key}
    other.companions.add(PLAYER.key)
    other.mesh.ask_around()
    run(until(lambda: (port.mesh.linked, other.mesh.linked) == ({OTHER.key}, {PLAYER.key})))


def test_a_knock_shows_the_guest_and_only_a_seat_shows_the_opener(run, port, open_port):
    guest, alias = open_port(OTHER), port.mesh.link_key
    run(guest.mesh.dial(port.endpoint))
    guest.companions.add(alias)
    guest.mesh.send(alias, HAVE)
    run(until(lambda: port.messages))
    port.mesh.send(OTHER.key, HAVE)
    run(until(lambda: guest.messages))
    assert (port.mesh.linked, guest.mesh.linked) == ({OTHER.key}, {alias})
    port.companions.add(OTHER.key)
    port.mesh.send(OTHER.key, HAVE)
    run(until(lambda: len(guest.messages) == 2))
    assert (guest.identified, guest.mesh.linked) == ({alias: PLAYER.key}, {PLAYER.key})


@pytest.mark.parametrize(
    ("addresses", "slept", "renewed"),
    [
        (["10.0.0.7/24", "fd00::7/64"], 0, False),
        (["10.0.0.7/24"], 0, False),
        (["10.0.0.7/24", "fd00::8/64"], 0, False),
        (["10.0.0.8/24", "fd00::7/64"], 0, True),
        (["10.0.0.7/24", "fd01::7/64"], 0, True),
        (["10.0.0.7/24", "fd00::7/64"], LONG_SLEEP + 1, True),
    ],
)
def test_each_network_gets_a_new_link_key(run, port, monkeypatch, addresses, slept, renewed):
    def tick(addresses):
        ours = [Interface(ip_interface(each), "wlan0", Kind.NETWORK) for each in addresses]
        monkeypatch.setattr(local_network, "interfaces", lambda: (*ours, ONLY_THIS_COMPUTER))
        port.mesh.tick()
        return port.mesh.link_key

    before, clock = tick(["10.0.0.7/24", "fd00::7/64"]), time.time
    monkeypatch.setattr(time, "time", lambda: clock() + slept)
    assert (tick(addresses) != before) == renewed
    tags = (seek_tag(PLAYER.key, LINK.key, port.mesh.link_key),)
    assert PLAYER.key in visit(run, port, Hello(1, tags), Ping()).received


def test_links_are_made_after_the_data_folder_is_deleted(run, port, open_port):
    os.remove(port.folder / "link.pem")
    port.folder.rmdir()
    assert run(open_port(OTHER).mesh.dial(port.endpoint)) == port.mesh.link_key


def test_a_twin_is_noticed_and_kept_from_the_engine(run, port, open_port):
    twin = open_port(PLAYER)
    run(twin.mesh.dial(port.endpoint))
    run(until(lambda: port.mesh.twin_linked))
    assert twin.mesh.twin_linked
    assert not (port.ups or twin.ups or port.mesh.linked or twin.mesh.linked)


def test_a_second_copy_of_a_key_displaces_the_first_and_tells_it(run, port):
    first, link = run(port.caller(as_other(port, LINK), LINK)), Signer(b"second")
    run(until(lambda: port.ups))
    run(port.caller(as_other(port, link, b"another session!"), link))
    run(first.closed.wait())
    assert first.received.endswith(frame(Bye()))


def test_a_new_link_key_in_the_same_session_is_no_copy(run, port):
    first, link = run(port.caller(as_other(port, LINK), LINK)), Signer(b"second")
    run(until(lambda: port.ups))
    second = run(port.caller(as_other(port, link, needed=False), link))
    run(until(lambda: port.mesh.key_behind(link.key)))
    port.mesh.send(OTHER.key, HAVE)
    run(until(lambda: HAVE in heard_by(second)))
    assert Bye() not in heard_by(first)


def test_a_second_copy_that_only_looks_around_is_turned_away(run, port):
    first, link = run(port.caller(as_other(port, LINK), LINK)), Signer(b"second")
    run(until(lambda: port.ups))
    greeting = as_other(port, link, b"another session!", needed=False)
    run(run(port.caller(greeting + frame(HAVE), link)).closed.wait())
    assert not port.messages
    port.mesh.send(OTHER.key, HAVE)
    run(until(lambda: frame(HAVE) in first.received))
