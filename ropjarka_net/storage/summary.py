"""What lists and standings need of a record, cached so that the record need not be read."""

from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from os import stat_result
from pathlib import Path

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.log import Log
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.verdict import Ending

from .disk import cannot_read
from .home import Stored, load, save
from .reading import Progress, bytes_of, first_id, sound_part

FORMAT = 2


class Summary(Stored):
    """Lists go by seat, and name who has the right to it, not a stand-in."""

    record: str  # the file's name
    size: int
    modified: float
    names: tuple[str, str, str, str]
    keys: tuple[bytes, bytes, bytes, bytes]
    bots: tuple[bool, bool, bool, bool]
    score: tuple[int, int]
    borgos: tuple[int, int]
    deals: int
    ending: Ending | None
    winner: int | None
    checksum: str = ""  # knows the record again when a copy has lost its times
    # Format 1 ends here.
    id: bytes = b""
    counts: bool = False
    final: bool = False
    branch: bool = False
    round: int = 0
    length: tuple[int, int] = (0, 0)  # charters, and entries under the last one
    terms: Terms = Terms()

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.modified)

    @property
    def rank(self) -> tuple[object, ...]:
        """Of two copies of one record, the higher holds."""
        ended = self.ending is not None
        return self.final, self.counts, self.round, ended, self.length, self.size


def summary_of(record: Path, progress: Progress | None = None) -> Summary:
    """Of as much as is sound. Raises `Explained` if nothing is."""
    known, stat = last_summary(record), _stat(record)
    if known and is_current(known, stat):
        return known
    data = bytes_of(record)
    checksum = sha256(data).hexdigest()
    same = known if known and known.checksum == checksum else None
    if same and same.format == FORMAT:
        return same
    modified = same.modified if same else stat.st_mtime
    return _saved(record, sound_part(data, progress), len(data), modified, checksum)


def summarise(record: Path, log: Log, checksum: str = "") -> None:
    """For whoever writes the record, and so has its log at hand."""
    with suppress(Explained):
        stat = _stat(record)
        _saved(record, log, stat.st_size, stat.st_mtime, checksum)


def last_summary(record: Path) -> Summary | None:
    """The one that is stored, without reading the record, which may have changed since."""
    with suppress(Explained, OverflowError, OSError, ValueError):
        known = load(_path(record), Summary, FORMAT)
        if known and known.when and known.winner in (None, 0, 1):
            known.record = record.name
            if known.format == 1:
                known.id, known.counts = first_id(record), known.ending is not None
            return known
    return None


def is_current(summary: Summary, stat: stat_result) -> bool:
    stamp = summary.format, summary.size, summary.modified
    return stamp == (FORMAT, stat.st_size, stat.st_mtime)


def _saved(record: Path, log: Log, size: int, modified: float, checksum: str) -> Summary:
    match = log.match
    a, b, c, d = match.holders
    summary = Summary(
        record.name,
        size,
        modified,
        (match.names[0], match.names[1], match.names[2], match.names[3]),
        (a.key, b.key, c.key, d.key),
        (a.is_bot, b.is_bot, c.is_bot, d.is_bot),
        match.standing.score,
        match.standing.borgos,
        len(match.sheet),
        match.result.ending if match.result else None,
        match.result.winner if match.result else None,
        checksum,
        id=log.id,
        counts=match.counts,
        final=match.final,
        branch=match.is_branch,
        round=match.charter.round,
        length=(len(log.chains), match.length),
        terms=match.charter.terms,
        format=FORMAT,
    )
    with suppress(Explained):  # without the cache, the next listing is only slower
        save(_path(record), summary, durable=False)
    return summary


def _stat(record: Path) -> stat_result:
    try:
        return record.stat()
    except OSError as error:
        raise cannot_read(record, error) from None


def _path(record: Path) -> Path:
    return record.parent.parent / "summaries" / f"{record.stem}.json"
