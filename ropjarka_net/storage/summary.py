"""What lists and standings need of a record, cached so that the record need not be read."""

from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from os import stat_result
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.scoring import Outcome
from ropjarka_protocol.rules.seats import SEATS, Seat
from ropjarka_protocol.succession import DealFate
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.verdict import Ending

from .disk import cannot_read
from .json_files import Stored, load, save
from .record_reading import Progress, bytes_of, first_id, sound_part
from .takeovers import takeovers

FORMAT = 2
_BY_SEAT = Meta(min_length=4, max_length=4)


class Summary(Stored):
    """Lists go by seat, and name who has the right to it, not a stand-in."""

    record: str  # the file's name
    size: int
    modified: float
    names: Annotated[tuple[str, ...], _BY_SEAT]
    keys: Annotated[tuple[bytes, ...], _BY_SEAT]
    bots: Annotated[tuple[bool, ...], _BY_SEAT]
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
    length: tuple[int, int, int] = (0, 0, 0)  # charters, entries under the last one, all items
    terms: Terms = Terms()
    levels: Annotated[tuple[str, ...], _BY_SEAT] = ("",) * 4  # of the bots
    bids: Annotated[tuple[int, ...], _BY_SEAT] = (0,) * 4  # auctions that they won themselves
    bids_made: Annotated[tuple[int, ...], _BY_SEAT] = (0,) * 4
    dealt_again: tuple[tuple[int, tuple[str, ...]], ...] = ()  # the deal's number, and who left

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.modified)

    @property
    def rank(self) -> tuple[object, ...]:
        """Of two copies of one record, the higher holds."""
        ended = self.ending is not None
        return self.final, self.counts, self.round, ended, self.length


def summary_of(record: Path, progress: Progress | None = None) -> Summary:
    """Of as much as is sound. Raises `Explained` if nothing is."""
    if summary := summary_without_reading(record):
        return summary
    known, modified, data = last_summary(record), _stat(record).st_mtime, bytes_of(record)
    checksum = sha256(data).hexdigest()
    if known and known.checksum == checksum:
        modified = known.modified
    return _saved(record, sound_part(data, progress), len(data), modified, checksum)


def summary_without_reading(record: Path) -> Summary | None:
    """The stored one, if the record's time or its checksum shows that it still holds."""
    with suppress(Explained):
        known, stat = last_summary(record), _stat(record)
        fits = known and (known.format, known.size) == (FORMAT, stat.st_size)
        if known and fits:
            same = is_current(known, stat) or known.checksum == sha256(bytes_of(record)).hexdigest()
            return known if same else None
    return None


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
    bids = [_bids_of(match, seat) for seat in SEATS]
    summary = Summary(
        record.name,
        size,
        modified,
        match.names,
        tuple(player.key for player in match.holders),
        tuple(player.is_bot for player in match.holders),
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
        length=(len(log.chains), match.length, len(log.items)),
        terms=match.charter.terms,
        levels=tuple(player.level for player in match.holders),
        bids=tuple(map(len, bids)),
        bids_made=tuple(sum(outcome.made for outcome in own) for own in bids),
        dealt_again=tuple(
            (change.deal, tuple(change.before.names[seat] for seat in change.left))
            for change in takeovers(log)
            if change.left and change.fate is DealFate.DEALT_AGAIN
        ),
        format=FORMAT,
    )
    with suppress(Explained):  # without the cache, the next listing is only slower
        save(_path(record), summary, durable=False)
    return summary


def _bids_of(match: Match, seat: Seat) -> list[Outcome]:
    """Not those of a stand-in, or of someone who had the seat before."""
    holder = match.holders[seat]
    return [
        line.outcome
        for line in match.sheet
        if line.deal.bidder == seat
        and (line.players[seat].key, line.players[seat].is_bot) == (holder.key, holder.is_bot)
    ]


def _stat(record: Path) -> stat_result:
    try:
        return record.stat()
    except OSError as error:
        raise cannot_read(record, error) from None


def _path(record: Path) -> Path:
    return record.parent.parent / "summaries" / f"{record.stem}.json"
