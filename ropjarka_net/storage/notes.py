"""Our private notes on the matches that we play in, stored under each match's id."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ropjarka_protocol.errors import Explained

from ..environment import Endpoint
from .home import Home
from .json_files import Stored, load, save
from .record_reading import id_of
from .summary import Summary


class Notes(Stored):
    """A match resumes from the identity and the record alone."""

    endpoints: dict[str, list[Endpoint]] = {}  # noqa: RUF012 (msgspec copies it), by key in hex
    put_away: bool = False
    replaced: bool = False  # it was put away because the others went on without us
    settled: bool = False  # everyone has the ending
    concession: bytes | None = None  # ours, while it waits
    table_name: str = ""
    taken_back: bool = False  # a move was, so the match is practice from then on
    id: bytes = b""  # of the record, so that the notes can be saved while its file is gone


def notes_on(record: Path, record_id: bytes = b"") -> Notes:
    with suppress(Explained):
        record_id = record_id or id_of(record)
        stored = (load(path, Notes) for path in _places(record, record_id))
        notes = next(filter(None, stored), Notes())
        notes.id = record_id
        return notes
    return Notes(id=record_id)


def keep_notes(record: Path, notes: Notes) -> None:
    save(next(_places(record, notes.id or id_of(record))), notes)


def put_away(record: Path) -> None:
    """Stop offering an unfinished match. Its record stays."""
    notes = notes_on(record)
    notes.put_away = True
    keep_notes(record, notes)


def mark_taken_back(record: Path) -> None:
    """The match is put away, and never counts, even if it is resumed and finished."""
    notes = notes_on(record)
    notes.taken_back = notes.put_away = True
    keep_notes(record, notes)


def practice_ids(home: Home, among: Iterable[Summary]) -> set[bytes]:
    """Of the matches in which a move was taken back."""
    found = set()
    for summary in among:
        with suppress(Explained):
            notes = load(home.path / "notes" / f"{summary.id.hex()}.json", Notes)
            found |= {summary.id} if notes and notes.taken_back else set()
    return found


def _places(record: Path, record_id: bytes) -> Iterator[Path]:
    folder = record.parent.parent / "notes"
    yield folder / f"{record_id.hex()}.json"
    # Beside a record of format 1, they had its name, which ended with the start of the id.
    yield folder / f"{record.stem}.json"
    yield from folder.glob(f"[0-9]*-{record_id.hex()[:12]}.json")
