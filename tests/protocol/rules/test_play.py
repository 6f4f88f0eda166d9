"""Tricks, and the calling of trumps."""

import pytest

from ropjarka_protocol.rules.deal import Call
from ropjarka_protocol.rules.hand_conditions import CannotFollow, Holds, NoMarriage, conditions
from ropjarka_protocol.rules.notation import parse_card, parse_cards, parse_move, parse_suit
from ropjarka_protocol.rules.tricks import Trick
from tests.support.positions import APPOINTMENTS, STORY, after, before, choices, dealt, refusal

H, D, C, S = map(parse_suit, "HDCS")
NOT_NOW = "You may declare or ask once, right after winning a trick."
OWN_FIRST = "The bidder may ask only after declaring a marriage of their own."


def leading(*hands):
    """Seat 1 is the bidder, and has given the same four cards back."""
    gift = " ".join(hands[3].split()[:4])
    return after(dealt(hands), f"{APPOINTMENTS}, 1 bid 0, 2 pass, 3 give {gift}, 1 give {gift}")


def test_the_bidder_leads_any_card():
    position = before("1 play AH")
    assert position.view(1).playable == position.hands[1]
    assert position.view(2).playable == 0
    assert refusal(position, "2 play AC") == "It is not your turn."


def test_everyone_can_count_the_cards_in_each_hand():
    assert [before("3 play JH").deal.hand_size(seat) for seat in range(4)] == [8, 7, 7, 8]


def test_suit_must_be_followed():
    assert choices(before("0 play 9C")) == ["0 play 9C", "0 play JC", "0 play QC", "0 play KC"]
    assert before("0 play 9C").view(0).playable == parse_cards("KC QC JC 9C")
    assert refusal(before("0 play 9C"), "0 play 6S") == "You must follow clubs."


def test_a_trump_is_no_excuse_for_not_following():
    assert before("2 play AC").deal.trump == H
    assert refusal(before("2 play AC"), "2 play 8H") == "You must follow clubs."


def test_nobody_has_to_trump_or_to_beat_a_card():
    void = before("0 play 6S")
    assert void.deal.trump == C
    assert void.view(0).playable == parse_cards("KC QC JC KS QS 6S")
    ducking = after(before("2 play 8H"), "2 play 7S, 3 play JS")
    assert choices(ducking) == ["0 play 6S", "0 play QS", "0 play KS"]


def test_a_card_must_be_in_hand():
    assert refusal(before("1 play AH"), "1 play AC") == "You do not have AC."
    assert refusal(before("1 play AH"), "1 play TD") == "You do not have TD."  # given away
    assert refusal(before("1 play KH"), "1 play AH") == "AH has already been played."


@pytest.mark.parametrize(
    ("cards", "trump", "winning"),
    [
        ("KH TH QH JH", None, "TH"),
        ("6S AH AD AC", None, "6S"),
        ("7D AC 6D 8D", H, "8D"),
        ("AD 6C TD KD", C, "6C"),
        ("AD 7C AS 6C", C, "7C"),
        ("AD 6H 7H TD", H, "7H"),
        ("9S AH 8S JS", S, "JS"),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(cards, trump, winning):
    trick = Trick(3, tuple(map(parse_card, cards.split())), trump)
    assert trick.card_from(trick.winner) == parse_card(winning)
    assert trick.winner == (3 + cards.split().index(winning)) % 4


def test_no_suit_is_trump_until_called_and_then_only_until_the_next():
    deal = after(dealt(), STORY).deal
    assert [trick.trump for trick in deal.tricks] == [None, H, H, C, C, S, S, S, S]
    assert [trick.winner for trick in deal.tricks] == [1, 1, 2, 1, 0, 1, 1, 0, 3]
    assert [trick.leader for trick in deal.tricks] == [1, 1, 1, 2, 1, 0, 1, 1, 0]
    assert deal.calls == (Call(1, H, False), Call(0, C, True), Call(0, S, False))
    assert (deal.card_points, deal.trump_points) == ((50, 110), (100, 100))
    assert deal.tricks_won == (3, 6)


def test_only_the_winner_of_a_trick_may_call_and_only_before_leading():
    assert refusal(before("1 play AH"), "1 declare H") == NOT_NOW
    assert refusal(before("0 play 6D"), "0 declare C") == NOT_NOW
    assert refusal(before("1 declare H"), "0 declare C") == "It is not your turn."
    led = after(before("1 declare H"), "1 play AS")
    assert refusal(led, "2 ask") == NOT_NOW


def test_one_call_for_each_trick_won():
    assert refusal(before("1 play KH"), "1 ask") == NOT_NOW
    assert refusal(before("1 play 6C"), "1 ask") == NOT_NOW
    position = after(before("0 declare S"), "0 ask, 2 answer none")
    assert refusal(position, "0 declare S") == NOT_NOW


def test_the_marriage_need_not_be_led():
    assert after(before("1 declare H"), "1 declare H, 1 play 6C").deal.trump == H


def test_a_declared_marriage_must_be_whole_and_in_ones_own_hand():
    assert choices(before("1 declare H"))[8:] == ["1 declare H"]
    assert refusal(before("1 declare H"), "1 declare D") == "You do not have QD."


def test_a_suit_is_called_once_and_not_after_its_king_or_queen_is_played():
    closed = "The marriage in {} is already called, or its king or queen is played."
    assert refusal(before("0 declare S"), "0 declare C") == closed.format("clubs")
    broken = after(before("1 play AH"), "1 play QH, 2 play 6H, 3 play 9H, 0 play 6D")
    assert broken.deal.open_suits == (D, C, S)
    assert refusal(broken, "1 declare H") == closed.format("hearts")
    assert refusal(before("3 answer none"), "3 answer H") == closed.format("hearts")


def test_the_bidder_asks_only_after_declaring_and_once_in_the_deal_is_enough():
    assert refusal(before("1 declare H"), "1 ask") == OWN_FIRST
    assert "1 ask" in choices(before("1 ask"))
    assert "1 ask" in choices(before("1 play TH"))


def test_neither_an_answer_nor_anothers_marriage_lets_the_bidder_ask():
    position = leading(
        "9H 8H 9D 8D 9C 8C 9S 8S 7S",
        "KH QH AD 7D 7C 6C JC JS 6S",
        "7H 6H JD 6D KC QC TC TS JH",
        "AH TH TD KD QD AC AS KS QS",
    )
    position = after(position, "1 play 6C, 2 play QC, 3 play AC, 0 play 8C, 3 ask, 1 answer H")
    position = after(position, "3 play AS, 0 play 7S, 1 play 6S, 2 play TS, 3 declare S")
    position = after(position, "3 play TD, 0 play 8D, 1 play AD, 2 play 6D")
    assert refusal(position, "1 ask") == OWN_FIRST


def test_a_partner_with_a_marriage_must_name_one_and_chooses_which():
    position = before("0 answer C")
    assert choices(position) == ["0 answer C", "0 answer S"]
    assert position.view(0).playable == 0
    assert refusal(position, "0 answer none") == "You have a marriage, so you must name one."
    assert refusal(position, "0 answer D") == "You do not have QD."
    assert after(position, "0 answer S").deal.turn == 2


def test_half_a_marriage_is_none_and_leaves_the_trump_as_it_was():
    assert choices(before("3 answer none")) == ["3 answer none"]
    assert before("1 play 6C").deal.trump == H


def test_a_marriage_already_called_is_no_answer():
    position = after(before("0 declare S"), "0 declare S, 0 play KC, 1 play 7C, 2 play TC")
    position = after(position, "3 play TD, 2 ask")
    assert position.hands[0] == parse_cards("QC KS QS")
    assert choices(position) == ["0 answer none"]


def test_the_question_needs_an_open_suit():
    position = after(before("1 play AD"), "1 play KD, 2 play 8D, 3 play QD, 0 play QC")
    assert refusal(position, "1 ask") == "No marriage is left to ask for."


def test_the_question_needs_a_partner_with_two_cards():
    position = after(before("1 play KD"), "1 ask, 3 answer none")
    assert position.deal.hand_size(3) == 2
    position = after(before("1 play AD"), "1 play 7C, 2 play TC, 3 play TS, 0 play QC")
    position = after(position, "3 play TD, 0 play KC, 1 play AD, 2 play 8D")
    assert position.deal.open_suits == (D,)
    assert refusal(position, "1 ask") == "Your partner has too few cards for a marriage."


def test_nothing_follows_the_last_card():
    position = after(dealt(), STORY)
    assert refusal(position, "3 ask") == "The deal is over."
    assert not any(position.view(seat).on_turn for seat in range(4))


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("1 bid 100", []),
        ("1 ask", []),
        ("2 play 6H", [Holds(parse_cards("6H"))]),
        ("3 play 9S", [Holds(parse_cards("9S")), CannotFollow(H, parse_cards("TH QH"))]),
        ("2 play 7S", [Holds(parse_cards("7S")), CannotFollow(H, 0)]),
        ("1 declare H", [Holds(parse_cards("KH QH"))]),
        ("0 answer C", [Holds(parse_cards("KC QC"))]),
        ("3 answer none", [NoMarriage((D, C, S))]),
    ],
)
def test_what_a_move_requires_of_the_hidden_hand(move, expected):
    assert list(conditions(before(move).deal, parse_move(move)[1])) == expected
