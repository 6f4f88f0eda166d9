import errno
from ipaddress import ip_interface

import pytest

from ropjarka_client.cli.doctor import Mark, diagnose
from ropjarka_net.transport.probe import NetworkReport
from tests.support.lan import HOLD_MDNS_PORT, MDNS_IN

slow = pytest.mark.slow


def doubts(macos=False, address="192.168.1.5/24", **differences):
    healthy = {"tunnels": [], "mdns_starts": True, "hears_itself": True}
    healthy |= {"callers": {"192.168.1.6"}, "reached": {"192.168.1.6"}}
    found = NetworkReport((ip_interface(address),), **healthy | differences)
    return [text for mark, text in diagnose(found, macos) if mark is not Mark.GOOD]


@pytest.mark.parametrize(
    ("symptoms", "cause"),
    [
        ({"address": "127.0.0.1/8"}, "no network"),
        ({"address": "169.254.3.4/16"}, "No router"),
        ({"tunnels": ["utun4"]}, "VPN seems to be on (utun4)"),
        ({"cannot_send": OSError(errno.EHOSTUNREACH, ""), "macos": True}, "Local Network"),
        ({"cannot_send": OSError(errno.EHOSTUNREACH, "")}, "blocks multicast"),
        ({"other_versions": {7}}, "version 7"),
        ({"callers": set()}, "a firewall here"),
        ({"callers": set(), "reached": set()}, "guest Wi-Fi"),
    ],
)
def test_each_symptom_names_its_cause_and_no_other(symptoms, cause):
    (text,) = doubts(**symptoms)
    assert cause in text


def test_a_healthy_network_raises_no_doubt():
    assert doubts() == []


@slow
def test_beside_a_running_client_it_reaches_the_neighbour_and_names_the_log(lan, start):
    here, there = lan.laptops(2)
    client = start.person(here, "Åsa", "host").expect("is open")
    start.person(there, "Bo", "host").expect("is open")
    output = start.ropjarka(here, "Åsa", "doctor").end()
    assert f"answers at {there.address}." in output
    assert str(client.home / "debug.log") in output and client.process.poll() is None


@slow
def test_it_notices_a_neighbour_that_is_heard_but_cannot_be_reached(lan, start):
    here, there = lan.laptops(2)
    there.block("meta l4proto tcp drop")
    start.person(there, "Bo", "host").expect("is open")
    output = start.ropjarka(here, "Åsa", "doctor").end(1)
    assert f"announced at {there.address} but does not answer" in output


@slow
def test_it_notices_faults_on_this_computer(lan, start):
    deaf, held, unplugged = lan.laptops(3)
    deaf.block(MDNS_IN)
    deaf.ip("link add wg0 type veth", "addr add 10.78.0.1/32 dev wg0")
    start.python(held, "-c", HOLD_MDNS_PORT).expect("held")
    unplugged.ip("addr flush dev eth0")
    doctors = [start.ropjarka(host, "Åsa", "doctor") for host in (deaf, held, unplugged)]
    first, second, third = (doctor.end(1) for doctor in doctors)
    assert "blocks multicast" in first and "VPN seems to be on (wg0)" in first
    assert "holds UDP port 5353" in second
    assert "on no network" in third


def test_it_names_no_log_in_a_folder_that_cannot_be_made(start):
    (start.folder / "Åsa").touch()
    output = start.ropjarka(None, "Åsa", "doctor").end(1)
    assert "Cannot write" in output and "debug.log" not in output
