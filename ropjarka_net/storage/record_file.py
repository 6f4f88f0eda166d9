"""Record files on disk. A file holds whole items only: a write that fails is taken back."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.log import Item, Log
from ropjarka_protocol.record import (
    HEADER,
    LARGEST_RECORD,
    BadRecord,
    NewerRecord,
    pack,
    read_record,
)

from .home import Home, cannot_read, cannot_write, write_private


def read(path: Path, own: bool = False, progress: Callable[[int], object] | None = None) -> Log:
    """The log in a record file. See `read_record`."""
    return read_record(_bytes_of(path), own, progress)


def read_sound(path: Path) -> Log:
    """As much of our own record as is sound. Raises `Explained` if nothing is."""
    try:
        return read(path, own=True)
    except BadRecord as error:
        if error.log is None:
            raise
        return error.log


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size or LARGEST_RECORD, LARGEST_RECORD) + 1)
    except OSError as error:
        raise cannot_read(path, error) from None


class RecordFile:
    """A record that we are playing in. The caller holds the data folder's lock."""

    def __init__(self, path: Path, log: Log, size: int) -> None:
        self.path, self.log, self._size = path, log, size
        self.damaged_copy: Path | None = None  # if opening it meant cutting its end off

    @classmethod
    def found(cls, home: Home, signed_charter: SignedCharter) -> "RecordFile":
        """The record that begins with this charter: the one we have, or else a new one."""
        log = Log(signed_charter)
        ending = f"{log.id.hex()[:12]}.ropjarka"
        path = next(home.matches.glob(f"*-{ending}"), None)
        if path:
            try:
                return cls.reopen(path)
            except NewerRecord:
                raise
            except BadRecord:
                _keep_copy(path)
        path = path or home.matches / f"{datetime.now():%Y-%m-%d-%H%M%S}-{ending}"
        data = HEADER + pack(signed_charter)
        write_private(path, data)
        return cls(path, log, len(data))

    @classmethod
    def reopen(cls, path: Path) -> "RecordFile":
        """Carry on after the last sound item. The other peers have whatever came after it."""
        data = _bytes_of(path)
        try:
            return cls(path, read_record(data, own=True), len(data))
        except BadRecord as error:
            if error.log is None:
                raise
            copy = _keep_copy(path)
            write_private(path, data[: error.offset])
            # Read it again: what is now the last item has not had its proofs checked.
            file = cls.reopen(path)
            file.damaged_copy = copy
            return file

    def append(self, item: Item, durable: bool) -> None:
        """With `durable`, the item has been synced to the disk on return. Raises `Explained`."""
        data = pack(item)
        try:
            with self.path.open("r+b") as file:
                file.seek(self._size)
                file.write(data)
                file.truncate()
                if durable:
                    os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):  # else the next write, or the next start, removes the stump
                os.truncate(self.path, self._size)
            raise cannot_write(self.path, error) from None
        self._size += len(data)


def _keep_copy(path: Path) -> Path:
    copy = path.with_suffix(f".{datetime.now():%Y%m%d%H%M%S}.damaged")
    write_private(copy, _bytes_of(path))
    return copy
