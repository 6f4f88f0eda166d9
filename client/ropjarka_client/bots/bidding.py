"""Who bids, the auction and the raise.

A bid is weighed against passing by playing each world out twice, once with each bidder. Blocking a
Borgo and the finish near the target then need no rules of their own: they are in the stakes.
"""

from enum import Enum
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.auction import BID_STEP
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Appoint, Bid, Move, Pass, Play, Raise, Volunteer
from ropjarka_protocol.rules.seats import Seat, partner_of
from ropjarka_protocol.rules.view import View

from . import worlds
from .arrays import Flags, Floats, Ints
from .auction_clues import odds_from
from .batch import GIVE, Batch
from .card_counting import replay
from .comparison import after, mean_and_error
from .decision import Decision
from .hand_strength import strength, strengths, typical_strength
from .inference import contract, likely_worlds
from .playouts import trained
from .stakes import MATCH, Results, Stakes

MARGIN, DOUBT = 10, 30  # a rival gives up about this far below its strength, give or take this
TIMID = 0.15  # the odds that it gives up long before
HIGHEST_OPENING, LONGEST_LEAP = 120, 20  # beyond these a sample is too small to vouch for a jump
HASTE = 0.04  # the share of its advantage that a bidder will pay to keep the auction short
# A cautious bidder counts this much against a bid for each chance of making it short of `SAFE`.
DISLIKE, SAFE = 0.35 * MATCH, 0.75
# It drops caution if passing has this chance of losing the match, or if blocking a win gains this.
CERTAIN_LOSS, RESCUE = 0.9, 0.1 * MATCH
PUSHING = 4  # the weight that it gives to making the rival pay more
SOUND = 0.6  # a bid with this chance of being made needs no other reason
# A bid is a block if passing has this chance of losing the match at once, or if the bid saves this
# much in the worlds where passing would let a Borgo through.
LIKELY_LOSS, WORTH_BLOCKING = 0.1, 0.05 * MATCH
RAISE_GAIN = 0.002 * MATCH  # the least that is worth a raise


class Threat(Enum):
    """What the other team might get, if it is left with the bid."""

    WIN = "win"
    BORGO = "borgo"


def volunteer(view: View) -> Volunteer:
    _, median, _ = typical_strength()
    return Volunteer(strength(view.hand) >= median)


def appoint(view: View) -> Appoint:
    partner, (poor, _, good) = partner_of(view.seat), typical_strength()
    theirs = good if (partner, Volunteer(True)) in view.deal.history else poor
    return Appoint(view.seat if strength(view.hand) >= theirs else partner)


class Trials(NamedTuple):
    """Worlds played out with each of the two bidders."""

    ours: Results
    theirs: Results
    rival_strength: Floats


@lru_cache(maxsize=8)
def _trials(view: View, size: int) -> Trials:
    """For a view from before the first bid. They depend on it alone, so one set serves a whole
    auction: later bids come at once, and the bot's opinion does not waver between them.
    """
    hands = worlds.draw(view, odds_from(view), size, np.random.default_rng(view.hand))
    batches = [contract(view.deal, hands, bidder, GIVE) for bidder in (view.seat, _rival(view))]
    both = Batch(np.hstack([batch.state for batch in batches]), GIVE, view.deal.rules)
    both.bid[:] = usual_bids(both.hands[0])
    results = Results.of(trained().play_out(both))
    ours, theirs = (Results(*(field[:, s : s + size] for field in results)) for s in (0, size))
    return Trials(ours, theirs, strengths(hands[_rival(view)]))


def usual_bids(hands: Ints) -> Ints:
    """About what these hands have to bid, to win the auction."""
    steps: Ints = ((0.6 * strengths(hands) + 45) // BID_STEP).astype(np.int64)
    return steps * BID_STEP


def _rival(view: View) -> Seat:
    return next(seat for seat in view.deal.appointed if seat != view.seat)


class Prospects:
    """What a bid, or a pass, leads to if it ends the auction."""

    def __init__(self, decision: Decision) -> None:
        view, deal = decision.view, decision.view.deal
        start = next((old for old, _, move in replay(deal) if isinstance(move, Bid)), deal)
        self._decision = decision
        self.trials = _trials(replace(view, deal=start), decision.effort.auction_worlds)
        self.defence = decision.stakes(_rival(view), deal.bid)
        # The next bid matters only in worlds where the rival came this far and would go no further.
        eager = self.rival_bids(deal.bid)
        weights = eager if shuts_out(view, deal.bids[0]) else eager * (1 - eager + TIMID)
        self.weights = weights / weights.sum()

    def rival_bids(self, amount: int) -> Floats:
        """In each world, the chance that the rival would go as far as that."""
        price = max(amount + MARGIN, typical_strength()[0])
        chances: Floats = 1 / (1 + np.exp((price - self.trials.rival_strength) / DOUBT))
        return chances

    def worth(self, amount: int) -> float:
        return float(self._stakes(amount).worth(self.trials.ours) @ self.weights)

    def worth_of_passing(self) -> float:
        return float(self.defence.worth(self.trials.theirs) @ self.weights)

    def chance_to_make(self, amount: int) -> float:
        return float((self.trials.ours.points[0] >= amount) @ self.weights)

    def worth_of_pushing(self, amount: int) -> float:
        """What the defence gains if the rival has to outbid this."""
        view = self._decision.view
        if shuts_out(view, amount):
            return 0
        dearer = self._decision.stakes(_rival(view), amount + BID_STEP)
        return float(dearer.worth(self.trials.theirs) @ self.weights) - self.worth_of_passing()

    def blocked(self, amount: int) -> Threat | None:
        """What a bid is there to stop, if it is too high to be made for its own sake."""
        if self._decision.view.deal.bidder is None or self.chance_to_make(amount) >= SOUND:
            return None
        theirs, stakes = self.trials.theirs, self._stakes(amount)
        saved = (stakes.worth(self.trials.ours) - self.defence.worth(theirs)) * self.weights
        lost = self._lost_by_passing()
        if lost @ self.weights >= LIKELY_LOSS and saved[lost].sum() > 0:
            return Threat.WIN
        return Threat.BORGO if saved[theirs.borgo[0]].sum() >= WORTH_BLOCKING else None

    def rescues_match(self, amount: int) -> bool:
        if self._lost_by_passing() @ self.weights >= CERTAIN_LOSS:
            return True
        gain = self.worth(amount) - self.worth_of_passing()
        return gain >= RESCUE and self.blocked(amount) is Threat.WIN

    def _lost_by_passing(self) -> Flags:
        """The worlds in which a pass loses the match at once."""
        lost: Flags = self.defence.chance(self.trials.theirs) == 0
        return lost

    def _stakes(self, amount: int) -> Stakes:
        return self._decision.stakes(self._decision.view.seat, amount)


def bid(decision: Decision) -> Bid | Pass:
    view, prospects = decision.view, Prospects(decision)
    bids = view.deal.bids
    dislike = DISLIKE if decision.cautious and not prospects.rescues_match(bids[0]) else 0

    def worth(amount: int) -> float:
        return prospects.worth(amount) - dislike * max(SAFE - prospects.chance_to_make(amount), 0)

    least = worth(bids[0])
    advantage = least - prospects.worth_of_passing()
    if decision.cautious:  # caution alone would let the other team have its bids cheaply
        advantage += PUSHING * prospects.worth_of_pushing(bids[0])
    if view.deal.bidder is not None and advantage < 0:
        return Pass()
    advantage = max(advantage, 0)
    leap = [amount for amount in bids if amount <= max(bids[0] + LONGEST_LEAP, HIGHEST_OPENING)]
    cheap = list(takewhile(lambda n: worth(n) >= least - HASTE * advantage, leap))
    # One step short of the other team's limit would leave it the last word.
    for amount in bids[: len(cheap) + 1]:
        if shuts_out(view, amount) and worth(amount) >= least - advantage / 4:
            return Bid(amount)
    return Bid(cheap[-1])


def shuts_out(view: View, amount: int) -> bool:
    return apply(view.deal, view.seat, Bid(amount)).phase is not Phase.AUCTION


def raise_before(decision: Decision, lead: Move) -> Raise | None:
    """A raise scores nothing more, but it deepens the other team's fall in a Borgo."""
    view, deal = decision.view, decision.view.deal
    decision.checkpoint()
    batch, weights, _ = likely_worlds(view, decision.effort.auction_worlds // 3, 0, decision.rng)
    results = Results.of(trained().play_out(after(batch, lead if isinstance(lead, Play) else None)))
    if not results.borgo[0].any():
        return None
    # The sample may have missed the one world in which the bid fails.
    failed = Results(*(np.array([[row], [row]]) for row in (0, 1, 0)))
    results, weights = (
        Results(*map(np.hstack, zip(results, failed, strict=True))),
        np.append(weights, 1),
    )
    standing = decision.contract().worth(results)
    standing[-1] = standing[0]
    best, best_gain = None, RAISE_GAIN
    for amount in takewhile(lambda n: n <= np.median(results.points[0]), deal.bids):
        gains = decision.stakes(view.seat, amount).worth(results) - standing
        gain, error = mean_and_error(gains, weights, weights)
        if gain - error > best_gain:
            best, best_gain = Raise(amount), float(gain - error)
    return best
