"""The score after a deal, Borgos, and the end of a match."""

import pytest

from ropjarka_protocol.rules.apply import miscount
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.scoring import Outcome, Standing, leader, settle, winner
from tests.support.positions import APPOINTMENTS, STORY, after, before, dealt

ONE_SUIT_EACH = [" ".join(rank + suit for rank in "ATKQJ9876") for suit in "SHDC"]


def played(hands, bid, tricks, **start):
    """Seat 1 bids and keeps its hand. Each trick is its cards from the lead, or a declaration."""
    gift = " ".join(hands[3].split()[:4])
    moves = f"{APPOINTMENTS}, 1 bid 0, 2 pass, 3 give {gift}, 1 give {gift}, 1 raise {bid}"
    position = after(dealt(hands, **start), moves)
    for word in tricks.split():
        verb = "play" if len(word) == 2 else "declare"
        position = after(position, f"{position.deal.turn} {verb} {word}")
    return position.deal.outcome


def sweep(ranks):
    return " ".join(rank + suit for rank in ranks for suit in "HDCS")


def test_a_teams_points_are_its_cards_plus_its_trumps():
    start, end = Standing((20, 35), (1, 2)), Standing((170, 245), (1, 2))
    outcome = after(dealt(score=start.score, borgos=start.borgos), STORY).deal.outcome
    assert outcome == Outcome(start, end, 1, 200, (50, 110), (100, 100))
    assert outcome.made


def test_each_trump_scores_for_the_team_that_called_it():
    assert before("2 play 8H").deal.trump_points == (60, 100)


@pytest.mark.parametrize(("bid", "score"), [(210, 210), (215, -215)])
def test_the_raised_bid_is_the_one_that_counts(bid, score):
    outcome = after(dealt(), STORY.replace("raise 200", f"raise {bid}")).deal.outcome
    assert (outcome.after.score, outcome.made) == ((150, score), score > 0)


@pytest.mark.parametrize(("taken", "score"), [(175, 410), (180, 770), (185, 775)])
def test_at_590_with_a_bid_of_180(taken, score):
    assert settle(Standing((590, 100)), 0, 180, (taken, 45), None) == Standing((score, 145))
    assert settle(Standing((100, 590)), 1, 180, (45, taken), None) == Standing((145, score))


@pytest.mark.parametrize(("score", "then"), [(-100, -300), (200, -200), (0, -200), (-50, -250)])
def test_a_borgo_on_a_bid_of_200(score, then):
    outcome = played(ONE_SUIT_EACH, 200, f"{sweep('A')} H {sweep('TKQJ9876')}", score=(score, 0))
    assert (outcome.borgo, outcome.trump_points) == (1, (0, 100))
    assert outcome.after == Standing((then, 260), (0, 1))


def test_a_borgo_counts_even_if_the_bid_fails():
    outcome = played(ONE_SUIT_EACH, 200, sweep("ATKQJ9876"), score=(700, 500), borgos=(1, 1))
    assert outcome.after == Standing((-200, 300), (1, 2))


def test_a_borgo_by_the_defenders_replaces_the_loss_of_the_bid():
    hands = (
        "AS TS KS QS JS 9S 8S 7S AH",
        "TH KH QH JH 9H 8H 7H 6H 6S",
        *ONE_SUIT_EACH[2:],
    )
    tricks = """6H 6D 6C AH  AS 6S 7D 7C  TS 7H 8D 8C  KS 8H 9D 9C  QS 9H JD JC
                JS JH QD QC  9S QH KD KC  8S KH TD TC  7S TH AD AC"""
    outcome = played(hands, 120, tricks, score=(40, 800))
    assert (outcome.bidders, outcome.after) == (1, Standing((200, -120), (1, 0)))


def test_the_bidders_trump_is_not_the_defenders():
    hands = ("AS TS KS QS JS 9S 8S 7S 7H", "AH TH KH QH JH 9H 8H 6H 6S", *ONE_SUIT_EACH[2:])
    tricks = f"AH AD AC 7H  H  6S 6D 6C AS  TS TH TD TC  {sweep('KQJ98')} 6H 7D 7C 7S"
    assert played(hands, 230, tricks).after.score == (15, 245)


def test_all_160_card_points_are_no_borgo_if_one_empty_trick_is_lost():
    hands = ("AS TS KS QS JS 9S 8S 7S 7H", "AH TH KH QH JH 9H 8H 6H 6S", *ONE_SUIT_EACH[2:])
    tricks = f"AH AD AC 7H  TH TD TC AS  KH KD KC TS  QH QD QC KS  JH JD JC QS {sweep('9')}"
    outcome = played(hands, 160, f"{tricks} 8H 8D 8C JS  6H 7D 7C 8S  6S 6D 6C 7S", score=(90, 0))
    assert (outcome.card_points, outcome.borgo) == ((0, 160), None)
    assert outcome.after == Standing((90, 160), (0, 0))


def test_no_score_goes_below_minus_300():
    assert settle(Standing((-250, 100)), 1, 400, (0, 400), 1).score == (-300, 500)
    assert settle(Standing((-250, 0)), 0, 50, (45, 115), None).score == (-300, 115)


@pytest.mark.parametrize(
    ("score", "borgos", "bidders", "team"),
    [
        ((995, 995), (2, 2), 0, None),
        ((1000, 995), (0, 2), 1, 0),
        ((-300, 1000), (0, 0), 0, 1),
        ((1010, 1015), (0, 0), 0, 1),
        ((1015, 1010), (0, 0), 1, 0),
        ((1020, 1020), (0, 0), 0, 0),
        ((1020, 1020), (0, 0), 1, 1),
        ((-300, -100), (3, 2), 1, 0),
        ((0, -200), (0, 3), 0, 1),
    ],
)
def test_1000_points_or_three_borgos_win(score, borgos, bidders, team):
    assert winner(Standing(score, borgos), bidders) == team


def test_a_tie_has_no_leader():
    assert [leader(Standing(score)) for score in ((5, 0), (0, 0), (-5, 0))] == [0, None, 1]


def test_passing_1000_in_a_failed_bid_does_not_win():
    story = STORY.replace("raise 200", "raise 215")
    outcome = after(dealt(score=(0, 990)), story).deal.outcome
    assert outcome.after.score == (150, 775)
    assert winner(outcome.after, outcome.bidders) is None


@pytest.mark.parametrize("gift", ["3 give 9H AD JS AS", "1 give 9H JD TD JS"])
def test_a_miscounted_gift_costs_everything_and_credits_the_others_a_borgo(gift):
    deal = miscount(before(gift, score=(415, 900), borgos=(1, 2)).deal)
    start, end = Standing((415, 900), (1, 2)), Standing((415, -300), (2, 2))
    assert deal.phase is Phase.OVER
    assert deal.outcome == Outcome(start, end, 1, 150, borgo=0, miscounted=True)


def test_a_miscount_does_not_make_a_bid_of_zero():
    position = after(dealt(), f"{APPOINTMENTS}, 1 bid 0, 2 pass")
    assert not miscount(position.deal).outcome.made
