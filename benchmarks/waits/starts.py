"""From a command to something to look at."""

import time

from tests.support.lan import Lan

from .clock import report, run, screen, timed

TRIALS = 9


def start(folder):
    report("--help", [timed(run, folder, "--help") for _ in range(TRIALS)])
    shown, online = [], []
    with Lan() as lan:
        (host,) = lan.laptops(1)
        for _ in range(TRIALS):
            began = time.monotonic()
            with screen(folder, host, "--name", "Åsa") as terminal:
                terminal.see("Open a table")
                shown.append(time.monotonic() - began)
                terminal.see(host.address)
                online.append(time.monotonic() - began)
    report("command to lobby", shown)
    report("command to lobby, online", online)


def table(folder):
    """The opener is a new process each time, so it must be discovered and linked to first."""
    times = []
    with Lan() as lan:
        here, there = lan.laptops(2)
        with screen(folder / "Bo", here, "--name", "Bo") as onlooker:
            onlooker.see(here.address)
            for trial in range(TRIALS):
                name = f"Bord{trial}"
                with screen(folder / name, there, "host", "--name", name) as opener:
                    opener.see(name)
                    times.append(timed(onlooker.see, name))
                onlooker.lose(name)
    report("a table opens until a lobby shows it", times)
