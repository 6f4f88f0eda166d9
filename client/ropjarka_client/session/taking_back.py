"""Finding the position before a player's last choice."""

from collections.abc import Sequence

from msgspec.structs import replace

from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.deal import Deal
from ropjarka_protocol.rules.moves import Answer, Give, Play
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View

from ..bots.card_counting import played_by


def opened_by(views: Sequence[View]) -> Opened:
    """A deal in play, from all four seats' views of it."""
    deal = views[0].deal
    moves = tuple(
        (seat, Give(views[seat].gave) if isinstance(move, Give) else move)
        for seat, move in deal.history
    )
    return Opened(tuple(_as_dealt(deal, view) for view in views), moves, deal.start)


def before_last_choice(so_far: Opened, seat: Seat) -> Opened | None:
    """A forced move is no choice: it would only be made again."""
    positions = so_far.positions()
    for index in reversed(range(len(so_far.moves))):
        mover, move = so_far.moves[index]
        only_card = (
            isinstance(move, Play) and positions[index].view(seat).playable == 1 << move.card
        )
        if mover == seat and not only_card and move != Answer(None):
            return replace(so_far, moves=so_far.moves[:index])
    return None


def _as_dealt(deal: Deal, view: View) -> int:
    """The bidder may have given back a card that was received."""
    held = view.hand | played_by(deal, view.seat)
    if view.seat == deal.bidder:
        return (held | view.gave) & ~view.received
    return held & ~view.received | view.gave
