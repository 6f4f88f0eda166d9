"""How fast links heal, and how play bears loss, junk and watchers. Real clients in namespaces.

    sudo python -m benchmarks.network [healing] [lobby] [addresses] [loss] [junk] [watchers]

Run it from the repository's root. `loss` needs Debian's vde-switch and vde-wirefilter.
"""

import random
import signal
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from ropjarka_net.transport.addresses import DEFAULT_PORT
from tests.support.clients import COMMAND, Programs, finish, wait_for
from tests.support.lan import Lan, ip

TRIALS = 5
NAMES = "Åsa", "Bo", "Cia", "Dag"


def report(what, seconds):
    print(f"{what}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s", flush=True)


def timed(wait, *arguments):
    began = time.monotonic()
    wait(*arguments)
    return time.monotonic() - began


def table(start, laptops, *options, pace=0):
    opener = start.bot(laptops[0], NAMES[0], "host", "--admit-all", *options, pace=pace)
    pairs = zip(laptops[1:], NAMES[1:], strict=True)
    guests = [start.bot(host, name, "join", pace=pace) for host, name in pairs]
    return [opener.expect("Safety code"), *guests]


def longest_lag(one, other, seconds=6):
    """The longest that two records differ in size, from now on."""
    began = level = time.monotonic()
    longest = 0
    while level < began + seconds and longest < 60:
        time.sleep(0.01)
        longest = max(longest, time.monotonic() - level)
        if one.stat().st_size == other.stat().st_size:
            level = time.monotonic()
    return longest


def healing(lan, start):
    laptops = lan.laptops(4)
    host, addresses = laptops[1], (f"10.77.0.{n}" for n in range(100, 200))
    opener, victim, *_ = table(start, laptops, pace=0.3)

    def move():
        host.move_to(next(addresses))

    def send(number):
        return lambda: victim.process.send_signal(number)

    outages = {
        "cable": (host.cut, host.mend),
        "sleep": (send(signal.SIGSTOP), send(signal.SIGCONT)),
        "lost address": (lambda: host.ip("addr flush dev eth0"), move),
    }
    for name, (begin, end) in outages.items():
        shown, healed = [], []
        for outage in 0, 1, 2, 5, 30:
            begin()
            shown.append(timed(opener.expect, "Bo is away"))
            time.sleep(outage + random.random())
            end()
            healed.append(timed(opener.expect, "Bo is back"))
        report(f"{name}: shown as away", shown)
        report(f"{name}: shown as back", healed)
    moves, blips = [], []
    for trial in range(TRIALS):
        move()
        moves.append(longest_lag(opener.record, victim.record))
        host.cut()
        time.sleep(1.5 + trial / 2)
        host.mend()
        blips.append(longest_lag(opener.record, victim.record))
    report("new address during play: the records differ", moves)
    report("cable out for 1.5 to 3.5 s: the records differ", blips)


def lobby(lan, start):
    here, there = lan.laptops(2)
    onlooker = start.person(here, "Bo")
    for death in "kill", "cable":
        times = []
        for trial in range(TRIALS):
            opener = start.person(there, f"{death}{trial}", "host")
            onlooker.expect(f"{death}{trial}: ")
            time.sleep(random.random())
            opener.kill() if death == "kill" else there.cut()
            times.append(timed(onlooker.expect, "no longer open"))
            opener.kill()
            there.mend()
        report(f"{death}: the table leaves the lobby", times)


def addresses(lan, start):
    here, there = lan.laptops(2)

    def knock(what):
        opener, times = start.person(there, "Åsa", "host").expect("ropjarka join"), []
        for trial in range(TRIALS):
            guest = start.person(here, f"Bo{trial}", "join").expect("Looking for a table")
            times.append(timed(guest.expect, "Waiting to be let in"))
            guest.kill()
            time.sleep(1)
        report(f"{what}: from looking to knocking", times)
        opener.kill()

    knock("one address")
    dead = "10.77.0.200"  # it is announced too, but calls to it go unanswered
    there.ip(f"addr add {dead}/24 dev eth0")
    there.block(f"ip daddr {dead} drop")
    knock("a second address that is unreachable")


def loss(lan, start):
    """Each packet is 100 ms on its way, and one in ten never arrives."""
    laptops = lan.laptops(4)
    for host in laptops:
        delay(host, start, milliseconds=50)
        host.block("iifname eth0 numgen random mod 10 0 drop")
    clients = table(start, laptops, "--deals", 3)
    seconds = timed(clients[0].end, 0, 900)
    finish(*clients)
    away = sum(client.output.count("and the table is waiting") for client in clients)
    print(f"loss and delay: 3 deals in {seconds:.0f} s; someone was shown as away {away} times")


def delay(host, start, milliseconds):
    near, far, bridge = (f"{kind}-{host.port}" for kind in ("near", "far", "br"))
    ip(
        host.switch,
        f"link add {bridge} type bridge mcast_snooping 0",
        *(f"tuntap add {tap} mode tap" for tap in (near, far)),
        *(f"link set {port} master {bridge} up" for port in (near, host.port)),
        f"link set {far} master br0 up",
        f"link set {bridge} up",
    )
    hub, at_switch = start.folder / near, ("ip", "netns", "exec", host.switch)
    start.run(None, *at_switch, "vde_switch", "--hub", "--tap", near, "--sock", hub)
    wait_for((hub / "ctl").exists, lambda: "vde_switch did not start")
    start.run(None, *at_switch, "wirefilter", "-v", f"{hub}:tap://{far}", "-d", milliseconds)


def junk(lan, start):
    *laptops, vandal = lan.laptops(5)
    opener, victim, *_ = table(start, laptops, pace=0.8)

    def memory():
        status = Path(f"/proc/{victim.process.pid}/status").read_text()
        return f"{int(status.partition('VmRSS:')[2].split()[0]) / 1024:.0f}"

    time.sleep(5)
    samples = [memory()]
    pest = start.python(vandal, "-m", "tests.support.junk", laptops[1].address, DEFAULT_PORT, 120)
    for _ in range(6):
        time.sleep(20)
        samples.append(memory())
    print(f"junk: MiB before it, then every 20 s: {', '.join(samples)}")
    print(f"junk: {pest.output.count('thrown out')} strangers' links ended; away", end=" ")
    print(
        f"{opener.output.count('is away')} times; {opener.output.count('takes the trick')} tricks"
    )


FLOODING_WATCHER = """
import asyncio
from ropjarka_client.__main__ import main
from ropjarka_net.play.watching import Watching
from ropjarka_protocol.wire import Fetch

def flood(watching):
    asyncio.get_running_loop().call_later(0.01, flood, watching)
    for key in watching.laptops if watching.log else ():
        for _ in range(10):
            watching._env.links.send(key, Fetch(watching.log.id, 0))

begin = Watching.__init__
Watching.__init__ = lambda self, *given: begin(self, *given) or flood(self)
main()
"""


def spreading(records, seconds=60):
    """For each time that play moves on, how long it takes until all four records have it."""
    waits, began, end = [], None, time.monotonic() + seconds
    while (now := time.monotonic()) < end:
        level = len({record.stat().st_size for record in records}) == 1
        if began and level:
            waits.append(now - began)
        began = None if level else began or now
        time.sleep(0.001)
    return waits


def watchers(lan, start):
    *laptops, sofa = lan.laptops(5)
    players = table(start, laptops, "--rule", "target=2000", pace=1)
    records = [player.expect("takes the trick").record for player in players]

    def measure(what):
        waits = [1000 * wait for wait in spreading(records)]
        middle, high = median(waits), quantiles(waits, n=10)[-1]
        print(f"{what}: median {middle:.1f} ms, p90 {high:.1f} ms of {len(waits)}", flush=True)

    def watch(name, *program):
        home, options = f"ROPJARKA_HOME={start.folder / name}", ("--plain", "--name", name)
        return start.run(sofa, "env", home, *program, "watch", *options).expect("You are watching")

    measure("no watcher")
    watcher = watch("Eva", COMMAND)
    watcher.process.send_signal(signal.SIGSTOP)
    measure("a watcher who stalls")
    watcher.kill()
    watch("Fia", sys.executable, "-c", FLOODING_WATCHER)
    measure("a watcher who floods")
    print(f"someone was shown as away {sum(p.output.count('is away') for p in players)} times")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (healing, lobby, addresses, loss, junk, watchers)}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder, Lan() as lan, Programs(Path(folder)) as start:
            parts[part](lan, start)
