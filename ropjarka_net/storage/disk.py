"""Writing files so that a crash, a power cut or another program cannot leave half of one."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from ropjarka_protocol.errors import N_, Explained

_Result = TypeVar("_Result")

# On Windows a file cannot be replaced while another program has it open. A virus scanner lets go
# in a moment. An editor or a sync program may not, but mostly lets the file be written in place.
_PAUSES_TO_REPLACE = (0.01, 0.02, 0.05)
_PAUSES_TO_OVERWRITE = (0.1, 0.2, 0.3)


def write_private(path: Path, data: bytes, durable: bool = True) -> None:
    """Replace a file whole or not at all. Only its owner can read it.

    A file that can be made again need not be `durable`: it is neither synced nor waited for.
    """
    draft: Path | None = None
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        draft = new = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
        with open(new, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            _write(file, data, durable)
        try:
            _patiently(lambda: os.replace(new, path), _PAUSES_TO_REPLACE if durable else ())
        except PermissionError:
            pauses = _PAUSES_TO_OVERWRITE if durable else ()
            with _patiently(lambda: path.open("r+b"), pauses) as file:
                draft = None  # should this fail half way, the draft is the one whole copy
                _write(file, data, durable)
            draft = new
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()
    if durable:
        _sync_folder(path.parent)


def sync(descriptor: int) -> None:
    """On return, what was written outlives a power cut."""
    if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # network drives do not have it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _write(file: BinaryIO, data: bytes, durable: bool) -> None:
    file.write(data)
    file.truncate()
    file.flush()
    if durable:
        sync(file.fileno())


def _patiently(attempt: Callable[[], _Result], pauses: tuple[float, ...]) -> _Result:
    for pause in pauses:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def _sync_folder(folder: Path) -> None:
    """So that a new name outlives a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def cannot_read(path: Path, error: OSError) -> Explained:
    return Explained(N_("Cannot read {path}: {cause}."), path=path, cause=_cause(error))


def cannot_write(path: Path, error: OSError) -> Explained:
    return Explained(N_("Cannot write to {path}: {cause}."), path=path, cause=_cause(error))


def _cause(error: OSError) -> str:
    """In the C library's words on Windows too, since those are the ones that we translate."""
    return os.strerror(error.errno) if error.errno else str(error)
