"""Other people's text, made harmless for any terminal."""

import unicodedata

NAME_LENGTH = 20
TABLE_NAME_LENGTH = 32
CHAT_LENGTH = 200

_INVISIBLE = {"Cc", "Cf", "Cs", "Co", "Cn", "Me"}  # escapes, direction marks, joiners, unassigned
_EMOJI = range(0x1F300, 0x1FB00)  # an older Python takes the newest as unassigned
_MARKS_ON_A_LETTER = 2


def clean(text: str) -> str:
    """One line of visible characters, with single spaces and å ä ö as one character each."""
    visible = "".join(filter(_visible, " ".join(without_surrogates(text).split())))
    return " ".join(filter(None, map(_tamed, unicodedata.normalize("NFC", visible).split())))


def without_surrogates(text: str) -> str:
    """Windows hands over an emoji as two halves. A pair is joined, and a lone half is dropped."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def _visible(character: str) -> bool:
    # Terminals disagree on how wide a variation selector makes its neighbour.
    selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    known = unicodedata.category(character) not in _INVISIBLE
    return (known and not selector) or ord(character) in _EMOJI


def _tamed(word: str) -> str:
    kept = []
    marks = _MARKS_ON_A_LETTER  # a mark at the very start would land on the screen's own text
    for character in word:
        marks = marks + 1 if unicodedata.category(character) == "Mn" else 0
        if marks <= _MARKS_ON_A_LETTER:
            kept.append(character)
    return "".join(kept)


def distinct_names(names: list[str], longest: int = NAME_LENGTH) -> tuple[str, ...]:
    """Cleaned names that can be told apart: a second Åsa becomes `Åsa 2`."""
    return numbered_names(list(map(clean, names)), longest)


def numbered_names(names: list[str], longest: int = NAME_LENGTH) -> tuple[str, ...]:
    """Not cleaned, so fit to be signed: what `clean` drops depends on the version of Unicode."""
    shown: list[str] = []
    for name in names:
        candidate = base = name[:longest].rstrip() or "?"  # composing can have lengthened it
        stem, _, suffix = base.rpartition(" ")
        if suffix.isdecimal() and stem.casefold() in map(str.casefold, names):
            base = stem  # a second Åsa 2 becomes Åsa 3
        number = 1
        while candidate.casefold() in map(str.casefold, shown):
            number += 1
            candidate = f"{base[: longest - len(str(number)) - 1].rstrip()} {number}"
        shown.append(candidate)
    return tuple(shown)
