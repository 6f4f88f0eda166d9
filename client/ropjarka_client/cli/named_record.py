"""The match record that a player names on the command line, and reading it with every check."""

import os
import sys
from pathlib import Path

from ropjarka_net.storage import archive, record_file
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.log import Log

from ..i18n import _

_BAR = 30


def named_record(home: Home, wanted: str | None) -> Path:
    """A record by its number in the history or by its file; the newest if none is named."""
    number = (wanted or "1").strip().removesuffix(".")  # the history prints "1."
    if wanted and not (number.isdecimal() and len(number) < 9):
        path = Path(os.path.expanduser(wanted))  # Windows shells leave that to us
        stored = home.matches / path
        return stored if stored.is_file() and not path.exists() else path
    records, place = archive.records(home), int(number)
    if not records:
        raise Explained(N_("No match has been played yet."))
    if not 1 <= place <= len(records):
        raise Explained(N_("There is no match {number}. See ropjarka history."), number=place)
    return records[place - 1]


def is_own(home: Home, record: Path) -> bool:
    return record.resolve().parent == home.matches.resolve()


def read_checked(path: Path) -> Log:
    """With a progress bar, if there is a terminal to show it on."""
    if not (os.isatty(2) and path.is_file()):
        return record_file.read(path)
    size, shown = path.stat().st_size, ""

    def show(done: int) -> None:
        nonlocal shown
        bar = "#" * (_BAR * done // size)
        line = f"{_('Checking')} [{bar:.<{_BAR}}] {100 * done // size:3}%"
        if line != shown:
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        return record_file.read(path, progress=show)
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
