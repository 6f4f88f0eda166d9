"""Choosing by playouts. All options meet the same worlds, and those that fall behind drop out."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from math import ceil, sqrt
from operator import sub
from typing import TypeVar

from .layout import Hands

Option = TypeVar("Option", bound=Hashable)

BATCH = 16
PRIOR_WORLDS = 24  # an option's prior counts for as much as this many worlds
SURE = 2.5  # standard errors
SURPRISE = 60.0  # a swing that is always allowed for, since a small sample can miss a rare Borgo
SLIGHT = 2.0  # a gain too small to puzzle a partner for


def mean_and_error(gains: Sequence[float]) -> tuple[float, float]:
    mean = sum(gains) / len(gains)
    spread = sum((gain - mean) ** 2 for gain in gains)
    return mean, sqrt(spread + SURPRISE**2) / len(gains)


def best_option(
    priors: Mapping[Option, float],
    worth: Callable[[Option, Hands], float],
    worlds: Iterator[Hands],
    playouts: int,
    doubtful: Collection[Option] = (),
) -> Option:
    """The best option. A doubtful one is chosen only if it is clearly better than all others."""
    worth = cache(worth)
    seen: dict[Option, list[float]] = {option: [] for option in priors}
    spent = met = 0

    def total(option: Option) -> float:
        return sum(seen[option]) + PRIOR_WORLDS * priors[option]

    def gain(option: Option, over: Option) -> tuple[float, float]:
        return mean_and_error(list(map(sub, seen[option], seen[over])))

    leader = next(iter(seen))
    while len(seen) > 1 and spent < playouts:
        size = min(max(BATCH, met // 3), ceil((playouts - spent) / len(seen)))
        for hands in islice(worlds, size):
            for option, values in seen.items():
                values.append(worth(option, hands))
        met += size
        spent += size * len(seen)
        leader = max((option for option in seen if option not in doubtful), key=total)
        hopeful = []
        for option in sorted(seen, key=total, reverse=True):
            mean, error = gain(option, leader)
            hope = mean + error * (0 if option in doubtful else SURE) - SLIGHT / 2
            if option != leader and hope > 0:
                hopeful.append(option)
        room = ceil(len(priors) * (2 / len(priors)) ** min(1.3 * spent / playouts, 1))
        seen = {option: seen[option] for option in (leader, *hopeful[: max(room - 1, 1)])}
    for option in seen:
        if option in doubtful:
            mean, error = gain(option, leader)
            if mean > SURE * error + SLIGHT:
                return option
    return leader
