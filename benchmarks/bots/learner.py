"""Fitting a network to the results of turns, by backpropagation."""

from typing import NamedTuple

import numpy as np

from ropjarka_client.bots.arrays import Floats, Ints
from ropjarka_client.bots.features import KINDS, SPECIAL_BITS, Seen
from ropjarka_client.bots.neural_net import UNIT, Network, as_floats

TRIED = 3  # cards at each turn
WIDTH, SUMMARY = 64, 128
MEMORY = 2_500_000  # turns
REUSE, MINIBATCH = 3, 512
NOISY_STAKE = 300  # a turn with this much more hanging on a Borgo counts half

# A code's row is the sum of one for its kind and one for each of its bits. Rare codes then learn
# from common ones.
_CODES = np.arange(KINDS << SPECIAL_BITS)[:, None]
_CODE_PARTS = np.hstack(
    [np.arange(KINDS) == _CODES >> SPECIAL_BITS, _CODES >> np.arange(SPECIAL_BITS) & 1]
).astype("f")


class Turns(NamedTuple):
    """A column for each turn. A turn with only two cards repeats the first."""

    suits: Ints
    deal: Ints
    borgo_stake: Ints
    cards: Ints
    codes: Ints
    results: Ints


def gradient(net: Network, turns: Turns) -> Network:
    """Of the squared error in the differences within each turn."""
    size = len(turns.deal)
    deals = np.tile(np.arange(size), TRIED)
    seen = Seen(turns.suits, turns.deal, deals, turns.cards.ravel(), turns.codes.ravel())
    suits, total, summary, cards = net.layers(seen)
    counted = turns.cards != turns.cards[0]
    counted[0] = True
    errors = ((cards @ net.score).reshape(TRIED, size) - turns.results / UNIT) * counted
    errors = (
        (errors - errors.sum(axis=0) / counted.sum(axis=0))
        * counted
        / size
        / (1 + turns.borgo_stake / NOISY_STAKE)
    )
    errors = errors.astype(np.float32).ravel()

    d_cards = errors[:, None] * net.score * (cards > 0)
    d_deals = d_cards.reshape(TRIED, size, -1).sum(axis=0)
    d_summary = d_deals @ net.summary_to_card.T * (summary > 0)
    d_suits = np.tile(d_summary @ net.suits_to_summary.T, (4, 1))
    own = seen.cards // 9 * size + deals
    d_own = (d_cards @ net.suit_to_card.T).reshape(TRIED, size, -1)
    for rows, change in zip(own.reshape(TRIED, size), d_own, strict=True):
        d_suits[rows] += change
    d_suits *= suits > 0
    return Network(
        as_floats(seen.suits).T @ d_suits,
        total.T @ d_summary,
        as_floats(seen.deal).T @ d_summary,
        summary.T @ d_deals,
        suits[own].T @ d_cards,
        _CODE_PARTS[seen.codes].T @ d_cards,
        errors @ cards,
    )


class _Soap:
    """Adam along the main axes of the gradients (SOAP). The inputs are bits that go together, and
    plain Adam is slow with those.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self._mean, self._square = np.zeros((2, rows, columns), "f")
        self._spreads = [np.zeros((size, size), "f") for size in (rows, columns)]
        self._steps = 0

    def direction(self, slope: Floats) -> Floats:
        for spread, side in zip(self._spreads, (slope, slope.T), strict=True):
            spread += 0.005 * (side @ side.T - spread)
        if self._steps % 50 == 0:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        self._steps += 1
        left, right = self._axes
        self._mean += 0.1 * (slope - self._mean)
        self._square += max(0.02, 1 / self._steps) * ((left.T @ slope @ right) ** 2 - self._square)
        return left @ (left.T @ self._mean @ right / (np.sqrt(self._square) + 1e-6)) @ right.T


class Learner:
    """Learns from a memory of recent turns. `average` follows its weights, with less noise."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = (64, WIDTH), (WIDTH, SUMMARY), (64, SUMMARY), (SUMMARY, WIDTH), (WIDTH, WIDTH)
        self.weights = [rng.normal(0, shape[0] ** -0.5, shape).astype("f") for shape in shapes]
        self.weights[1] /= 2
        self.weights += [rng.normal(0, 0.3, (_CODE_PARTS.shape[1], WIDTH)).astype("f")]
        self.weights += [rng.normal(0, 0.02, (1, WIDTH)).astype("f")]
        self._average = [weights.copy() for weights in self.weights]
        self._optimisers = [_Soap(*weights.shape) for weights in self.weights]
        self._steps = self._stored = 0
        self._memory = np.zeros((MEMORY, 6 + 3 * TRIED), np.int64)

    @property
    def average(self) -> Network:
        return _network(self._average)

    def learn(self, spell: list[Turns], rate: float, rng: np.random.Generator) -> None:
        new = np.hstack([np.vstack(turns) for turns in spell]).T
        self._memory[(self._stored + np.arange(len(new))) % MEMORY] = new
        self._stored += len(new)
        # The newer half only: older turns were played out by a weaker policy.
        recent = min(MEMORY, self._stored // 2 + len(new) // 2)
        for _ in range(REUSE * len(new) // MINIBATCH):
            rows = self._memory[(self._stored - 1 - rng.integers(recent, size=MINIBATCH)) % MEMORY]
            suits, deal, stake, *rest = np.split(rows.T, np.cumsum([4, 1, 1, TRIED, TRIED]))
            self._step(
                gradient(_network(self.weights), Turns(suits, deal[0], stake[0], *rest)), rate
            )

    def _step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        state = zip(self.weights, slopes, self._optimisers, self._average, strict=True)
        for weights, slope, optimiser, average in state:
            direction = optimiser.direction(slope.reshape(weights.shape))
            weights -= rate * min(1, self._steps / 100) * (direction + 0.02 * weights)
            average += 5 / (self._steps + 5) * (weights - average)


def _network(weights: list[Floats]) -> Network:
    return Network(*weights[:5], _CODE_PARTS @ weights[5], weights[6][0])
