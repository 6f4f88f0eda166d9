"""Stepping through finished deals."""

from dataclasses import replace

from ropjarka_protocol.errors import N_
from ropjarka_protocol.rules.seats import left_of

from ...i18n import _
from ..backend import Backend
from ..review import Review
from ..state import State
from . import Action, Reply, require


class OpenReview(Action):
    """At the start of the latest deal."""

    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.match.sheet, N_("No deal has been played to its end yet."))

    def run(self, backend: Backend) -> None:
        table = backend.table
        backend.review = Review(table.match, table.seat).turned_to(len(table.match.sheet) - 1)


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


class NextSeat(_InReview):
    def run(self, backend: Backend) -> None:
        backend.review = backend.review and replace(
            backend.review, seat=left_of(backend.review.seat)
        )


class CloseReview(_InReview):
    def run(self, backend: Backend) -> None:
        backend.review = None
