"""Telling tables of one name apart: `Köket (Åsa)`, and for two Åsas `Köket (Åsa 4821)`.

Each form comes from the table alone, so it means the same table on every laptop, whichever other
tables that laptop sees and in whatever order they came.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ropjarka_protocol.text import clean


class TableName(NamedTuple):
    shown: str  # the shortest form that fits no other table
    spellings: tuple[str, ...]  # every form, also without the brackets, which a shell dislikes


def table_names(tables: Sequence[tuple[str, str, bytes]]) -> list[TableName]:
    """Each table is given as its name, its opener's name and its id."""
    forms = [_forms(*table) for table in tables]
    spellings = [tuple(spelling for form in each for spelling in form) for each in forms]
    uses = Counter(word for each in spellings for word in set(map(str.casefold, each)))
    return [
        TableName(next((f[0] for f in own if uses[f[0].casefold()] == 1), own[-1][0]), spelt)
        for own, spelt in zip(forms, spellings, strict=True)
    ]


def _forms(name: str, opener: str, table_id: bytes) -> list[tuple[str, ...]]:
    """The shortest first, each with its spellings."""
    name, opener = clean(name) or "?", clean(opener)
    opener = "" if opener.casefold() == name.casefold() else opener
    digits = f"{int.from_bytes(table_id, 'big') % 10**8:08}"
    marks = (f"{opener} {code}".strip() for code in ("", digits[:4], digits))
    return [(name,), *((f"{name} ({mark})", f"{name} {mark}") for mark in marks if mark)]
