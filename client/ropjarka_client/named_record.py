"""The match record that a player names on the command line, and reading it with every check."""

import os
from pathlib import Path

from ropjarka_net.storage import match_copies, record_file
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.log import Log
from ropjarka_protocol.record import NewerRecord

from .i18n import _
from .progress_bar import progress_bar


def named_record(home: Home, wanted: str | None) -> Path:
    """A record by its number in the history or by its file; the newest if none is named."""
    number = (wanted or "1").strip().removesuffix(".")  # the history prints "1."
    if wanted and not (number.isdecimal() and len(number) < 9):
        path = Path(os.path.expanduser(wanted))  # Windows shells leave that to us
        stored = home.matches / path
        return stored if stored.is_file() and not path.exists() else path
    records, place = match_copies.records(home), int(number)
    if not records:
        for path in match_copies.files(home.matches):
            try:
                record_file.read(path)
            except NewerRecord:
                raise
            except Explained:
                continue
        raise Explained(N_("No match has been played yet."))
    if not 1 <= place <= len(records):
        raise Explained(N_("There is no match {number}. See ropjarka history."), number=place)
    return records[place - 1]


def is_own(home: Home, record: Path) -> bool:
    return record.resolve().parent == home.matches.resolve()


def read_checked(path: Path) -> Log:
    size = os.path.getsize(path) if os.path.isfile(path) else 0
    with progress_bar(_("Checking")) as show:
        return record_file.read(path, progress=lambda done: show(done, size))
