"""What one decision starts from, and how much work each level may put into it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ropjarka_protocol.rules.seats import Seat, team_of
from ropjarka_protocol.rules.view import View

from .inference import draws, odds_from
from .layout import Hands
from .stakes import Stakes
from .worlds import Worlds


@dataclass(frozen=True, slots=True)
class Effort:
    """Counts, never seconds, so that a slow machine plays the same move as a fast one."""

    auction_worlds: int
    gifts: int  # how many are tried
    gift_playouts: int
    card_steps: int  # cards played, over all playouts
    ending_worlds: int
    ending_nodes: int  # cards played, in the exact search
    reads_cards: bool  # draws conclusions from which cards the others chose


@dataclass(frozen=True)
class Decision:
    view: View
    effort: Effort
    rng: random.Random
    last_deal: bool

    @cached_property
    def worlds(self) -> Worlds:
        return Worlds(self.view, odds_from(self.view))

    @cached_property
    def draws(self) -> Iterator[Hands]:
        return draws(self.view, self.worlds, self.rng, self.effort.reads_cards)

    def stakes(self, bidder: Seat, bid: int) -> Stakes:
        deal, team = self.view.deal, team_of(self.view.seat)
        return Stakes(deal.standing, team, team_of(bidder), bid, self.last_deal, deal.rules)
