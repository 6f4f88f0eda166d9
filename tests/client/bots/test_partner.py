"""`normal` and `strong` behave as a partner expects, and play for the match."""

import random

import pytest

from ropjarka_client.bots.card_counting import ACES, HALVES
from ropjarka_client.bots.levels import choose
from ropjarka_protocol.rules.cards import DECK, MARRIAGES, bits, marriages
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Bid, Pass, Raise
from ropjarka_protocol.rules.notation import cards_text, move_text, parse_cards
from tests.support.bot_positions import FINE, POOR, holding, positions, view_on_turn
from tests.support.positions import APPOINTMENTS, after, before, dealt

pytestmark = pytest.mark.parametrize("level", ["normal", "strong"])
SHARES = {"normal": 1, "strong": 0.1}  # of their usual work

# Seat 1 bids. The gifts go there and back, so that these are the hands in play.
HANDS = (
    "TH 7H TC 6C 9D 8D KS 7S 6S",
    "AH KD QD AD 7D 9C 8C JS 9S",
    "JH 6H AC JC TD 6D QS 8S TS",
    "KH QH 9H 8H KC QC 7C JD AS",
)
START = f"{APPOINTMENTS}, 1 bid 120, 2 pass, 3 give 9H 8H 7C JD, 1 give 9H 8H 7C JD"


def move(level, table, last_deal=False):
    return choose(level, view_on_turn(table), random.Random(0), last_deal, SHARES[level])


def said(level, table):
    return move_text(table.deal.turn, move(level, table))


def in_play(moves):
    return after(dealt(HANDS), f"{START}, {moves}")


def test_a_lost_trick_gets_a_worthless_card(level):
    assert said(level, in_play("1 play AH")) == "2 play 6H"
    assert said(level, in_play("1 play AH, 2 play 6H, 3 play 8H")) == "0 play 7H"


def test_a_partners_sure_trick_is_fed(level):
    assert said(level, in_play("1 play 8C, 2 play AC, 3 play 7C")) == "0 play TC"


def test_the_bidder_wins_a_trick_and_declares(level):
    lead = said(level, in_play("1 raise 160"))
    assert lead in ("1 play AH", "1 play AD")
    assert said(level, in_play("1 play AH, 2 play 6H, 3 play 8H, 0 play 7H")) == "1 declare D"


def test_a_suit_is_led_from_its_winner(level):
    hands = (
        "TH AH 8D KD AD QC 9S JS KS",
        "6H 7H JH KH QD 6C 8C 9C KC",
        "8H QH 7D 9D 7C JC AC 6S TS",
        "9H 6D JD TD TC 7S 8S QS AS",
    )
    table = after(
        dealt(hands, score=(455, 125), borgos=(1, 0), dealer=1),
        "2 volunteer no, 3 volunteer no, 0 appoint 0, 1 appoint 1, 0 bid 115, 1 pass,"
        " 2 give QH 7C JC AC, 0 give KD 9S JS KS",
    )
    assert said(level, table).split()[-1] in ("AH", "TH", "AD", "AC")


def test_a_partner_who_may_have_a_marriage_is_asked(level):
    assert said(level, before("2 ask")) == "2 ask"


def test_the_bidder_is_given_aces_and_marriage_halves(level):
    table = after(holding("AS KH QD AC TC TD 9S 8S 7H", seat=3), "1 bid 100, 2 pass")
    assert move(level, table).cards == parse_cards("AS KH QD AC")


@pytest.mark.parametrize("seed", range(3))
def test_gifts_keep_to_custom_with_any_hand(level, seed):
    giver, bidder = (t for t in positions(seed) if t.deal.phase in (Phase.GIVE, Phase.GIVE_BACK))
    honours = view_on_turn(giver).hand & (ACES | HALVES)
    assert (move(level, giver).cards & honours).bit_count() == min(honours.bit_count(), 4)
    hand = view_on_turn(bidder).hand
    kept = hand & ~move(level, bidder).cards
    assert marriages(kept)[:1] == marriages(hand)[:1]
    assert bool(kept & ACES) == bool(hand & ACES)
    assert level == "strong" or kept & ACES == hand & ACES


def test_the_bidder_keeps_both_marriages_that_a_high_bid_needs(level):
    table = after(dealt(HANDS), f"{APPOINTMENTS}, 1 bid 280, 2 pass, 3 give KH QH AS 7C")
    assert not move(level, table).cards & (MARRIAGES[0] | MARRIAGES[1])


def test_a_fine_hand_bids_and_a_poor_one_passes(level):
    assert isinstance(move(level, after(holding(FINE, seat=2), "1 bid 160")), Bid)
    assert move(level, after(holding(POOR, seat=2), "1 bid 160")) == Pass()


def test_a_hopeless_bid_stops_the_other_team_from_winning(level):
    table = after(holding(POOR, seat=2, score=(500, 900)), "1 bid 150")
    assert isinstance(move(level, table), Bid)


def test_a_bid_blocks_the_borgo_that_would_end_the_match(level):
    hand = "6H 7H 9D 8D 9C 7C 6C 9S 8S"
    assert move(level, after(holding(hand, seat=2), "1 bid 165")) == Pass()
    table = after(holding(hand, seat=2, score=(900, 0), borgos=(0, 2)), "1 bid 165")
    assert isinstance(move(level, table), Bid)


def test_the_last_deal_of_a_short_match_is_bid_to_finish_ahead(level):
    table = after(holding("6H 7H 9D 8D JC TC 6C 9S 8S", seat=2, score=(600, 0)), "1 bid 220")
    assert move(level, table) == Pass()
    assert isinstance(move(level, table, last_deal=True), Bid)


def test_only_a_safe_borgo_is_raised(level):
    table = after(holding("AH TH KH QH JH 9H AD TD AC", seat=1), "1 bid 50, 2 pass")
    gift = cards_text(bits(sorted(card for card in DECK if table.hands[3] >> card & 1)[:4]))
    raised = move(level, after(table, f"3 give {gift}, 1 give {gift}"))
    assert isinstance(raised, Raise)
    assert 200 <= raised.amount <= 260
    assert not isinstance(move(level, after(dealt(HANDS), START)), Raise)
