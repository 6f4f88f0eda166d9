"""The data folder: who we are, and where our matches lie. One playing client uses it at a time."""

import os
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ropjarka_protocol.errors import N_, Explained

from .disk import cannot_write as cannot_write
from .disk import write_private as write_private


class Stored(msgspec.Struct, kw_only=True):
    """A JSON file in the data folder."""

    format: int = 1


class Identity(Stored):
    seed: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]


_Stored = TypeVar("_Stored", bound=Stored)


class Home:
    def __init__(self, path: Path | None = None) -> None:
        chosen = os.environ.get("ROPJARKA_HOME")
        self.path = path or Path(os.path.expanduser(chosen or user_data_path("ropjarka", False)))
        self.matches = self.path / "matches"
        self._lock = FileLock(self.path / "lock", timeout=0)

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
        self._lock.release()

    def seed(self) -> bytes:
        """The one secret. All keys derive from it, so it is never replaced."""
        path = self.path / "identity.json"
        identity = load(path, Identity)
        if identity is None:
            identity = Identity(os.urandom(32))
            save(path, identity)
        return identity.seed


def load(path: Path, kind: type[_Stored], newest: int = 1) -> _Stored | None:
    """The file's content, None if there is no such file, or an error that names the cause."""
    try:
        text = path.read_text("utf-8-sig")
        if msgspec.json.decode(text, type=Stored).format > newest:
            raise Explained(N_("{path} is from a newer Ropjärka. Update to read it."), path=path)
        return msgspec.json.decode(text, type=kind)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, msgspec.DecodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Explained(N_("Cannot read {path}: {cause}."), path=path, cause=cause) from None


def save(path: Path, content: Stored, durable: bool = True) -> None:
    write_private(path, msgspec.json.format(msgspec.json.encode(content)) + b"\n", durable)
