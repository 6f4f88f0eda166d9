"""Other people's text stays text."""

import random

import pytest

from ropjarka_protocol.text import clean, distinct_names


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  Åsa \r\n\tÖberg ", "Åsa Öberg"),
        ("A\u030asa", "Åsa"),
        ("\ufeff\x1b[2Jhej\x07\x9b", "[2Jhej"),
        ("Bo\u202egnik \u200b Ek", "Bognik Ek"),
        ("\u2665\ufe0f", "♥"),
        ("Eva \U0001fa77\U000e0fff", "Eva \U0001fa77"),  # a heart that is newer than Python 3.11
        ("\u0301x" + "\u0316" * 30, "x\u0316\u0316"),
        ("A\u200b\u030asa", "Åsa"),
        ("\u200b \u0301x", "x"),
    ],
    ids=ascii,
)
def test_text_is_one_line_of_visible_characters(text, shown):
    assert clean(text) == shown


def test_cleaning_twice_changes_nothing():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices("aA å\n\x1b\u200b\u202e\u030a\u0316\ufe0f\u00a0", k=6))
        assert clean(clean(text)) == clean(text), ascii(text)


def test_names_that_look_alike_are_told_apart():
    names = ["Åsa", "Åsa 2", "åsa", "A\u200b\u030asa", "\u200b"]
    assert distinct_names(names) == ("Åsa", "Åsa 2", "åsa 3", "Åsa 4", "?")


def test_a_name_that_grows_when_it_is_composed_is_cut_to_the_limit():
    assert [len(name) for name in distinct_names(["\u0958" * 20] * 2)] == [20, 20]
