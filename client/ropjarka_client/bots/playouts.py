"""Playing deals out with the networks. Each seat sees only its own hand, as in a real game."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ropjarka_protocol.rules.cards import KING, QUEEN

from .arrays import NO_SUIT, Flags, Floats, Ints, lowest
from .batch import END, FIRST_LEAD, Batch
from .features import Seen, call_choices, choices, seen
from .fitted_tables import load
from .neural_net import Network

CHUNK = 512  # deals at a time, so that a layer stays in the processor's cache


class Policy(NamedTuple):
    gifts: Network
    cards: Network

    def scores(self, batch: Batch, options: Ints, calling: bool = False) -> tuple[Seen, Floats]:
        position = seen(batch, options, calling)
        net = self.gifts if batch.step < FIRST_LEAD else self.cards
        scores = []
        for first in range(0, batch.size, CHUNK):
            deals = slice(first, first + CHUNK)
            own = slice(*np.searchsorted(position.deals, (first, first + CHUNK)))
            suits, deal = position.suits[:, deals], position.deal[deals]
            chosen = position.deals[own] - first, position.cards[own], position.codes[own]
            scores.append(net.scores(Seen(suits, deal, *chosen)))
        return position, np.concatenate(scores)

    def favourites(self, batch: Batch, calling: bool = False) -> Ints:
        options = call_choices(batch) if calling else choices(batch)
        cards = np.where(options, lowest(options), 0)
        unforced = np.flatnonzero(options & options - 1)
        if len(unforced):
            position, scores = self.scores(batch.take(unforced), options[unforced], calling)
            cards[unforced] = best_cards(position, scores)
        return cards

    def play_out(self, batch: Batch, until: int = END) -> Batch:
        """The batch is changed in place."""
        while batch.step < until:
            if batch.step % 4 == 0 and batch.may_call.any():
                while batch.declarable().any():
                    call(batch, self.favourites(batch, calling=True))
                ask_partner(batch)
            batch.move(self.favourites(batch))
        return batch


@cache
def trained() -> Policy:
    return Policy(Network(**load("gifts")), Network(**load("cards")))


def starts_of(deals: Ints) -> Ints:
    """Where each deal's run begins, in a rising list of deals."""
    return np.searchsorted(deals, np.arange(deals[-1] + 1))


def best_cards(position: Seen, scores: Floats) -> Ints:
    # The card rides in the low bits of the score, so that one maximum finds both.
    keys = (scores * 1024).astype(np.int64) << 6 | position.cards
    return np.maximum.reduceat(keys, starts_of(position.deals)) & 63


def call(batch: Batch, picks: Ints) -> None:
    """A king declares, a queen holds back, and any other card leaves its deal as it is."""
    batch.declare(np.where(picks % 9 == KING, picks // 9, NO_SUIT))
    holding_back = picks % 9 == QUEEN
    ask_partner(batch, holding_back)
    batch.may_call &= ~holding_back


def ask_partner(batch: Batch, willing: Flags | bool = True) -> None:
    """Wherever it is allowed. The partner names its best marriage."""
    asking = batch.may_ask() & willing
    batch.ask(asking, lowest(batch.answerable() * asking | 1 << 9 * NO_SUIT) // 9)
