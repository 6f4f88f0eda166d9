"""What a table has agreed on: the match's length, the house rules, and hints."""

from ropjarka_protocol.terms import Terms

from ..i18n import _
from .house_rules import rule_name, rules_explained, rules_line
from .phrases import deal_count


def match_length(terms: Terms) -> str:
    to_target = _("to {target} points").format(target=terms.rules.target)
    return deal_count(terms.deals) if terms.deals else to_target


def hints_line(allowed: bool) -> str:
    return _("Everyone may ask for hints.") if allowed else _("No hints when people play.")


def terms_in_brief(terms: Terms) -> list[str]:
    """A few words for each term that differs from the standard game."""
    parts = [deal_count(terms.deals)] if terms.deals else []
    if chosen := [rule_name(name, terms.rules) for name in terms.rules.chosen()]:
        parts.append(_("house rules ({rules})").format(rules=", ".join(chosen)))
    return [*parts, _("hints for everyone")] if terms.hints else parts


def terms_sentence(terms: Terms) -> str:
    return _("The terms: {terms}.").format(
        terms="; ".join(terms_in_brief(terms)) or _("the standard game")
    )


def terms_when_asked(terms: Terms) -> list[str]:
    return [rules_line(terms.rules)] * (not terms.rules.chosen()) + terms_explained(terms)


def terms_explained(terms: Terms) -> list[str]:
    """Nothing for the standard game."""
    lines = [rules_line(terms.rules), *rules_explained(terms.rules)] if terms.rules.chosen() else []
    if terms.deals:
        lines.append(
            _("The match ends after {deals} at most.").format(deals=deal_count(terms.deals))
        )
    return [*lines, hints_line(True)] if terms.hints else lines
