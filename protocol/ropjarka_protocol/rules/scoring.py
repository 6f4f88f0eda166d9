"""The score after a deal, Borgos, and who has won."""

from msgspec import Struct

from .cards import HAND_SIZE
from .house import STANDARD, HouseRules
from .seats import TEAMS, Team

GOAL = STANDARD.target
FLOOR = -300
BORGOS_TO_WIN = 3

Pair = tuple[int, int]


class Standing(Struct, frozen=True):
    score: Pair = (0, 0)
    borgos: Pair = (0, 0)  # taken by each team


class Outcome(Struct, frozen=True):
    """A scored deal, with all that is needed to explain the sum."""

    before: Standing
    after: Standing
    bidders: Team
    bid: int
    card_points: Pair = (0, 0)
    trump_points: Pair = (0, 0)
    borgo: Team | None = None  # the team that is credited with one
    miscounted: bool = False  # the bidders gave the wrong number of cards
    rules: HouseRules = STANDARD

    @property
    def points(self) -> Pair:
        return in_all(self.card_points, self.trump_points)

    @property
    def made(self) -> bool:
        return not self.miscounted and self.points[self.bidders] >= self.bid

    @property
    def saved(self) -> bool:
        """Whether the bidders fell short, and add their points all the same for their Borgo."""
        return not self.made and _is_saved(self.bidders, self.borgo, self.rules)

    @property
    def winner(self) -> Team | None:
        """Who won the match with this deal."""
        return winner(self.after, self.bidders, self.rules)


def in_all(cards: Pair, trumps: Pair) -> Pair:
    return cards[0] + trumps[0], cards[1] + trumps[1]


def borgo_by_tricks(tricks_won: Pair) -> Team | None:
    """The team that took them all. A Borgo's other cause is in `penalty`."""
    return next((team for team in TEAMS if tricks_won[team] == HAND_SIZE), None)


def new_score(score: int, points: int, bid: int, bidding: bool, suffered_borgo: bool) -> int:
    """One team's score after a deal in which it took `points`."""
    if suffered_borgo:
        return max(FLOOR, min(score, 0) - bid)
    if bidding and points < bid:
        return max(FLOOR, score - bid)
    return score + points


def settle(
    before: Standing,
    bidders: Team,
    bid: int,
    points: Pair,
    borgo: Team | None,
    rules: HouseRules = STANDARD,
) -> Standing:
    bound = None if _is_saved(bidders, borgo, rules) else bidders  # who must reach the bid
    first, second = (
        new_score(before.score[team], points[team], bid, team == bound, borgo == 1 - team)
        for team in TEAMS
    )
    return Standing((first, second), _credit(before.borgos, borgo))


def penalty(before: Standing, offenders: Team, bid: int, rules: HouseRules = STANDARD) -> Outcome:
    """Giving the wrong number of cards ends the deal at once."""
    first, second = (FLOOR if team == offenders else before.score[team] for team in TEAMS)
    after = Standing((first, second), _credit(before.borgos, 1 - offenders))
    return Outcome(before, after, offenders, bid, borgo=1 - offenders, miscounted=True, rules=rules)


def winner(standing: Standing, bidders: Team, rules: HouseRules = STANDARD) -> Team | None:
    """Who has won the match, judged at the end of a deal that `bidders` bid for."""
    for team in TEAMS:
        if standing.borgos[team] >= BORGOS_TO_WIN:
            return team
    if max(standing.score) < rules.target:
        return None
    ahead = leader(standing)
    return bidders if ahead is None else ahead


def leader(standing: Standing) -> Team | None:
    first, second = standing.score
    return None if first == second else int(second > first)


def _is_saved(bidders: Team, borgo: Team | None, rules: HouseRules) -> bool:
    return rules.borgo_saves_bid and borgo == bidders


def _credit(borgos: Pair, team: Team | None) -> Pair:
    return borgos[0] + (team == 0), borgos[1] + (team == 1)
