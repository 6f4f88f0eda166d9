"""The coach's report, as a paper over the review."""

from ..coach.notes import Mistake
from ..i18n import _
from ..session.actions.review import CloseReview, GoToMove, NextSeat
from ..session.review import Review
from ..session.state import State
from ..words.cards import card_face
from ..words.coach import note_lines, nothing_found
from .action_items import Key, open_items
from .dialog import Form
from .drawing.canvas import Span, Text
from .drawing.dialog_box import TEXT_WIDTH, Paper
from .menu import Item
from .ui import Ui

_BAR = 40
_LABEL_WIDTH = TEXT_WIDTH - 5


def coach_form(ui: Ui, state: State, review: Review) -> Form:
    name, report = review.scored.names[review.seat], review.report
    title = _("The coach on {name}, deal {number}").format(name=name, number=review.deal + 1)
    keys: list[Key | Item] = []
    for number, note in enumerate(report.notes, 1):
        what, why = note_lines(review.scored, note, card_face)
        label, *more = [what] if len(what) <= _LABEL_WIDTH else what.split(". ", 1)
        keys.append(Key(str(number), label, GoToMove(note.move), detail=" ".join([*more, why])))
    keys += [Item("", "")] * bool(keys)
    keys += Key("s", _("Another player"), NextSeat()), Key("escape", _("To the review"), GoToMove())
    keys.append(Key("q", _("Close"), CloseReview()))
    paper = Paper(title, _lines(review), listed=True)
    return Form(paper, open_items(ui, state, *keys), topic=(review.deal, review.seat))


def _lines(review: Review) -> tuple[Text, ...]:
    report = review.report
    if not review.positions:
        return (review.why_unopened,)
    if report.progress < 1:
        done = int(_BAR * report.progress)
        bar = Span("█" * done, "accent"), Span("·" * (_BAR - done), "quiet")
        return [Span(_("The coach is thinking…"))], bar
    if any(isinstance(note.finding, Mistake) for note in report.notes):
        return ()
    return ([Span(nothing_found(), "good")],)
