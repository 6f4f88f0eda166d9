"""Leaving a table, and leaving the program."""

from ropjarka_protocol.errors import N_

from ...i18n import _
from ...words.errors import explain
from ...words.players import not_conceded_sentence, saved_sentence
from ..backend import Backend
from ..state import Stage, State
from . import Action, Reply, require
from .table import InPlay

PUT_AWAY_WARNING = N_("It stays in your history, unfinished, and is no longer offered.")
PUT_AWAY = N_("The match is put away. Its record stays.")


class _Going(Action):
    def warning(self, state: State) -> str:
        table = state.table
        others_wait = _("The others must wait for you until then.")
        if table and (practice := table.practice):
            unsaved = [_("Practice is not saved.")] * (table.playing or practice.holds_a_match)
            return " ".join(unsaved + [saved_sentence(), others_wait] * practice.beside_people)
        if table and table.playing and not table.watching:
            wait = [others_wait] * bool(table.others)
            return " ".join([*[not_conceded_sentence()] * table.conceding, saved_sentence(), *wait])
        if state.stage is Stage.OPENING:
            return _("That closes the table for everyone.")
        seated = state.gathering and not state.gathering.to_watch and state.stage is Stage.JOINING
        return _("You give up your seat.") if seated else ""


class Leave(_Going):
    """To the lobby at once. The others still get a finished match's ending from there."""

    @staticmethod
    def check(state: State) -> None:
        require(not (state.table and state.table.practice), N_("That is not possible in practice."))

    def run(self, backend: Backend) -> Reply:
        table, waiting = backend.engine.table, _waiting_concession(backend)
        if table and table.match.result:
            backend.last_finished = table
        backend.first_start = backend.first_start and not table
        backend.engine.leave()
        backend.on_command = False
        backend.look_around()
        return waiting


class PutAway(InPlay):
    """Leave, and stop offering the match."""

    def warning(self, state: State) -> str:
        return " ".join(
            [*[not_conceded_sentence()] * state.at_table.conceding, _(PUT_AWAY_WARNING)]
        )

    def run(self, backend: Backend) -> Reply:
        backend.table.put_away()
        return [*(Leave().run(backend) or ()), _(PUT_AWAY)]


class Quit(_Going):
    """We are then busy until everyone has the ending. If play had stopped, that is raised as the
    program's failure, except that being replaced is a normal way to end."""

    def run(self, backend: Backend) -> Reply:
        table, backend.practice, backend.review = backend.engine.table, None, None
        if table and table.stopped:
            if backend.engine.stage is not Stage.REPLACED:
                raise table.stopped
            return [explain(table.stopped)]
        backend.work = backend.spawn(backend.deliver_ending)
        return _waiting_concession(backend)


def _waiting_concession(backend: Backend) -> list[str]:
    table = backend.engine.table
    return (
        [not_conceded_sentence()]
        if table and table.concession.wish and not table.match.result
        else []
    )
