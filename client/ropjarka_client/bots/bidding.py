"""Who bids, the auction and the raise.

A bid is weighed against passing by playing each world out twice, once with each bidder. Blocking a
Borgo and the finish near 1000 then need no rules of their own: they are in the stakes.
"""

from collections.abc import Sequence
from itertools import islice, takewhile
from statistics import fmean

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Appoint, Bid, Pass, Play, Raise, Volunteer
from ropjarka_protocol.rules.seats import Seat, partner_of
from ropjarka_protocol.rules.view import View

from .hands import exchanged, strength
from .instinct import play_out
from .layout import Hands, Layout, Result
from .race import BATCH, SLIGHT, SURE, mean_and_error
from .thought import Thought

# The strength of the median hand, and the mean strength of the hands above and below it.
MEDIAN_HAND, GOOD_HAND, POOR_HAND = 160, 189, 139
HASTE = 0.1  # the share of its advantage that a bidder will pay to keep the auction short


def volunteer(view: View) -> Volunteer:
    return Volunteer(strength(view.hand) >= MEDIAN_HAND)


def appoint(view: View) -> Appoint:
    partner = partner_of(view.seat)
    theirs = GOOD_HAND if (partner, Volunteer(True)) in view.deal.history else POOR_HAND
    return Appoint(view.seat if strength(view.hand) >= theirs else partner)


def result_with(bidder: Seat, hands: Hands) -> Result:
    """How dealt hands play out by instinct, exchange and all."""
    return play_out(Layout(bidder).dealt(exchanged(hands, bidder)))


def bid(thought: Thought) -> Bid | Pass:
    view, deal = thought.view, thought.view.deal
    rival = next(seat for seat in deal.appointed if seat != view.seat)
    bidding, passing = thought.stakes(view.seat, deal.bids[0]), thought.stakes(rival, deal.bid)
    results: list[Result] = []
    gains: list[float] = []
    while len(results) < thought.effort.auction_worlds:
        for hands in islice(thought.draws, BATCH):
            results.append(result_with(view.seat, hands))
            gains.append(bidding[results[-1]] - passing[result_with(rival, hands)])
        advantage, error = mean_and_error(gains)
        if abs(advantage) > SURE * error and len(results) > BATCH:
            break
    if advantage < 0 and deal.bidder is not None:
        return Pass()
    return Bid(_how_high(thought, results, max(advantage, 0)))


def _how_high(thought: Thought, results: Sequence[Result], advantage: float) -> int:
    view, bids = thought.view, thought.view.deal.bids

    def worth(amount: int) -> float:
        return fmean(map(thought.stakes(view.seat, amount).__getitem__, results))

    least = worth(bids[0])
    cheap = list(takewhile(lambda amount: worth(amount) >= least - HASTE * advantage, bids))
    # One step short of the other team's limit would leave it the last word.
    for amount in bids[: len(cheap) + 1]:
        shuts_out = apply(view.deal, view.seat, Bid(amount)).phase is not Phase.AUCTION
        if shuts_out and worth(amount) >= least - advantage / 2:
            return amount
    return cheap[-1]


def raise_before(thought: Thought, lead: Play) -> Raise | None:
    """A raise scores nothing more, but it deepens the other team's fall in a Borgo."""
    view, deal = thought.view, thought.view.deal
    start = Layout.of(apply(deal, view.seat, lead))
    standing_bid = thought.stakes(view.seat, deal.bid)
    results: list[Result] = []
    best = None
    # Most deals show at once that there is nothing to gain.
    for more in (2 * BATCH, thought.effort.auction_worlds):
        results += [play_out(start.dealt(hands)) for hands in islice(thought.draws, more)]
        best, best_gain = None, SLIGHT
        for amount in deal.bids:
            raised = thought.stakes(view.seat, amount)
            gains = [raised[result] - standing_bid[result] for result in results]
            # The sample may have missed the one world in which the bid fails.
            gains.append(raised[(0, 0), None] - standing_bid[results[0]])
            gain, error = mean_and_error(gains)
            if gain - error > best_gain:
                best, best_gain = Raise(amount), gain - error
        if best is None:
            break
    return best
