"""The one way in: a level and a view give a move."""

import random

from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.view import View

from . import bidding, cardplay, easy, exchange
from .decision import Decision, Effort

EFFORTS = {
    "normal": Effort(
        auction_worlds=64,
        gifts=4,
        gift_playouts=64,
        card_steps=1600,
        ending_worlds=48,
        ending_nodes=16_000,
        reads_cards=False,
    ),
    "strong": Effort(
        auction_worlds=256,
        gifts=18,
        gift_playouts=1200,
        card_steps=16_000,
        ending_worlds=96,
        ending_nodes=40_000,
        reads_cards=True,
    ),
}


def choose(level: str, view: View, rng: random.Random, last_deal: bool = False) -> Move:
    """The move of the seat on turn. `last_deal` marks the final deal of a short match."""
    if level == "easy":
        return view.offered_claim() or easy.choose(view)
    return decide(Decision(view, EFFORTS[level], rng, last_deal))


def decide(decision: Decision) -> Move:
    view = decision.view
    match view.deal.phase:
        case Phase.VOLUNTEER:
            return bidding.volunteer(view)
        case Phase.APPOINT:
            return bidding.appoint(view)
        case Phase.AUCTION:
            return bidding.bid(decision)
        case Phase.GIVE | Phase.GIVE_BACK:
            return exchange.give(decision)
    move = view.offered_claim() or cardplay.play(decision)
    if view.deal.bids:
        return bidding.raise_before(decision, move) or move
    return move
