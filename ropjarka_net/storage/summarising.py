"""Summarising many records without making anyone wait for them one by one."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from pathlib import Path

from ropjarka_protocol.errors import Explained

from .summary import Summary, summary_of, summary_without_reading

_BYTES_FOR_A_PROCESS = 2_000_000  # starting one takes as long as reading less than this
_MOST_PROCESSES = 8


def summarise_all(
    records: list[Path], progress: Callable[[int, int], object]
) -> dict[Path, Summary | Explained]:
    """On all cores. `progress` hears how many are done, of those that had to be read."""
    found: dict[Path, Summary | Explained] = {}
    for record in records:
        if summary := summary_without_reading(record):
            found[record] = summary
    unread, ready = [record for record in records if record not in found], len(found)
    with suppress(BrokenExecutor, OSError, NotImplementedError):  # then we read them ourselves
        for record, summary in _in_processes(unread):
            if summary:
                found[record] = summary
                progress(len(found) - ready, len(unread))
    for record in unread:
        if record not in found:
            try:
                found[record] = summary_of(record)
            except Explained as why:
                found[record] = why
            progress(len(found) - ready, len(unread))
    return found


def _in_processes(records: list[Path]) -> Iterator[tuple[Path, Summary | None]]:
    worth = sum(record.stat().st_size for record in records) // _BYTES_FOR_A_PROCESS
    count = min(worth, len(records), os.cpu_count() or 1, _MOST_PROCESSES)
    if count < 2:
        return
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        with _ctrl_c_ignored():  # the processes start now, and inherit that
            futures = {pool.submit(_summary_if_any, record): record for record in records}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to answer, and no process outlives a parent that is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _summary_if_any(record: Path) -> Summary | None:
    with suppress(Explained):  # it does not pickle, so the parent meets it for itself
        return summary_of(record)
    return None
