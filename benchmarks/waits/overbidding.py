"""`ropjarka` with seats that always overbid and shun Borgos, so that a match goes on and on.
They stop choosing in the deal after STOP_AFTER, which leaves the table waiting for a move."""

import asyncio
import sys

from ropjarka_client.bots import levels
from ropjarka_client.cli import main as cli
from ropjarka_protocol.rules.cards import each, rank_of
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Bid, Play

STOP_AFTER = int(sys.argv[1])
seen = {}  # for each seat, the deals that it has spoken in


def choose(level, view, rng, last_deal=False):
    deal = view.deal
    if deal.phase in (Phase.VOLUNTEER, Phase.APPOINT):
        seen[view.seat] = seen.get(view.seat, 0) + 1
        if seen[view.seat] > STOP_AFTER:
            raise asyncio.CancelledError  # ends the seat's task, and no other takes its place
    if deal.phase is Phase.AUCTION:
        return Bid(deal.bids[-1])
    if deal.phase is Phase.PLAY:
        has_trick = deal.tricks_won[view.seat % 2] > 0
        return Play((min if has_trick else max)(each(view.playable), key=rank_of))
    return rng.choice(view.legal_moves())


levels.choose = choose
raise SystemExit(cli.main(sys.argv[2:]))
