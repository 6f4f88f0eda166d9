"""Giving up the match, which takes both partners if both are people at the table."""

from ropjarka_protocol.errors import N_

from ...i18n import _
from ..backend import Backend
from ..state import State
from . import Action, Reply, require
from .table import InPlay


class Concede(Action):
    """Wish it, or agree to our partner's wish."""

    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        require(not state.in_seat.conceding, N_("You have already asked to concede."))

    def warning(self, state: State) -> str:
        return _("Your team loses the match, and that cannot be undone.")

    def run(self, backend: Backend) -> None:
        if backend.paused:  # or our turn to concede would never come
            backend.table.rest(False)
        backend.table.concede(True)


class PlayOn(Action):
    """Take back our wish to concede, or refuse our partner's."""

    @staticmethod
    def check(state: State) -> None:
        table = state.in_seat
        require(table.conceding or table.partner_concedes, N_("There is nothing to cancel."))

    def run(self, backend: Backend) -> Reply:
        backend.table.concede(False)
        return [_("You play on.")]
