"""A sheet of paper laid over the page: a question, an explanation, or a result."""

from msgspec import Struct

from .canvas import Area, Span, Text, width_of, wrap
from .cards import SMALL, NamedCards, named_cards
from .widgets import Button, button_list, button_rows, button_spans, list_rows, typing_line

TEXT_WIDTH = 64
_MARGINS = 4


class Paper(Struct, frozen=True):
    title: str
    lines: tuple[Text, ...] = ()  # a string is a paragraph; spans are one centred row
    cards: NamedCards = ()
    listed: bool = False  # the buttons go one below the other
    pinned: int = 0  # rows that stay at the top while the rest scroll
    from_end: bool = False  # it opens scrolled to its last row


def rows_of(lines: tuple[Text, ...]) -> list[Text]:
    return [
        row
        for line in lines
        for row in (wrap(line, TEXT_WIDTH) if isinstance(line, str) else [line])
    ]


def hidden_rows(sheet: Paper, height: int) -> int:
    """How far a paper with one row of buttons can scroll in a window of this height."""
    return max(0, len(rows_of(sheet.lines)) + _MARGINS + 4 - height)


def paper(screen: Area, sheet: Paper, buttons: tuple[Button, ...], top: int = 0) -> None:
    """`top` is the first row to show, if all do not fit."""
    rows = rows_of(sheet.lines)
    above = SMALL.height + 2 if sheet.cards else 0
    side_by_side = button_rows(buttons, TEXT_WIDTH)
    listed = len(list_rows(buttons, TEXT_WIDTH))
    below = listed + bool(rows) if sheet.listed else len(side_by_side) + bool(buttons)
    body = _lay(screen, sheet.title, above + len(rows) + below)
    room = body.height - above - below
    hidden = len(rows) - room
    top = max(0, min(top, hidden))
    named_cards(body, sheet.cards)
    for y, row in enumerate((rows[: sheet.pinned] + rows[sheet.pinned + top :])[:room], above):
        body.put(0 if isinstance(row, str) else (body.width - width_of(row)) // 2, y, row)
    if sheet.listed:
        button_list(body.part(0, body.height - listed), buttons)
    else:
        for y, spans in enumerate(side_by_side, body.height - len(side_by_side)):
            body.centre(y, spans)
    if hidden > 0 and rows:
        arrows = Span(" ▲" * (top > 0), key="up"), Span(" ▼" * (top < hidden), key="down")
        body.right(body.height - below, arrows, "accent")


def question(
    screen: Area, sheet: Paper, buttons: tuple[Button, ...], text: str, position: int
) -> None:
    """A paper with a line to type the answer in."""
    rows = rows_of(sheet.lines)
    body = _lay(screen, sheet.title, len(rows) + 4)
    for y, row in enumerate(rows):
        body.put(0, y, row)
    typing_line(body.part(0, len(rows) + 1, height=1), text, position)
    body.centre(body.height - 1, button_spans(buttons))


def _lay(screen: Area, title: str, rows: int) -> Area:
    """An empty sheet, as high as it needs or as there is room for, clear of the two bars."""
    # In a narrow window it takes the whole width, rather than leave scraps of words beside it.
    width = screen.width if screen.width < TEXT_WIDTH + 26 else TEXT_WIDTH + 6
    page = screen.inset(0, 1).middle(width, rows + _MARGINS).filled("paper")
    page.frame("╔═╗║╚╝", "rule")
    page.centre(0, f" {title} ", "accent")
    return page.middle(TEXT_WIDTH, page.height - _MARGINS)
