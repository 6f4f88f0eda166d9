"""Jobs for the bots' process, which has to import them by name."""

import asyncio
import os
import signal
import time
from pathlib import Path

from ropjarka_client.bots import jobs, process
from ropjarka_protocol.rules.moves import Play

SIX_OF_HEARTS = Play(0)


def endless(begun):
    begun.touch()
    while True:
        jobs.checkpoint()
        time.sleep(0.01)


def parent():
    """Prints its child's id before and after a Ctrl-C, and then keeps the child busy."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    signal.signal(signal.SIGINT, lambda *_: None)
    asyncio.run(process.run(signal.pthread_sigmask, signal.SIG_UNBLOCK, [signal.SIGINT]))
    print(asyncio.run(process.run(os.getpid)), flush=True)
    signal.sigwait([signal.SIGINT])
    print(asyncio.run(process.run(os.getpid)), flush=True)
    asyncio.run(process.run(time.sleep, 100))


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False
