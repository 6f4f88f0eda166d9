"""What one decision starts from, and how much work may go into it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from ropjarka_protocol.rules.seats import Seat, team_of
from ropjarka_protocol.rules.view import View

from .stakes import Stakes


class Effort(NamedTuple):
    """Counts, never seconds, so that a view, a seed and an effort always give one move."""

    auction_worlds: int
    gift_playouts: int
    card_playouts: int
    pool: int  # worlds weighed by the cards that the others chose
    exact_steps: int  # cards played in the exact search, roughly

    def scaled(self, share: float) -> "Effort":
        return Effort(*(count and max(round(count * share), 16) for count in self))


class Decision(Struct, frozen=True):
    view: View
    effort: Effort
    rng: np.random.Generator
    last_deal: bool = False
    cautious: bool = False  # would rather be sound than get the most from a bid or a gift
    checkpoint: Callable[[], None] = lambda: None  # may raise, to end work that is not wanted now

    def stakes(self, bidder: Seat, bid: int) -> Stakes:
        team = team_of(self.view.seat)
        return Stakes(self.view.deal, team, team_of(bidder), bid, self.last_deal)

    def contract(self) -> Stakes:
        """The stakes of the bid that stands."""
        return self.stakes(self.view.deal.bidder or 0, self.view.deal.bid)
