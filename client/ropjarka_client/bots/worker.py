"""The bots' process: takes jobs from `process.py` on standard input, and answers them in order."""

import os
import pickle
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from . import jobs


def serve() -> None:
    # On Windows, loading a library hangs while another thread reads standard input.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    inbox: SimpleQueue[tuple[int, bytes]] = SimpleQueue()
    drops: dict[int, threading.Event] = {}
    threading.Thread(target=_listen, args=(source, inbox, drops), daemon=True).start()
    jobs.share_for_this_laptop()  # loads NumPy and the networks before the first move is wanted
    while True:
        number, job = inbox.get()
        jobs.dropped = drops[number]
        value = error = None
        try:
            jobs.checkpoint()
            function, args = pickle.loads(job)
            value = function(*args)
        except Exception as raised:
            error = raised
        del drops[number]
        sink.write(pickle.dumps((number, value, error)))
        sink.flush()


def _listen(
    source: BinaryIO, inbox: SimpleQueue[tuple[int, bytes]], drops: dict[int, threading.Event]
) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            number, job = pickle.load(source)
            if job is not None:
                drops[number] = threading.Event()
                inbox.put((number, job))
            elif dropped := drops.get(number):
                dropped.set()
    os._exit(0)  # the game has ended, however it did, and the pipe closed with it
