"""A deal with all four hands face up: for the judge, the check after a reveal, and replays."""

from msgspec import Struct

from .apply import apply
from .cards import Cards
from .deal import Deal
from .hand_conditions import check_hand
from .moves import Give, Move, Play, showing
from .seats import Seat, partner_of
from .view import View


class OpenDeal(Struct, frozen=True):
    deal: Deal
    hands: tuple[Cards, ...]
    gave: tuple[Cards, ...] = (0, 0, 0, 0)

    def view(self, seat: Seat) -> View:
        return View(self.deal, seat, self.hands[seat], self.gave[seat], self.gave[partner_of(seat)])

    def after(self, seat: Seat, move: Move) -> "OpenDeal":
        """The position after a move, or `IllegalMove`."""
        move = showing(move, self.hands[seat])
        deal = apply(self.deal, seat, move)
        check_hand(self.deal, move, self.hands[seat])
        hands, gave = list(self.hands), list(self.gave)
        match move:
            case Play(card):
                hands[seat] ^= 1 << card
            case Give(cards) if cards is not None:
                hands[seat] ^= cards
                hands[partner_of(seat)] |= cards
                gave[seat] = cards
        return OpenDeal(deal, tuple(hands), tuple(gave))
