"""The Windows zip, started through its launcher under Wine. First run `tools/wine install`."""

import subprocess
import tempfile
from pathlib import Path, PureWindowsPath

import pytest

from tests.support.bundles import (
    NUMPY_IN_A_SECOND_PROCESS,
    PATIENCE,
    reach_the_table,
    unpack,
    watch,
)
from tests.support.clients import Client, finish, wait_for
from tests.support.terminal import ENTER, Terminal
from tools.bundle.targets import ROOT, WINDOWS

WINE = str(ROOT / "tools" / "wine")
THROUGH_A_PIPE = "bash", "-o", "pipefail", "-c", '"$@" 2>&1 | cat', "-"


class Windows:
    """One Windows laptop on the test LAN, with the zip unpacked on it."""

    def __init__(self, folder, host):
        self._folder, self._host, self._started = folder, host, []
        self.bundle, self.home = unpack(WINDOWS, folder), folder / "Åsa Öberg"
        subprocess.run([WINE, "adapt", self.bundle], check=True)
        self._run = "env", f"ROPJARKA_HOME={self.path(self.home)}", WINE, "run"
        self.launcher = "cmd", "/c", "call", self.path(self.bundle / "Ropjarka.bat")

    def path(self, path):
        return str(PureWindowsPath("C:/", path.relative_to(self._folder.parent)))

    def start(self, *command):
        output = self._folder / f"output-{len(self._started)}.txt"
        command = *THROUGH_A_PIPE, *self._run, *command
        self._started.append(Client(command, self._host, output, self.home))
        return self._started[-1]

    def console(self, *arguments):
        program = *self._host.prefix, *self._run, *self.launcher
        variables = {"ROPJARKA_LOOPBACK": "0"}
        return Terminal(self.home, *arguments, program=program, size=(80, 24), env=variables)

    def cut_the_power(self):
        subprocess.run([WINE, "stop"], check=True, timeout=PATIENCE)
        for client in self._started:
            client.kill()


@pytest.fixture
def windows(lan):
    drive = subprocess.check_output([WINE, "drive"], text=True).strip()
    with tempfile.TemporaryDirectory(dir=drive) as folder:
        laptop = Windows(Path(folder), *lan.laptops(1))
        yield laptop
        laptop.cut_the_power()


def test_it_plays_against_linux_and_resumes_after_being_killed(windows, lan, start):
    options = "--plain", "--name", "Åsa", "--autoplay", "easy", "--level", "normal", "--pace", 0
    table = "host", "--admit-all", "--bots", 2, "--deals", 1
    opener = windows.start(*windows.launcher, *table, *options)
    guest = start.person(*lan.laptops(1), "Bo", "join")  # it is told no address

    def waits_for_bo():
        assert opener.process.poll() is guest.process.poll() is None, opener.output + guest.output
        return "Your turn" in guest.output

    wait_for(waits_for_bo, lambda: opener.output + guest.output, PATIENCE)
    windows.cut_the_power()
    assert not opener.verified()["finished"]

    opener = windows.start(*windows.launcher, "resume", *options)
    guest.hand_over()
    opener.end(patience=PATIENCE)
    finish(opener, guest)


def test_it_draws_the_table_in_an_80x24_console(windows):
    with windows.console("solo", "--name", "Åsa", "--level", "easy", "--pace", 0) as console:
        reach_the_table(console)
        watch(console, lambda text: "Åsa" in text)


def test_after_a_double_click_an_error_stays_until_a_key_is_pressed(windows):
    windows.home.mkdir()
    (windows.home / "settings.json").write_text("{")
    with windows.console() as console:
        watch(console, lambda text: "settings.json" in "".join(text.split()) and "any key" in text)
        assert console.press(ENTER).ended()[0] == 1


def test_numpy_works_in_a_second_process(windows):
    python = windows.path(windows.bundle / "program" / "python.exe")
    said = windows.start(python, "-c", NUMPY_IN_A_SECOND_PROCESS).end(patience=PATIENCE)
    assert said.split()[-2:] == ["sum", "18.0"]
