"""The house rules by name, each with an example, and why a claim of the rest wins."""

from typing import TYPE_CHECKING

from ropjarka_protocol.rules.cards import SUIT_CARDS
from ropjarka_protocol.rules.house import STANDARD, TARGETS, HouseRules

from ..i18n import _, ngettext

if TYPE_CHECKING:  # `--help` imports this file, and has no use for a deal
    from ropjarka_protocol.rules.deal import Deal


def rule_name(name: str, rules: HouseRules = STANDARD) -> str:
    """`name` is a field of `HouseRules`. Only the name of `target` depends on the rules."""
    return {
        "trump_freely": _("Trump freely"),
        "many_calls": _("Several calls at once"),
        "own_trump_each_ask": _("Own trump before each ask"),
        "borgo_saves_bid": _("A Borgo saves the bid"),
        "bidders_by_turn": _("Bidders by turn"),
        "target": _("Play to {target}").format(target=rules.target),
    }[name]


def rule_explanation(name: str) -> str:
    """One line: the rule, and an example."""
    return {
        "trump_freely": _(
            "You may trump even if you could follow suit. Clubs are led: play a club or a trump."
        ),
        "many_calls": _(
            "After declaring, you may declare again or ask. Win a trick, declare hearts, then ask."
        ),
        "own_trump_each_ask": _(
            "The bidder must declare before every ask. Declare hearts, ask, declare clubs, ask."
        ),
        "borgo_saves_bid": _(
            "Bidders who take every trick keep their points. Bid 300, take a Borgo with 260: +260."
        ),
        "bidders_by_turn": _(
            "The dealer and the player on their left bid. You deal, so you bid for your team."
        ),
        "target": _(
            "The winning score, {lowest} to {highest} in hundreds. With 500, the first to 500 wins."
        ).format(lowest=TARGETS[0], highest=TARGETS[-1]),
    }[name]


def rules_line(rules: HouseRules) -> str:
    """The chosen rules in one sentence."""
    if chosen := [rule_name(name, rules) for name in rules.chosen()]:
        return _("House rules: {rules}.").format(rules=", ".join(chosen))
    return _("No house rules.")


def rules_explained(rules: HouseRules) -> list[str]:
    """A line for each chosen rule."""
    return [f"{rule_name(name, rules)}: {rule_explanation(name)}" for name in rules.chosen()]


def why_claim_wins(deal: "Deal") -> str:
    """For a deal that has ended with a claim."""
    trumps = 0 if deal.trump is None else SUIT_CARDS[deal.trump]
    out = (trumps & ~deal.played & ~deal.shown).bit_count()
    if not deal.shown & ~trumps:
        return _("They are all trumps, and nobody can beat them when the highest is led first.")
    if out:
        return ngettext(
            "The highest trump draws the last one out, and then each suit wins from the top.",
            "The highest trumps draw the {count} still out, and then each suit wins from the top.",
            out,
        ).format(count=out)
    return _("Nobody can trump them, and nobody can beat them when each suit is led from the top.")
