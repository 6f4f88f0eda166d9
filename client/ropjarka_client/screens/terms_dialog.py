"""The house rules: choosing them for a new match, and reading the terms of a table."""

from functools import partial

from msgspec.structs import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.house import SWITCHES, TARGETS, BadRule, HouseRules, with_rule
from ropjarka_protocol.terms import Terms

from ..i18n import _
from ..session.actions.terms import SetRules
from ..words.house_rules import rule_explanation, rule_name, rules_line
from ..words.terms import terms_when_asked
from .action_items import Key, open_items
from .dialog import Form, Popup, tell
from .dialog_texts import spaced
from .drawing.dialog_box import Paper
from .menu import Item
from .text_field import TextField
from .ui import Ui

_KEY = "u"


def choose_rules_item(ui: Ui, rules: HouseRules) -> Item:
    label = rules_line(rules).removesuffix(".")
    return Item(_KEY, label, lambda: ui.open(Popup(ui, partial(_form, ui), _KEY)))


def read_terms_item(ui: Ui, terms: Terms, label: str) -> Item:
    def show() -> None:
        tell(ui, Paper(_("House rules"), spaced(*terms_when_asked(terms))), _KEY)

    return Item(_KEY, label, show)


def _form(ui: Ui) -> Form:
    state = ui.session.state()
    rules, keys = state.terms.rules, []
    for number, name in enumerate(SWITCHES, 1):
        on = getattr(rules, name)
        label = f"[{'x' if on else ' '}] {rule_name(name)}"
        switch = SetRules(replace(rules, **{name: not on}))
        keys.append(Key(str(number), label, switch, detail=rule_explanation(name), stays=True))

    def ask_target() -> None:
        asking = Paper(_("Another winning score"), (rule_explanation("target"),))
        ui.open(TextField(ui, asking, set_target, str(rules.target)))

    def set_target(typed: str) -> None:
        try:
            chosen = with_rule(rules, f"target={typed}")
        except BadRule:
            refusal = N_("Type a score from {lowest} to {highest}, in whole hundreds.")
            raise Explained(refusal, lowest=TARGETS[0], highest=TARGETS[-1]) from None
        ui.do(SetRules(chosen))

    label, detail = rule_name("target", rules), rule_explanation("target")
    target = Item(str(len(keys) + 1), label, ask_target, detail, stays=True)
    return Form(Paper(_("House rules"), listed=True), open_items(ui, state, *keys, target))
