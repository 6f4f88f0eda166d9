"""A line of text being typed: a name, an address, or something to say."""

from collections.abc import Callable

from ..i18n import _
from .drawing.dialog_box import Paper, question
from .drawing.table import chat_line
from .drawing.widgets import Button
from .line_editor import LineEditor
from .picture import Picture, layer
from .ui import Ui


class TextField:
    def __init__(
        self,
        ui: Ui,
        asking: Paper | None,
        accept: Callable[[str], object],
        text: str = "",
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        """Without a paper it is the chat line. If `accept` refuses, the text stays to be mended.
        The first character typed replaces a `text` that was suggested."""
        self._ui, self._asking, self._accept, self._cancel = ui, asking, accept, cancel
        self._line, self._suggested = LineEditor(text), True

    def picture(self) -> Picture:
        typed = self._line.text, self._line.cursor_position
        if self._asking is None:
            return Picture((layer(chat_line, *typed),))
        buttons = Button("enter", _("OK"), lit=True), Button("escape", _("Cancel"))
        return Picture((layer(question, self._asking, buttons, *typed),))

    def press(self, key: str) -> None:
        if key == "enter":
            self._accept(self._line.text)
            self._ui.popups.remove(self)
        elif key == "escape":
            self._ui.close()
            self._cancel()
        elif len(key) == 1 or key.startswith("paste:"):
            if self._suggested:
                self._line.reset()
            self._line.insert(key.removeprefix("paste:"))
        else:
            self._line.edit(key)
        self._suggested = False
