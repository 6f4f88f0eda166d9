"""Every house rule has its words in both languages, and a claim is told why it wins."""

import pytest
from msgspec.structs import replace

from ropjarka_client import i18n
from ropjarka_client.words import rulebook
from ropjarka_client.words.house_rules import (
    rule_explanation,
    rule_name,
    rules_explained,
    rules_line,
    why_claim_wins,
)
from ropjarka_protocol.rules.house import NAMES, STANDARD, HouseRules
from ropjarka_protocol.rules.notation import parse_cards
from tests.protocol.rules.test_claiming import written


def test_each_rule_has_its_own_name_and_line_in_each_language_and_is_on_the_rules_page():
    texts = []
    for language in ("sv", "en"):
        i18n.set_language(language)
        page = " ".join(rulebook.markdown().split())
        assert all(f"({name}): {rule_explanation(name)}" in page for name in NAMES)
        texts += [*map(rule_name, NAMES), *map(rule_explanation, NAMES)]
    assert len(set(texts)) == 4 * len(NAMES)


def test_only_the_chosen_rules_are_told():
    i18n.set_language("en")
    rules = HouseRules(many_calls=True, target=500)
    assert rules_line(rules) == "House rules: Several calls at once, Play to 500."
    assert [line.split(":")[0] for line in rules_explained(rules)] == [
        "Several calls at once",
        "Play to 500",
    ]
    assert (rules_line(STANDARD), rules_explained(STANDARD)) == ("No house rules.", [])


@pytest.mark.parametrize(
    ("hand", "out", "trump", "why"),
    [
        ("AH AS", "TH 6H TS 6S 6D 7D", None, "Nobody can trump them"),
        ("AH AS", "TH 6H TS 6S 6D 7D", "C", "Nobody can trump them"),
        ("AH TH", "KH 6H 7H 6S 6D 7D", "H", "They are all trumps"),
        ("AH AS", "TH 6C TS 6S 6D 7D", "H", "draws the last one out"),
        ("AH TH AS", "KH 6H 7C 8C 6C TS 6S 6D 7D", "H", "draw the 2 still out"),
    ],
)
def test_why_a_claim_wins(hand, out, trump, why):
    i18n.set_language("en")
    assert why in why_claim_wins(replace(written(hand, out, trump).deal, shown=parse_cards(hand)))
