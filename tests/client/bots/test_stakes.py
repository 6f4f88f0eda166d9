"""A result is worth what it does for the match."""

from itertools import pairwise, product

from ropjarka_client.bots.stakes import Stakes, chance
from ropjarka_protocol.rules.scoring import Standing


def test_points_and_borgos_never_hurt():
    scores = range(-300, 1000, 35)
    for theirs, borgos in product(scores, product(range(3), repeat=2)):
        chances = [chance(Standing((ours, theirs), borgos), 0) for ours in scores]
        assert all(low <= high for low, high in pairwise(chances))
    for score, theirs in product(product(scores, repeat=2), range(3)):
        chances = [chance(Standing(score, (ours, theirs)), 0) for ours in range(4)]
        assert all(low <= high for low, high in pairwise(chances))


def test_one_teams_gain_is_the_others_loss():
    ours = Stakes(Standing((400, -100), (1, 0)), 0, 0, 150, False)
    mirrored = Stakes(Standing((-100, 400), (0, 1)), 1, 1, 150, False)
    theirs = Stakes(Standing((400, -100), (1, 0)), 1, 0, 150, False)
    assert ours[(180, 40), None] == -theirs[(180, 40), None]
    assert abs(ours[(180, 40), None] - mirrored[(40, 180), None]) < 0.2


def test_the_points_that_make_the_bid_or_the_match_count_most():
    def step(stakes, points):
        return stakes[(points, 160 - points), None] - stakes[(points - 5, 165 - points), None]

    bidding = Stakes(Standing(), 0, 0, 120, False)
    assert step(bidding, 120) > 10 * step(bidding, 130) > 0
    defending = Stakes(Standing((960, 800)), 0, 1, 0, False)
    assert step(defending, 40) > 10 * step(defending, 20) > 0


def test_a_short_match_goes_to_the_higher_score():
    chances = [chance(Standing((ours, 100)), 0, last_deal=True) for ours in (95, 100, 105)]
    assert chances == [0, 0.5, 1]
