"""A paper with buttons, and the popups that are made of one."""

import sys
from collections.abc import Callable, Sequence

from msgspec import Struct
from prompt_toolkit.application import get_app

from ..i18n import _
from .drawing.dialog_box import Paper, hidden_rows, paper
from .menu import Item, Menu, yes_or_no
from .picture import Layer, Picture, layer
from .ui import Ui

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Form(Struct, frozen=True):
    paper: Paper
    items: Sequence[Item]
    topic: object = None  # set where a stray key could do harm; a new one starts afresh


class Dialog:
    """Where the cursor is on a form, and how far it is scrolled."""

    def __init__(self) -> None:
        self._topic: object = object()
        self._menu, self._top = Menu(), 0

    def layer(self, form: Form) -> Layer:
        if form.topic != self._topic:
            self._topic, self._menu = form.topic, Menu()
            self._top = sys.maxsize if form.paper.from_end else 0
        return layer(paper, form.paper, self._menu.buttons(form.items), self._top)

    def press(self, key: str, form: Form) -> Item | None:
        if key in _SCROLLS and not form.paper.listed:
            most = hidden_rows(form.paper, get_app().output.get_size().rows)
            self._top = max(0, min(most, min(most, self._top) + _SCROLLS[key]))
            return None
        return self._menu.press(key, form.items)


class Popup:
    def __init__(self, ui: Ui, describe: Callable[[], Form], opened_by: str = "") -> None:
        """Escape closes it, and so does the key that it was opened by."""
        self._ui, self._describe, self._opened_by = ui, describe, opened_by
        self._dialog = Dialog()

    def picture(self) -> Picture:
        form = self._describe()
        return Picture((self._dialog.layer(form),), question=form.topic)

    def press(self, key: str) -> None:
        key = key.lower()
        item = self._dialog.press(key, self._describe())
        if item:
            if not item.stays:
                self._ui.close()
            item.act()
        elif key in ("escape", self._opened_by):
            self._ui.close()


def tell(ui: Ui, sheet: Paper, opened_by: str = "", more: Sequence[Item] = ()) -> None:
    ui.open(Popup(ui, lambda: Form(sheet, [Item("enter", _("Close")), *more]), opened_by))


def confirm(ui: Ui, title: str, text: str, act: Callable[[], object], grave: bool = False) -> None:
    """Neither answer is chosen at first, so a doubled Enter gives none. Keys that were typed
    ahead cannot answer a `grave` question at all."""
    form = Form(
        Paper(title, tuple(text.split("\n"))), yes_or_no(act), topic=object() if grave else None
    )
    ui.open(Popup(ui, lambda: form))
