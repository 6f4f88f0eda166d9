"""Choosing the terms of a match, in the lobby or at a table that we have opened."""

from ropjarka_protocol.errors import N_
from ropjarka_protocol.rules.house import NAMES, HouseRules

from ..i18n import _
from ..session.actions.terms import AllowHints, SetLength, SetRules
from ..typed_values import read_deals, read_rules
from ..words.house_rules import rule_explanation, rule_name, rules_line
from .page import Command
from .vocabulary import Word

CHOICES = (
    Command(
        Word.DEALS,
        SetLength,
        N_("deals N: make your next match a short one. deals: a whole one."),
        lambda typed: SetLength(read_deals(typed.word, typed.rest) if typed.rest else None),
    ),
    Command(
        Word.RULE,
        SetRules,
        N_("house rules: list them. rule NAME, rule NAME=no, rule none: choose."),
        lambda typed: SetRules(read_rules(typed.word, typed.rest, typed.state.terms.rules)),
    ),
    Command(
        Word.ALLOW_HINTS,
        AllowHints(True),
        N_("allow hints, no hints: whether everyone at your table may ask for them."),
    ),
    Command(Word.NO_HINTS, AllowHints(False)),
)


def all_house_rules(chosen: HouseRules) -> list[str]:
    return [
        *(f"{name}: {rule_name(name, chosen)}. {rule_explanation(name)}" for name in NAMES),
        rules_line(chosen),
        _("Type rule and a name to choose one, such as rule trump_freely or rule target=500."),
    ]
