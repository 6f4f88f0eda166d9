"""What a player does in a match: moves, hints, chat, a break, and conceding."""

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.moves import Move

from ...i18n import _
from ...words.players import CONCEDING
from ...words.steps import waiting
from ..backend import Backend
from ..state import State
from . import Action, Reply, require


class InPlay(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.playing, N_("The match is over."))


class MakeMove(Action):
    move: Move

    @staticmethod
    def check(state: State) -> None:
        table = state.at_table
        require(not table.conceding, CONCEDING)
        if not table.my_turn:
            raise Explained(N_("It is not your turn. {now}"), now=waiting(table.match))

    def run(self, backend: Backend) -> None:
        backend.table.play(self.move)


class AskHint(Action):
    """The answer comes as the table's `hint`."""

    @staticmethod
    def check(state: State) -> None:
        allowed = state.at_table.match.charter.terms.hints or not state.at_table.others
        require(allowed, N_("Hints are for playing against bots, unless the table allows them."))
        require(state.at_table.move_wanted, N_("There is no move to choose just now."))

    def run(self, backend: Backend) -> None:
        from ...bots import jobs, process

        match, view = backend.table.match, backend.table.to_move
        assert view

        async def think() -> None:
            found = await process.run(jobs.hint, view, match.last_deal)
            backend.hint = match.head, found

        backend.work = backend.spawn(think)


class Say(Action):
    text: str

    @staticmethod
    def check(state: State) -> None:
        require(not state.at_table.stopped, N_("That is not possible now."))
        require(state.at_table.can_chat, N_("You are the silent partner until the auction ends."))

    def run(self, backend: Backend) -> None:
        backend.table.say(self.text)


class TakeBreak(Action):
    on_break: bool  # or else come back from it

    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        require(not state.at_table.autoplay, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.table.rest(self.on_break)


class Concede(Action):
    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        require(not state.at_table.conceding, CONCEDING)

    def warning(self, state: State) -> str:
        return _("Your team loses the match, and that cannot be undone.")

    def run(self, backend: Backend) -> Reply:
        backend.table.concede(True)
        return [_(CONCEDING)]


class PlayOn(Action):
    """Take back a concession that is still waiting."""

    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.conceding, N_("There is nothing to cancel."))

    def run(self, backend: Backend) -> Reply:
        backend.table.concede(False)
        return [_("You play on.")]
