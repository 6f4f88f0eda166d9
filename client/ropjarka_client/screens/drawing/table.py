"""How the table fills a window: the felt, the side panel, and what is asked of the player."""

from collections.abc import Sequence

from msgspec import Struct

from ...i18n import _
from ...session.state import Line
from ...words.score import SheetRow
from .canvas import Area
from .cards import LARGE, MEDIUM, SMALL, Size
from .felt import felt
from .scene import Scene
from .side_panel import side_panel
from .widgets import Button, button_spans, indent, key_bar, typing_line

_ROWS_BELOW = 4


class Prompt(Struct, frozen=True):
    text: str
    urgent: bool = False
    buttons: tuple[Button, ...] = ()
    guide: str = ""  # which keys choose
    confirm: Button | None = None
    remark: str = ""


def table_top(screen: Area, scene: Scene, rows: Sequence[SheetRow], chat: Sequence[Line]) -> None:
    side = side_area(screen)
    felt(screen.part(0, 1, screen.width - side.width, side.height), scene, _card_size(screen))
    side_panel(side, scene, rows, chat)


def side_area(screen: Area) -> Area:
    left = screen.width - _side_width(screen)
    return screen.part(left, 1, height=screen.height - 1 - _ROWS_BELOW)


def prompt(screen: Area, asked: Prompt) -> None:
    area = screen.part(indent(screen), screen.height - _ROWS_BELOW, height=3).inset(1)
    area.put(0, 0, asked.text, "accent" if asked.urgent else "")
    confirm = [asked.confirm] if asked.confirm else []
    end = area.put(0, 1, button_spans([*asked.buttons, *confirm]))
    if end + len(asked.guide) + 2 <= area.width:
        area.put(end and end + 2, 1, asked.guide, "quiet")
    area.put(0, 2, asked.remark, "quiet")


def chat_line(screen: Area, text: str, position: int) -> None:
    row = screen.part(0, screen.height - 2, height=1).filled("panel").inset(1)
    typing_line(row.part(row.put(0, 0, _("Say:"), "accent") + 1, 0), text, position)
    key_bar(screen, (Button("enter", _("send to the whole table")), Button("escape", _("cancel"))))


def _side_width(screen: Area) -> int:
    return 24 if screen.width < 100 else min(46, max(30, screen.width * 2 // 7))


def _card_size(screen: Area) -> Size:
    if screen.width >= 130 and screen.height >= 40:
        return LARGE
    return MEDIUM if screen.width >= 100 and screen.height >= 30 else SMALL
