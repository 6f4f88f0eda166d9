"""What makes a deal quicker: choosing a card ahead, skipping a pause, and the two settings."""

from msgspec.structs import replace

from ropjarka_protocol.errors import N_
from ropjarka_protocol.rules.cards import Card
from ropjarka_protocol.rules.hand_conditions import check_hand
from ropjarka_protocol.rules.moves import Play

from ...i18n import _
from ...words.cards import card_name
from ...words.phrases import speed_name
from ..backend import Backend
from ..state import State
from . import Action, Reply, require


class Preselect(Action):
    """Choose our next card before its turn, or with None take that back. It is not played."""

    card: Card | None

    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.preselectable, N_("There is no move to choose just now."))

    def run(self, backend: Backend) -> Reply:
        table = backend.state().at_table
        backend.preselected = None
        if self.card is None or table.view is None:
            return None
        if not table.preselectable >> self.card & 1:
            check_hand(table.view.deal, Play(self.card), table.view.hand)  # which says why
        backend.preselected = table.view.hand, self.card
        line = _("You choose {card}. When it is your turn, Enter plays it.")
        return [line.format(card=card_name(self.card))]


class SkipPause(Action):
    """The next bot, or our forced card, moves at once."""

    @staticmethod
    def check(state: State) -> None:
        table = state.at_table
        require(table.alone and not table.paused, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.skipped = backend.shown_table.match.head


class SetSpeed(Action):
    """It also takes the place of `--pace`."""

    speed: str

    def run(self, backend: Backend) -> Reply:
        backend.command_line = replace(backend.command_line, pace=None)
        backend.remember(speed=self.speed)
        return [_("Speed: {speed}").format(speed=speed_name(self.speed)) + "."]


class SetOneKey(Action):
    one_key: bool

    def run(self, backend: Backend) -> None:
        backend.remember(one_key=self.one_key)
