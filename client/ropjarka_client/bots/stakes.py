"""What a deal's result is worth: the chance of winning the match from the standing it leads to."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

import numpy as np

from ropjarka_protocol.rules.deal import Deal
from ropjarka_protocol.rules.house import STANDARD, HouseRules
from ropjarka_protocol.rules.scoring import FLOOR, GOAL, Standing, leader, settle, winner
from ropjarka_protocol.rules.seats import Team

from .arrays import Flags, Floats, Ints
from .batch import Batch
from .fitted_tables import load

KNOTS = (*range(FLOOR, 800, 100), 800, 850, 900, 950, GOAL - 5)
MATCH = 1000.0  # the worth of a won match
# Keeps points and Borgos worth having when the match is as good as decided.
POINT, BORGO = 0.02, 2.0
FINISH = 400  # this near a high target, points count as they do near the standard one
_TOTALS = 440 // 5 + 1  # the number of totals that a team can take in a deal


def corners(score: tuple[float, float]) -> list[tuple[int, float]]:
    """The four cells of the table around a score, each with its share."""
    (row, down), (column, across) = map(_between, score)
    cell = row * len(KNOTS) + column
    return [
        (cell, (1 - down) * (1 - across)),
        (cell + 1, (1 - down) * across),
        (cell + len(KNOTS), down * (1 - across)),
        (cell + len(KNOTS) + 1, down * across),
    ]


def _between(score: float) -> tuple[int, float]:
    knot = min(bisect_right(KNOTS, score), len(KNOTS) - 1) - 1
    return knot, (score - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot])


def _as_if_to_goal(score: int, target: int) -> float:
    """The table is for the standard target. What counts most is how far a team has left to go."""
    left: float = target - score
    if target > GOAL and left > FINISH:
        left = FINISH + (left - FINISH) * (GOAL - FLOOR - FINISH) / (target - FLOOR - FINISH)
    return max(GOAL - left, FLOOR)


@cache
def _chances(borgos: tuple[int, int]) -> list[float]:
    """Team 0's chance at each pair of knots."""
    return list(map(float, load("chances")["by_borgos"][borgos].ravel()))


def chance(
    standing: Standing, bidders: Team, last_deal: bool = False, rules: HouseRules = STANDARD
) -> float:
    """Team 0's chance of winning the match, after a deal that `bidders` bid for."""
    won = winner(standing, bidders, rules)
    if won is None and last_deal:
        won = leader(standing)
        if won is None:
            return 0.5
    if won is not None:
        return 1.0 - won
    first, second = (_as_if_to_goal(score, rules.target) for score in standing.score)
    table = _chances(standing.borgos)
    return sum(table[cell] * share for cell, share in corners((first, second)))


class Results(NamedTuple):
    """Of finished deals. Each field has a row for the bidders, and one for the defenders."""

    points: Ints
    tricks: Ints
    trumps: Ints  # the part of the points that came from marriages

    @classmethod
    def of(cls, batch: Batch) -> "Results":
        return cls(batch.points, batch.tricks, batch.trumps)

    @property
    def borgo(self) -> Flags:
        return np.equal(self.tricks[::-1], 0)


class Stakes:
    """What each result of one contract means to one team."""

    def __init__(self, deal: Deal, team: Team, bidders: Team, bid: int, last_deal: bool) -> None:
        self.side = int(team != bidders)  # the team's row in `Results`
        self.bid = bid
        self._deal, self._team, self._bidders, self._last_deal = deal, team, bidders, last_deal
        self._known = np.full((3, 3 * _TOTALS**2), np.nan, np.float32)

    def worth(self, results: Results) -> Floats:
        """Mostly the chance of winning the match, times `MATCH`."""
        return self._looked_up(results, 0)

    def lead(self, results: Results) -> Floats:
        """The team's score after the deal, less the other team's."""
        return self._looked_up(results, 1)

    def chance(self, results: Results) -> Floats:
        return self._looked_up(results, 2)

    def _looked_up(self, results: Results, row: int) -> Floats:
        borgo, points = results.borgo, results.points // 5
        cells = ((borgo[0] + 2 * borgo[1]) * _TOTALS + points[0]) * _TOTALS + points[1]
        for cell in set(cells[np.isnan(self._known[0].take(cells))].tolist()):
            self._known[:, cell] = self._settled(cell)
        found: Floats = self._known[row, cells]
        return found

    def _settled(self, cell: int) -> tuple[float, float, float]:
        deal, bidders, team = self._deal, self._bidders, self._team
        points = 5 * (cell // _TOTALS % _TOTALS), 5 * (cell % _TOTALS)
        borgo = (None, bidders, 1 - bidders)[cell // _TOTALS**2]
        by_team = points[bidders], points[1 - bidders]
        after = settle(deal.standing, bidders, self.bid, by_team, borgo, deal.rules)
        wins = abs(team - chance(after, bidders, self._last_deal, deal.rules))
        lead = after.score[team] - after.score[1 - team]
        borgos = after.borgos[team] - after.borgos[1 - team]
        return MATCH * wins + POINT * lead + BORGO * borgos, lead, wins
