"""The signals that would end the program and leave the terminal as the full screen has it."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LEFT_ALONE = (
    "SIGKILL SIGSTOP "  # cannot be caught
    "SIGCHLD SIGCONT SIGINFO SIGTSTP SIGTTIN SIGTTOU SIGURG SIGWINCH "  # end nothing
    "SIGBUS SIGEMT SIGFPE SIGILL SIGSEGV SIGTRAP"  # a real fault would come again without end
)


def ending_signals() -> set[int]:
    """Not those that are ignored, as `nohup` arranges, or that something else takes care of."""
    left_alone = {getattr(signal, name, None) for name in _LEFT_ALONE.split()}
    unhandled = {n for n in signal.valid_signals() if signal.getsignal(n) is signal.SIG_DFL}
    return {n for n in unhandled if n not in left_alone} | {signal.SIGINT}


@contextmanager
def caught(number: int, act: Callable[[], object]) -> Iterator[None]:
    """`act` runs on the event loop. Windows has no `loop.add_signal_handler`."""
    loop = asyncio.get_running_loop()
    before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(act))
    try:
        yield
    finally:
        signal.signal(number, before)
