"""Stepping through finished deals, and asking the coach about them."""

from msgspec.structs import replace

from ropjarka_protocol.errors import N_
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import Seat, left_of

from ...i18n import _
from ..backend import Backend
from ..review import Review
from ..state import State, TableState
from . import Action, Reply, require


class OpenReview(Action):
    """At the start of the latest deal."""

    @staticmethod
    def check(state: State) -> None:
        require(
            _with_finished_deals(state.at_table).sheet,
            N_("No deal has been played to its end yet."),
        )

    def run(self, backend: Backend) -> None:
        backend.review = in_view(backend.state())


class OnDealInView(Action):
    """In a review it is the deal that shows, and at the table the latest finished one."""

    @staticmethod
    def check(state: State) -> None:
        if not state.review:
            OpenReview.check(state)


class AskCoach(OnDealInView):
    """The answer comes as the review's `report`."""

    seat: Seat | None = None

    @staticmethod
    def check(state: State) -> None:
        OnDealInView.check(state)
        guided = state.table and state.table.practice and state.table.practice.lesson
        require(not guided, N_("In this deal the guide chose the moves."))

    def run(self, backend: Backend) -> Reply:
        review = in_view(backend.state())
        seat = review.seat if self.seat is None else self.seat
        backend.review = replace(review, seat=seat, coached=True)
        return [_("The coach is thinking…")] * backend.review.wants_report


class _InReview(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.review, N_("That is not possible now."))


class StepReview(_InReview):
    by: int

    def run(self, backend: Backend) -> Reply:
        if backend.review and (stepped := backend.review.stepped(self.by)):
            backend.review = stepped
            return None
        return [_("That was the last move.") if self.by > 0 else _("This is the start.")]


class TurnToDeal(_InReview):
    deal: int  # from 0
    at_score: bool = False

    def run(self, backend: Backend) -> None:
        backend.review = backend.review and backend.review.turned_to(self.deal, self.at_score)


class GoToMove(_InReview):
    """Away from the coach's report: to just before a move, or with None to where we were."""

    move: int | None = None

    def run(self, backend: Backend) -> None:
        if review := backend.review:
            place = review.place if self.move is None else self.move
            backend.review = replace(review, place=place, coached=False)


class NextSeat(_InReview):
    def run(self, backend: Backend) -> None:
        backend.review = backend.review and replace(
            backend.review, seat=left_of(backend.review.seat)
        )


class CloseReview(_InReview):
    def run(self, backend: Backend) -> None:
        backend.review = None


def in_view(state: State) -> Review:
    if state.review:
        return state.review
    match = _with_finished_deals(state.at_table)
    return Review(match, state.at_table.seat).turned_to(len(match.sheet) - 1)


def _with_finished_deals(table: TableState) -> Match:
    """While a deal is practised, the latest finished one is its first time."""
    match, practice = table.match, table.practice
    if practice and practice.original and not practice.over:
        return replace(match, sheet=(*match.sheet, practice.original))
    return match
