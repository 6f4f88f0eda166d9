"""A progress bar on standard error, if that is a terminal. It is wiped when the work ends."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_WIDTH = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, and of how much."""
    shown, terminal = "", os.isatty(2)

    def show(done: int, total: int) -> None:
        nonlocal shown
        share = min(done / total, 1) if total else 0
        line = f"{label} [{'#' * int(_WIDTH * share):.<{_WIDTH}}] {int(100 * share):3}%"
        if terminal and line != shown:
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
