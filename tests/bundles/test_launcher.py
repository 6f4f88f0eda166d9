"""The zip for this computer, started through its launcher."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.bundles import (
    NUMPY_IN_A_SECOND_PROCESS,
    PATIENCE,
    reach_the_table,
    unpack,
    watch,
)
from tests.support.terminal import ENTER, Terminal
from tools.bundle.interpreter import executable
from tools.bundle.targets import this_computer

SUFFIX = {"win32": ".bat", "darwin": ".command", "linux": ".sh"}[sys.platform]
linux = pytest.mark.skipif(sys.platform != "linux", reason="a Linux desktop's ways")


@pytest.fixture
def bundle(tmp_path):
    return unpack(this_computer(), tmp_path)


@pytest.fixture
def launcher(bundle):
    return str(bundle / f"Ropjarka{SUFFIX}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A computer where another Python has left its settings."""
    (tmp_path / "other").mkdir()
    for name in "numpy", "random":
        (tmp_path / "other" / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    for name in "PYTHONHOME", "PYTHONPATH":
        monkeypatch.setenv(name, str(tmp_path / "other"))
    monkeypatch.setenv("ROPJARKA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ROPJARKA_LOOPBACK", "1")
    return tmp_path / "home"


def output(*command):
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, timeout=PATIENCE)


def test_it_plays_a_match_in_swedish_and_writes_nothing_in_its_folder(bundle, launcher, home):
    before = set(bundle.rglob("*"))
    options = "--plain --autoplay easy --level strong --pace 0 --deals 1 --lang sv --name Bo"
    assert b"stick" in output(launcher, "solo", *options.split())
    (record,) = home.glob("matches/*.ropjarka")
    report = json.loads(output(launcher, "verify", "--json", record))
    assert report["finished"] and report["verdict"] is None
    assert set(bundle.rglob("*")) == before


def test_numpy_works_in_a_second_process(bundle):
    python = bundle / "program" / executable(this_computer())
    assert output(python, "-c", NUMPY_IN_A_SECOND_PROCESS).strip() == b"sum 18.0"


@pytest.mark.parametrize(("size", "asked"), [((80, 24), b"30;120"), ((200, 25), b"30;200")])
def test_a_double_click_opens_the_game_in_a_larger_window(launcher, home, size, asked):
    with Terminal(home, program=["env", launcher], size=size) as terminal:
        watch(terminal, lambda text: "♠" in text)
        assert b"\x1b[8;%bt" % asked in terminal.output and terminal.screen.title == "Ropjärka"


def test_a_command_leaves_the_window_as_it_is(launcher, home):
    with Terminal(
        home, "solo", "--name", "Åsa", "--pace", 0, program=["env", launcher]
    ) as terminal:
        reach_the_table(terminal)
        assert b"\x1b[8;" not in terminal.output


@pytest.mark.parametrize("mishap", ["settings.json", "Unpack the whole zip"])
def test_an_error_stays_until_enter_is_pressed(bundle, launcher, home, mishap):
    if mishap == "settings.json":
        home.mkdir()
        (home / mishap).write_text("{")
    else:
        (bundle / "program").rename(bundle / "elsewhere")
    with Terminal(home, program=["env", launcher], size=(400, 30)) as terminal:
        watch(terminal, lambda text: mishap in text and "Enter" in text)
        assert terminal.process.isalive()
        assert terminal.press(ENTER).ended()[0] == 1


def test_the_doctors_report_stays_until_enter_is_pressed(bundle, home):
    with Terminal(home, program=["env", bundle / f"Doctor{SUFFIX}"], size=(200, 50)) as terminal:
        watch(terminal, lambda text: "Press Enter to close" in text)
        assert sum(bool(line.strip()) for line in terminal.lines) > 2 and terminal.process.isalive()


@linux
def test_it_starts_through_a_link_and_after_losing_its_permissions(bundle, launcher, tmp_path):
    (bundle / "program" / "bin" / "python").chmod(0o644)
    (tmp_path / "shortcut").symlink_to(launcher)
    assert output(tmp_path / "shortcut", "--version").startswith("Ropjärka".encode())


@linux
def test_from_a_desktop_it_opens_a_terminal(launcher, tmp_path, monkeypatch):
    (tmp_path / "xdg-terminal-exec").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "xdg-terminal-exec").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("DISPLAY", "none")
    ran = subprocess.run([launcher], input="", capture_output=True, text=True, timeout=PATIENCE)
    assert ran.stdout.splitlines() == ["/bin/sh", launcher]
