"""All that one player may know, and the moves open to them. Screens and bots get only this."""

from itertools import combinations

from msgspec import Struct

from ..errors import IllegalMove
from .cards import SUITS, Cards, bits, each
from .claiming import cards_out, may_hold_marriage
from .deal import Deal, Phase
from .hand_conditions import check_hand
from .legality import check_public
from .moves import (
    GIFT_SIZE,
    Answer,
    Appoint,
    Ask,
    Bid,
    Claim,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Raise,
    Volunteer,
    showing,
)
from .seats import Seat, partner_of
from .tricks import callable_suits, legal_cards


class View(Struct, frozen=True):
    deal: Deal
    seat: Seat
    hand: Cards
    gave: Cards = 0
    received: Cards = 0

    @property
    def on_turn(self) -> bool:
        return self.deal.turn == self.seat and self.deal.phase is not Phase.OVER

    @property
    def playable(self) -> Cards:
        if self.on_turn and self.deal.phase is Phase.PLAY:
            return legal_cards(self.hand, self.deal.trick.led, self.deal.free_trump)
        return 0

    def check(self, move: Move) -> None:
        """Raise `IllegalMove`, saying why, unless this player may make the move now."""
        move = showing(move, self.hand)
        # Public state hides a gift's cards, but a player who names none would give none.
        named = Give(move.cards or 0) if isinstance(move, Give) else move
        check_public(self.deal, self.seat, named)
        check_hand(self.deal, move, self.hand)

    def allows(self, move: Move) -> bool:
        try:
            self.check(move)
        except IllegalMove:
            return False
        return True

    def offered_claim(self) -> Claim | None:
        """The claim, if it is legal and cannot cost the team a trump."""
        claim = Claim(self.hand)
        return claim if self.allows(claim) and not self._could_still_call() else None

    def _could_still_call(self) -> bool:
        deal = self.deal
        own = bool(callable_suits(self.hand, deal.open_suits))
        partners = may_hold_marriage(deal, partner_of(self.seat), cards_out(deal, self.hand))
        if self.hand.bit_count() > 2:  # either of them could win a trick and still hold a marriage
            return own or partners
        return (own and deal.may_call) or (partners and self.allows(Ask()))

    def legal_moves(self) -> list[Move]:
        """All but the claim, which only shortens a deal: see `offered_claim`."""
        return [move for move in self._candidates() if self.allows(move)]

    def _candidates(self) -> list[Move]:
        match self.deal.phase:
            case Phase.VOLUNTEER:
                return [Volunteer(True), Volunteer(False)]
            case Phase.APPOINT:
                return [Appoint(self.seat), Appoint(partner_of(self.seat))]
            case Phase.AUCTION:
                return [Pass(), *map(Bid, self.deal.bids)]
            case Phase.GIVE | Phase.GIVE_BACK:
                return [Give(bits(gift)) for gift in combinations(each(self.hand), GIFT_SIZE)]
            case Phase.ANSWER:
                return [Answer(None), *map(Answer, SUITS)]
        calls: list[Move] = [*map(Declare, SUITS), Ask()] if self.deal.may_call else []
        return [*map(Play, each(self.playable)), *calls, *map(Raise, self.deal.bids)]
