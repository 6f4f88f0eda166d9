"""The cards, their notation, and the draw for partners."""

from itertools import pairwise

import pytest

from ropjarka_protocol.rules.cards import (
    ALL_CARDS,
    DECK,
    KING,
    SPADES,
    TRUMP_POINTS,
    card_of,
    marriages,
    points,
)
from ropjarka_protocol.rules.moves import Give, Play
from ropjarka_protocol.rules.notation import (
    card_text,
    cards_text,
    move_text,
    parse_card,
    parse_cards,
    parse_move,
    parse_suit,
)
from ropjarka_protocol.rules.seats import left_of, partner_of, seat_by_draw, team_of
from ropjarka_protocol.rules.tricks import beats
from tests.support.positions import STORY, listed


def test_the_deck_is_36_cards_worth_160():
    assert len({card_text(card) for card in DECK}) == 36
    assert points(ALL_CARDS) == 160
    assert card_text(card_of(SPADES, KING)) == "KS"


@pytest.mark.parametrize("suit", "HDCS")
def test_rank_and_points_from_the_ace_down(suit):
    cards = [parse_card(rank + suit) for rank in "ATKQJ9876"]
    assert [points(1 << card) for card in cards] == [15, 10, 5, 5, 5, 0, 0, 0, 0]
    for higher, lower in pairwise(cards):
        assert beats(higher, lower, None)
        assert not beats(lower, higher, None)


def test_what_each_trump_is_worth():
    assert [TRUMP_POINTS[parse_suit(suit)] for suit in "HDCS"] == [100, 80, 60, 40]


def test_a_marriage_is_king_and_queen_of_one_suit():
    assert marriages(parse_cards("KH QD KC QC AS KS JS")) == (parse_suit("C"),)


def test_play_goes_clockwise_and_partners_sit_opposite():
    assert [left_of(seat) for seat in range(4)] == [1, 2, 3, 0]
    assert [partner_of(seat) for seat in range(4)] == [2, 3, 0, 1]
    assert [team_of(seat) for seat in range(4)] == [0, 1, 0, 1]


def seated(drawn, partners_chosen=False):
    cards = drawn.split()
    order = seat_by_draw([parse_card(card) for card in cards], partners_chosen)
    return " ".join(cards[who] for who in order)


def test_highest_deals_with_lowest_opposite_and_second_on_the_left():
    assert seated("9H 6H AS JD") == "AS JD 6H 9H"


def test_the_draw_ranks_the_ten_above_the_king():
    assert seated("KH TS 7C 8C") == "TS KH 7C 8C"


def test_equal_ranks_go_by_hearts_diamonds_clubs_spades():
    assert seated("QS QC QH QD") == "QH QD QS QC"


def test_with_chosen_partners_the_draw_only_turns_the_table():
    assert seated("9H AS 6H JD", partners_chosen=True) == "AS 6H JD 9H"


def test_every_move_reads_back_as_it_was_written():
    for text in [*listed(STORY), "3 give ?"]:
        assert move_text(*parse_move(text)) == text
    assert parse_move("3 give ?") == (3, Give(None))


def test_letter_case_and_spacing_do_not_matter():
    assert parse_move("  2\tPLAY  kc ") == (2, Play(parse_card("KC")))
    assert cards_text(parse_cards(" ah  6s\ttD")) == "AH TD 6S"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "'' is not a seat"),
        ("4 pass", "'4' is not a seat"),
        ("1", "'' is not a move"),
        ("1 pass now", "'pass now' is not a move"),
        ("1 volunteer maybe", "'volunteer maybe' is not a move"),
        ("1 appoint 7", "'7' is not a seat"),
        ("1 bid much", "'much' is not a number"),
        ("1 raise 1e2", "'1e2' is not a number"),
        ("1 play 5H", "'5h' is not a card"),
        ("1 declare X", "'x' is not a suit"),
        ("1 give AH KH QH ah", "'ah kh qh ah' names a card twice"),
    ],
)
def test_text_that_is_no_move_says_why(text, why):
    with pytest.raises(ValueError) as error:
        parse_move(text)
    assert str(error.value) == why
