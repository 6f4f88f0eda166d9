"""What each move in a position is worth, by what its player could know. For the coach and hints.

All moves are played out in the same worlds, so their differences are surer than their values.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import Bid, Claim, Give, Move, Pass, Play, Raise
from ropjarka_protocol.rules.view import View

from .arrays import Floats
from .batch import END
from .bidding import SOUND, Prospects, Threat
from .cardplay import ALWAYS_SOLVED, EXACT_SHARE, card_scores, exact_values, sensible_calls
from .comparison import mean_and_error, played_out
from .decision import Decision, Effort
from .exchange import ranked_gifts
from .inference import likely_worlds
from .stakes import Results, Stakes

GIFTS = 6  # the most promising ones
POOL = 2  # times the count: the worlds that are weighed by the cards played
BLOCK_WORLDS = 400


class Outlook(NamedTuple):
    """What a move leads to on average. "Our" is the mover's team."""

    points: float  # what we gain on the other team in this deal, on the score sheet
    match_won: float  # this and the next three are chances
    bid_made: float  # by whichever team then has the bid
    our_borgo: float
    their_borgo: float
    our_trumps: float  # points for marriages
    their_trumps: float
    our_cards: float  # card points; the other team takes the rest of the 160


class Gain(NamedTuple):
    points: float
    error: float  # the standard error of `points`
    match_won: float  # the rise in the chance of winning the match


class MoveValues:
    def __init__(self, view: View, weights: Floats, draws: Floats) -> None:
        self.outlooks: dict[Move, Outlook] = {}
        self._points: dict[Move, Floats] = {}
        self._weights, self._draws = weights, draws
        score, team = view.deal.standing.score, view.seat % 2
        self._lead = score[team] - score[1 - team]

    @property
    def best(self) -> Move:
        """By points. Near the end of a match, another may do more for `match_won`."""
        return max(self.outlooks, key=lambda move: self.outlooks[move].points)

    @property
    def worlds(self) -> float:
        """How many worlds of equal weight the sample is worth."""
        return float(self._weights.sum() ** 2 / (self._weights**2 / self._draws).sum())

    def gain(self, better: Move, played: Move) -> Gain:
        gains = self._points[better] - self._points[played]
        mean, error = mean_and_error(gains, self._weights, self._draws)
        match_won = self.outlooks[better].match_won - self.outlooks[played].match_won
        return Gain(float(mean), float(error), match_won)

    def add(
        self, move: Move, results: Results, stakes: Stakes, exact: Floats | None = None
    ) -> None:
        leads, us, them = stakes.lead(results), stakes.side, 1 - stakes.side
        if exact is not None:
            leads = EXACT_SHARE * exact + (1 - EXACT_SHARE) * leads
        self._points[move] = leads - self._lead
        rows = (
            self._points[move],
            stakes.chance(results),
            results.points[0] >= stakes.bid,
            *results.borgo[[us, them]],
            *results.trumps[[us, them]],
            results.points[us] - results.trumps[us],
        )
        self.outlooks[move] = Outlook(*np.average(rows, axis=1, weights=self._weights).tolist())


def move_values(
    view: View, seed: int, count: int, also: Collection[Move] = (), last_deal: bool = False
) -> MoveValues:
    """For the seat on turn, over `count` worlds: its sensible moves, and the legal ones in `also`.

    Bids and passes are valued as if they ended the auction. Volunteering, appointing and claiming
    are not valued, so `outlooks` may be empty.
    """
    decision = _decision(view, seed, count, last_deal)
    if view.deal.phase in (Phase.VOLUNTEER, Phase.APPOINT):
        return MoveValues(view, np.ones(1), np.ones(1))
    if view.deal.phase is Phase.AUCTION:
        return _bid_values(decision, also)
    batch, weights, draws = likely_worlds(view, count, POOL * count, decision.rng)
    moves = sensible_calls(view)
    if view.deal.phase is Phase.PLAY:
        moves += map(Play, card_scores(batch))
    elif view.deal.phase is not Phase.ANSWER:
        moves += map(Give, list(ranked_gifts(view, batch))[:GIFTS])
    moves = [move for move in dict.fromkeys([*moves, *also]) if not isinstance(move, Claim)]
    results, contract = played_out(batch, moves), decision.contract()
    ending = END - batch.step <= ALWAYS_SOLVED
    exact = exact_values(batch, moves, contract.lead, contract.side) if ending else None
    values = MoveValues(view, weights, draws)
    for index, move in enumerate(moves):
        stakes = decision.stakes(view.seat, move.amount) if isinstance(move, Raise) else contract
        own = Results(*(field[:, index] for field in results))
        values.add(move, own, stakes, None if exact is None else exact[index])
    return values


def _bid_values(decision: Decision, also: Collection[Move]) -> MoveValues:
    view, prospects = decision.view, Prospects(decision)
    draws = np.ones(len(prospects.weights))
    values = MoveValues(view, prospects.weights * len(draws), draws)
    if view.allows(Pass()):
        values.add(Pass(), prospects.trials.theirs, prospects.defence)
    for move in dict.fromkeys([Bid(view.deal.bids[0]), *also]):
        if isinstance(move, Bid):
            values.add(move, prospects.trials.ours, decision.stakes(view.seat, move.amount))
    return values


def gain_by_bidding_on(view: View, last_deal: bool = False) -> Gain:
    """Over passing now. We bid by steps for as long as a bid is sound, and in each world the rival
    follows as far as its hand may take it.
    """
    decision, deal = _decision(view, 0, BLOCK_WORLDS, last_deal), view.deal
    now = Prospects(decision)
    (ours, theirs, _), weights = now.trials, now.rival_bids(deal.bid)

    def values(stakes: Stakes, results: Results) -> Floats:
        return np.array([stakes.lead(results), stakes.chance(results)])

    def is_sound(deal: Deal) -> bool:
        later = Prospects(_decision(replace(view, deal=deal), 0, BLOCK_WORLDS, last_deal))
        return later.chance_to_make(deal.bids[0]) >= SOUND

    gains, outbid = -values(now.defence, theirs), np.ones_like(weights)
    while deal.phase is Phase.AUCTION and is_sound(deal):
        deal = apply(deal, view.seat, Bid(deal.bids[0]))
        won, still = values(decision.stakes(view.seat, deal.bid), ours), np.zeros_like(weights)
        if deal.phase is Phase.AUCTION:
            deal = apply(deal, deal.turn, Bid(deal.bids[0]))
            still = now.rival_bids(deal.bid) / weights
        gains, outbid = gains + (outbid - still) * won, still
    gains += outbid * values(decision.stakes(view.deal.bidder or 0, deal.bid), theirs)
    mean, error = mean_and_error(gains[0], weights, np.ones_like(weights))
    return Gain(float(mean), float(error), float(np.average(gains[1], weights=weights)))


def blocked_by(view: View, bid: Bid, last_deal: bool = False) -> Threat | None:
    """What a bid was made to block, if anything: it was not sound in itself, and the other team
    could well win the match or take a Borgo if left with the bid. `view` is from before the bid.
    """
    return Prospects(_decision(view, 0, BLOCK_WORLDS, last_deal)).blocked(bid.amount)


def _decision(view: View, seed: int, count: int, last_deal: bool) -> Decision:
    return Decision(view, Effort(count, 0, 0, 0, 0), np.random.default_rng(seed), last_deal)
