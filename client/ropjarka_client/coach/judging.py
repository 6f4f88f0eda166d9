"""Judging one decision. A mistake is found from the player's view alone, and by counts of worlds,
so the same position always gets the same verdict.
"""

from ropjarka_protocol.rules.moves import Bid, Pass, Play
from ropjarka_protocol.rules.view import View

from ..bots.bidding import SOUND
from ..bots.jobs import checkpoint
from ..bots.move_values import (
    BLOCK_WORLDS,
    Gain,
    MoveValues,
    blocked_by,
    gain_by_bidding_on,
    move_values,
)
from .decisions import Decision
from .hindsight import gains_in_hindsight
from .notes import Block, Effect, Finding, Measure, Mistake, UnluckyBid, UnluckyCard
from .reasons import fact_for, main_effect

FIRST_LOOKS, LAST_LOOK = (24, 80), 200  # worlds; most moves are cleared at the first
FEWEST_WORLDS = 20  # after odd play a few worlds get all the weight, and the error is unknown
SURE = 2.5  # standard errors
BIAS = 5.0  # points that the playouts may be wrong by, however many there are
BID_BIAS = 15.0  # more, since the rival's bidding is only estimated
LEAST_COST = 10  # points
LEAST_BAD_LUCK = 30


def judge(decision: Decision) -> Finding | None:
    view = decision.position.view(decision.seat)
    played, last_deal = decision.played, decision.last_deal
    if isinstance(played, Bid | Pass):
        return block_by(decision) or _in_auction(view, decision)
    for seed, count in enumerate(FIRST_LOOKS):
        checkpoint()
        values = move_values(view, seed, count, [played], last_deal)
        suspect = values.gain(values.best, played)
        if suspect.points <= BIAS or suspect.points + suspect.error / 2 < LEAST_COST:
            return _bad_luck(decision, values) if isinstance(played, Play) else None
    if suspect.points < max(LEAST_COST, suspect.error):
        return None
    # The best of many moves is flattered by the worlds that it was chosen in, so use others.
    checkpoint()
    better = values.best
    values = move_values(view, len(FIRST_LOOKS), LAST_LOOK, [played, better], last_deal)
    cost, outlooks = _cost(values.gain(better, played), BIAS), values.outlooks
    ending = view.hand.bit_count() <= 3  # there are then only a few worlds to draw
    if not cost or (values.worlds < FEWEST_WORLDS and not ending):
        return None
    effect = main_effect(view, played, outlooks[played], outlooks[better])
    fact = fact_for(view, played, better, outlooks[played], outlooks[better])
    return Mistake(better, cost, effect, fact)


def block_by(decision: Decision) -> Block | None:
    if not isinstance(decision.played, Bid):
        return None
    threat = blocked_by(decision.position.view(decision.seat), decision.played, decision.last_deal)
    return Block(threat.value) if threat else None


def _in_auction(view: View, decision: Decision) -> Mistake | UnluckyBid | None:
    """A bid is criticised only if it would probably fail, and a pass only for a sound bid."""
    played = decision.played
    values = move_values(view, 0, BLOCK_WORLDS, [played], decision.last_deal)
    better, chance = values.best, values.outlooks[played].bid_made
    if isinstance(played, Bid) and chance >= 0.5:
        return UnluckyBid(chance) if decision.failed and chance >= SOUND else None
    if view.deal.bidder is None:  # the lowest opening bid would never end the auction
        return _opening(view, decision)
    effect = Effect(Measure.BID_MADE, chance, values.outlooks[better].bid_made)
    cost = _cost(values.gain(better, played), BID_BIAS)
    if cost and isinstance(played, Pass):  # the rival might have gone on
        cost = _cost(gain_by_bidding_on(view, decision.last_deal), BID_BIAS)
    return Mistake(better, cost, effect) if cost else None


def _opening(view: View, decision: Decision) -> Mistake | None:
    """It is compared with the highest bid that was sound."""
    played = decision.played
    assert isinstance(played, Bid)
    lower = [Bid(amount) for amount in view.deal.bids[::4] if amount < played.amount]
    values = move_values(view, 0, BLOCK_WORLDS, [played, *lower], decision.last_deal)
    better = [bid for bid in lower if values.outlooks[bid].bid_made >= SOUND][-1]
    chances = (values.outlooks[bid].bid_made for bid in (played, better))
    cost = _cost(values.gain(better, played), BID_BIAS)
    return Mistake(better, cost, Effect(Measure.BID_MADE, *chances)) if cost else None


def _cost(gain: Gain, bias: float) -> int:
    """In fives, or 0 if it is within the noise, or if the points would not have helped to win."""
    clear = gain.points >= max(LEAST_COST, SURE * gain.error + bias) and gain.match_won > 0
    return 5 * round(gain.points / 5) if clear else 0


def _bad_luck(decision: Decision, values: MoveValues) -> UnluckyCard | None:
    played, outlooks = decision.played, values.outlooks
    no_better = [
        move
        for move, outlook in outlooks.items()
        if isinstance(move, Play) and move != played and outlook.points <= outlooks[played].points
    ]
    checkpoint()
    gains = gains_in_hindsight(decision.position, played, no_better)
    luckier = max(gains, key=gains.__getitem__, default=None)
    if luckier is None or gains[luckier] < LEAST_BAD_LUCK:
        return None
    return UnluckyCard(luckier, gains[luckier])
