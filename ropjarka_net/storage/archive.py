"""The stored matches: a quick summary of each, and our private notes on those we play in."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.log import Log
from ropjarka_protocol.verdict import Ending

from ..environment import Endpoint
from . import record_file
from .home import Home, Stored, load, save


class Notes(Stored):
    """Helpful, but never needed: a match resumes from the identity and the record alone."""

    endpoints: dict[str, list[Endpoint]] = {}  # noqa: RUF012 (msgspec copies it), by key in hex
    put_away: bool = False
    replaced: bool = False  # it was put away because the others went on without us
    settled: bool = False  # everyone has the ending


class Summary(Stored):
    """A cache, made again whenever its record has changed. Lists go by seat."""

    record: str  # the file's name
    size: int
    modified: float
    names: tuple[str, ...]
    keys: tuple[bytes, ...]
    bots: tuple[bool, ...]
    score: tuple[int, int]
    borgos: tuple[int, int]
    deals: int
    ending: Ending | None
    winner: int | None
    checksum: str = ""  # knows the record again when a copy has lost its times

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.modified)


def notes_on(record: Path) -> Notes:
    with suppress(Explained):
        return load(_beside(record, "notes"), Notes) or Notes()
    return Notes()


def keep_notes(record: Path, notes: Notes) -> None:
    save(_beside(record, "notes"), notes)


def put_away(record: Path) -> None:
    """Stop offering an unfinished match. Its record stays."""
    notes = notes_on(record)
    notes.put_away = True
    keep_notes(record, notes)


def summarise(record: Path, log: Log) -> Summary:
    match, stat = log.match, record.stat()
    summary = Summary(
        record.name,
        stat.st_size,
        stat.st_mtime,
        match.names,
        tuple(player.key for player in match.players),
        tuple(player.is_bot for player in match.players),
        match.standing.score,
        match.standing.borgos,
        len(match.sheet),
        match.result.ending if match.result else None,
        match.result.winner if match.result else None,
        _checksum(record),
    )
    with suppress(Explained):  # without the cache, the next listing is only slower
        save(_beside(record, "summaries"), summary)
    return summary


def summary_of(record: Path) -> Summary:
    """Of as much as is sound. Raises `Explained` if nothing is."""
    return _cached(record) or summarise(record, record_file.read_sound(record))


def records(home: Home) -> list[Path]:
    """The most recently played first."""
    return sorted(_files(home), key=_last_played, reverse=True)


def unfinished(home: Home, key: bytes) -> list[Summary]:
    """The matches to offer, newest first: we sit in them, and have not put them away."""
    found = []
    for record in _files(home):
        with suppress(Explained):
            notes = notes_on(record)
            if not (notes.put_away or notes.settled):
                found.append(summary_of(record))
    found.sort(key=lambda summary: (summary.modified, summary.record), reverse=True)
    return [summary for summary in found if summary.ending is None and key in summary.keys]


def _files(home: Home) -> Iterator[Path]:
    return filter(Path.is_file, home.matches.glob("*.ropjarka"))


def _cached(record: Path) -> Summary | None:
    with suppress(Explained, OSError):
        known, stat = load(_beside(record, "summaries"), Summary), record.stat()
        untouched = known and (known.size, known.modified) == (stat.st_size, stat.st_mtime)
        if known and (untouched or known.checksum == _checksum(record)):
            return known
    return None


def _last_played(record: Path) -> tuple[float, str]:
    """By the summary where there is one: a copied folder may have lost its files' times."""
    known = _cached(record)
    return known.modified if known else record.stat().st_mtime, record.name


def _checksum(record: Path) -> str:
    return sha256(record.read_bytes()).hexdigest()


def _beside(record: Path, folder: str) -> Path:
    return record.parent.parent / folder / f"{record.stem}.json"
