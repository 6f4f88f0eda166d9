"""Each move has a key of its own, and the table says where the bid and the Borgos stand."""

import pytest

from ropjarka_client.i18n import set_language
from ropjarka_client.plain.typed_moves import how_to_type
from ropjarka_client.screens.card_keys import card_keys
from ropjarka_client.screens.drawing.canvas import Canvas
from ropjarka_client.screens.drawing.scene import Scene
from ropjarka_client.screens.drawing.score_sheet import sheet_lines
from ropjarka_client.screens.drawing.table import table_top
from ropjarka_client.screens.move_choice import Choice
from ropjarka_client.screens.move_prompt import gift_remark, hand_of, prompt_for
from ropjarka_client.screens.table_keys import key_bar_items
from ropjarka_client.words.cards import card_face
from ropjarka_client.words.moves import story
from ropjarka_client.words.score import SheetRow, needed_lines, row_sentence
from ropjarka_client.words.steps import offers
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.moves import Ask, Bid, Declare, Give, Play, Raise
from ropjarka_protocol.rules.notation import parse_card
from tests.support.positions import APPOINTMENTS, after, before, dealt
from tests.support.rigged import stopped
from tests.support.states import at_table, ui_showing
from tests.support.story import turns

NAMES = "Åsa", "Bo", "Cia", "Dan"


def facing(move, **options):
    position = before(move)
    return Choice(position.view(position.deal.turn), **options)


def table(view, choice=None, size=(79, 24)):
    canvas = Canvas(*size)
    scene = Scene(NAMES, view.seat, view.deal.standing, view.deal, hand_of(view, choice))
    table_top(canvas.area, scene, [], [])
    return str(canvas).split("\n")


def keys_shown(view, size):
    """The key on each card's lower edge, by the face in its corner."""
    lines = [line[: size[0] * 7 // 10] for line in table(view, Choice(view), size)]
    bottom = max(y for y, line in enumerate(lines) if line.count("╰") >= view.hand.bit_count())
    top = max(y for y in range(bottom) if "╭" in lines[y])
    edges = [x for x, glyph in enumerate(lines[bottom]) if glyph == "╰"]
    return {lines[bottom][x + 2]: lines[top + 1][x + 1 : x + 4].strip("│╎ ") for x in edges}


@pytest.mark.parametrize("size", [(79, 24), (100, 30)])
def test_every_card_shows_its_key(size):
    for _text, view, move in turns():
        if isinstance(move, Play | Give):
            faces = {key: card_face(card) for key, card in card_keys(view).items()}
            assert keys_shown(view, size) == faces and len(faces) == view.hand.bit_count()


def test_a_card_keeps_its_key_and_no_command_has_the_same():
    first, later = (card_keys(before(move).view(1)) for move in ("1 play AH", "1 play KD"))
    assert later.items() < first.items()
    state = at_table(stopped("1 give 9H JD TD JS"), 1, my_turn=True, others=frozenset({2}))
    commands = {item.key for item in key_bar_items(ui_showing(state), state, lambda: None)}
    assert not commands & {*card_keys(state.table.view), *"yjnbpda"}


@pytest.mark.parametrize("one_key", [False, True])
def test_a_move_takes_its_key_and_enter_or_its_key_alone(one_key):
    for text, view, move in turns():
        choice = Choice(view, one_key)
        if isinstance(move, Bid | Raise | Give):
            continue
        by_card = {Play(card): key for key, card in card_keys(view).items()}
        made = choice.press(by_card.get(move) or choice.key_of(move))
        at_once = one_key and text != "0 answer C"  # there `d` steps between two marriages
        assert (made, made or choice.press("enter")) == (move if at_once else None, move), text


def test_a_gift_and_an_amount_always_need_enter():
    choice = facing("1 give 9H JD TD JS", one_key=True)
    assert not any(choice.press(key) for key in "1acb")
    assert choice.press("enter").cards.bit_count() == 4
    assert facing("1 bid 150", one_key=True).press("b") == Bid(125)
    for moment, keys, move in (
        ("1 bid 150", "150", Bid(150)),
        ("1 raise 200", ["up", *"200"], Raise(200)),
    ):
        choice = facing(moment, one_key=True)
        assert not any(map(choice.press, keys)) and choice.press("enter") == move


@pytest.mark.parametrize(
    ("keys", "move"), [("200", Raise(200)), ("155", Raise(155)), ("31", Play(parse_card("AH")))]
)
def test_digits_before_the_first_lead_are_a_card_unless_they_spell_a_raise(keys, move):
    choice = facing("1 raise 200")
    assert not any(map(choice.press, keys)) and choice.press("enter") == move


def test_the_key_of_an_illegal_card_plays_nothing():
    choice = facing("2 play 6H", one_key=True)
    with pytest.raises(Explained, match="follow hearts"):
        choice.press("9")
    assert choice.move is None


def test_one_key_gives_up_a_marriage_unwarned_only_where_a_warning_would_tell_of_it():
    assert facing("1 declare H", one_key=True, alone=True).press("2") is None
    assert facing("1 declare H", one_key=True, alone=True).press("d") == Declare(0)
    assert isinstance(facing("1 declare H", one_key=True).press("2"), Play)


def test_ask_is_not_offered_after_a_no():
    def offered(position):
        view = position.view(1)
        assert view.allows(Ask())
        labels = [button.label for button in prompt_for(NAMES, Choice(view)).buttons]
        return {"Ask partner" in labels, "ask" in how_to_type(view), bool(offers(NAMES, view))}

    again = after(before("1 play 6C"), "1 play QH, 2 play 8H, 3 play 8C, 0 play 6S")
    assert (offered(before("1 ask")), offered(again)) == ({True}, {False})


def test_the_points_still_needed_are_in_view():
    def needed(move, seat, then=""):
        view = after(before(move), then).view(seat)
        row = next(line for line in table(view) if "Needs" in line)
        we, they = row[-15:-8].strip(), row[-8:].strip()
        return we, they, *needed_lines(NAMES, view.deal)

    assert needed("2 pass", 1) == ("", "")
    assert needed("1 play KH", 1) == ("85", "", "Bo and Dan need 85 more for the bid of 200.")
    assert needed("1 play KH", 0)[:2] == ("", "85")
    assert needed("3 play TS", 1, "3 play TS") == (
        "made",
        "",
        "Bo and Dan have reached the bid of 200.",
    )


def test_an_auction_that_ends_at_a_limit_says_so():
    cut_short = after(dealt(score=(-180, 0)), f"{APPOINTMENTS}, 1 bid 120")
    why = "Cia cannot bid higher: the team's limit is 120."
    assert story(NAMES, cut_short.deal)[-1] == f"{why} Bo wins the auction at 120."
    assert {gift_remark(NAMES, cut_short.view(seat)) for seat in range(4)} == {why}
    assert "limit" not in " ".join(story(NAMES, before("1 play AH").deal))


@pytest.mark.parametrize(
    ("language", "said"), [("en", "Borgo to Bo and Dan"), ("sv", "Borgo till Bo och Dan")]
)
@pytest.mark.parametrize("width", [30, 64])
def test_the_sheet_names_who_took_a_borgo(language, said, width):
    set_language(language)
    row = SheetRow(1, "Bo", 1, 200, True, (-200, 260), 0)
    lines = [
        "".join(span.text for span in line) for line in sheet_lines(NAMES, (0, 1), [row], width)
    ]
    assert said in lines[-1] and said in row_sentence(NAMES, row)
    assert {len(line) for line in lines} == {width}
