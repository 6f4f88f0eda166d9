"""Reading a record file: all of it, or just enough to tell which match it holds."""

from collections.abc import Callable
from pathlib import Path

from ropjarka_protocol.charter import SignedCharter, read_charter
from ropjarka_protocol.codec import Malformed, decode
from ropjarka_protocol.log import Log
from ropjarka_protocol.record import (
    HEADER,
    LARGEST_ITEM,
    LARGEST_RECORD,
    BadRecord,
    read_record,
)

from .disk import cannot_read

Progress = Callable[[int], object]  # is told how many bytes are done

_CHARTER_START = b"\x93\xa8founding"


def read(path: Path, own: bool = False, progress: Progress | None = None) -> Log:
    """The log in a record file. See `read_record`."""
    return read_record(bytes_of(path), own, progress)


def read_sound(path: Path) -> Log:
    """As much of our own record as is sound. Raises `Explained` if nothing is."""
    return sound_part(bytes_of(path))


def sound_part(data: bytes, progress: Progress | None = None) -> Log:
    try:
        return read_record(data, True, progress)
    except BadRecord as error:
        if error.log is None:
            raise
        return error.log


def bytes_of(path: Path, most: int = LARGEST_RECORD + 1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min((path.stat().st_size or most) + 1, most))
    except OSError as error:
        raise cannot_read(path, error) from None


def first_id(path: Path) -> bytes:
    """The id of a record's first charter, unchecked. Raises `Explained`."""
    data = bytes_of(path, len(HEADER) + 4 + LARGEST_ITEM)
    charter: SignedCharter = decode(data[len(HEADER) + 4 : _end(data, len(HEADER))], SignedCharter)
    return read_charter(charter.data).id


def id_of(path: Path) -> bytes:
    """A record's id, from its charters alone. Raises `Explained` if it does not begin as one."""
    data = bytes_of(path)
    offset = _end(data, len(HEADER))
    found, last_charter = read_record(data[:offset]).id, data.rfind(_CHARTER_START)
    while offset < last_charter:
        end = _end(data, offset)
        if data.startswith(_CHARTER_START, offset + 4):
            try:
                charter = decode(data[offset + 4 : end], SignedCharter).open()
            except Malformed:
                break
            if charter.carry and charter.carry.branch:
                found = charter.id
        offset = end
    return found


def _end(data: bytes, offset: int) -> int:
    """Of the item that starts there."""
    return offset + 4 + int.from_bytes(data[offset : offset + 4], "big")
