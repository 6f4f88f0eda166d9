"""The rules, on a paper that scrolls."""

from ..i18n import _
from .dialog import tell
from .dialog_texts import centred, spaced
from .drawing.canvas import Text
from .drawing.dialog_box import Paper
from .menu import Item
from .ui import Ui


def rules_item(ui: Ui) -> Item:
    def show() -> None:
        from ..words.rulebook import sections, title

        lines: list[Text] = []
        for section in sections():
            lines += *centred(section.title, "accent"), *spaced(*section.paragraphs), ""
        tell(ui, Paper(title(), tuple(lines[:-1])))

    return Item("a", _("All the rules"), show)
