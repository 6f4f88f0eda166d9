"""A place in the finished deals, with all hands open: at the table, and in a replay."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ropjarka_protocol.errors import N_
from ropjarka_protocol.match import Match, Scored, Step
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import Seat

from ..coach.notes import Block, Mistake, Note
from ..i18n import _
from ..words.coach import block_sentence
from ..words.endings import ending
from ..words.moves import Spelling, consequence, narrate

MOST_MISTAKES = 3


class Report(NamedTuple):
    """What the coach says of one seat in one deal."""

    progress: float = 0.0  # 1 when it is finished
    found: tuple[Note, ...] = ()

    @property
    def notes(self) -> tuple[Note, ...]:
        """The costliest mistakes, and then what was no mistake."""
        mistakes = [note for note in self.found if isinstance(note.finding, Mistake)]
        return *mistakes[:MOST_MISTAKES], *self.found[len(mistakes) :]


class Review(Struct, frozen=True):
    match: Match
    seat: Seat  # whose side it is seen from
    deal: int = 0  # from 0
    positions: tuple[OpenDeal, ...] = ()  # as dealt and after each move; none if it is unopened
    place: int = 0  # among the positions; the place after them is the score
    coached: bool = False  # the coach's report is wanted, in place of the position
    reports: Mapping[tuple[int, Seat], Report] = {}  # by deal and seat
    blocks: Mapping[int, Mapping[int, Block]] = {}  # by deal and move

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
        return _(self.unopened)

    @property
    def unopened(self) -> str:
        """In English, for a refusal."""
        turn = self.match.turn
        due = turn and turn.step is Step.REVEAL and self.scored is self.match.sheet[-1]
        return N_("The hands are not open yet.") if due else N_("Its hands were never opened.")

    @property
    def report(self) -> Report:
        return self.reports.get((self.deal, self.seat), Report())

    @property
    def note(self) -> Note | None:
        """What the coach has said of the move that comes next."""
        return next((note for note in self.report.notes if note.move == self.place), None)

    @property
    def wants_report(self) -> bool:
        return bool(self.positions) and self.coached and self.report.progress < 1

    @property
    def wants_blocks(self) -> bool:
        return bool(self.positions) and self.deal not in self.blocks

    @property
    def block(self) -> str:
        """Why the last move was made, if it was a bot's bid that only blocks."""
        block = self.blocks.get(self.deal, {}).get(self.place - 1)
        return block_sentence(block) if block else ""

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
