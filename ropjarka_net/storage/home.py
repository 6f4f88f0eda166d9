"""The data folder: who we are, and where our matches lie. One playing client uses it at a time."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ropjarka_protocol.errors import N_, Explained

from .disk import cannot_write
from .json_files import Stored, load, save

__all__ = ["Home", "Stored", "load", "save"]


class Identity(Stored):
    remedy: ClassVar[str] = N_(
        "Put back a copy of the file. If you have none, delete it: you then play as a new person,"
        " and cannot resume your unfinished matches."
    )

    seed: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]


class Home:
    def __init__(self, path: Path | None = None) -> None:
        chosen = os.environ.get("ROPJARKA_HOME")
        self.path = path or Path(os.path.expanduser(chosen or user_data_path("ropjarka", False)))
        self.matches = self.path / "matches"
        self._lock = FileLock(self.path / "lock", timeout=0)
        self._identity: Identity | None = None

    def __enter__(self) -> "Home":
        """Take the folder for playing: two clients with one key could sign twice."""
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            self.matches.mkdir(exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise Explained(
                N_(
                    "Ropjärka is already running with the data folder {path}: close it, or give a"
                    " second player another folder by setting ROPJARKA_HOME."
                ),
                path=self.path,
            ) from None
        except OSError as error:
            raise cannot_write(self.path, error) from None
        return self

    def __exit__(self, *_: object) -> None:
        # If the whole folder was removed during play, the record is back, and needs its key.
        path = self.path / "identity.json"
        with suppress(Explained, OSError):
            if self._identity and self.matches.is_dir() and not path.exists():
                save(path, self._identity)
        self._lock.release()

    def seed(self) -> bytes:
        """The one secret. All keys derive from it, so it is never replaced."""
        path = self.path / "identity.json"
        identity = load(path, Identity)
        if identity is None:
            identity = Identity(os.urandom(32))
            save(path, identity)
        self._identity = identity
        return identity.seed
