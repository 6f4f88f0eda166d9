"""What a deal's result is worth: the chance of winning the match from the standing it leads to."""

from bisect import bisect_right

from ropjarka_protocol.rules.house import STANDARD, HouseRules
from ropjarka_protocol.rules.scoring import FLOOR, GOAL, Standing, leader, settle, winner
from ropjarka_protocol.rules.seats import Team

from .layout import Result
from .linear_model import load

KNOTS = (*range(FLOOR, 800, 100), 800, 850, 900, 950, GOAL - 5)
MATCH = 1000.0  # the worth of a won match. A card point is then worth about 1.
# Keeps points and Borgos worth having when the match is as good as decided.
POINT, BORGO = 0.02, 2.0
FINISH = 400  # this near a high target, points count as they do near the standard one

# For each count of Borgos, team 0's chance at each pair of knots.
CHANCES = load("chances")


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
    return GOAL - left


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
    table = CHANCES["{} {}".format(*standing.borgos)]
    first, second = (_as_if_to_goal(score, rules.target) for score in standing.score)
    return sum(table[cell] * share for cell, share in corners((first, second)))


class Stakes(dict[Result, float]):
    """Maps each result of one contract to its worth for one team."""

    def __init__(
        self,
        standing: Standing,
        team: Team,
        bidders: Team,
        bid: int,
        last_deal: bool,
        rules: HouseRules = STANDARD,
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.team = team
        self.bidders = bidders
        self.bid = bid
        self.last_deal = last_deal

    def __missing__(self, result: Result) -> float:
        after = settle(self.standing, self.bidders, self.bid, *result, self.rules)
        worth = (
            MATCH * (chance(after, self.bidders, self.last_deal, self.rules) - 0.5)
            + POINT * (after.score[0] - after.score[1])
            + BORGO * (after.borgos[0] - after.borgos[1])
        )
        return self.setdefault(result, -worth if self.team else worth)
