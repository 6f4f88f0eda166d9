"""The stored matches. A match is its id, whatever its files are called, and its best copy holds.

A file that holds no match is passed over.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from os import stat_result
from pathlib import Path
from stat import S_ISREG

from ropjarka_protocol.errors import Explained

from .home import Home
from .notes import notes_on
from .record_reading import id_of
from .summary import Summary, last_summary, summary_of


def files(folder: Path) -> dict[Path, stat_result]:
    """All that may be records. A Mac leaves a hidden `._NAME` beside each file on a USB stick."""
    found = {}
    with suppress(OSError):
        for path in folder.iterdir():
            if path.suffix.lower() == ".ropjarka" and not path.name.startswith("._"):
                with suppress(OSError):
                    if S_ISREG((stat := path.stat()).st_mode) and stat.st_size:
                        found[path] = stat
    return found


def copies(folder: Path) -> dict[bytes, list[Path]]:
    """The files of each match, by its id."""
    found = defaultdict(list)
    for path, stat in files(folder).items():
        with suppress(Explained):
            found[_id(path, stat.st_size, stat.st_mtime, stat.st_ctime_ns)].append(path)
    return dict(found)


def best(paths: list[Path]) -> Path:
    """Of the copies of one match. A match with one file is not read."""
    if len(paths) == 1:
        return paths[0]
    summaries = []
    for path in paths:
        with suppress(Explained):
            summaries.append(summary_of(path))
    return paths[0].with_name(max(summaries, key=_merit).record) if summaries else paths[0]


def find(home: Home, record_id: bytes) -> Path | None:
    paths = copies(home.matches).get(record_id)
    return best(paths) if paths else None


def records(home: Home) -> list[Path]:
    """One for each match, the most recently played first."""
    return sorted(map(best, copies(home.matches).values()), key=last_played, reverse=True)


def summaries(home: Home) -> list[Summary]:
    """One for each match, the latest first. It reads every record that has changed."""
    found = []
    for record in files(home.matches):
        with suppress(Explained):
            found.append(summary_of(record))
    return one_each(found)


def one_each(found: Iterable[Summary]) -> list[Summary]:
    by_id = {summary.id: summary for summary in sorted(found, key=_merit)}
    return sorted(by_id.values(), key=lambda each: (each.modified, each.record), reverse=True)


def unfinished(home: Home, key: bytes) -> list[Summary]:
    return [summary for summary in summaries(home) if is_offered(home, key, summary)]


def is_offered(home: Home, key: bytes, summary: Summary) -> bool:
    """To go on with: we sit in it, no result counts yet, and it is not put away."""
    ours = key in summary.keys and not summary.counts
    return ours and not notes_on(home.matches / summary.record, summary.id).put_away


def last_played(record: Path) -> tuple[float, str]:
    """By the summary where it fits: a copied folder may have lost its files' times."""
    with suppress(OSError):
        summary, stat = last_summary(record), record.stat()
        fits = summary and summary.size == stat.st_size
        return summary.modified if summary and fits else stat.st_mtime, record.name
    return 0, record.name


@lru_cache(maxsize=8192)
def _id(record: Path, size: int, modified: float, _changed: int) -> bytes:
    """The stamps tell the cache when the file has changed."""
    known = last_summary(record)
    current = known and (known.size, known.modified) == (size, modified)
    return known.id if known and current else id_of(record)


def _merit(summary: Summary) -> tuple[object, ...]:
    """Of equal copies, the one with the shortest name is the original."""
    return summary.rank, -len(summary.record), summary.record
