"""All that is on the table at one moment, as one player sees it."""

from msgspec import Struct

from ropjarka_protocol.rules.cards import HAND_SIZE, Cards
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.seats import Seat, Team, team_of
from ropjarka_protocol.rules.tricks import Trick

from .cards import Hand


class Scene(Struct, frozen=True):
    names: tuple[str, ...]
    seat: Seat  # drawn at the bottom
    standing: Standing
    deal: Deal | None = None
    hand: Hand = Hand()
    lingering: bool = False  # the last trick stays, although the next has begun
    open_hands: tuple[Cards, ...] = ()  # by seat, in a review
    bots: frozenset[Seat] = frozenset()
    away: frozenset[Seat] = frozenset()
    resting: frozenset[Seat] = frozenset()
    stood_in: frozenset[Seat] = frozenset()
    watching: bool = False  # we have no seat, and no team
    watchers: str = ""  # a sentence that names them

    @property
    def teams(self) -> tuple[Team, Team]:
        return ours_first(self.seat)

    @property
    def trick(self) -> Trick | None:
        """A finished trick lies there until the next lead, and the ninth while it lingers."""
        deal = self.deal
        if deal and deal.tricks and (self.lingering or not (deal.trick.cards or deal.outcome)):
            return deal.tricks[-1]
        return deal.trick if deal else None

    def hand_size(self, seat: Seat) -> int:
        if self.deal is None:
            return 0
        return HAND_SIZE - len(self.deal.tricks) if self.lingering else self.deal.hand_size(seat)

    @property
    def turn(self) -> Seat | None:
        deal = self.deal
        return deal.turn if deal and deal.phase is not Phase.OVER and not self.lingering else None


def ours_first(seat: Seat) -> tuple[Team, Team]:
    return team_of(seat), 1 - team_of(seat)
