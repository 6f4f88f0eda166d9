"""A small neural network that scores the cards a seat may choose, in points.

Each suit goes through the same layer. Their sum and the deal's bits give a summary of the position,
and a card's score comes from that summary, its own suit and its code.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .features import Seen

UNIT = 40.0  # points, for an output of 1


class Network(NamedTuple):
    suit: Floats
    suits_to_summary: Floats
    deal_to_summary: Floats
    summary_to_card: Floats
    suit_to_card: Floats
    code_to_card: Floats
    score: Floats

    def scores(self, seen: Seen) -> Floats:
        """One for each choice. Only differences within a deal mean anything."""
        return self.layers(seen)[-1] @ self.score * UNIT

    def layers(self, seen: Seen) -> tuple[Floats, Floats, Floats, Floats]:
        """The suits, their sum, the summary and the cards. There are no biases: each layer has
        bits of which one is always set.
        """
        size = len(seen.deal)
        suits = _relu(as_floats(seen.suits) @ self.suit)
        total = suits.reshape(4, size, -1).sum(axis=0)
        summary = total @ self.suits_to_summary
        summary += as_floats(seen.deal) @ self.deal_to_summary
        cards = suits.take(seen.cards // 9 * size + seen.deals, axis=0) @ self.suit_to_card
        cards += (_relu(summary) @ self.summary_to_card).take(seen.deals, axis=0)
        cards += self.code_to_card.take(seen.codes, axis=0)
        return suits, total, summary, _relu(cards)


def as_floats(words: Ints) -> Floats:
    """A row of 64 ones and zeros for each word."""
    octets = np.ascontiguousarray(words, "<i8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, 64).astype(np.float32)


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)
