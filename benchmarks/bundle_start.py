"""sudo python -m benchmarks.bundle_start, after python -m tools.bundle, on a quiet machine.

The time until the lobby shows: from this computer's zip, and from a plain `pip install`.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.bundles import unpack
from tests.support.lan import Lan
from tools.bundle.targets import ROOT, this_computer

from .waits.clock import report, screen

TRIALS = 15


def until_lobby(home, host, program):
    began = time.monotonic()
    with screen(home, host, program=(str(program),)) as terminal:
        terminal.see("Open a table")
        seconds = time.monotonic() - began
        terminal.press("\x03")  # the launcher ends only when the game has let go of its folder
        while terminal.read(1):
            pass
        return seconds


with tempfile.TemporaryDirectory() as scratch, Lan() as lan:
    folder, (host,) = Path(scratch), lan.laptops(1)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "-qq", ROOT], check=True)
    programs = folder / "venv/bin/ropjarka", unpack(this_computer(), folder) / "Ropjarka.sh"
    home = folder / "home"
    home.mkdir()
    (home / "settings.json").write_text('{"name": "Bo"}')
    rounds = [[until_lobby(home, host, program) for program in programs] for _ in range(TRIALS)]
    installed, bundled = zip(*rounds, strict=True)
    report("installed command to lobby", installed)
    report("double-click to lobby", bundled)
    print(f"ratio of the medians: {median(bundled) / median(installed):.2f}")
