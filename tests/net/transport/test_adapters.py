"""Adapters as Windows, macOS and Linux list them, and which computers are then local."""

import ifaddr
import pytest

from ropjarka_net.transport import adapters
from ropjarka_net.transport.adapters import Kind, interfaces, likely
from ropjarka_net.transport.local_network import LocalNetwork
from ropjarka_protocol.errors import Explained

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7", 24
BRIDGES = [(f"br-{n:012x}", f"172.{n}.0.1", 16) for n in range(17, 42)]


@pytest.fixture
def computer(monkeypatch):
    def give(*listed, routed=None, unplugged=()):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, bits, name)], n)
            for n, (name, ip, bits) in enumerate(listed, 1)
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(adapters, "source_for", lambda address: routed)
        monkeypatch.setattr(adapters, "_works", lambda each: each.ip not in unplugged)

    monkeypatch.delenv("ROPJARKA_LOOPBACK", raising=False)
    monkeypatch.delenv("ROPJARKA_ALLOW", raising=False)
    return give


def shown():
    return [each.ip for each in likely(interfaces())]


@pytest.mark.parametrize("routed", [None, "10.0.0.7", "10.8.0.2"])
@pytest.mark.parametrize(
    "others",
    [
        [("virbr0", "192.168.122.1", 24), ("docker0", "172.17.0.1", 16)],
        [("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24)],
        [("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1", 24)],
        [("Hyper-V Virtual Ethernet Adapter", "172.29.16.1", 20)],
        [("bridge100", "192.168.64.1", 24), ("awdl0", "fe80::1", 64), ("en5", "fe80::2", 64)],
        [("tun0", "10.8.0.2", 24)],
        [("Unheard-of Secure Client", "10.8.0.2", 32)],
        [("TAP-Windows Adapter V9", "169.254.7.1", 16), ("Realtek PCIe GbE", "169.254.8.1", 255)],
        [("Broken", "not an address", 24), ("Unset", "0.0.0.0", 0)],
        BRIDGES,
    ],
)
def test_the_wifis_address_is_the_one_to_show(computer, others, routed):
    computer(*others, WIFI, routed=routed)
    assert shown() == ["10.0.0.7"]


def test_two_real_networks_are_both_shown_the_routed_one_first(computer):
    computer(WIFI, ("Ethernet", "192.168.1.9", 24), routed="192.168.1.9")
    assert shown() == ["192.168.1.9", "10.0.0.7"]


def test_a_virtual_adapter_can_carry_the_real_network(computer):
    name = "Hyper-V Virtual Ethernet Adapter"
    computer((name, "172.29.16.1", 20), (f"{name} #2", "10.0.0.7", 24), routed="10.0.0.7")
    assert shown() == ["10.0.0.7"]


def test_unplugged_and_idle_adapters_are_no_network_and_no_vpn(computer):
    unplugged = ("Wi-Fi", "169.254.7.1", 16), ("Ethernet", "192.168.0.10", 24)
    idle = ("TAP-Windows Adapter V9", "169.254.9.1", 16), ("utun0", "fe80::9", 64)
    computer(*unplugged, *idle, unplugged=("169.254.7.1", "192.168.0.10"))
    assert [each.kind for each in interfaces()] == [Kind.LOOPBACK]


def test_an_address_that_is_not_this_computers_does_not_work():
    assert adapters._works(adapters.ONLY_THIS_COMPUTER)
    absent = adapters.Interface(adapters._with_prefix("203.0.113.7", 24), "eth9", Kind.NETWORK)
    assert not adapters._works(absent)


def test_a_macs_own_address_on_an_ipv6_only_network_is_not_shown(computer):
    listed = ("en0", "192.0.0.2", 32), ("en0", "fe80::5", 64), ("en0", "2001:db8:1::5", 64)
    computer(*listed, routed="192.0.0.2")
    assert [each.ip for each in interfaces()] == ["2001:db8:1::5"]


@pytest.mark.parametrize("bits", [255, 128, 0, 1])
def test_an_impossible_prefix_length_becomes_the_usual_one(computer, bits):
    computer(("Wi-Fi", "10.0.0.7", bits), ("Wi-Fi", "fd00::7", bits))
    assert [str(each.address) for each in interfaces()] == ["10.0.0.7/24", "fd00::7/64"]


@pytest.mark.parametrize("error", [OSError(), UnicodeError(), AssertionError()])
def test_when_the_adapters_cannot_be_listed_the_routed_address_serves(computer, monkeypatch, error):
    def refuse():
        raise error

    computer(routed="10.0.0.7")
    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert set(shown()) == {"10.0.0.7"}


LOCAL = "10.0.0.2", "::ffff:10.0.0.2", "2a00:1::6", "169.254.3.4", "fe80::1%3", "127.0.0.1", "::1"
ELSEWHERE = "10.0.1.2", "::ffff:192.168.1.2", "100.64.0.1", "fd00::1", "2a00:2::6", "203.0.113.9"
NOWHERE = "224.0.0.251", "0.0.0.0", "::", "laptop", ""


@pytest.mark.parametrize(
    ("allow", "allowed"),
    [("", ()), (" 10.0.1.2, 192.168.1.77/24 fd00::/8", (*ELSEWHERE[:2], "fd00::1"))],
)
def test_local_means_our_own_subnets_and_what_is_allowed(computer, monkeypatch, allow, allowed):
    computer(WIFI, ("Wi-Fi", "2a00:1::5", 64))
    monkeypatch.setenv("ROPJARKA_ALLOW", allow)
    local = LocalNetwork()
    assert tuple(filter(local.holds, LOCAL + ELSEWHERE + NOWHERE)) == LOCAL + allowed


def test_a_call_to_an_address_that_we_have_not_noticed_yet_waits(computer):
    computer(WIFI)
    local = LocalNetwork()
    assert local.admits("10.0.0.2", "::ffff:10.0.0.7") and not local.admits("10.0.0.2", "10.0.0.8")


def test_a_bad_allowance_is_named(computer, monkeypatch):
    computer(WIFI)
    monkeypatch.setenv("ROPJARKA_ALLOW", "10.0.1.0/24,everyone")
    with pytest.raises(Explained, match="not everyone"):
        LocalNetwork()


def test_a_link_local_address_is_tried_on_each_adapter(computer):
    computer(("eth0", "fe80::5", 64), ("wlan0", "fe80::6", 64))
    assert LocalNetwork().routes_to(("fe80::9", 1)) == [("fe80::9%1", 1), ("fe80::9%2", 1)]
