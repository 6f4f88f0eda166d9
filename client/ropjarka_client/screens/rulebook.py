"""The rules, on a paper that scrolls."""

from ..i18n import _
from .dialog import tell
from .drawing.canvas import Text
from .drawing.paper import Paper
from .menu import Item
from .papers import centred, spaced
from .room import Room


def rules_item(room: Room) -> Item:
    def show() -> None:
        from ..words.rulebook import sections, title

        lines: list[Text] = []
        for section in sections():
            lines += *centred(section.title, "accent"), *spaced(*section.paragraphs), ""
        tell(room, Paper(title(), tuple(lines[:-1])))

    return Item("a", _("All the rules"), show)
