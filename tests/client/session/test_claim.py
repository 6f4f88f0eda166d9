"""Claiming the rest: offered with one key or word, never made unasked, and shown to the others."""

import pytest
from msgspec.structs import replace

from ropjarka_client.i18n import set_language
from ropjarka_client.plain.narrator import Narrator
from ropjarka_client.plain.typed_moves import how_to_type, read_move
from ropjarka_client.screens.dialog_texts import score_paper
from ropjarka_client.screens.drawing.dialog_box import paper
from ropjarka_client.screens.drawing.table import prompt
from ropjarka_client.screens.drawing.widgets import Button
from ropjarka_client.screens.move_choice import Choice
from ropjarka_client.screens.move_prompt import prompt_for
from ropjarka_client.screens.picture import Picture, layer
from ropjarka_client.screens.review_page import review_picture
from ropjarka_client.session.review import Review
from ropjarka_client.words.house_rules import why_claim_wins
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.moves import Claim, Play
from ropjarka_protocol.rules.notation import parse_move
from tests.support.positions import APPOINTMENTS, before, dealt, listed
from tests.support.rigged import Rigged
from tests.support.states import drawn, table_state

NAMES = "Åsa", "Bo", "Cia", "Dan"
HANDS = (
    "AD TD KD QD JD 9D 8D 7D 6D",
    "AH TH KH QH JH 9H 8H 7H 6H",
    "AC TC KC QC JC 9C 8C 7C 6C",
    "AS TS KS QS JS 9S 8S 7S 6S",
)
TO_THE_LEAD = f"{APPOINTMENTS}, 1 bid 100, 2 pass, 3 give AS 8S 7S 6S, 1 give AS 8S 7S 6S"
TO_THE_CLAIM = (
    f"{TO_THE_LEAD}, 1 play AH, 2 play 6C, 3 play KS, 0 play 6D, 1 declare H"  # no marriage is
    ", 1 play TH, 2 play KC, 3 play 6S, 0 play KD"  # left to call
)


def view_after(moves):
    position = dealt(HANDS)
    for move in listed(moves):
        position = position.after(*parse_move(move))
    return position.view(1)


@pytest.fixture(scope="module")
def claimed():
    table = Rigged(hands=HANDS).run(TO_THE_CLAIM)
    return table.copy(), table.run("1 claim")


@pytest.mark.parametrize(("language", "word"), [("en", "claim"), ("sv", "ta resten")])
def test_one_key_or_word_makes_an_offered_claim(language, word):
    set_language(language)
    view = view_after(TO_THE_CLAIM)
    choice, claim = Choice(view), Claim(view.hand)
    assert "c" in [button.key for button in prompt_for(NAMES, choice).buttons]
    assert word in how_to_type(view) and read_move(word, NAMES, view) == claim
    assert choice.press("right") is None and isinstance(choice.press("enter"), Play)
    assert choice.press("c") == claim


def test_a_claim_that_would_cost_a_trump_is_not_offered_and_needs_enter():
    view = view_after(TO_THE_LEAD)
    choice = Choice(view)
    assert "c" not in [button.key for button in prompt_for(NAMES, choice).buttons]
    assert "claim" not in how_to_type(view)
    assert choice.press("c") is None and choice.press("enter") == Claim()


def test_a_false_claim_is_refused_with_the_reason():
    with pytest.raises(Explained, match="cannot claim the rest"):
        Choice(before("1 play AH").view(1)).press("c")


@pytest.mark.parametrize("language", ["en", "sv"])
def test_the_others_see_the_hand_and_why_it_wins(claimed, language):
    set_language(language)
    earlier, table = claimed
    (scored,) = table.match.sheet
    why, faces = why_claim_wins(scored.deal), "9♥ 8♥ 7♥ 6♥"
    narrator = Narrator(table_state(earlier, 0))
    narrator.news(table_state(earlier, 0))
    shown, reason, *_ = narrator.news(table_state(table, 0))
    assert shown.count("hearts" if language == "en" else "hjärter") == 7 and reason == why
    score = layer(paper, score_paper(scored, 1, 0), (Button("enter", "Next"),))
    text = drawn(Picture((score,)))
    assert why in text and faces in text and "▼" not in text
    review = Review(table.match, 0).turned_to(0, at_score=True)
    assert why in drawn(review_picture(replace(review, place=review.place - 1)))


@pytest.mark.parametrize("language", ["en", "sv"])
def test_a_lead_without_declaring_is_warned_of_but_takes_no_more_keys(language):
    set_language(language)
    choice = Choice(before("1 declare H").view(1))
    choice.press("left")
    asked = prompt_for(NAMES, choice)
    text = drawn(Picture((layer(prompt, asked),)))
    assert ("without declaring" if language == "en" else "utan att bjuda in") in text
    assert asked.remark in text and isinstance(choice.press("enter"), Play)
