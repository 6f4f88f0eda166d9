"""Which moves of a finished deal the coach looks at, and the order of its notes."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ropjarka_protocol.match import Match
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.moves import Appoint, Bid, Claim, Move, Play, Volunteer
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import SEATS, Seat

from .notes import Finding, Mistake, Note, UnluckyBid


class Decision(NamedTuple):
    move: int  # its index among the deal's moves
    position: OpenDeal  # before it
    played: Move
    last_deal: bool  # of a short match
    failed: bool  # it is the bid that won the auction, and the team fell short of it

    @property
    def seat(self) -> Seat:
        return self.position.deal.turn

    def note(self, finding: Finding) -> Note:
        return Note(self.move, self.seat, self.played, finding)


def decisions_in(match: Match, deal: int, seats: Collection[Seat] = SEATS) -> list[Decision]:
    """`deal` is from 0. There are none until its hands are opened."""
    line, last_deal = match.sheet[deal], deal + 1 == match.charter.terms.deals
    judged = line.opened if seats and not line.outcome.miscounted else None
    return decisions(judged, last_deal, seats) if judged else []


def decisions(opened: Opened, last_deal: bool, seats: Collection[Seat] = SEATS) -> list[Decision]:
    """Those that left a choice. Of a player's bids, only the last: the others bound nobody."""
    positions = opened.positions()
    outcome = positions[-1].deal.outcome
    last_bids = {s: index for index, (s, move) in enumerate(opened.moves) if isinstance(move, Bid)}
    found = []
    for index, (position, (seat, move)) in enumerate(zip(positions, opened.moves, strict=False)):
        if seat not in seats or isinstance(move, Volunteer | Appoint | Claim):
            continue
        view, failed = position.view(seat), False
        if isinstance(move, Bid):
            if index != last_bids[seat]:
                continue
            short = outcome is not None and outcome.points[outcome.bidders] < move.amount
            failed = short and index == max(last_bids.values())
        if isinstance(move, Play) and view.playable == 1 << move.card and not view.deal.may_call:
            continue
        found.append(Decision(index, position, move, last_deal, failed))
    return found


def in_order_of_cost(notes: Iterable[Note]) -> tuple[Note, ...]:
    """The costliest mistake first, and then the rest as they were played. A bid was not merely
    unlucky if its player went on to make a mistake."""
    notes = list(notes)
    mistakes = [(n.finding.points, n) for n in notes if isinstance(n.finding, Mistake)]
    erred = {note.seat for _points, note in mistakes}
    rest = (
        note
        for note in notes
        if not isinstance(note.finding, Mistake)
        and not (isinstance(note.finding, UnluckyBid) and note.seat in erred)
    )
    return *(note for _points, note in sorted(mistakes, key=lambda pair: -pair[0])), *rest
