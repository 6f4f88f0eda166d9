"""The real program on a pty: Alt keys, job control, signals and old encodings."""

import re
import shlex
import signal
import termios

import pytest

from ropjarka_client.screens.exit_signals import ending_signals
from tests.support.staged import program
from tests.support.story import solo
from tests.support.terminal import ENTER, RIGHT, Terminal

CTRL_Z = "\x1a"


def assert_restored(terminal):
    last = terminal.output.rindex
    for taken, given_back in (
        (b"\x1b[?1049h", b"\x1b[?1049l"),  # the full screen
        (b"\x1b[?1003h", b"\x1b[?1003l"),  # the mouse
        (b"\x1b[?2004h", b"\x1b[?2004l"),  # marked pastes
        (b"\x1b[?7l", b"\x1b[?7h"),  # wrapping
        (b"\x1b[?25l", b"\x1b[?25h"),  # the cursor
        (b"\x1b]2;", b"\x1b[23;0t"),  # the title
    ):
        assert last(given_back) > last(taken), taken
    wanted = termios.ECHO | termios.ICANON | termios.ISIG
    assert termios.tcgetattr(terminal.process.child_fd)[3] & wanted == wanted


def test_alt_keys_edit_a_name_and_reports_change_nothing(tmp_path):
    with Terminal(tmp_path) as terminal:
        terminal.see("Your name").press("Ann Berg", "\x1bb", "Li ").see("Ann Li Berg")
        terminal.press("\x1b[I\x1bq\x1b]11;rgb:00/00/00\x1b\\\x1b[0m\x1b\x7f", "My ")
        terminal.see("Ann My Berg").press(ENTER).see("You play as Ann My Berg.")


def test_ctrl_z_gives_the_shell_back_and_fg_redraws(tmp_path):
    command = shlex.join([*program(1), "solo", "--name", "Bo", "--pace", "0"])
    with Terminal(tmp_path, program=("sh", "-i"), env={"PS1": "shell> ", "ENV": ""}) as terminal:
        terminal.press(command, ENTER).see("The draw").press(ENTER).see("Do you want to bid")
        before = terminal.text
        for _ in range(2):
            sent = len(terminal.output)
            terminal.press(CTRL_Z)
            while b"shell>" not in terminal.output[sent:]:
                assert terminal.read(60)
            assert_restored(terminal)
            terminal.screen.reset()
            terminal.press("fg", ENTER).until(lambda text: text == before)
        terminal.press(RIGHT).see("[Enter")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR1"])
def test_a_signal_restores_the_terminal(tmp_path, name):
    with solo(tmp_path, 1) as terminal:
        terminal.see("The draw").process.kill(number := getattr(signal, name))
        code, printed = terminal.ended()
        assert code == 128 + number and "Traceback" not in printed
        assert_restored(terminal)


def test_every_signal_that_would_end_us_is_caught_unless_it_was_ignored():
    names = "HUP", "INT", "QUIT", "ABRT", "USR1", "USR2", "ALRM", "TERM", "XCPU", "VTALRM", "PROF"
    numbers = {getattr(signal, f"SIG{name}") for name in names}
    before = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
    try:
        assert numbers <= ending_signals()
        assert not {signal.SIGWINCH, signal.SIGCHLD, signal.SIGPIPE} & ending_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        assert signal.SIGHUP not in ending_signals()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def test_79_columns_of_latin_1_are_enough_to_play(tmp_path):
    with solo(tmp_path, 1, size=(79, 24), env={"PYTHONIOENCODING": "latin-1"}) as terminal:
        terminal.see("The draw").press(ENTER).see("Do you want to bid", "[y Yes]")
        assert len(set(re.findall(r"\|((?:10|[6-9JQKA])[HDCS]) ", terminal.text))) == 9
        assert terminal.text.count("?") == 2  # the question, and the key for help
        terminal.press("y", ENTER).lose("Do you want to bid")
