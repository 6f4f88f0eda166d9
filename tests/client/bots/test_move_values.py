"""The values that the coach and the hints are built on."""

import pytest

from ropjarka_client.bots.bidding import Threat
from ropjarka_client.bots.move_values import (
    BLOCK_WORLDS,
    blocked_by,
    gain_by_bidding_on,
    move_values,
)
from ropjarka_protocol.rules.moves import Bid, Claim, Pass, Raise
from ropjarka_protocol.rules.notation import parse_move
from tests.support.bot_positions import FINE, POOR, holding, view_on_turn
from tests.support.positions import STORY, after, before, listed


def move(text):
    return parse_move(text)[1]


@pytest.mark.parametrize("text", listed(STORY)[4::3])
def test_the_move_that_was_played_gets_a_value(text):
    view = view_on_turn(before(text))
    values = move_values(view, 1, 16, [move(text)])
    assert move(text) in values.outlooks
    assert all(map(view.allows, values.outlooks))
    assert values.gain(values.best, move(text)).points >= 0


def test_a_seed_gives_one_answer_and_more_worlds_a_smaller_error():
    view, cards = view_on_turn(before("1 play AH")), (move("1 play AH"), move("1 play KH"))
    few, again, many = (move_values(view, 1, n, cards).gain(*cards) for n in (60, 60, 600))
    assert few == again
    assert many.error < 0.7 * few.error
    assert many.points > 3 * many.error  # leading the king breaks the marriage
    assert many.match_won > 0


def test_a_raise_is_valued_by_its_own_stakes_and_a_claim_not_at_all():
    values = move_values(view_on_turn(before("1 raise 200")), 1, 40, [Raise(300), Claim()])
    assert Claim() not in values.outlooks
    assert values.outlooks[Raise(300)].bid_made < values.outlooks[values.best].bid_made - 0.2


def test_volunteering_is_not_valued():
    assert not move_values(view_on_turn(before(listed(STORY)[0])), 1, 16).outlooks


def test_a_fine_hand_is_worth_a_bid_and_a_poor_one_a_pass():
    for hand, best in ((FINE, Bid(165)), (POOR, Pass())):
        view = view_on_turn(after(holding(hand, seat=2), "1 bid 160"))
        assert move_values(view, 1, 100).best == best


def test_bidding_on_gains_less_than_a_bid_that_the_rival_would_leave_standing():
    view = view_on_turn(after(holding("AH TH KH AD TD 7D AC 6C 9S", seat=2), "1 bid 20"))
    if_left = move_values(view, 0, BLOCK_WORLDS).gain(Bid(25), Pass())
    assert 0 < gain_by_bidding_on(view).points < 0.75 * if_left.points


def test_bidding_on_gains_nothing_once_no_bid_is_sound():
    gain = gain_by_bidding_on(view_on_turn(after(holding(POOR, seat=2), "1 bid 200")))
    assert (gain.points, gain.match_won) == (0, 0)


@pytest.mark.parametrize(
    ("hand", "score", "threat"),
    [
        (POOR, (500, 900), Threat.WIN),
        ("6H 7H 7D 6D 8C 7C 6C 6S 7S", (500, 0), Threat.BORGO),
        (FINE, (500, 900), None),
        ("AH TH 6D TD 7D AC 6C 9S 8S", (0, 0), None),
    ],
)
def test_a_blocking_bid_is_known_for_what_it_blocks(hand, score, threat):
    view = view_on_turn(after(holding(hand, seat=2, score=score), "1 bid 200"))
    assert blocked_by(view, Bid(205)) is threat
