"""What a player does in a match: moves, hints, chat, and a break."""

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.moves import Move

from ...words.players import PAUSED
from ...words.steps import waiting
from ..backend import Backend
from ..coaching import when_idle
from ..state import State
from . import Action, require


class InPlay(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.in_match.playing, N_("The match is over."))


class MakeMove(Action):
    move: Move

    @staticmethod
    def check(state: State) -> None:
        table = state.in_seat
        require(not table.match.result, N_("The match is over."))
        require(not table.concedes_next, N_("You concede the match when your turn comes."))
        require(not table.paused, PAUSED)
        if not table.my_turn:
            raise Explained(N_("It is not your turn. {now}"), now=waiting(table.match))

    def run(self, backend: Backend) -> None:
        backend.shown_table.play(self.move)


class AskHint(Action):
    """The answer comes as the table's `hint`."""

    @staticmethod
    def check(state: State) -> None:
        allowed = state.in_seat.match.charter.terms.hints or not state.in_seat.others
        require(allowed, N_("Hints are for playing against bots, unless the table allows them."))
        require(state.in_seat.move_wanted, N_("There is no move to choose just now."))

    def run(self, backend: Backend) -> None:
        from ...bots import jobs

        match, view = backend.shown_table.match, backend.shown_table.to_move
        assert view
        if backend.practice and (scripted := backend.practice.scripted):
            backend.hint = match.head, jobs.Hint(scripted, N_("This is the guide's move."))
            return

        async def think() -> None:
            found = await when_idle(jobs.hint, view, match.last_deal)
            backend.hint = match.head, found

        backend.work = backend.spawn(think)


class Say(Action):
    text: str

    @staticmethod
    def check(state: State) -> None:
        require(not state.in_match.stopped, N_("That is not possible now."))
        require(state.in_seat.can_chat, N_("You are the silent partner until the auction ends."))

    def run(self, backend: Backend) -> None:
        backend.table.say(self.text)


class TakeBreak(Action):
    on_break: bool  # or else come back from it

    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        table = state.in_seat
        require(
            not (table.autoplay or table.seat in table.stood_in - table.returning),
            N_("That is not possible now."),
        )

    def run(self, backend: Backend) -> None:
        backend.table.rest(self.on_break)


class TakeSeatBack(Action):
    """From the bot that was put in our place while we did not move."""

    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        table = state.in_seat
        require(table.seat in table.stood_in - table.returning, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.table.come_back()
