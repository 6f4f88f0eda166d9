"""Things to choose among: by their own key, by a click, or with the arrows and Enter."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from ..i18n import _, language
from .drawing.widgets import Button

_Option = TypeVar("_Option")
STEPS = {"left": -1, "up": -1, "s-tab": -1, "right": 1, "down": 1, "tab": 1}


class Item(Struct, frozen=True):
    key: str  # none for a caption
    label: str
    act: Callable[[], object] = lambda: None
    detail: str = ""
    stays: bool = False  # a popup is otherwise closed by it


class Menu:
    def __init__(self) -> None:
        self.chosen = ""  # an item's key, so that items may come and go around it

    def buttons(self, items: Sequence[Item]) -> tuple[Button, ...]:
        lit = self._lit(items)
        return tuple(Button(item.key, item.label, item.key == lit, item.detail) for item in items)

    def press(self, key: str, items: Sequence[Item]) -> Item | None:
        """The item that the key sets off, if any."""
        keys = [item.key for item in items if item.key]
        if key in STEPS and keys:
            self.chosen = stepped(keys, self._lit(items), STEPS[key])
            return None
        wanted = self._lit(items) if key == "enter" else yes_key() if key in ("y", "j") else key
        return next((item for item in items if item.key == wanted), None)

    def _lit(self, items: Sequence[Item]) -> str:
        return self.chosen if any(i.key and i.key == self.chosen for i in items) else "enter"


def stepped(options: Sequence[_Option], current: object, step: int) -> _Option:
    """Round and round. From nothing, forward is the first and backward is the last."""
    if current not in options:
        return options[min(0, step)]
    return options[(options.index(current) + step) % len(options)]


def browsing_keys() -> list[Button]:
    return [Button("↑↓", _("choose")), Button("enter", _("confirm"))]


def yes_key() -> str:
    return "j" if language() == "sv" else "y"


def yes_or_no(yes: Callable[[], object], no: Callable[[], object] = lambda: None) -> list[Item]:
    return [Item("n", _("No"), no), Item(yes_key(), _("Yes"), yes)]
