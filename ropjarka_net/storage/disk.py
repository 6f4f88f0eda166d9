"""Writing files so that a crash, a power cut or another program cannot leave half of one."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from ropjarka_protocol.errors import N_, Explained

# On Windows a virus scanner or a sync program that has a file open keeps it from being replaced,
# mostly for a moment.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3)


def write_private(path: Path, data: bytes, durable: bool = True) -> None:
    """Replace a file whole or not at all. Only its owner can read it.

    A file that can be made again need not be `durable`: it is neither synced nor waited for.
    """
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            if durable:
                sync(file.fileno())
        _replace(draft, path, _PAUSES if durable else ())
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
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


def _replace(draft: Path, path: Path, pauses: tuple[float, ...]) -> None:
    for pause in pauses:
        with suppress(PermissionError):
            os.replace(draft, path)
            return
        time.sleep(pause)
    os.replace(draft, path)


def _sync_folder(folder: Path) -> None:
    """So that a new name outlives a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def cannot_read(path: Path, error: OSError) -> Explained:
    return Explained(N_("Cannot read {path}: {cause}."), path=path, cause=error.strerror)


def cannot_write(path: Path, error: OSError) -> Explained:
    return Explained(N_("Cannot write to {path}: {cause}."), path=path, cause=error.strerror)
