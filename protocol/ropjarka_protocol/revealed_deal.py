"""Opening a finished deal with its revealed keys: a second check, resting on no proof."""

from collections.abc import Sequence

from msgspec import Struct

from .crypto.group import inverse, multiply_all
from .crypto.masked import Masked, card_points
from .errors import IllegalMove
from .rules.cards import Cards, bits
from .rules.deal import Deal
from .rules.moves import Give, Move
from .rules.open_deal import OpenDeal
from .rules.seats import SEATS, Seat
from .verdict import Fault


class DoesNotOpen(Exception):
    """The open cards contradict what a seat had proven."""

    def __init__(self, seat: Seat, fault: Fault) -> None:
        super().__init__(fault.value)
        self.seat, self.fault = seat, fault


class Opened(Struct, frozen=True):
    hands: tuple[Cards, ...]  # as dealt
    moves: tuple[tuple[Seat, Move], ...]  # with the gifts' cards
    start: Deal

    def positions(self) -> list[OpenDeal]:
        """The table before the first move, and after each."""
        positions = [OpenDeal(self.start, self.hands)]
        for seat, move in self.moves:
            try:
                positions.append(positions[-1].after(seat, move))
            except IllegalMove:
                raise DoesNotOpen(seat, Fault.UNPROVEN_MOVE) from None
        return positions


def open_deal(deal: Deal, cards: Masked, revealed: Sequence[Sequence[int]]) -> Opened:
    """Follow every card through every layer of masks."""
    card_under = {point: card for card, point in enumerate(card_points())}
    for layer in cards.layers:
        keys = (1, *revealed[layer.seat])
        expected = multiply_all(keys[layer.new] * inverse(keys[layer.old]), layer.before)
        if layer.in_order and expected != layer.after:
            raise DoesNotOpen(layer.seat, Fault.BAD_REKEY)
        if sorted(expected) != sorted(layer.after):
            raise DoesNotOpen(layer.seat, Fault.BAD_SHUFFLE)
        card_under |= {
            new: card_under[old] for old, new in zip(layer.before, expected, strict=True)
        }
    gifts = (Give(bits(card_under[tag] for tag in gift.given)) for gift in cards.gifts)
    return Opened(
        tuple(bits(card_under[tag] for tag in cards.dealt(seat)) for seat in SEATS),
        tuple((s, next(gifts) if isinstance(move, Give) else move) for s, move in deal.history),
        deal.start,
    )
