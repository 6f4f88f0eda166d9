"""Conditions on a hidden hand, turned into points.

Every condition is borne out in one way: the mover publishes its key times some public points, with
a same-key proof, and everyone compares those images with the mover's tags.
"""

from collections.abc import Iterable
from itertools import combinations, starmap

from .crypto.group import Point, add, total
from .crypto.masked import Points, card_points
from .rules.cards import MARRIAGES, each
from .rules.hand_conditions import CannotFollow, Condition, Holds, NoMarriage


def points_for(conditions: Iterable[Condition]) -> Points:
    return tuple(point for condition in conditions for point in _points(condition))


def first_unmet(conditions: Iterable[Condition], images: Points, tags: Points) -> Condition | None:
    """The first condition that the images, already proven to be the right ones, contradict."""
    remaining = iter(images)
    for condition in conditions:
        shown = {next(remaining) for _ in _points(condition)}
        match condition:
            case Holds() if not shown.issubset(tags):
                return condition
            case CannotFollow() if not shown.isdisjoint(tags):
                return condition
            case NoMarriage() if not shown.isdisjoint(starmap(add, combinations(tags, 2))):
                return condition
    return None


def _points(condition: Condition) -> list[Point]:
    deck = card_points()
    if isinstance(condition, NoMarriage):
        # King plus queen: shown one by one, they would tell which half the hand holds.
        return [total(deck[card] for card in each(MARRIAGES[suit])) for suit in condition.suits]
    return [deck[card] for card in each(condition.cards)]
