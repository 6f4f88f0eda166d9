"""How high each team may bid."""

from .scoring import FLOOR, Standing
from .seats import Team

BID_STEP = 5
HIGHEST_BID = 440


def limit(standing: Standing, team: Team) -> int:
    return min(standing.score[team] - FLOOR, HIGHEST_BID)


def legal_bids(standing: Standing, team: Team, dealt: bool, standing_bid: int | None) -> range:
    """What a team may bid over the other's bid. `dealt` says whether it is the dealer's team."""
    top = limit(standing, team)
    if standing_bid is None:
        lowest = 0
    elif standing_bid == top and not dealt and standing.score[0] == standing.score[1]:
        lowest = top  # first right to the limit
    else:
        lowest = standing_bid + BID_STEP
    return range(lowest, top + 1, BID_STEP)


def legal_raises(standing: Standing, team: Team, bid: int) -> range:
    return range(bid + BID_STEP, limit(standing, team) + 1, BID_STEP)
