"""Widgets are functions from values to cells."""

import pytest
from msgspec.structs import replace
from prompt_toolkit.utils import get_cwidth

from ropjarka_client.i18n import set_language
from ropjarka_client.screens import dialog_texts
from ropjarka_client.screens.drawing.canvas import Canvas, width_of, wrap
from ropjarka_client.screens.drawing.cards import LARGE, MEDIUM, SMALL, face
from ropjarka_client.screens.drawing.dialog_box import paper
from ropjarka_client.screens.drawing.scene import Scene
from ropjarka_client.screens.drawing.score_sheet import sheet_lines
from ropjarka_client.screens.drawing.table import prompt, table_top
from ropjarka_client.screens.drawing.widgets import call_badge, too_small
from ropjarka_client.screens.move_choice import Choice
from ropjarka_client.screens.move_prompt import hand_of, prompt_for
from ropjarka_client.screens.picture import Picture, layer
from ropjarka_client.screens.review_page import review_picture
from ropjarka_client.screens.theme import theme
from ropjarka_client.session.review import Review
from ropjarka_client.words.cards import SUIT_SYMBOLS, card_face, in_order
from ropjarka_client.words.endings import ending
from ropjarka_client.words.score import SheetRow
from ropjarka_net.play.chat import Line
from ropjarka_protocol.rules.cards import DECK, NINE, SIX, TEN, card_of
from ropjarka_protocol.rules.notation import parse_cards
from ropjarka_protocol.rules.scoring import Outcome, Standing
from ropjarka_protocol.verdict import Ending, Fault, Result, Verdict
from tests.support import states
from tests.support.rigged import stopped
from tests.support.story import turns

NAMES = "Åsa", "Bo", "Cia", "Dan"
AWKWARD = "漢" * 20, "🙂" * 20, "W" * 20, "<b>e\u0301{x}</b>"


def drawn(draw, *values, size=(79, 24)):
    canvas = Canvas(*size)
    draw(canvas.area, *values)
    return canvas


@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE])
def test_every_card_has_a_face_of_its_own(size):
    set_language("sv")
    faces = [str(drawn(face, card, size, size=size)) for card in DECK]
    assert len(set(faces)) == 36
    assert all(text.count(card_face(card)) == 2 for card, text in enumerate(faces))
    assert not any("…" in text for text in faces)


@pytest.mark.parametrize("size", [MEDIUM, LARGE])
def test_pips_count_the_rank(size):
    for rank, pips in [*((SIX + n, 6 + n) for n in range(NINE + 1)), (TEN, 10)]:
        assert str(drawn(face, card_of(0, rank), size, size=size)).count("♥") == pips + 2


@pytest.mark.parametrize(
    "size", [(79, 24), (80, 24), (81, 29), (99, 60), (100, 30), (130, 40), (250, 24)]
)
def test_awkward_names_and_chat_move_nothing_and_hide_no_card(size):
    set_language("sv")
    chat = [Line(1, 0, AWKWARD[0], "漢 🙂" * 60)]
    for _text, view, _move in list(turns())[::3]:
        scene = Scene(AWKWARD, view.seat, view.deal.standing, view.deal, hand_of(view, None))
        canvas = drawn(table_top, scene, [], chat, size=size)
        assert {get_cwidth(line) for line in str(canvas).split("\n")} == {size[0]}
        for card in [*in_order(view.hand), *scene.trick.cards]:
            assert card_face(card) in str(canvas)
        reach = {canvas.key_at(x, size[1] - 7) for x in range(size[0])}
        assert reach == {"", *(f"card:{card}" for card in in_order(view.hand))}


@pytest.mark.parametrize("language", ["en", "sv"])
def test_every_prompt_fits_the_smallest_window(language):
    set_language(language)
    for _text, view, move in turns():
        choice = Choice(view)
        asked = prompt_for(NAMES, choice)
        assert asked.guide in str(drawn(prompt, asked))
        choice.suggest(move)
        assert "…" not in str(drawn(prompt, prompt_for(NAMES, choice)))


@pytest.mark.parametrize("language", ["en", "sv"])
def test_nothing_said_at_the_table_is_cut_short(language):
    set_language(language)
    for _text, view, _move in turns():
        for seat in range(4):
            scene = Scene(NAMES, seat, view.deal.standing, view.deal, bots=frozenset(range(4)))
            assert "…" not in str(drawn(table_top, scene, [], []))


def test_a_paper_leaves_no_scraps_beside_it_in_the_smallest_window():
    canvas = drawn(paper, dialog_texts.help_paper(stopped("1 bid 150").match), ())
    rows = [row for row in str(canvas).split("\n") if "║" in row]
    assert {(row[0], row[-1]) for row in rows} == {("║", "║")}


def test_six_open_cards_of_a_suit_stand_apart():
    hands = 0, parse_cards("TD KD 9D 8D 7D 6D"), 0, 0
    scene = Scene(NAMES, 0, Standing(), open_hands=hands)
    assert "♦ 10 K 9 8 7 6" in str(drawn(table_top, scene, [], []))


def test_a_review_ends_with_the_whole_result():
    match = stopped("end").match
    verdict = Verdict(Fault.SIGNED_TWICE, match.seating[1], 9)
    match = replace(match, verdict=verdict, result=Result(Ending.FORFEITED, 0))
    words = states.drawn(review_picture(Review(match, 0).turned_to(0, at_score=True)))
    assert " ".join(ending(match)) in words and "In all" in words


def test_a_review_leaves_room_for_the_tables_call():
    picture = review_picture(Review(stopped("end").match, 0), "Your turn")
    called = Picture(picture.layers, form=(layer(call_badge, "Your turn"),))
    assert states.drawn(called).endswith("q close ► Your turn")


def test_a_flag_takes_two_cells():
    assert width_of("🇸🇪") == 2


def test_a_control_character_never_reaches_the_terminal():
    canvas = Canvas(8, 1)
    canvas.area.put(0, 0, "a\x1b[2J\nb")
    assert str(canvas) == "a\ufffd[2J\ufffdb "


def test_wrapping_counts_cells():
    assert wrap("ab 漢字漢字漢 c", 5) == ("ab", "漢字", "漢字", "漢 c")


def test_any_window_can_say_that_it_is_too_small():
    assert "too small" in str(drawn(too_small, size=(79, 24)))
    assert str(drawn(too_small, size=(1, 1))) == "…"


def test_the_sheet_marks_a_borgo_in_the_column_of_those_who_suffered_it():
    rows = [SheetRow(1, "Bo", 1, 200, True, (-200, 260), 0)]
    *_, line, _takers = sheet_lines(NAMES, (0, 1), rows, 64)
    number, ours, theirs, bid = "".join(span.text for span in line).split("│")
    assert [cell.strip() for cell in (number, ours, theirs, bid)] == [
        "1",
        "Borgo −200",
        "260",
        "Bo 200 √",
    ]


def test_a_borgo_is_explained_in_words():
    before, after = Standing((200, 0)), Standing((-200, 260), (0, 1))
    outcome = Outcome(before, after, 1, 200, (0, 160), (0, 100), borgo=1)
    scored = replace(stopped("end").match.sheet[0], outcome=outcome)
    text = str(drawn(paper, dialog_texts.score_paper(scored, 1, 0), ()))
    assert "Borgo: from 200 to 0, less the bid of 200: −200" in text


def test_the_longest_sum_is_not_cut_short():
    before, after = Standing((995, 0)), Standing((-300, 440), (0, 1))
    outcome = Outcome(before, after, 1, 440, (0, 160), (0, 280), borgo=1)
    scored = replace(stopped("end").match.sheet[0], outcome=outcome)
    text = str(drawn(paper, dialog_texts.score_paper(scored, 1, 0), ()))
    assert "−300" in text and "lower)" in text


def test_a_verdict_says_who_did_what():
    match = stopped("1 declare H").match
    verdict = Verdict(Fault.BAD_SHUFFLE, match.seating[1], 9)
    match = replace(match, verdict=verdict, result=Result(Ending.FORFEITED, 0))
    text = str(drawn(paper, dialog_texts.result_paper(match, 0), ()))
    assert f"{match.names[1]} did not shuffle the cards honestly." in text
    assert "forfeit" in text


def test_the_four_colour_deck():
    def inks(four_colours):
        style, suits = theme(True, four_colours), range(len(SUIT_SYMBOLS))
        return {style.get_attrs_for_style_str(f"class:card,suit{suit}").color for suit in suits}

    assert (len(inks(False)), len(inks(True))) == (2, 4)
