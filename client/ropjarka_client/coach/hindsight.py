"""What cards were worth as the hands really lay, by exact search. It only ever excuses a move."""

from collections.abc import Sequence

import numpy as np

from ropjarka_protocol.rules.moves import Answer, Declare, Move, Play
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import SEATS, team_of

from ..bots.batch import END, FIRST_LEAD
from ..bots.card_counting import played_by
from ..bots.cardplay import exact_values
from ..bots.comparison import after
from ..bots.inference import contract
from ..bots.stakes import Stakes

MOST_CARDS_LEFT = 17  # with more, the search would take too long


def gains_in_hindsight(
    position: OpenDeal, played: Move, others: Sequence[Move], most_left: int = MOST_CARDS_LEFT
) -> dict[Move, int]:
    """Each other move's gain for the team on turn, if all then see all and play their best.
    Empty if it is too early in the deal."""
    deal = position.deal
    if deal.bidder is None or not others or END - deal.played.bit_count() > most_left:
        return {}
    hands = np.array([[position.hands[seat] | played_by(deal, seat)] for seat in SEATS])
    batch = contract(deal, hands, deal.bidder, FIRST_LEAD)
    for _seat, move in deal.history:
        if isinstance(move, Play | Declare | Answer):
            batch = after(batch, move)
    stakes = Stakes(deal, team_of(deal.turn), team_of(deal.bidder), deal.bid, last_deal=False)
    own, *rest = exact_values(batch, [played, *others], stakes.lead, stakes.side)[:, 0].tolist()
    return {move: round(value - own) for move, value in zip(others, rest, strict=True)}
