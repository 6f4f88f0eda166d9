"""Numbers, levels and languages as typed: in an option, a setting or a plain command."""

from collections.abc import Mapping

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.house import STANDARD, HouseRules, with_rule

from .bots import LEVELS
from .i18n import LANGUAGES, language
from .loose_matching import fold, meant_by

SPEEDS = {"slow": 1.3, "normal": 0.8, "fast": 0.25}  # the seconds of one pause


def whole_number(option: str, text: str, lowest: int, highest: int) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 9 and lowest <= int(digits) <= highest):
        raise Explained(
            N_("{option} needs a whole number from {lowest} to {highest}, not “{text}”."),
            option=option,
            lowest=lowest,
            highest=highest,
            text=text,
        )
    return int(digits)


def read_deals(option: str, text: str) -> int:
    from ropjarka_protocol.terms import MOST_DEALS  # `--help` has no use for it

    return whole_number(option, text, 1, MOST_DEALS)


def read_level(option: str, text: str) -> str:
    return _chosen(option, text, dict(zip(LEVELS, ("lätt", "normal", "stark"), strict=True)))


def read_speed(option: str, text: str) -> str:
    return _chosen(option, text, dict(zip(SPEEDS, ("långsamt", "normalt", "snabbt"), strict=True)))


def read_language(option: str, text: str) -> str:
    return _chosen(option, text, LANGUAGES)


def read_rules(option: str, text: str, rules: HouseRules = STANDARD) -> HouseRules:
    """`rules` with these added, which have commas between them. `none` clears them."""
    for typed in text.split(","):
        rules = STANDARD if fold(typed) in ("none", "inga", "ingen") else with_rule(rules, typed)
    return rules


def _chosen(option: str, text: str, allowed: Mapping[str, str]) -> str:
    """`allowed` gives each value's name in a Swedish game."""
    for value in meant_by(text, allowed, lambda value: (value, allowed[value])):
        return value
    raise Explained(
        N_("{option} needs one of {allowed}, not “{text}”."),
        option=option,
        allowed=", ".join(allowed.values() if language() == "sv" else allowed),
        text=text,
    )
