"""Letting people watch, and taking a seat when one is offered to a watcher."""

from ropjarka_protocol.errors import N_

from ..backend import Backend
from ..state import Person, State
from . import Action, require


class LetWatch(Action):
    person: Person

    @staticmethod
    def check(state: State) -> None:
        require(state.in_seat.knocking, N_("Nobody like that is asking to join."))

    def run(self, backend: Backend) -> None:
        backend.engine.let_in(self.person.key)


class SendOut(Action):
    """A watcher, or someone who asks to be one."""

    person: Person

    @staticmethod
    def check(state: State) -> None:
        require(state.in_seat.watchers or state.in_seat.knocking, N_("Nobody is watching."))

    def run(self, backend: Backend) -> None:
        backend.engine.send_out(self.person.key)


class AnswerSeatOffer(Action):
    yes: bool

    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.seat_offered, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.engine.answer(self.yes)
