"""A rating on the Elo scale for a game of pairs, in which a team is as strong as its mean.

All matches are fitted at once (a Bradley-Terry model), so their order does not matter: a win with
a weak partner or over strong opponents is worth more, whenever their strength came to show.
"""

from collections import Counter, defaultdict
from math import exp, log
from typing import NamedTuple

Rated = bytes | str

START = 1500
_SPREAD = 200  # how far from the start we expect a player to be before seeing any result
_SLOPE = log(10) / 400 / 2  # of the log odds, for one point of one player
_CLOSE_ENOUGH = 0.01
_MOST_SWEEPS = 2000


class Game(NamedTuple):
    first: tuple[Rated, Rated]
    second: tuple[Rated, Rated]
    result: float  # 1 if the first team won, 0 if it lost


def ratings(games: Counter[Game]) -> dict[Rated, float]:
    """The most likely ratings, found by improving one player's at a time."""
    played = defaultdict(list)
    for game, times in games.items():
        for who in dict.fromkeys(game.first + game.second):
            played[who].append((game, times, game.first.count(who) - game.second.count(who)))
    above = dict.fromkeys(played, 0.0)
    for _ in range(_MOST_SWEEPS):
        largest = 0.0
        for who, own in played.items():
            slope, curve = -above[who] / _SPREAD**2, 1 / _SPREAD**2
            for ((a, b), (c, d), result), times, side in own:
                expected = 1 / (1 + exp(_SLOPE * (above[c] + above[d] - above[a] - above[b])))
                slope += times * side * _SLOPE * (result - expected)
                curve += times * (side * _SLOPE) ** 2 / 4  # its largest, so no step overshoots
            above[who] += slope / curve
            largest = max(largest, abs(slope / curve))
        if largest < _CLOSE_ENOUGH:
            break
    return {who: START + points for who, points in above.items()}
