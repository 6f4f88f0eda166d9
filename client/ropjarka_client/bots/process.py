"""Runs the bots' thinking in another process, so that it never holds up the screen or the links.

One process serves the whole program. It starts when first needed, and again if it has died. Both
ends are this program, so jobs and answers travel as pickles, over the process's own pipes.
"""

import asyncio
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import Any, TypeVar

from ropjarka_protocol.errors import N_, Explained

Answer = TypeVar("Answer")

# The same modules as ours, however we were started, and none from the current folder.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {__package__}.worker as w; w.serve()"


class ProcessDied(Explained):
    """The bots' process ended, or could not start, before it answered."""

    def __init__(self) -> None:
        super().__init__(N_("The bots cannot think just now. Try again in a moment."))


class _Process:
    """Its two threads do all that could block."""

    def __init__(self) -> None:
        self.dead = False
        self.child: subprocess.Popen[bytes] | None = None
        self.owes_since: float | None = None  # when it got a job, if it has not answered since
        self._numbers = count()
        self._if_idle: list[int] = []
        self._waiting: dict[int, Future[Any]] = {}
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._read, name="bot answers", daemon=True).start()

    async def run(
        self, function: Callable[..., Answer], args: tuple[object, ...], if_idle: bool
    ) -> Answer:
        job, number = pickle.dumps((function, args)), next(self._numbers)
        while self._if_idle and not if_idle:
            self._drop(self._if_idle.pop())
        if if_idle:
            self._if_idle.append(number)
        self.owes_since = self.owes_since or time.monotonic()
        answer = self._waiting[number] = Future[Answer]()
        try:
            if self.dead:
                raise ProcessDied
            self._outbox.put(pickle.dumps((number, job)))
            return await asyncio.wrap_future(answer)
        except asyncio.CancelledError:
            self._drop(number)
            raise
        finally:
            del self._waiting[number]

    def _drop(self, number: int) -> None:
        self._outbox.put(pickle.dumps((number, None)))

    def _read(self) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), _spawn() as child:
            self.child = child
            threading.Thread(target=self._write, name="bot jobs", daemon=True).start()
            assert child.stdout
            while True:
                answer, self.owes_since = pickle.load(child.stdout), None
                self._settle(*answer)
        self.dead = True
        self._outbox.put(None)
        for number in list(self._waiting):
            self._settle(number, None, ProcessDied())

    def _write(self) -> None:
        assert self.child and self.child.stdin
        with suppress(OSError, ValueError):  # it has died, and the reader will say so
            for message in iter(self._outbox.get, None):
                self.child.stdin.write(message)
                self.child.stdin.flush()

    def _settle(self, number: int, value: object, error: Exception | None) -> None:
        with suppress(KeyError, InvalidStateError):  # nobody waits for it any more
            if error:
                self._waiting[number].set_exception(error)
            else:
                self._waiting[number].set_result(value)


def _spawn() -> "subprocess.Popen[bytes]":
    # Away from our terminal, so that Ctrl-C reaches only the game.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, "-I" if sys.flags.isolated else "-P", "-c", _PROGRAM, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )


_current: _Process | None = None


def start() -> _Process:
    """Returns at once. Calling it early lets the process load while the cards are dealt."""
    global _current
    if _current is None or _current.dead:
        _current = _Process()
    return _current


def kill_if_silent(seconds: float) -> None:
    """End a process that has owed an answer for this long. The next job starts another."""
    since = _current.owes_since if _current else None
    if _current and _current.child and since and time.monotonic() - since >= seconds:
        _current.child.kill()


async def run(function: Callable[..., Answer], *args: object, if_idle: bool = False) -> Answer:
    """`function(*args)` in the bots' process, after the jobs before it, or `ProcessDied`.

    Cancelling drops the job. One that has begun ends at its next call of `jobs.checkpoint`.
    A job that is run `if_idle` is also dropped for any ordinary one, and raises `jobs.Dropped`.
    """
    try:
        return await start().run(function, args, if_idle)
    except ProcessDied:
        return await start().run(function, args, if_idle)
