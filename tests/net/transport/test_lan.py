"""Installed clients, each in a network namespace of its own."""

import shutil
import signal

import pytest

from ropjarka_net.transport.addresses import DEFAULT_PORT
from tests.support.clients import PATIENCE, finish
from tests.support.lan import HOLD_MDNS_PORT, MDNS_IN

slow = pytest.mark.slow
HOST = "host", "--admit-all", "--deals", 1
GUESTS = "Bo", "Cia", "Dag"


def seat(start, laptops, *target):
    """A table whose opener holds up the match. Bots fill the seats that have no host."""
    opener = start.person(laptops[0], "Åsa", *HOST, "--bots", 4 - len(laptops))
    opener.expect("is open")
    pairs = zip(laptops[1:], GUESTS, strict=False)
    guests = [start.bot(host, name, "join", *target) for host, name in pairs]
    return [opener.expect("Your turn"), *guests]


def play_out(clients):
    clients[0].hand_over()
    finish(*clients)


def test_four_clients_told_no_address_play_a_whole_match(lan, start):
    first, *others = lan.laptops(4)
    clients = [start.bot(host, name, "join") for host, name in zip(others, GUESTS, strict=True)]
    clients.append(start.bot(first, "Åsa", "host", "--admit-all"))
    for client in clients:
        client.end(patience=10 * PATIENCE)
    reports = [client.verified() for client in clients]
    assert all(report == reports[0] for report in reports)
    assert reports[0]["finished"] and reports[0]["verdict"] is None
    assert max(reports[0]["score"]) >= 1000 or max(reports[0]["borgos"]) == 3


@slow
def test_one_is_killed_in_the_middle_of_play_and_resumes(lan, start):
    first, *others = lan.laptops(4)
    # Two deals, since a claim can end one at once.
    victim = start.bot(first, "Åsa", "host", "--admit-all", "--deals", 2, pace=0.7)
    guests = [start.bot(host, name, "join") for host, name in zip(others, GUESTS, strict=True)]
    victim.expect("takes the trick").kill()
    guests[0].expect("Åsa is away")
    finish(start.bot(first, "Åsa", "resume"), *guests)
    assert "That match is finished" in start.bot(first, "Åsa", "resume").end()


@slow
def test_all_four_are_killed_and_resume_on_other_addresses(lan, start):
    for client in seat(start, lan.laptops(4)):
        client.kill()
    pairs = zip(lan.laptops(4), (*reversed(GUESTS), "Åsa"), strict=True)
    finish(*(start.bot(host, name, "resume") for host, name in pairs))


@slow
def test_a_cut_cable_and_a_closed_lid(lan, start):
    laptops = lan.laptops(4)
    opener, _, sleeper, _ = clients = seat(start, laptops)
    laptops[1].cut()
    opener.expect("Bo is away, and the table is waiting")
    laptops[1].mend()
    opener.expect("Bo is back")
    sleeper.process.send_signal(signal.SIGSTOP)
    opener.expect("Cia is away")
    sleeper.process.send_signal(signal.SIGCONT)
    play_out(clients)


@slow
@pytest.mark.parametrize("movers", [1, 2])
def test_new_addresses(lan, start, movers):
    laptops = lan.laptops(2)
    clients = seat(start, laptops)
    for number, host in enumerate(laptops[:movers]):
        host.move_to(f"10.77.0.{100 + number}")
    play_out(clients)


@slow
def test_an_opener_who_can_only_dial_out_is_found(lan, start):
    laptops = lan.laptops(4)
    laptops[0].firewall("udp dport 5353 accept")
    play_out(seat(start, laptops))


@slow
def test_guests_whose_firewalls_let_nothing_in_join_by_address(lan, start):
    laptops = lan.laptops(4)
    for host in laptops[1:]:
        host.firewall()
    play_out(seat(start, laptops, laptops[0].address))


@slow
def test_two_that_cannot_reach_each_other(lan, start):
    laptops = lan.laptops(4)
    laptops[1].block(f"ip saddr {laptops[2].address} drop")
    laptops[2].block(f"ip saddr {laptops[1].address} drop")
    play_out(seat(start, laptops))


@slow
def test_with_multicast_blocked_they_join_by_address_and_resume_from_memory(lan, start):
    laptops = lan.laptops(4)
    for host in laptops:
        host.block(MDNS_IN)
    clients = seat(start, laptops, f"{laptops[0].address}:{DEFAULT_PORT}")
    assert f"ropjarka join {laptops[0].address}:{DEFAULT_PORT}" in clients[0].output
    for client in clients:
        client.kill()
    pairs = zip(laptops, ("Åsa", *GUESTS), strict=True)
    finish(*(start.bot(host, name, "resume") for host, name in pairs))


@slow
def test_the_address_shown_is_not_a_virtual_machines(lan, start):
    (host,) = lan.laptops(1)
    host.ip("route add default dev eth0", "link add virbr0 type bridge", "link set virbr0 up")
    host.ip("addr add 192.168.122.1/24 dev virbr0")
    shown = start.person(host, "Åsa", *HOST).expect("At the table").output
    assert f"ropjarka join {host.address}:" in shown


@slow
def test_a_computer_named_like_a_table_gives_its_own_answer(lan, start):
    (host,) = lan.laptops(1)
    start.person(host, "Åsa").expect("lobby")
    assert "No table is open at localhost" in start.bot(host, "Bo", "join", "localhost").end(1)


@slow
def test_with_port_5353_taken_a_typed_address_works(lan, start):
    laptops = lan.laptops(2)
    for host in laptops:
        start.python(host, "-c", HOLD_MDNS_PORT).expect("held")
    clients = seat(start, laptops, laptops[0].address)
    assert "a typed address works" in clients[1].output
    play_out(clients)


@slow
def test_a_game_started_with_no_network_is_found_once_there_is_one(lan, start):
    laptops = lan.laptops(2)
    for host in laptops:
        host.ip("addr flush dev eth0", "link set eth0 down")
    laptops[1].ip("addr flush dev lo")  # with no address at all, mDNS cannot even start
    opener = start.bot(laptops[0], "Åsa", *HOST, "--bots", 2).expect("is on no network")
    guest = start.bot(laptops[1], "Bo", "join").expect("is on no network")
    for host in laptops:
        host.ip("link set eth0 up")
        host.move_to(host.address)
    finish(opener, guest)
    assert "127.0.0.1" not in opener.output


@slow
@pytest.mark.parametrize("port", ["", ":4000"])
def test_a_typed_name_ipv4_and_ipv6(lan, start, port):
    first, second, third = lan.laptops(3)
    for number, host in enumerate((first, second, third), 1):
        host.block(MDNS_IN)
        host.ip(f"addr add fd77::{number}/64 dev eth0 nodad")
    options = ("--port", port[1:]) if port else ()
    finish(
        start.bot(first, "Åsa", *HOST, *options).expect("is open"),
        start.bot(first, "Bo", "join", f"localhost{port}"),
        start.bot(second, "Cia", "join", f"{first.address}{port}"),
        start.bot(third, "Dag", "join", f"[fd77::1]{port}" if port else "fd77::1"),
    )


@slow
def test_a_copy_of_the_data_folder_on_another_laptop_takes_over(lan, start):
    *laptops, spare = lan.laptops(5)
    opener, original, *others = seat(start, laptops)
    shutil.copytree(original.home, start.folder / "Copy")
    copy = start.bot(spare, "Copy", "resume")
    assert "copy of your data folder" in original.end(1)
    play_out([opener, copy, *others])


@slow
@pytest.mark.parametrize("resumed", [False, True])
def test_a_copy_that_only_stands_in_the_lobby_disturbs_nobody(lan, start, resumed):
    *laptops, spare = lan.laptops(4)
    opener, original, other = seat(start, laptops)
    shutil.copytree(original.home, start.folder / "Copy")
    if resumed:
        original.kill()
    start.person(spare, "Copy").expect("is waiting for you" if resumed else "copy of your data")
    if resumed:
        original = start.bot(laptops[1], "Bo", "resume")
    play_out([opener, original, other])


@slow
def test_a_match_finishes_under_junk(lan, start):
    *laptops, vandal = lan.laptops(5)
    opener, victim, *_ = clients = seat(start, laptops)
    junk = start.python(
        vandal, "-m", "tests.support.junk", laptops[1].address, DEFAULT_PORT, PATIENCE
    )
    for _ in range(10):
        junk.expect("thrown out")
    # The others must also get through the crowd when they dial anew.
    laptops[1].block(f"tcp dport {DEFAULT_PORT} drop", hook="output")
    laptops[1].cut()
    opener.expect("Bo is away")
    laptops[1].mend()
    play_out(clients)
    assert "  File " not in (victim.home / "debug.log").read_text(), "something raised"
