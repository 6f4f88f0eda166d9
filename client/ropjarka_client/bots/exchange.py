"""The two gifts. The network suggests a few, and playouts choose among them."""

from itertools import combinations

import numpy as np

from ropjarka_protocol.rules.cards import JACK, SUITS, Cards, bits, each
from ropjarka_protocol.rules.moves import GIFT_SIZE, Give, Move
from ropjarka_protocol.rules.view import View

from .batch import Batch
from .card_counting import ACES
from .comparison import Option, best_option
from .decision import Decision
from .features import choices
from .inference import likely_worlds
from .partner_customs import customary_gifts
from .playouts import starts_of, trained

WORLDS_FOR_A_GIFT = 150  # about; more playouts go to trying more gifts


def give(decision: Decision) -> Move:
    view, playouts = decision.view, decision.effort.gift_playouts
    sample = likely_worlds(view, playouts // 3, 0, decision.rng)
    ranked = ranked_gifts(view, sample.batch)
    if decision.cautious and view.seat == view.deal.bidder:
        ranked = {gift: score for gift, score in ranked.items() if not gift & ACES} or ranked
    tried = list(ranked)[: 3 + playouts // WORLDS_FOR_A_GIFT]
    priors: dict[Option, float] = {Give(gift): ranked[gift] for gift in tried}
    best = best_option(decision, priors, sample, 36 * playouts)
    assert best is not None
    return best


def ranked_gifts(view: View, batch: Batch) -> dict[Cards, float]:
    """The customary gifts, best first, each with the points that the network thinks it loses."""
    every = map(bits, combinations(each(view.hand), GIFT_SIZE))
    gifts = customary_gifts(view, [gift for gift in every if _lowest_first(view.hand, gift)])
    batch, ungiven = batch.take(np.zeros(len(gifts), int)), np.array(gifts)
    losses = np.zeros(len(gifts))
    # The network gives one card at a time. Each gift is scored in the order that it likes best.
    for _ in range(GIFT_SIZE):
        options = choices(batch)
        options = np.where(options & ungiven, options, options | ungiven)
        position, scores = trained().scores(batch, options)
        starts = starts_of(position.deals)
        own = np.where(ungiven[position.deals] >> position.cards & 1, scores, -np.inf)
        picked = np.lexsort((-own, position.deals))[starts]
        losses += scores[picked] - np.maximum.reduceat(scores, starts)
        ungiven ^= 1 << position.cards[picked]
        batch.move(position.cards[picked])
    return {gifts[index]: losses[index] for index in np.argsort(-losses, kind="stable")}


def _lowest_first(hand: Cards, gift: Cards) -> bool:
    """Of a suit's cards that are worth nothing, it hardly matters which go."""
    for suit in SUITS:
        low = (1 << JACK) - 1 << 9 * suit
        if (kept := hand & ~gift & low) and kept & -kept < gift & low:
            return False
    return True
