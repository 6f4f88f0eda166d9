"""`normal` shuns risky bids, without leaving the other team a cheap one."""

import random

import pytest

from ropjarka_client.bots import bidding
from ropjarka_client.bots.search import decision_for
from ropjarka_protocol.rules.moves import Bid, Pass
from tests.support.bot_positions import POOR, holding, view_on_turn
from tests.support.positions import after


def decision(level, table):
    share = {"normal": 1, "strong": 0.16}[level]  # the same worlds for both
    return decision_for(level, view_on_turn(table), random.Random(0), False, share, lambda: None)


def bid(level, table):
    return bidding.bid(decision(level, table))


@pytest.mark.parametrize(
    ("hand", "score"),
    [("AH AD TC KS 9S 8H 7D 7C 6C", (0, 0)), (POOR, (0, 800))],
    ids=["two bare aces", "a block that hardly helps"],
)
def test_only_strong_makes_a_risky_bid_for_a_small_gain(hand, score):
    table = after(holding(hand, seat=2, score=score), "1 bid 120")
    assert bid("normal", table) == Pass()
    assert isinstance(bid("strong", table), Bid)


def test_only_strong_takes_a_risk_to_have_the_last_word():
    table = after(holding("6H KH 7D QD AD 7S 9S TS AS", seat=2, score=(0, -170)), "1 bid 115")
    assert bid("normal", table) == Bid(120)
    assert bid("strong", table) == Bid(130)


def test_a_fair_hand_makes_the_rival_pay_more(monkeypatch):
    table = after(holding("QH AH 6D KD 7C AC 8S TS AS", seat=2), "1 bid 150")
    assert isinstance(bid("normal", table), Bid)
    monkeypatch.setattr(bidding, "PUSHING", 0)
    assert bid("normal", table) == Pass()


def test_a_bid_that_ends_the_auction_pushes_nobody():
    table = after(holding(POOR, seat=2, score=(0, -100)), "1 bid 190")
    prospects = bidding.Prospects(decision("normal", table))
    assert prospects.worth_of_pushing(195) > 0
    assert prospects.worth_of_pushing(200) == 0
