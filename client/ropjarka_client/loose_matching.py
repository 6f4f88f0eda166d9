"""Typed text is compared loosely: not every keyboard has å ä ö."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from ropjarka_protocol.text import clean

_Named = TypeVar("_Named")


def fold(text: str) -> str:
    """Lower case and no accents."""
    letters = unicodedata.normalize("NFKD", clean(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def meant_by(
    text: str, things: Iterable[_Named], names: Callable[[_Named], Iterable[str]]
) -> tuple[_Named, ...]:
    """Åsa is not Asa, but where there is only Åsa, `asa` will do."""
    known = tuple(things)

    def alike(form: Callable[[str], str]) -> tuple[_Named, ...]:
        return tuple(thing for thing in known if form(clean(text)) in map(form, names(thing)))

    return alike(str.casefold) or alike(fold)
