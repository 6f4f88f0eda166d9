"""The stored matches as a running client sees them: at once, and more exactly as they are read."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.match import Match

from . import match_copies
from .home import Home
from .standings import names_with_new_keys
from .summary import Summary, is_current, last_summary, summary_of


class _Cancelled(Exception):
    """Ends the reading of a record that nobody waits for."""


class StoredMatches:
    """Make a new one when the folder may have changed. Making it reads no record."""

    def __init__(self, home: Home, key: bytes) -> None:
        self._home, self._key = home, key
        self._by_file: dict[Path, Summary] = {}
        self._offered: set[str] = set()  # by file name
        self._unread: list[Path] = []  # the latest last
        for record, stat in sorted(
            match_copies.files(home.matches).items(), key=lambda file: (file[1].st_mtime, file[0])
        ):
            if summary := last_summary(record):
                self._take(record, summary)
            if not (summary and is_current(summary, stat)):
                self._unread.append(record)
        self._list()

    @property
    def unread(self) -> int:
        """How many records `read` has left."""
        return len(self._unread)

    async def read(self, changed: Callable[[], object]) -> None:
        """Read the records that lack a summary, in a thread. Cancelling stops it at once."""
        cancelled = threading.Event()

        def stop_if_cancelled(_bytes_done: int) -> None:
            if cancelled.is_set():
                raise _Cancelled

        def read_one(record: Path) -> Summary | None:
            with suppress(Explained, _Cancelled):
                return summary_of(record, stop_if_cancelled)
            return None

        try:
            while self._unread:
                summary = await asyncio.to_thread(read_one, self._unread[-1])
                record = self._unread.pop()
                before = self._by_file.pop(record, None)
                if summary:
                    self._take(record, summary)
                if summary != before:
                    self._list()
                if summary != before or not self._unread:
                    changed()
        finally:
            cancelled.set()

    def names_with_new_keys(self, match: Match) -> list[str]:
        """The others at this table whose name we have known only with another key."""
        earlier = (each for each in self.summaries if each.id != match.record_id)
        others = [
            (name, player.key)
            for name, player in zip(match.names, match.holders, strict=True)
            if not player.is_bot and player.key != self._key
        ]
        return names_with_new_keys(earlier, others)

    def _take(self, record: Path, summary: Summary) -> None:
        self._by_file[record] = summary
        self._offered.discard(record.name)
        if match_copies.is_offered(self._home, self._key, summary):
            self._offered.add(record.name)

    def _list(self) -> None:
        self.summaries = match_copies.one_each(self._by_file.values())
        self.unfinished = tuple(each for each in self.summaries if each.record in self._offered)
