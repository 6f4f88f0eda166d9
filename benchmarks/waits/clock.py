"""Measuring, and saying what was measured."""

import os
import select
import subprocess
import time
from pathlib import Path
from statistics import median

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from ropjarka_protocol.crypto.masked import card_points
from tests.support.clients import COMMAND
from tests.support.terminal import Terminal

NAMES = "Åsa", "Bo", "Cia", "Dag"


def unit():
    """Seconds for one of PyNaCl's variable-base multiplications."""
    scalar, point = os.urandom(31) + b"\0", card_points()[0]

    def batch():
        began = time.process_time()
        for _ in range(1000):
            crypto_scalarmult_ed25519_noclamp(scalar, point)
        return time.process_time() - began

    return median(batch() for _ in range(5)) / 1000


def timed(work, *arguments):
    began = time.monotonic()
    work(*arguments)
    return time.monotonic() - began


def report(what, seconds):
    middle, worst = median(seconds), max(seconds)
    print(f"{what}: median {middle:.3f} s, worst {worst:.3f} s of {len(seconds)}", flush=True)


def run(home, *arguments):
    environment = os.environ | {"ROPJARKA_HOME": str(home), "ROPJARKA_LOOPBACK": "1"}
    command = [COMMAND, *map(str, arguments)]
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)


def screen(home, host, *arguments, program=(COMMAND,)):
    """The full screen at 80x24, on a host of the test LAN."""
    environment = {"ROPJARKA_LOOPBACK": "0"}
    return Terminal(home, *arguments, env=environment, program=(*host.prefix, *program))


def four_screens(folder, lan, *options, program=(COMMAND,)):
    commands = ("host", "--admit-all"), ("join",), ("join",), ("join",)
    return [
        screen(folder / name, host, *command, "--name", name, *options, program=program)
        for name, host, command in zip(NAMES, lan.laptops(4), commands, strict=True)
    ]


def listen(terminals, seconds):
    """(when, terminal, bytes) for all that is drawn. Reading it can wait, as that costs CPU."""
    by_file = {terminal.process.child_fd: terminal for terminal in terminals}
    heard, end = [], time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        for file in select.select(by_file, [], [], left)[0]:
            heard.append((time.monotonic(), by_file[file], os.read(file, 1 << 16)))
    return heard


def record_in(home):
    return max(home.glob("matches/*.ropjarka"), default=None)


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1.024e-3
