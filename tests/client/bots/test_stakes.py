"""A result is worth what it does for the match."""

from itertools import pairwise, product

import numpy as np

from ropjarka_client.bots.stakes import Results, Stakes, chance
from ropjarka_protocol.rules.deal import new_deal
from ropjarka_protocol.rules.scoring import Standing


def test_points_and_borgos_never_hurt():
    scores = range(-300, 1000, 35)
    for theirs, borgos in product(scores, product(range(3), repeat=2)):
        chances = [chance(Standing((ours, theirs), borgos), 0) for ours in scores]
        assert all(low <= high for low, high in pairwise(chances))
    for score, theirs in product(product(scores, repeat=2), range(3)):
        chances = [chance(Standing(score, (ours, theirs)), 0) for ours in range(4)]
        assert all(low <= high for low, high in pairwise(chances))


def worth(standing, team, bidders, bid, points):
    """`points` are the bidders' and the defenders'."""
    results = Results(*np.array([points, (5, 4), (0, 0)])[:, :, None])
    return Stakes(new_deal(standing, 0), team, bidders, bid, False).worth(results)[0]


def test_one_teams_gain_is_the_others_loss():
    ours, theirs = (
        worth(Standing((400, -100), (1, 0)), team, 0, 150, (180, 40)) for team in (0, 1)
    )
    mirrored = worth(Standing((-100, 400), (0, 1)), 1, 1, 150, (180, 40))
    assert abs(ours + theirs - 1000) < 0.01
    assert abs(ours - mirrored) < 0.2


def test_the_points_that_make_the_bid_or_the_match_count_most():
    def step(standing, bidders, bid, taken):
        splits = [(n, 160 - n)[:: -1 if bidders else 1] for n in (taken, taken - 5)]
        return np.subtract(*(worth(standing, 0, bidders, bid, split) for split in splits))

    assert step(Standing(), 0, 120, 120) > 10 * step(Standing(), 0, 120, 130) > 0
    assert step(Standing((960, 800)), 1, 0, 40) > 10 * step(Standing((960, 800)), 1, 0, 20) > 0


def test_a_short_match_goes_to_the_higher_score():
    chances = [chance(Standing((ours, 100)), 0, last_deal=True) for ours in (95, 100, 105)]
    assert chances == [0, 0.5, 1]
