"""How good a dealt hand is to bid on: the points that it takes as bidder, on average."""

import numpy as np

from .arrays import Floats, Ints, by_suit
from .fitted_tables import load


def strengths(hands: Ints) -> Floats:
    parts = np.take_along_axis(load("strength")["holdings"], by_suit(hands), axis=1)
    totals: Floats = parts.sum(axis=0)
    return totals


def typical_strength() -> list[float]:
    """The mean of the poorer half of all hands, the median, and the mean of the better half."""
    return list(map(float, load("strength")["typical"]))


def strength(hand: int) -> float:
    return float(strengths(np.array([hand]))[0])
