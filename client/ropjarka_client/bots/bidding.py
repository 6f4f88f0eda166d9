"""Who bids, the auction and the raise.

A bid is weighed against passing by playing each world out twice, once with each bidder. Blocking a
Borgo and the finish near 1000 then need no rules of their own: they are in the stakes.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice, takewhile
from math import exp
from statistics import fmean
from typing import NamedTuple

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.house import STANDARD, HouseRules
from ropjarka_protocol.rules.moves import Appoint, Bid, Move, Pass, Play, Raise, Volunteer
from ropjarka_protocol.rules.seats import Seat, partner_of
from ropjarka_protocol.rules.view import View

from .card_counting import replay
from .comparison import BATCH, SLIGHT, mean_and_error
from .decision import Decision
from .hand_scores import exchanged, strength
from .inference import odds_from
from .layout import Hands, Layout, Result
from .playout_policy import play_out
from .worlds import Worlds

# The strength of the median hand, and the mean strength of the hands above and below it.
MEDIAN_HAND, GOOD_HAND, POOR_HAND = 160, 189, 139
CAUTION, DOUBT = 10, 30  # a rival gives up about this far below its strength, give or take this
TIMID = 0.15  # the odds that it gives up long before
HIGHEST_OPENING, LONGEST_LEAP = 120, 20  # beyond these a sample is too small to vouch for a jump
HASTE = 0.04  # the share of its advantage that a bidder will pay to keep the auction short


def volunteer(view: View) -> Volunteer:
    return Volunteer(strength(view.hand) >= MEDIAN_HAND)


def appoint(view: View) -> Appoint:
    partner = partner_of(view.seat)
    theirs = GOOD_HAND if (partner, Volunteer(True)) in view.deal.history else POOR_HAND
    return Appoint(view.seat if strength(view.hand) >= theirs else partner)


def result_with(bidder: Seat, hands: Hands, rules: HouseRules = STANDARD) -> Result:
    """How dealt hands play out by the playout policy, exchange and all."""
    return play_out(Layout(bidder, rules).dealt(exchanged(hands, bidder)))


class Trial(NamedTuple):
    """One world, played out with each of the two bidders."""

    ours: Result
    theirs: Result
    rival_strength: float


@lru_cache(maxsize=8)
def _trials(view: View, count: int) -> list[Trial]:
    """For a view from before the first bid. They hang on it alone, so one set serves a whole
    auction: later bids come at once, and the bot's opinion does not waver between them.
    """
    rng = random.Random(view.hand)
    worlds = Worlds(view, odds_from(view))
    rival, rules = _rival(view), view.deal.rules
    return [
        Trial(
            result_with(view.seat, hands, rules),
            result_with(rival, hands, rules),
            strength(hands[rival]),
        )
        for hands in (worlds.draw(rng) for _ in range(count))
    ]


def _rival(view: View) -> Seat:
    return next(seat for seat in view.deal.appointed if seat != view.seat)


def bid(decision: Decision) -> Bid | Pass:
    view, deal = decision.view, decision.view.deal
    start = next((old for old, _, move in replay(deal) if isinstance(move, Bid)), deal)
    trials = _trials(replace(view, deal=start), decision.effort.auction_worlds)
    last_word = _shuts_out(view, deal.bids[0])
    weights = [_weight(trial.rival_strength, deal.bid, last_word) for trial in trials]

    @cache
    def worth(amount: int) -> float:
        stakes = decision.stakes(view.seat, amount)
        return fmean([stakes[trial.ours] for trial in trials], weights)

    stakes = decision.stakes(_rival(view), deal.bid)
    advantage = worth(deal.bids[0]) - fmean([stakes[trial.theirs] for trial in trials], weights)
    if advantage < 0 and deal.bidder is not None:
        return Pass()
    return Bid(_how_high(view, worth, max(advantage, 0)))


def _weight(rival_strength: float, bid: int, last_word: bool) -> float:
    """The next bid matters only in worlds where the rival came this far and would go no further."""
    eager = 1 / (1 + exp((max(bid + CAUTION, POOR_HAND) - rival_strength) / DOUBT))
    return eager if last_word else eager * (1 - eager + TIMID)


def _shuts_out(view: View, amount: int) -> bool:
    return apply(view.deal, view.seat, Bid(amount)).phase is not Phase.AUCTION


def _how_high(view: View, worth: Callable[[int], float], advantage: float) -> int:
    bids = view.deal.bids
    least = worth(bids[0])
    leap = [amount for amount in bids if amount <= max(bids[0] + LONGEST_LEAP, HIGHEST_OPENING)]
    cheap = list(takewhile(lambda amount: worth(amount) >= least - HASTE * advantage, leap))
    # One step short of the other team's limit would leave it the last word.
    for amount in bids[: len(cheap) + 1]:
        if _shuts_out(view, amount) and worth(amount) >= least - advantage / 4:
            return amount
    return cheap[-1]


def raise_before(decision: Decision, lead: Move) -> Raise | None:
    """A raise scores nothing more, but it deepens the other team's fall in a Borgo."""
    view, deal = decision.view, decision.view.deal
    start = Layout.of(apply(deal, view.seat, lead) if isinstance(lead, Play) else deal)
    standing_bid = decision.stakes(view.seat, deal.bid)
    results: list[Result] = []
    best = None
    # Most deals show at once that there is nothing to gain.
    for more in (2 * BATCH, decision.effort.auction_worlds):
        results += [play_out(start.dealt(hands)) for hands in islice(decision.draws, more)]
        best, best_gain = None, SLIGHT
        for amount in deal.bids:
            raised = decision.stakes(view.seat, amount)
            gains = [raised[result] - standing_bid[result] for result in results]
            # The sample may have missed the one world in which the bid fails.
            gains.append(raised[(0, 0), None] - standing_bid[results[0]])
            gain, error = mean_and_error(gains)
            if gain - error > best_gain:
                best, best_gain = Raise(amount), gain - error
        if best is None:
            break
    return best
