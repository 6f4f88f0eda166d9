"""A place in the finished deals, with all hands open: at the table, and in a replay."""

from dataclasses import dataclass, replace

from ropjarka_protocol.match import Match, Scored, Step
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import Seat

from ..i18n import _
from ..words.endings import ending
from ..words.moves import Spelling, consequence, narrate


@dataclass(frozen=True, slots=True)
class Review:
    match: Match
    seat: Seat  # whose side it is seen from
    deal: int = 0  # from 0
    positions: tuple[OpenDeal, ...] = ()  # as dealt and after each move; none if it is unopened
    place: int = 0  # among the positions; the place after them is the score

    @property
    def scored(self) -> Scored:
        return self.match.sheet[self.deal]

    @property
    def at_score(self) -> bool:
        return self.place == len(self.positions)

    @property
    def position(self) -> OpenDeal | None:
        """At the score it is the last."""
        return self.positions[self.place - self.at_score] if self.positions else None

    @property
    def ending(self) -> list[str]:
        """The match's result, which goes with the score of its last deal."""
        return ending(self.match) if self.scored is self.match.sheet[-1] else []

    @property
    def why_unopened(self) -> str:
        turn = self.match.turn
        due = turn and turn.step is Step.REVEAL and self.scored is self.match.sheet[-1]
        return _("The hands are not open yet.") if due else _("Its hands were never opened.")

    def last_move(self, spell: Spelling) -> list[str]:
        """The move that led to this position, and what it settled."""
        names, opened = self.scored.names, self.scored.opened
        assert opened
        settled = consequence(names, self.positions[self.place].deal)
        return [narrate(names, *opened.moves[self.place - 1], spell), *filter(None, [settled])]

    def turned_to(self, deal: int, at_score: bool = False) -> "Review":
        """That deal, or the nearest that exists. Only its positions are worked out."""
        deal = min(max(deal, 0), len(self.match.sheet) - 1)
        opened = self.match.sheet[deal].opened
        positions = tuple(opened.positions() if opened else ())
        return replace(self, deal=deal, positions=positions, place=len(positions) * at_score)

    def stepped(self, by: int) -> "Review | None":
        """One step forward or back. None at either end of the match."""
        if 0 <= self.place + by <= len(self.positions):
            return replace(self, place=self.place + by)
        if 0 <= self.deal + by < len(self.match.sheet):
            return self.turned_to(self.deal + by, at_score=by < 0)
        return None

    def following(self, match: Match) -> "Review":
        """Keep up with a match in play, so that hands show as soon as they are opened."""
        if match.id != self.match.id:
            return self
        later = replace(self, match=match)
        return later if self.positions else later.turned_to(self.deal)
