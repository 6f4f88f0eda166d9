"""From a table of keys to the menu items for those actions that are open."""

from functools import partial
from typing import NamedTuple

from ..session.actions import Action
from ..session.state import State
from .dialog import confirm
from .menu import Item
from .ui import Ui


class Key(NamedTuple):
    key: str
    label: str
    action: Action
    question: str = ""  # the title over the action's warning; by default the label
    grave: bool = False  # see `confirm`
    detail: str = ""
    stays: bool = False


def open_items(ui: Ui, state: State, *keys: Key | Item) -> list[Item]:
    """An action that has a warning is confirmed first. An `Item` is kept as it is."""

    def item(key: Key) -> Item:
        act = partial(ui.do, key.action)
        if warning := key.action.warning(state):
            act = partial(confirm, ui, key.question or f"{key.label}?", warning, act, key.grave)
        return Item(key.key, key.label, act, key.detail, key.stays)

    return [
        key if isinstance(key, Item) else item(key)
        for key in keys
        if isinstance(key, Item) or state.allows(key.action)
    ]
