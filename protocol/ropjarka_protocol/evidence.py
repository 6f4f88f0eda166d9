"""Claims about a hidden hand, turned into points.

Every claim is borne out in one way: the mover publishes its key times some public points, with a
same-key proof, and everyone compares those images with the mover's tags.
"""

from collections.abc import Iterable
from itertools import combinations, starmap

from .crypto.group import Point, add, total
from .crypto.masked import Points, card_points
from .rules.cards import MARRIAGES, each
from .rules.claims import CannotFollow, Claim, Holds, NoMarriage


def points_for(claims: Iterable[Claim]) -> Points:
    return tuple(point for claim in claims for point in _points(claim))


def false_claim(claims: Iterable[Claim], images: Points, tags: Points) -> Claim | None:
    """The first claim that the images, already proven to be the right ones, contradict."""
    remaining = iter(images)
    for claim in claims:
        shown = {next(remaining) for _ in _points(claim)}
        match claim:
            case Holds() if not shown.issubset(tags):
                return claim
            case CannotFollow() if not shown.isdisjoint(tags):
                return claim
            case NoMarriage() if not shown.isdisjoint(starmap(add, combinations(tags, 2))):
                return claim
    return None


def _points(claim: Claim) -> list[Point]:
    deck = card_points()
    if isinstance(claim, NoMarriage):
        # King plus queen: shown one by one, they would tell which half the hand holds.
        return [total(deck[card] for card in each(MARRIAGES[suit])) for suit in claim.suits]
    return [deck[card] for card in each(claim.cards)]
