"""Choosing the bidders, the auction, the exchange and the raise."""

import pytest

from ropjarka_protocol.errors import IllegalMove
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Give, Volunteer
from ropjarka_protocol.rules.notation import parse_cards
from tests.support.positions import APPOINTMENTS, after, before, choices, dealt, refusal


def auction(moves="", score=(0, 0)):
    """Seat 0 has dealt. Seat 1 opens, and seat 2 bids for the dealer's team."""
    return after(dealt(score=score), f"{APPOINTMENTS}, {moves}")


def won(position):
    assert (position.deal.phase, position.deal.turn) == (Phase.GIVE, (position.deal.bidder + 2) % 4)
    return position.deal.bidder, position.deal.bid


@pytest.mark.parametrize("dealer", range(4))
def test_from_the_dealers_left_two_volunteer_and_two_appoint(dealer):
    a, b, c, d = ((dealer + step) % 4 for step in (1, 2, 3, 4))
    position = dealt(dealer=dealer)
    assert position.view(a).legal_moves() == [Volunteer(True), Volunteer(False)]
    position = after(position, f"{a} volunteer no, {b} volunteer yes")
    assert choices(position) == [f"{c} appoint {c}", f"{c} appoint {a}"]
    position = after(position, f"{c} appoint {c}, {d} appoint {b}")
    assert (position.deal.phase, position.deal.turn) == (Phase.AUCTION, c)


def test_the_appointer_may_overrule_a_wish():
    position = after(dealt(), "1 volunteer no, 2 volunteer yes, 3 appoint 1, 0 appoint 0")
    assert position.deal.appointed == (1, 0)


def test_an_opponent_cannot_be_appointed():
    why = refusal(before("3 appoint 1"), "3 appoint 2")
    assert why == "You can only choose yourself or your partner."


def test_partners_are_silent_from_their_appointment_to_the_auctions_end():
    moments = "3 appoint 1", "0 appoint 2", "1 bid 100", "2 pass", "3 give 9H AD JS AS"
    assert [before(move).deal.silent for move in moments] == [(), (3,), (3, 0), (3, 0), ()]
    assert refusal(auction("1 bid 50"), "0 bid 55") == "It is not your turn."


def test_the_team_that_did_not_deal_must_open_and_zero_is_a_bid():
    assert refusal(auction(), "2 bid 50") == "It is not your turn."
    assert "must open" in refusal(auction(), "1 pass")
    assert won(auction("1 bid 0, 2 pass")) == (1, 0)


@pytest.mark.parametrize(
    ("moves", "bid", "why"),
    [
        ("", "1 bid 52", "Bids go in steps of 5."),
        ("", "1 bid -5", "You must bid at least 0."),
        ("1 bid 0", "2 bid 0", "You must bid at least 5."),
        ("1 bid 50", "2 bid 45", "You must bid at least 55."),
        ("1 bid 50, 2 bid 60", "1 bid 60", "You must bid at least 65."),
    ],
)
def test_bids_go_up_in_fives(moves, bid, why):
    assert refusal(auction(moves), bid) == why


def test_the_first_pass_ends_the_auction():
    assert won(auction("1 bid 50, 2 bid 55, 1 bid 100, 2 bid 140, 1 pass")) == (2, 140)


@pytest.mark.parametrize(
    ("score", "limit"),
    [(-300, 0), (-180, 120), (0, 300), (100, 400), (140, 440), (145, 440), (995, 440)],
)
def test_the_limit_is_the_score_plus_300_and_never_above_440(score, limit):
    position = auction(score=(500, score))
    assert choices(position) == [f"1 bid {amount}" for amount in range(0, limit + 5, 5)]
    assert refusal(position, f"1 bid {limit + 5}") == f"Your team's limit is {limit}."


def test_having_no_legal_bid_ends_the_auction():
    assert choices(auction("1 bid 115", (-180, 0))) == ["2 pass", "2 bid 120"]
    assert won(auction("1 bid 120", (-180, 0))) == (1, 120)
    assert won(auction("1 bid 0, 2 bid 125", (0, -180))) == (2, 125)


def test_with_equal_scores_the_openers_may_take_over_the_limit():
    assert choices(auction("1 bid 100, 2 bid 300")) == ["1 pass", "1 bid 300"]
    assert won(auction("1 bid 100, 2 bid 300, 1 bid 300")) == (1, 300)
    assert won(auction("1 bid 100, 2 bid 300, 1 pass")) == (2, 300)
    assert won(auction("1 bid 0, 2 bid 440, 1 bid 440", (600, 600))) == (1, 440)


def test_the_dealers_team_cannot_take_over_the_limit():
    assert won(auction("1 bid 300")) == (1, 300)
    assert won(auction("1 bid 0", (-300, -300))) == (1, 0)


def test_equal_limits_give_no_first_right_unless_the_scores_are_equal():
    assert won(auction("1 bid 0, 2 bid 440", (600, 605))) == (2, 440)


def test_the_partner_gives_four_and_the_bidder_gives_any_four_of_thirteen_back():
    giving = before("3 give 9H AD JS AS")
    assert refusal(giving, "1 give AH TH KH QH") == "It is not your turn."
    assert len(set(choices(giving))) == 126
    holding = after(giving, "3 give 9H AD JS AS")
    assert [holding.deal.hand_size(seat) for seat in range(4)] == [9, 13, 9, 5]
    assert len(set(choices(holding))) == 715
    assert after(holding, "1 give 9H AD JS AS").hands == giving.hands


def test_only_the_two_partners_see_a_gift():
    position = before("1 raise 200")
    first, second = parse_cards("9H AD JS AS"), parse_cards("9H JD TD JS")
    seen = [(view.gave, view.received) for view in map(position.view, range(4))]
    assert seen == [(0, 0), (second, first), (0, 0), (first, second)]
    assert position.deal.history[-2:] == ((3, Give(None)), (1, Give(None)))


@pytest.mark.parametrize("gift", ["", "9H AD JS", "9H AD JS AS TS"])
def test_a_gift_is_exactly_four_cards(gift):
    why = refusal(before("3 give 9H AD JS AS"), f"3 give {gift}")
    assert why == "You must give exactly four cards."


def test_a_player_cannot_give_cards_without_naming_them():
    with pytest.raises(IllegalMove, match="exactly four"):
        before("3 give 9H AD JS AS").view(3).check(Give(None))


def test_a_hidden_gift_claims_nothing_and_moves_no_known_card():
    position = before("3 give 9H AD JS AS")
    unseen = after(position, "3 give ?")
    assert (unseen.deal.phase, unseen.hands) == (Phase.GIVE_BACK, position.hands)


def test_a_gift_comes_from_ones_own_hand():
    assert refusal(before("3 give 9H AD JS AS"), "3 give 9H AD JS AC") == "You do not have AC."


def test_the_bidder_may_raise_once_up_to_the_limit_before_the_first_lead():
    position, once = (
        before("1 raise 200"),
        "The bid can only be raised once, before the first lead.",
    )
    assert choices(position)[9:] == [f"1 raise {amount}" for amount in range(155, 305, 5)]
    assert after(position, "1 raise 300").deal.bid == 300
    assert refusal(position, "1 raise 305") == "Your team's limit is 300."
    assert refusal(position, "1 raise 150") == "You must bid at least 155."
    assert refusal(position, "3 raise 200") == "It is not your turn."
    for moves, late in ("1 raise 200", "1 raise 205"), ("1 play AH", "2 raise 205"):
        assert refusal(after(position, moves), late) == once
        assert not after(position, moves).deal.bids


def test_there_is_nothing_to_bid_before_the_auction_or_during_the_exchange():
    assert not any(before(move).deal.bids for move in ("3 appoint 1", "1 give 9H JD TD JS"))


def test_a_bid_at_the_limit_cannot_be_raised():
    position = auction("1 bid 300, 3 give 9H AD JS AS, 1 give 9H AD JS AS")
    assert refusal(position, "1 raise 300") == "Your team's limit is 300."


@pytest.mark.parametrize(
    ("moment", "move", "reminder"),
    [
        ("1 volunteer yes", "1 bid 50", "say whether you want to bid for your team"),
        ("3 appoint 1", "3 volunteer yes", "choose who bids for your team"),
        ("2 bid 120", "2 raise 120", "bid or pass"),
        ("3 give 9H AD JS AS", "3 pass", "give your partner four cards"),
        ("1 give 9H JD TD JS", "1 raise 200", "give your partner four cards"),
        ("1 raise 200", "1 bid 200", "play a card"),
        ("1 play KH", "1 answer none", "play a card"),
        ("3 answer none", "3 play QD", "answer whether you have a marriage"),
    ],
)
def test_a_move_of_the_wrong_kind_is_told_what_is_wanted(moment, move, reminder):
    assert refusal(before(moment), move) == f"Now you must {reminder}."
