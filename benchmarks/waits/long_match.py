"""What grows with a match."""

import shutil
import sys
import time

from ropjarka_net.storage import record_file
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import HEADER, pack
from tests.support.lan import Lan

from .clock import (
    NAMES,
    cpu_seconds,
    four_screens,
    listen,
    peak_megabytes,
    record_in,
    report,
    run,
    screen,
    timed,
)


def overbidding(deals):
    return sys.executable, "-m", "benchmarks.waits.overbidding", str(deals)


def until_still(terminals, home):
    size = None
    while not (record := record_in(home)) or size != record.stat().st_size:
        size = record and record.stat().st_size
        listen(terminals, 3)


def waiting(folder, deals):
    with Lan() as lan:
        options = "--autoplay", "easy", "--pace", 0
        terminals = four_screens(folder, lan, *options, program=overbidding(deals))
        try:
            until_still(terminals, folder / NAMES[0])
            pids = [terminal.process.pid for terminal in terminals]
            before = list(map(cpu_seconds, pids))
            listen(terminals, 20)
            share = max(cpu_seconds(pid) - was for pid, was in zip(pids, before, strict=True)) / 20
            memory = max(map(peak_megabytes, pids))
        finally:
            for terminal in terminals:
                terminal.process.close(force=True)
    played = len(record_file.read(record_in(folder / NAMES[0]), own=True).match.sheet)
    print(f"waiting after {played} deals: {share:.2%} of a core, peak {memory:.0f} MB", flush=True)


def verify(record, folder):
    chain = record_file.read(record, own=True).chains[0]
    starts = [n for n, entry in enumerate(chain.entries, 1) if b"\xa6reveal" in entry.body[:8]][
        3::4
    ]
    for deals in 1, 10, len(starts):
        part = folder / "part.ropjarka"
        part.write_bytes(HEADER + b"".join(map(pack, chain.items[: starts[deals - 1] + 1])))
        seconds = timed(run, folder, "verify", part)
        print(f"verify, {deals} deals: {seconds:.2f} s, {seconds / deals:.3f} s a deal", flush=True)


def resume(folder, deals):
    """After a kill, with the summary that the kill left behind."""
    home, options = folder / f"solo{deals}", ("--name", "Åsa", "--level", "easy", "--pace", 0)
    with Lan() as lan:
        (host,) = lan.laptops(1)
        with screen(
            home, host, "solo", *options, "--autoplay", "easy", program=overbidding(deals)
        ) as solo:
            until_still([solo], home)
            solo.process.kill(9)
        assert record_file.read(record_in(home), own=True).match.turn.step is Step.MOVE
        shutil.copytree(home / "summaries", folder / "left behind")
        for what, command, sight in ("resume", ["resume"], "Dealer"), ("lobby", [], "Unfinished"):
            times = []
            for _ in range(3):
                shutil.copytree(folder / "left behind", home / "summaries", dirs_exist_ok=True)
                began = time.monotonic()
                with screen(home, host, *command, "--pace", 60) as terminal:
                    terminal.see(sight)
                    times.append(time.monotonic() - began)
                    terminal.process.kill(9)
            report(f"{what}, with an unfinished match of {deals} deals", times)


def long_match(folder):
    waiting(folder / "short", 1)
    waiting(folder / "long", 100)
    verify(record_in(folder / "long" / NAMES[0]), folder)
    resume(folder, 30)
