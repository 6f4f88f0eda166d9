"""Lines in and out. Input is not touched until a line is wanted: a background job that read the
terminal would be stopped."""

import asyncio
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.text import clean

LONGEST_LINE = 1000


def say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)


def typed_lines() -> Iterator[str]:
    """Cleaned, and cut to a length. Input that is closed or unreadable has simply ended."""
    if sys.stdin is None:
        return
    # Not `sys.stdin` itself: at exit, Python aborts if a thread is still blocked in it.
    with (
        suppress(OSError),
        open(0, encoding=sys.stdin.encoding, errors="replace", closefd=False) as stream,
    ):
        while line := stream.readline(LONGEST_LINE):
            yield clean(line)
            while line and not line.endswith("\n"):
                line = stream.readline(LONGEST_LINE)


def legible(line: str) -> str:
    """Bytes that could not be decoded must not end up in a name or in the chat."""
    if "\N{REPLACEMENT CHARACTER}" in line:
        raise Explained(N_("That line is not {encoding} text."), encoding=sys.stdin.encoding)
    return line


class Console:
    """Holds the next line until it is taken, so that a long pipe waits where it is."""

    def __init__(self) -> None:
        self.live = os.isatty(0)  # a person is typing, and expects an answer to each line at once
        self.ended = False
        self.arrived, self._loop = asyncio.Event(), asyncio.get_running_loop()
        self._line: str | None = None
        self._taken = threading.Semaphore(0)
        self._reader = threading.Thread(target=self._read, daemon=True)

    def peek(self) -> str | None:
        if self._reader.ident is None:
            self._reader.start()
        return self._line

    def take(self) -> None:
        self._line = None
        self._taken.release()

    async def next_line(self) -> str | None:
        """None when the input has ended."""
        while (line := self.peek()) is None and not self.ended:
            self.arrived.clear()
            await self.arrived.wait()
        self.take()
        return line

    def _read(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            for line in typed_lines():
                self._loop.call_soon_threadsafe(self._deliver, line)
                self._taken.acquire()
            self._loop.call_soon_threadsafe(self._deliver, None)

    def _deliver(self, line: str | None) -> None:
        self._line, self.ended = line, line is None
        self.arrived.set()
