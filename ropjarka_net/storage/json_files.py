"""The JSON files in the data folder. People edit them, so a refusal says what to do."""

import json
import re
from pathlib import Path
from typing import ClassVar, TypeVar

import msgspec

from ropjarka_protocol.errors import N_, Explained

from .disk import cannot_read, write_private

LARGEST = 1024 * 1024


class Stored(msgspec.Struct, kw_only=True):
    remedy: ClassVar[str] = N_("Correct the file, or delete it to start from the defaults.")

    format: int = 1


_Stored = TypeVar("_Stored", bound=Stored)


def load(path: Path, kind: type[_Stored], newest: int = 1) -> _Stored | None:
    """The file's content, None if there is no such file, or an error that names the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, LARGEST) + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot_read(path, error) from None
    try:
        content = _parsed(data)
        if _converted(content, Stored).format <= newest:
            return _converted(content, kind)
    except Explained as why:
        refusal = N_("Cannot read {path}: {why} {remedy}")
        raise Explained(refusal, path=path, why=why, remedy=Explained(kind.remedy)) from None
    raise Explained(N_("{path} is from a newer Ropjärka. Update to read it."), path=path)


def save(path: Path, content: Stored, durable: bool = True) -> None:
    write_private(path, msgspec.json.format(msgspec.json.encode(content)) + b"\n", durable)


def _parsed(data: bytes) -> object:
    if len(data) > LARGEST:
        raise Explained(N_("it is far too large."))
    try:
        return json.loads(data)  # which also takes UTF-16, as Windows programs may save it
    except UnicodeError:
        raise Explained(N_("it is not saved as UTF-8.")) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip("\0 \t\r\n"):
            raise Explained(N_("it is empty.")) from None
        raise Explained(N_("line {line} is not valid JSON."), line=error.lineno) from None
    except RecursionError:
        raise Explained(N_("its brackets are nested too deeply.")) from None
    except ValueError:
        raise Explained(N_("it holds a number that is far too long.")) from None


def _converted(content: object, kind: type[_Stored]) -> _Stored:
    if not isinstance(content, dict):
        raise Explained(N_("it does not hold a JSON object."))
    try:
        return msgspec.convert(content, kind)
    except UnicodeError:
        raise Explained(N_("it is not saved as UTF-8.")) from None
    except msgspec.ValidationError as error:
        if error.__cause__:  # the kind's own check, which speaks the player's language
            raise Explained("{reason}.", reason=error.__cause__) from None
        if unknown := re.search("unknown field `(.{0,40})", str(error).rstrip("`"), re.DOTALL):
            raise Explained(N_("there is no key “{key}”."), key=unknown[1]) from None
        key = re.findall(r"`(?:\$\.)?(\w+)", str(error))[-1]
        raise Explained(N_("“{key}” lacks a valid value."), key=key) from None
