"""Dealing, and playing deals and matches with open cards and no cryptography."""

import random
from collections.abc import Callable, Iterator, Sequence

from ropjarka_protocol.rules.cards import DECK, Cards, bits
from ropjarka_protocol.rules.deal import Phase, new_deal
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Outcome, Standing
from ropjarka_protocol.rules.seats import SEATS, team_of
from ropjarka_protocol.rules.view import View

Player = Callable[[View], Move]


def shuffled(rng: random.Random) -> tuple[Cards, ...]:
    deck = rng.sample(DECK, len(DECK))
    return tuple(bits(deck[seat::4]) for seat in SEATS)


def finish(table: OpenDeal, teams: Sequence[Player]) -> Outcome:
    while table.deal.phase is not Phase.OVER:
        seat = table.deal.turn
        table = table.after(seat, teams[team_of(seat)](table.view(seat)))
    assert table.deal.outcome is not None
    return table.deal.outcome


def play_match(seed: str, teams: Sequence[Player]) -> Iterator[Outcome]:
    """The seed alone decides the cards and the first dealer."""
    cards = random.Random(seed)
    standing, dealer = Standing(), cards.choice(SEATS)
    while True:
        outcome = finish(OpenDeal(new_deal(standing, dealer), shuffled(cards)), teams)
        yield outcome
        standing, dealer = outcome.after, (dealer + 1) % 4
        if outcome.winner is not None:
            return
