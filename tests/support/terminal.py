"""The real program on a pty, seen through a terminal emulator. It never sleeps: it waits for
what the screen shows, and looks only between whole frames."""

import os
import re
import select
import sys
import time
from pathlib import Path

import pexpect
import pyte
import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 60.0  # seconds; only a failing test waits this long

ENTER, ESCAPE, CTRL_C = "\r", "\x1b", "\x03"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END = "\x1b[H", "\x1b[F"

_LEAVE_FULL_SCREEN = b"\x1b[?1049l"
_INHERITED = ("NO_COLOR", "COLORTERM", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LINES", "COLUMNS")
_open = []


class Terminal:
    def __init__(self, home, *arguments, size=(80, 24), env=None, program=None):
        """`program` is the command before the arguments: by default, `ropjarka` itself."""
        if sys.platform == "win32":
            pytest.skip("Windows has no pty")
        environment = {k: v for k, v in os.environ.items() if k not in _INHERITED} | {
            "ROPJARKA_HOME": str(home),
            "ROPJARKA_LOOPBACK": "1",
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            **(env or {}),
        }
        command, *words = *(program or (sys.executable, "-m", "ropjarka_client")), *arguments
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.process = pexpect.spawn(
            command, list(map(str, words)), cwd=ROOT, env=environment, dimensions=size[::-1]
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        _open.append(self)
        return self

    def __exit__(self, *_):
        _open.remove(self)
        self.process.close(force=True)

    @property
    def lines(self):
        """A wide character's second cell is left out."""
        columns, buffer = range(self.screen.columns), self.screen.buffer
        return ["".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def bells(self):
        return re.sub(rb"\x1b\]2;.*?\x07", b"", self.output).count(b"\x07")

    def press(self, *keys):
        self.process.send("".join(keys).encode())
        return self

    def find(self, text, below=0):
        """The column and row where the text first shows."""
        for y, line in enumerate(self.lines):
            if y >= below and text in line:
                return line.index(text), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def click(self, text, times=1, below=0):
        x, y = self.find(text, below)
        return self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m" * times)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)
        return self

    def see(self, *texts):
        """Wait until all the texts show at once."""
        return self.until(lambda text: all(each in text for each in texts), texts)

    def lose(self, gone):
        return self.until(lambda text: gone not in text, f"no {gone!r}")

    def until(self, holds, what="a condition", seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        self.read(0)
        while not (self._between_frames() and holds(self.text)):
            if time.monotonic() > deadline or not self.read(deadline - time.monotonic()):
                raise AssertionError(f"waited in vain for {what}:\n{self.text}")
        return self

    def read(self, seconds):
        """Take in what has come, waiting that long for it. False once the program has ended."""
        # A program whose terminal is not read stops when the pty is full, and the others miss it.
        others = [each for each in _open if each is not self and not each.process.flag_eof]
        waited = [each.process for each in (self, *others) if not each.process.closed]
        ready = select.select(waited, [], [], max(0, seconds))[0]
        for other in others:
            if other.process in ready:
                other._take()
        return self._take()

    def _take(self):
        try:
            data = self.process.read_nonblocking(1 << 16, 0)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.feed(data)
        return True

    def feed(self, data):
        self.output += data
        self._stream.feed(data)

    def ended(self):
        """Wait for the exit. Returns its code, and what was printed after the full screen."""
        deadline = time.monotonic() + PATIENCE
        while self.read(1):
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        self.process.wait()
        printed = self.output.rpartition(_LEAVE_FULL_SCREEN)[2]
        printed = re.sub(rb"\x1b\[[?\d; ]*[a-zA-Z]|\x1b\].*?\x07", b"", printed)
        return self.process.exitstatus, printed.decode().strip()

    def _between_frames(self):
        """The cursor is hidden while a frame is drawn, and is then shown or sent home."""
        cursor = self.screen.cursor
        return not cursor.hidden or (cursor.x, cursor.y) == (0, 0)
