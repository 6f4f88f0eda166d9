"""A line of text being typed: a name, an address, or something to say."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ropjarka_protocol.text import CHAT_LENGTH

from ..i18n import _
from .drawing.dialog_box import Paper, question
from .drawing.table import chat_line
from .drawing.widgets import Button
from .picture import Picture, layer
from .ui import Ui

_MOST_CHARACTERS = 5 * CHAT_LENGTH  # of a paste; whoever takes the line says what is too long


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
        self._line, self._suggested = Buffer(document=Document(text)), True

    def picture(self) -> Picture:
        typed = self._line.text, self._line.cursor_position
        if self._asking is None:
            return Picture((layer(chat_line, *typed),))
        buttons = Button("enter", _("OK"), lit=True), Button("escape", _("Cancel"))
        return Picture((layer(question, self._asking, buttons, *typed),))

    def press(self, key: str) -> None:
        line = self._line
        match key:
            case "enter":
                self._accept(line.text)
                self._ui.popups.remove(self)
            case "escape":
                self._ui.close()
                self._cancel()
            case "backspace":
                line.delete_before_cursor()
            case "delete":
                line.delete()
            case "left" | "right":
                line.cursor_position += 1 if key == "right" else -1
            case "home" | "c-a" | "end" | "c-e":
                line.cursor_position = len(line.text) if key in ("end", "c-e") else 0
            case "c-u":
                line.reset()
            case _ if len(key) == 1 or key.startswith("paste:"):
                if self._suggested:
                    line.reset()
                text = " ".join(key.removeprefix("paste:").replace("\t", " ").splitlines())
                line.insert_text(text[: _MOST_CHARACTERS - len(line.text)])
        self._suggested = False
