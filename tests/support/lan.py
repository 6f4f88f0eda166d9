"""A private LAN of network namespaces, with multicast and no route out. Needs root and `ip`."""

import os
import secrets
import shutil
import subprocess
import sys

MDNS_IN = "udp dport 5353 drop"
HOLD_MDNS_PORT = """
import socket
held = socket.socket(type=socket.SOCK_DGRAM)
held.bind(("", 5353))
input("held")
"""


def why_no_lan():
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need root on Linux"
    if not (shutil.which("ip") and shutil.which("nft")):
        return "network namespaces need ip (iproute2) and nft (nftables)"
    if subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode:
        return "this root may not make network namespaces"
    return None


def ip(namespace, *commands):
    batch = "\n".join(commands)
    subprocess.run(["ip", "-n", namespace, "-batch", "-"], input=batch, text=True, check=True)


class Host:
    def __init__(self, lan, number):
        self.namespace, self.port = f"{lan.name}-{number}", f"p{number}"
        self.address, self.switch = f"10.77.0.{number}", lan.switch
        self.prefix = ["ip", "netns", "exec", self.namespace]  # it keeps the process id

    def ip(self, *commands):
        ip(self.namespace, *commands)

    def cut(self):
        """At the switch's end, so that the host keeps its address and notices nothing."""
        ip(self.switch, f"link set {self.port} nomaster")

    def mend(self):
        ip(self.switch, f"link set {self.port} master br0")

    def move_to(self, address):
        self.ip("addr flush dev eth0", f"addr add {address}/24 dev eth0")
        self.address = address

    def block(self, *rules, hook="input"):
        chain = f"type filter hook {hook} priority 0; {'; '.join(rules)};"
        script = f"table inet test {{ chain {hook} {{ {chain} }}; }}"
        subprocess.run([*self.prefix, "nft", "-f", "-"], input=script, text=True, check=True)

    def name_server(self, address):
        """For the programs that are started from now on. The mount is theirs alone."""
        script = (
            'file=$(mktemp) && printf "nameserver $0\\noptions timeout:1 attempts:1\\n" >"$file"'
            ' && mount --bind "$file" /etc/resolv.conf && rm "$file" && exec "$@"'
        )
        self.prefix += ["unshare", "--mount", "sh", "-c", script, address]

    def firewall(self, *exceptions):
        """Nothing comes in but answers to what went out."""
        self.block("iif lo accept", "ct state established accept", *exceptions, "drop")


class Lan:
    def __init__(self):
        self.name = f"ropjarka-{secrets.token_hex(4)}"
        self.switch = f"{self.name}-switch"
        self._made = []

    def __enter__(self):
        self._make(self.switch)
        # Without snooping the bridge floods multicast, like a simple switch.
        ip(self.switch, "link add br0 type bridge mcast_snooping 0", "link set br0 up")
        return self

    def __exit__(self, *_):
        for namespace in self._made:
            subprocess.run(["ip", "netns", "del", namespace], check=True)

    def laptops(self, count):
        return [self._host() for _ in range(count)]

    def _host(self):
        host = Host(self, len(self._made))
        self._make(host.namespace)
        ip(
            self.switch,
            f"link add {host.port} type veth peer name eth0 netns {host.namespace}",
            f"link set {host.port} master br0 up",
        )
        host.ip(f"addr add {host.address}/24 dev eth0", "link set lo up", "link set eth0 up")
        return host

    def _make(self, namespace):
        subprocess.run(["ip", "netns", "add", namespace], check=True)
        self._made.append(namespace)
