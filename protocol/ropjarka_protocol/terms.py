"""What a table agrees on before it starts, as one value that can grow.

A charter stores only the terms that differ from their defaults, each under its name. A new term
with a default therefore changes no stored charter, and one that we do not know is refused.
"""

from typing import Annotated

import msgspec

from .codec import Fields, Malformed
from .errors import N_
from .rules.house import NAMES, STANDARD, HouseRules

MOST_DEALS = 1000

StoredTerms = tuple[tuple[Annotated[str, msgspec.Meta(max_length=32)], bool | int], ...]


class Terms(Fields, frozen=True):
    deals: Annotated[int, msgspec.Meta(ge=1, le=MOST_DEALS)] | None = None  # of a short match
    rules: HouseRules = STANDARD
    hints: bool = False  # everyone may ask for hints

    def stored(self) -> StoredTerms:
        defaults = _by_name(Terms())
        return tuple(
            sorted(pair for pair in _by_name(self).items() if pair not in defaults.items())
        )


def read_terms(stored: StoredTerms) -> Terms:
    """Raises `Malformed` for a term that we do not know, or a second spelling."""
    known = _by_name(Terms())
    if any(name not in known for name, _ in stored):
        raise Malformed(N_("It has a term from a newer Ropjärka. Update to read it."))
    values: dict[str, object] = {**known, **dict(stored)}
    values["rules"] = [values[name] for name in NAMES]
    try:
        terms = msgspec.convert([values[name] for name in Terms.__struct_fields__], Terms)
    except msgspec.ValidationError:
        raise Malformed(N_("The bytes are not a valid message.")) from None
    if terms.stored() != stored:
        raise Malformed(N_("The bytes are not a valid message."))
    return terms


def _by_name(terms: Terms) -> dict[str, bool | int]:
    values = msgspec.structs.asdict(terms) | terms.rules.by_name()
    del values["rules"]
    return values
