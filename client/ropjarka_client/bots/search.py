"""The moves of `normal` and `strong`, which look ahead."""

import random
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.house import STANDARD
from ropjarka_protocol.rules.moves import Bid, Move, Play
from ropjarka_protocol.rules.view import View

from . import bidding, cardplay, exchange
from .arrays import shuffled
from .batch import FIRST_LEAD, Batch
from .decision import Decision, Effort
from .inference import likely_worlds
from .playouts import trained

EFFORTS = {
    "normal": Effort(
        auction_worlds=256, gift_playouts=900, card_playouts=1000, pool=600, exact_steps=100_000
    ),
    "strong": Effort(
        auction_worlds=1600, gift_playouts=3200, card_playouts=4500, pool=2400, exact_steps=800_000
    ),
}
GUESSES = 3


def decision_for(
    level: str,
    view: View,
    rng: random.Random,
    last_deal: bool,
    share: float,
    checkpoint: Callable[[], None],
) -> Decision:
    numbers, effort = np.random.default_rng(rng.getrandbits(64)), EFFORTS[level].scaled(share)
    return Decision(view, effort, numbers, last_deal, level == "normal", checkpoint)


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


def likely_next_views(view: View) -> list[View]:
    """Off turn: the likeliest positions in which the next move has put this seat on turn."""
    deal = view.deal
    moves: list[Move] = []
    if deal.phase is Phase.AUCTION:
        moves.append(Bid(deal.bids[0]))
    elif deal.phase is Phase.PLAY:
        batch, weights, _ = likely_worlds(view, 64, 0, np.random.default_rng(0))
        odds = np.bincount(trained().favourites(batch), weights)
        moves += [Play(int(card)) for card in np.argsort(-odds)[:GUESSES] if odds[card]]
    views = [replace(view, deal=apply(deal, deal.turn, move)) for move in moves]
    return [after for after in views if after.on_turn and after.deal.phase is deal.phase]


def speed_trial() -> None:
    """A fixed amount of the work that a move is made of."""
    trained().play_out(Batch.dealt(shuffled(128, np.random.default_rng(0)), FIRST_LEAD, STANDARD))
