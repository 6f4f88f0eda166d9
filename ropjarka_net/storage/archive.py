"""The stored matches. A match is its id, whatever its files are called, and its best copy holds.

A file that holds no match is passed over.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ropjarka_protocol.errors import Explained

from .home import Home
from .notes import Notes, keep_notes, notes_on, put_away
from .reading import id_of
from .summary import Summary, is_current, last_summary, summarise, summary_of

__all__ = ["Notes", "Summary", "keep_notes", "notes_on", "put_away", "summarise", "summary_of"]


def files(folder: Path) -> list[Path]:
    """All that may be records. A Mac leaves a hidden `._NAME` beside each file on a USB stick."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if path.suffix.lower() == ".ropjarka" and not path.name.startswith("._"):
                with suppress(OSError):
                    found += [path] if path.is_file() and path.stat().st_size else []
    return sorted(found)


def copies(folder: Path) -> dict[bytes, list[Path]]:
    """The files of each match, by its id."""
    found = defaultdict(list)
    for path in files(folder):
        with suppress(Explained, OSError):
            known = last_summary(path)
            found[known.id if known and is_current(known, path.stat()) else id_of(path)].append(
                path
            )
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


def known(home: Home) -> list[Summary]:
    """Like `summaries`, but at once: as they were last stored, and only those that were."""
    return one_each(filter(None, map(last_summary, files(home.matches))))


def one_each(found: Iterable[Summary]) -> list[Summary]:
    by_id = {summary.id: summary for summary in sorted(found, key=_merit)}
    return sorted(by_id.values(), key=lambda each: (each.modified, each.record), reverse=True)


def unfinished(home: Home, key: bytes, among: list[Summary] | None = None) -> list[Summary]:
    """The matches to offer: we sit in them, no result counts yet, and they are not put away."""
    return [
        summary
        for summary in (summaries(home) if among is None else among)
        if key in summary.keys
        and not summary.counts
        and not notes_on(home.matches / summary.record, summary.id).put_away
    ]


def last_played(record: Path) -> tuple[float, str]:
    """By the summary where it fits: a copied folder may have lost its files' times."""
    with suppress(OSError):
        summary, stat = last_summary(record), record.stat()
        fits = summary and summary.size == stat.st_size
        return summary.modified if summary and fits else stat.st_mtime, record.name
    return 0, record.name


def _merit(summary: Summary) -> tuple[object, ...]:
    """Of equal copies, the one with the shortest name is the original."""
    return summary.rank, -len(summary.record), summary.record
