"""Choosing and confirming, and which keys may count: no terminal is needed."""

import pytest

from ropjarka_client.screens.move_choice import LEAP, Choice
from ropjarka_client.screens.typeahead import Typeahead
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.moves import Answer, Bid, Declare, Give, Pass, Play, Raise
from ropjarka_protocol.rules.notation import parse_card, parse_cards
from tests.support.positions import before
from tests.support.story import turns


def facing(move):
    position = before(move)
    return Choice(position.view(position.deal.turn))


def pressed(choice, *keys):
    *early, last = [choice.press(key) for key in keys]
    assert not any(early)
    return last


def card(text):
    return f"card:{parse_card(text)}"


def test_enter_alone_makes_no_move_at_any_turn():
    for _text, view, _move in turns():
        with pytest.raises(Explained):
            Choice(view).press("enter")


def test_a_forced_move_takes_as_many_keys_as_a_free_one():
    assert pressed(facing("3 answer none"), "right", "enter") == Answer(None)
    assert pressed(facing("3 play JH"), "right", "enter") == Play(parse_card("JH"))
    assert pressed(facing("2 play 6H"), "left", "enter") == Play(parse_card("6H"))


def test_a_marriage_comes_before_the_cards():
    assert pressed(facing("1 declare H"), "right", "enter") == Declare(0)


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["right"], Bid(125)),
        (["up"], Bid(125)),
        (["up", "up", "down", "down", "down"], Bid(125)),
        (["+"], Bid(130)),
        ([LEAP], Bid(175)),
        (["pageup"] * 9, Bid(300)),
        ([*"169", "backspace", "5"], Bid(165)),
        ([*"999200"], Bid(200)),
        (["left"], Pass()),
        (["p"], Pass()),
    ],
)
def test_bidding(keys, move):
    assert pressed(facing("1 bid 150"), *keys, "enter") == move


def test_backspace_mends_the_bid_that_shows_even_after_a_refusal():
    choice = facing("1 bid 150")
    with pytest.raises(Explained, match="steps of 5"):
        pressed(choice, *"163", "enter")
    assert pressed(choice, "backspace", "0", "enter") == Bid(160)
    assert pressed(choice, "pageup", "backspace", "5", "enter") == Bid(215)


def test_the_arrows_sideways_never_raise():
    choice = facing("1 raise 200")
    for _step in range(11):
        assert isinstance(pressed(choice, "left", "enter"), Play)
    assert pressed(choice, "up", "enter") == Raise(155)


def test_a_gift_is_four_cards_and_can_be_changed_until_it_is_sent():
    choice = facing("3 give 9H AD JS AS")
    pressed(choice, *map(card, ("9H", "AD", "JS")))
    with pytest.raises(Explained, match="Pick four"):
        choice.press("enter")
    choice.press(card("8C"))
    with pytest.raises(Explained, match="Put one back"):
        choice.press(card("AS"))
    gift = pressed(choice, card("8C"), card("AS"), "enter")
    assert gift == Give(parse_cards("9H AD JS AS"))


def test_a_key_never_answers_a_question_that_was_not_yet_shown():
    keys = Typeahead(lull=0)
    keys.shown("lead")
    assert keys.admits("lead", 1)
    assert not keys.admits("declare", 100)
    keys.shown("declare")
    assert keys.admits("declare", 100)


def test_no_key_answers_a_question_that_a_small_window_hides():
    keys = Typeahead(lull=0)
    keys.shown("lead")
    assert keys.admits("lead", 1)
    keys.shown("too small")
    assert not keys.admits("lead", 2)


def test_a_run_of_keys_must_rest_before_it_answers_the_next_question():
    keys = Typeahead(lull=0.2)
    keys.shown("lead")
    assert keys.admits("lead", 1.0) and keys.admits("lead", 1.05)
    keys.shown("declare")
    assert not any(keys.admits("declare", 1.1 + n / 10) for n in range(20))
    assert keys.admits("declare", 3.3) and keys.admits("declare", 3.31)
    assert keys.admits(None, 3.32)


@pytest.mark.parametrize(
    ("move", "chosen", "key", "why"),
    [("1 bid 100", "up", "p", "must open"), ("2 play 6H", "left", "p", "must play a card")],
)
def test_a_shortcut_that_is_refused_says_why_and_leaves_enter_nothing(move, chosen, key, why):
    choice = facing(move)
    choice.press(chosen)
    with pytest.raises(Explained, match=why):
        choice.press(key)
    assert choice.move is None
