import errno
import platform
from ipaddress import ip_interface

import pytest

from ropjarka_client.cli.doctor import Mark, diagnose, needs_permission
from ropjarka_net.transport.adapters import ONLY_THIS_COMPUTER, Interface, Kind
from ropjarka_net.transport.probe import NetworkReport
from tests.support.lan import HOLD_MDNS_PORT, MDNS_IN

slow = pytest.mark.slow


def on(address, kind=Kind.NETWORK, adapter="wlan0"):
    return Interface(ip_interface(address), adapter, kind)


WIFI = on("192.168.1.5/24")
NOBODY = {"callers": set(), "reached": set()}
UNSENT = {"cannot_send": OSError(errno.EHOSTUNREACH, ""), "hears_itself": False}


def findings(permission=False, interfaces=(WIFI,), **differences):
    healthy = {"mdns_starts": True, "hears_itself": True}
    healthy |= {"callers": {"192.168.1.6"}, "reached": {"192.168.1.6"}}
    return list(diagnose(NetworkReport(interfaces, **healthy | differences), permission))


def doubts(**symptoms):
    return [text for mark, text in findings(**symptoms) if mark is not Mark.GOOD]


def no_mdns(code):
    return {"mdns_starts": False, "mdns_error": OSError(code, "") if code else None}


@pytest.mark.parametrize(
    ("symptoms", "cause"),
    [
        ({"interfaces": (ONLY_THIS_COMPUTER,)}, "no network"),
        ({"interfaces": (WIFI, on("10.8.0.2/32", Kind.TUNNEL, "utun4"))}, "to be on (utun4)"),
        (UNSENT | {"permission": True}, "Local Network"),
        (UNSENT, "blocks multicast"),
        (no_mdns(errno.EADDRINUSE), "holds UDP port 5353"),
        (no_mdns(errno.EACCES), "holds UDP port 5353"),
        (no_mdns(errno.ENOBUFS), "adapter wlan0 cannot be used"),
        (no_mdns(errno.EINVAL), "EINVAL"),
        (no_mdns(None), "adapter wlan0 cannot be used"),
        (NOBODY | {"refusing": {"192.168.1.6"}}, "192.168.1.6 takes the call"),
        (NOBODY | {"outside": {"192.168.2.6"}}, "ROPJARKA_ALLOW"),
        ({"other_versions": {7}}, "version 7"),
        ({"callers": set()}, "a firewall here"),
        (NOBODY, "guest Wi-Fi"),
    ],
)
def test_each_symptom_names_its_cause_and_no_other(symptoms, cause):
    (text,) = doubts(**symptoms)
    assert cause in text


def test_a_healthy_network_raises_no_doubt():
    assert doubts() == []


def test_only_the_addresses_that_others_can_reach_are_given():
    ours = WIFI, on("fd00::5/64"), on("172.17.0.1/16", Kind.VIRTUAL, "docker0")
    assert findings(interfaces=ours)[0] == (Mark.GOOD, "This computer's address: 192.168.1.5")


def test_an_address_that_no_router_gave_is_a_doubt_until_it_leads_to_someone():
    ours = (on("169.254.3.4/16", Kind.SELF_ASSIGNED),)
    told = " ".join(text for _, text in findings(interfaces=ours, **NOBODY))
    assert "No router" in told and "169.254" not in told
    assert doubts(interfaces=ours) == []


@pytest.mark.parametrize(
    ("system", "terminal", "needed"),
    [("Darwin", "Apple_Terminal", False), ("Darwin", "iTerm.app", True), ("Linux", "", False)],
)
def test_terminal_app_needs_no_permission(monkeypatch, system, terminal, needed):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setenv("TERM_PROGRAM", terminal)
    assert needs_permission() == needed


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
    deaf.ip("link add wg0 type veth", "addr add 10.78.0.1/32 dev wg0", "link set wg0 up")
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
