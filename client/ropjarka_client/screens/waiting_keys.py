"""What a key does while it is not our turn: it chooses our next card, and hurries the bots."""

from ..session.actions.tempo import Preselect, SkipPause
from ..session.state import State
from ..words.cards import in_order
from .card_keys import card_meant
from .menu import stepped
from .move_choice import SIDEWAYS
from .ui import Ui


def press_while_waiting(ui: Ui, state: State, key: str) -> None:
    table = state.at_table
    if state.allows(SkipPause):
        ui.do(SkipPause())
    if table.view and state.allows(Preselect):
        if key in SIDEWAYS:
            cards = in_order(table.preselectable)
            ui.do(Preselect(stepped(cards, table.preselected, SIDEWAYS[key])))
        elif (card := card_meant(key, table.view)) is not None or key == "escape":
            ui.do(Preselect(card))
