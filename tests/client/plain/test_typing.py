import pytest

from ropjarka_client import i18n
from ropjarka_client.loose_matching import fold, meant_by
from ropjarka_client.plain.typed_cards import read_cards
from ropjarka_client.plain.typed_moves import read_move
from ropjarka_client.plain.vocabulary import Word, split
from ropjarka_client.words.cards import card_face, card_name
from ropjarka_client.words.errors import explain
from ropjarka_client.words.moves import advise
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.cards import ALL_CARDS, DECK
from ropjarka_protocol.rules.notation import card_text, parse_cards, parse_move
from tests.support.positions import STORY, before, listed

NAMES = "Åsa", "Bo", "Cia", "Dan"


def cards(text, hand=None):
    held = ALL_CARDS if hand is None else parse_cards(hand)
    return " ".join(map(card_text, read_cards(text, held)))


def refusal(action, *arguments):
    with pytest.raises(Explained) as refused:
        action(*arguments)
    return explain(refused.value)


def typed(moment, line):
    position = before(moment)
    return read_move(line, NAMES, position.view(position.deal.turn))


@pytest.mark.parametrize(
    "text",
    ["10h", "H10", "♥10", "10♥", "♥\ufe0f 10", "th", " 10  H ", "Hjärter tio", "HJARTER 10",
     "hja\u0308rter tia", "ten of hearts", "The Ten of Hearts.", "10-h", "１０ｈ", "\ufeff10h"],
)  # fmt: skip
def test_a_card_as_people_type_it(text):
    assert cards(text) == "TH"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_card_can_be_typed_as_it_is_shown(language):
    i18n.set_language(language)
    for card in DECK:
        assert read_cards(card_name(card), ALL_CARDS) == [card]
        assert read_cards(card_face(card), 1 << card) == [card]
        assert read_cards(card_text(card), 1 << card) == [card]


@pytest.mark.parametrize("text", ["kd", "DK", "k d"])
def test_two_readings_are_never_guessed_between(text):
    assert cards(text, "KD 6S") == "KD"
    assert cards(text, "QC 6S") == "QC"
    question = refusal(cards, text, "KD QC")
    assert question.startswith("Which") and "king of diamonds or the queen of clubs" in question
    assert refusal(cards, text, "6S").startswith("You do not have")


def test_in_swedish_k_may_be_the_knekt_but_never_plays_it():
    assert cards("hk", "KH JH") == "KH"
    i18n.set_language("sv")
    assert "hjärter kung eller hjärter knekt" in refusal(cards, "hk", "KH JH")
    assert cards("hk", "JH") == "KH"  # which the rules then refuse
    assert cards("hkn hjärter kung", "KH JH") == "JH KH"


def test_several_cards():
    assert cards("hjärter ess, ♠6 och kl kn; nine of diamonds") == "AH 6S JC 9D"
    assert refusal(cards, "ah hjärter ess") == "You named the ace of hearts twice."


@pytest.mark.parametrize("text", ["h", "ess", "5h", "11h", "h h", "10 10", "ahh", "ah x"])
def test_half_a_card_is_no_card(text):
    assert "is not a card" in refusal(cards, text)


@pytest.mark.parametrize(
    ("move", "lines"),
    [
        ("1 volunteer yes", ["yes", "Ja!", "y", "J"]),
        ("2 volunteer no", ["no", "NEJ"]),
        ("3 appoint 1", ["partner", "bo", "medspelare"]),
        ("1 bid 100", ["100", "bjud 100", "Bid  100"]),
        ("2 pass", ["pass", "passa", "lägger mig"]),
        ("3 give 9H AD JS AS", ["9h ad js as", "skicka h9, ruter ess, spader knekt, ♠E"]),
        ("1 raise 200", ["höj 200", "hoj till 200"]),
        ("1 play AH", ["ah", "spela hjärter ess", "lägg he"]),
        ("1 declare H", ["declare", "bjud in hjärter", "trumf ♥"]),
        ("2 ask", ["ask", "fråga", "fraga"]),
        ("3 answer none", ["none", "nej", "ingen"]),
        ("0 answer C", ["clubs", "k", "♣", "bjud in klöver"]),
    ],
)
def test_a_move_as_people_type_it(move, lines):
    assert {typed(move, line) for line in lines} == {parse_move(move)[1]}


def test_the_judges_notation_can_be_typed():
    for move in listed(STORY):
        if "appoint" not in move:  # seats have no numbers at the table
            assert typed(move, move[2:]) == parse_move(move)[1]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("move", ["3 give 9H AD JS AS", "1 play AH", "1 declare H", "2 pass"])
def test_a_hint_can_be_typed_back(move, language):
    i18n.set_language(language)
    assert typed(move, advise(NAMES, *parse_move(move))) == parse_move(move)[1]


@pytest.mark.parametrize(
    ("moment", "line", "expected"),
    [
        ("0 answer C", "yes", "Name the suit: clubs or spades."),
        ("1 declare H", "declare spaghetti", "Name the suit: hearts."),
        ("1 play AH", "ah kh", "Play one card."),
        ("1 bid 100", "bid lots", "Give the amount as a number, such as 120."),
        ("1 bid 100", "9" * 900, "Give the amount as a number, such as 120."),
    ],
)
def test_half_a_move_is_asked_about(moment, line, expected):
    assert refusal(typed, moment, line) == expected


def test_a_bare_number_or_yes_plays_nothing():
    assert typed("1 play AH", "200") is None
    assert typed("3 appoint 1", "yes") is None


def test_j_is_yes_alone_and_the_jack_beside_a_suit():
    assert typed("3 give 9H AD JS AS", "j s 9h ad as") == parse_move("3 give 9H AD JS AS")[1]


def test_a_name_without_its_dots_is_meant_only_if_nobody_has_just_that_name():
    assert meant_by(" ASA", ["Åsa", "Bo"], lambda name: [name]) == ("Åsa",)
    assert meant_by("asa", ["Åsa", "Asa"], lambda name: [name]) == ("Asa",)
    assert meant_by("a\u030asa", ["Åsa", "Asa"], lambda name: [name]) == ("Åsa",)


def test_no_spelling_has_two_meanings():
    spellings = [fold(spelling) for word in Word for spelling in word.spellings]
    assert len(spellings) == len(set(spellings))
    assert split("Ge upp") == (Word.CONCEDE, "") and split("ge AH") == (Word.GIVE, "AH")
