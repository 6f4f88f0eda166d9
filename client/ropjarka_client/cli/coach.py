"""`ropjarka coach`: the coach's notes on every seat of a stored match. It writes nothing."""

import json

from ropjarka_protocol.match import Match, Scored
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.notation import move_text
from ropjarka_protocol.rules.seats import SEATS

from ..coach.decisions import decisions_in, in_order_of_cost
from ..coach.jobs import examine
from ..coach.notes import Mistake, Note
from ..i18n import _
from ..progress_bar import progress_bar
from ..session.review import Report
from ..words.coach import report_lines, why


def coach(match: Match, as_json: bool) -> None:
    notes = _notes_by_deal(match)
    if as_json:
        entries = [
            _entry(deal, match.sheet[deal], note, note.finding)
            for deal, found in notes.items()
            for note in found
            if isinstance(note.finding, Mistake)
        ]
        print(json.dumps(entries))
        return
    for deal, found in notes.items():
        print(_("Deal {number}").format(number=deal + 1))
        for seat in SEATS:
            report = Report(1, in_order_of_cost(note for note in found if note.seat == seat))
            heading, *lines = report_lines(match.sheet[deal], seat, report.notes)
            print(f"  {heading}", *(f"    {line}" for line in lines), sep="\n")


def _notes_by_deal(match: Match) -> dict[int, list[Note]]:
    """As they were played."""
    by_deal = {deal: decisions_in(match, deal) for deal in range(len(match.sheet))}
    work = [(deal, decision) for deal, decisions in by_deal.items() for decision in decisions]
    notes: dict[int, list[Note]] = {deal: [] for deal, _decision in work}
    with progress_bar(_("The coach is thinking…")) as show:
        for done, (deal, decision) in enumerate(work):
            show(done, len(work))
            if finding := examine(decision):
                notes[deal].append(decision.note(finding))
    return notes


def _entry(deal: int, scored: Scored, note: Note, mistake: Mistake) -> dict[str, object]:
    return {
        "deal": deal + 1,
        "move": note.move,
        "seat": note.seat,
        "played": _without_seat(note.played),
        "better": _without_seat(mistake.better),
        "points": mistake.points,
        "why": why(scored, note, mistake),
    }


def _without_seat(move: Move) -> str:
    return move_text(0, move).partition(" ")[2]
