"""The house rules that a table agrees on before it starts. With none chosen, the game is standard.

The command line imports this for `--help`, so it must stay light.
"""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from ..errors import N_, Explained

TARGETS = range(300, 2001, 100)
Target = Annotated[int, msgspec.Meta(ge=TARGETS[0], le=TARGETS[-1], multiple_of=TARGETS.step)]

_YES = dict.fromkeys(("yes", "on", "true", "1", "ja", "på"), True)
_SWITCH_WORDS = _YES | dict.fromkeys(("no", "off", "false", "0", "nej", "av"), False)
_LONGEST_SHOWN = 40  # characters of a refused rule


class BadRule(Explained):
    """A house rule that does not exist, or a value that it cannot have."""


class HouseRules(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Travels as the list of its fields. JSON has it by name: see `by_name` and `named_rules`."""

    trump_freely: bool = False
    many_calls: bool = False
    own_trump_each_ask: bool = False
    borgo_saves_bid: bool = False
    bidders_by_turn: bool = False
    target: Target = 1000

    def by_name(self) -> dict[str, bool | int]:
        return msgspec.structs.asdict(self)

    def chosen(self) -> dict[str, bool | int]:
        """Those that differ from the standard game."""
        standard = STANDARD.by_name()
        return {name: value for name, value in self.by_name().items() if value != standard[name]}


STANDARD = HouseRules()
NAMES = HouseRules.__struct_fields__
SWITCHES = tuple(name for name in NAMES if name != "target")


def with_rule(rules: HouseRules, typed: str) -> HouseRules:
    """The rules with one more, typed as `NAME[=VALUE]`, or `BadRule`. A bare switch is on."""
    name, equals, value = typed.partition("=")
    words = name.lower().replace("-", " ").replace("_", " ").split()
    if not equals:
        value = "yes" if "_".join(words) in NAMES or len(words) < 2 else words.pop()
    return _with_value(rules, "_".join(words), value, typed.strip())


def named_rules(values: Mapping[str, object]) -> HouseRules:
    """The rules in an object such as `{"trump_freely": true, "target": 500}`, or `BadRule`."""
    rules = STANDARD
    for name, value in values.items():
        rules = _with_value(rules, name, value, f"{name}={value}")
    return rules


def _with_value(rules: HouseRules, name: str, value: object, typed: str) -> HouseRules:
    if name not in NAMES:
        raise _refusal(N_("There is no house rule “{rule}”. These exist: {rules}."), typed)
    if isinstance(value, str):
        value = value.strip().lower()
        value = _SWITCH_WORDS.get(value, value) if name in SWITCHES else value
    try:
        checked = msgspec.convert(value, bool if name in SWITCHES else Target, strict=False)
    except msgspec.ValidationError:
        template = N_("“{rule}” gives a house rule a value it cannot have. These exist: {rules}.")
        raise _refusal(template, typed) from None
    return msgspec.structs.replace(rules, **{name: checked})


def _refusal(template: str, typed: str) -> BadRule:
    targets = f"target={TARGETS[0]}|{TARGETS[1]}|...|{TARGETS[-1]}"
    shown = "".join(filter(str.isprintable, typed[:_LONGEST_SHOWN]))
    return BadRule(template, rule=shown, rules=", ".join((*SWITCHES, targets)))
