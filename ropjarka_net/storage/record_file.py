"""The file of a record that we play in. It holds whole items only, and all of the log.

The log in memory is the truth while we play. If another program replaces, shortens or deletes the
file, it is written again, and whatever else was found in its place is kept.
"""

import os
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from weakref import WeakSet, finalize

from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.entries import Signed
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.log import Addition, Dropped, Item, Log
from ropjarka_protocol.record import HEADER, BadRecord, NewerRecord, pack, read_record

from . import match_copies
from .disk import cannot_write, sync, write_private
from .home import Home
from .record_reading import bytes_of, id_of, read, read_sound
from .summary import summarise

__all__ = ["RecordFile", "read", "read_sound"]

_APPENDING = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
_open_files: "WeakSet[RecordFile]" = WeakSet()


class RecordFile:
    """The caller holds the data folder's lock. Whatever writes raises `Explained` if it cannot."""

    def __init__(self, path: Path, log: Log, data: bytes) -> None:
        """`data` is what the file holds."""
        self.path, self.log = path, log
        self.damaged_copy: Path | None = None  # if opening it meant cutting its end off
        self._header, self._size = data[: len(HEADER)], len(data)
        self._name = os.fspath(path)
        self._descriptor, self._inode = -1, 0
        self._closer: finalize[[int], RecordFile] | None = None  # while the file is open
        self._summarised: object = None

    @classmethod
    def found(cls, home: Home, signed_charter: SignedCharter) -> "RecordFile":
        """The record that begins with this charter: the one we have, or else a new one."""
        return cls.store(home, Log(signed_charter))

    @classmethod
    def store(cls, home: Home, log: Log) -> "RecordFile":
        """The record of this log's id. A stored one stays unless the log extends or outranks it."""
        path = match_copies.find(home, log.id)
        if path and (old := cls.reopen(path)).log.id == log.id:
            if not (log.outranks(old.log) or _extends(log, old.log)):
                return old
            path = old.path
            for promise in _promises(old.log):
                with suppress(Dropped):
                    log.add(promise)
        else:
            path = _new_path(home.matches, log.id)
        file = cls(path, log, HEADER)
        file._write_whole(aside="replaced")
        file._summarise()
        return file

    @classmethod
    def reopen(cls, path: Path) -> "RecordFile":
        """Carry on in the best copy of this file's match, which `path` of the result names."""
        paths = match_copies.copies(path.parent).get(id_of(path), [path])
        file = cls._after_last_sound_item(match_copies.best(paths))
        for other in set(paths) - {file.path}:
            for promise in _promises(read_sound(other)):
                with suppress(Dropped):
                    file.add(file.log.examine(promise), durable=True)
        return file

    @classmethod
    def _after_last_sound_item(cls, path: Path) -> "RecordFile":
        """The other laptops have whatever came after it."""
        data = bytes_of(path)
        try:
            return cls(path, read_record(data, own=True), data)
        except BadRecord as error:
            if error.log is None:
                raise
            copy = _keep_copy(path, data, "damaged")
            _replace(path, data[: error.offset])
            # Read it again: what is now the last item has not had its proofs checked.
            file = cls._after_last_sound_item(path)
            file.damaged_copy = copy
            return file

    def add(self, addition: Addition, durable: bool) -> None:
        """Store an item, commit it to the log, and keep the summary up with it."""
        self.append(addition.item, durable)
        self.log.commit(addition)
        self._summarise()

    def append(self, item: Item, durable: bool) -> None:
        """Before the log has it. With `durable`, it has been synced to the disk on return."""
        if self._header != HEADER and not isinstance(item, Signed):
            self._write_whole(HEADER)  # format 1 has no place for what version 2 adds
        self.mend()
        data = pack(item)
        try:
            written = 0
            while written < len(data):
                written += os.write(self._descriptor, data[written:])
            if durable:
                sync(self._descriptor)
        except OSError as error:
            with suppress(OSError):  # else the next write, or the next start, removes the stump
                os.ftruncate(self._descriptor, self._size)
            raise cannot_write(self.path, error) from None
        self._size += len(data)

    def mend(self) -> None:
        """Write the file again unless it is as we left it. One `stat` when it is."""
        try:
            stat = os.stat(self._name)
            if self._closer and (stat.st_ino, stat.st_size) == (self._inode, self._size):
                return
        except OSError:
            pass
        self._write_whole()
        try:
            self._descriptor = os.open(self._name, _APPENDING)
            self._closer = finalize(self, os.close, self._descriptor)
            self._inode = os.fstat(self._descriptor).st_ino
        except OSError as error:
            raise cannot_write(self.path, error) from None
        _open_files.add(self)

    def close(self) -> None:
        """On leaving the table: check every byte, and summarise. It opens again when needed."""
        data = self._write_whole()
        summarise(self.path, self.log, sha256(data).hexdigest())

    def _release(self) -> None:
        if self._closer:
            self._closer()
        self._closer = None

    def _write_whole(self, header: bytes = b"", aside: str = "ropjarka") -> bytes:
        """Other content is kept `aside`. As a record, it is used if it proves the better copy."""
        self._release()
        header = header or self._header
        data = header + b"".join(map(pack, self.log.items))
        found = bytes_of(self.path) if os.path.isfile(self.path) else b""
        if found != data:
            if not data.startswith(found[len(HEADER) :], len(HEADER)):
                _keep_copy(self.path, found, aside)
            _replace(self.path, data)
            self._summarised = None
        self._header, self._size = header, len(data)
        return data

    def _summarise(self) -> None:
        """A few times a deal, so that the lobby need not read the record after a crash."""
        match = self.log.match
        facts = match.id, match.seating, len(match.sheet), match.result, match.endorsed
        if facts != self._summarised:
            self._summarised = facts
            summarise(self.path, self.log)


def _promises(log: Log) -> list[Item]:
    """Votes and endorsements bind whoever gave them, whichever copy of the record holds."""
    return [*log.votes.values(), *log.chains[-1].endorsements.values()]


def _extends(log: Log, old: Log) -> bool:
    chain, match = log.chain(old.match.id), old.match
    holds = chain is not None and chain.holds(match.length, match.head)
    further = (len(log.chains), log.match.length) > (len(old.chains), match.length)
    keeps_result = match.result in (None, log.match.result) and log.rank >= old.rank
    return holds and keeps_result and (further or match.result != log.match.result)


def _new_path(folder: Path, record_id: bytes) -> Path:
    """A file named for this match whose start is spoilt gives its name back."""
    ending = f"{record_id.hex()[:12]}.ropjarka"
    for path in filter(Path.is_file, folder.glob(f"[0-9]*-{ending}")):
        try:
            id_of(path)
        except NewerRecord:
            raise
        except Explained:
            return path
    return _unused(folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{ending}")


def _replace(path: Path, data: bytes) -> None:
    for file in list(_open_files):
        if file.path == path:
            file._release()  # Windows does not replace a file that is open
    write_private(path, data)


def _keep_copy(path: Path, data: bytes, suffix: str) -> Path:
    copy = _unused(path.with_suffix(f".{datetime.now():%Y%m%d%H%M%S}.{suffix}"))
    write_private(copy, data)
    return copy


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in others if not os.path.lexists(each)) if path.exists() else path
