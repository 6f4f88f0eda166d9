"""What an opener does to fill a table: a new one, or one that seeks a newcomer."""

from ropjarka_protocol.errors import N_

from ...i18n import _
from ..backend import Backend
from ..state import Person, Stage, State
from . import Action, Reply, require


class _ByOpener(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.stage is Stage.OPENING, N_("Only the table's opener can do that."))


class AnswerKnock(Action):
    person: Person
    admit: bool

    @staticmethod
    def check(state: State) -> None:
        require(state.knocking, N_("Nobody like that is asking to join."))

    def run(self, backend: Backend) -> None:
        (backend.engine.opener.admit if self.admit else backend.engine.opener.remove)(
            self.person.key
        )


class AddBots(Action):
    level: str
    fill: bool = False  # every free seat, and not just one

    @staticmethod
    def check(state: State) -> None:
        _ByOpener.check(state)
        require(state.gathering and None in state.gathering.seats, N_("The table is full."))

    def run(self, backend: Backend) -> None:
        for _bot in range(backend.engine.opener.seats.count(None) if self.fill else 1):
            backend.engine.opener.add_bot(self.level)


class FreeSeat(_ByOpener):
    person: Person

    def run(self, backend: Backend) -> None:
        backend.engine.opener.remove(self.person.key)


class ChoosePartners(_ByOpener):
    chosen: bool  # or else they are drawn
    partner: Person | None = None

    def run(self, backend: Backend) -> None:
        backend.engine.opener.choose_partners(self.chosen)
        if self.partner:
            backend.engine.opener.partner_with(self.partner.key)


class StartMatch(_ByOpener):
    def run(self, backend: Backend) -> Reply:
        backend.engine.opener.start()
        return [_("The match starts when four seats are filled.")] * (
            None in backend.engine.opener.seats
        )
