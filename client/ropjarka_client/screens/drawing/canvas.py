"""A grid of styled cells to draw on. Text is only ever put in cells, and clipped to its area, so
no name or chat line can move anything else."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from wcwidth import iter_graphemes, wcswidth


class Span(NamedTuple):
    text: str
    style: str = ""  # names in the theme, with commas between
    key: str = ""  # what a click on it presses


Text = str | Sequence[Span]
Cell = tuple[str, str]  # what it shows, and its styles; a wide character's second cell shows ""


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [list(_cells(" ", "panel") * width) for _ in range(height)]
        self.targets: list[tuple[Area, str]] = []
        self.cursor: tuple[int, int] | None = None

    @property
    def area(self) -> "Area":
        return Area(self, 0, 0, self.width, self.height, "panel")

    def key_at(self, x: int, y: int) -> str:
        """What a click here presses. Whatever was drawn last lies on top."""
        for area, key in reversed(self.targets):
            if 0 <= x - area.x < area.width and 0 <= y - area.y < area.height:
                return key
        return ""

    def __str__(self) -> str:
        return "\n".join("".join(text for text, _styles in row) for row in self.rows)


class Area(Struct, frozen=True):
    canvas: Canvas
    x: int
    y: int
    width: int
    height: int
    ground: str  # the style beneath all that is put here

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Area":
        """By default it reaches to the right and bottom edges, and it never goes beyond them."""
        x, y = max(0, x), max(0, y)
        right = self.width if width is None else min(self.width, x + width)
        bottom = self.height if height is None else min(self.height, y + height)
        size = max(0, right - x), max(0, bottom - y)
        return Area(self.canvas, self.x + x, self.y + y, *size, self.ground)

    def middle(self, width: int, height: int) -> "Area":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def inset(self, x: int, y: int = 0) -> "Area":
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def filled(self, ground: str) -> "Area":
        blank = _cells(" ", ground) * self.width
        for y in range(self.height):
            self._write(0, y, blank)
        self.target("")
        return replace(self, ground=ground)

    def target(self, key: str) -> None:
        self.canvas.targets.append((self, key))

    def put(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height:
            return x
        x = max(0, x)
        for span in _spans(text):
            cells = _cells(clip(span.text, self.width - x), self._styles(style, span.style))
            self._write(x, y, cells)
            if span.key:
                self.part(x, y, len(cells), 1).target(span.key)
            x += len(cells)
        return x

    def centre(self, y: int, text: Text, style: str = "") -> None:
        self.put((self.width - width_of(text)) // 2, y, text, style)

    def right(self, y: int, text: Text, style: str = "") -> None:
        self.put(self.width - width_of(text), y, text, style)

    def paragraph(self, y: int, text: str, style: str = "") -> int:
        """Returns the row after it."""
        lines = wrap(text, self.width)
        for row, line in enumerate(lines, y):
            self.put(0, row, line, style)
        return y + len(lines)

    def frame(self, edges: str = "╭─╮│╰╯", style: str = "") -> None:
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(edges)
        ink, line = self._styles(style), across * (self.width - 2)
        if self.width < 2 or self.height < 2:
            return
        self._write(0, 0, _cells(top_left + line + top_right, ink))
        for y in range(1, self.height - 1):
            self._write(0, y, side := _cells(down, ink))
            self._write(self.width - 1, y, side)
        self._write(0, self.height - 1, _cells(bottom_left + line + bottom_right, ink))

    def _styles(self, *styles: str) -> str:
        return ",".join(filter(None, (self.ground, *styles)))

    def _write(self, x: int, y: int, cells: tuple[Cell, ...]) -> None:
        if not cells:
            return
        row, start = self.canvas.rows[self.y + y], self.x + x
        end = start + len(cells)
        # Half of a wide character would push the rest of its row aside.
        if not row[start][0]:
            row[start - 1] = " ", row[start][1]
        if end < len(row) and not row[end][0]:
            row[end] = " ", row[end][1]
        row[start:end] = cells


def width_of(text: Text) -> int:
    return sum(_width(span.text) for span in _spans(text))


def clip(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    return _head(text, width - 1) + "…" if width > 0 else ""


@lru_cache(maxsize=512)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Unlike `textwrap`, this counts cells, of which an emoji takes two."""
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and _width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines += [""] if lines[-1] else []
        while _width(word) > width >= 2:
            lines[-1:] = head, _ = _head(word, width), ""
            word = word[len(head) :]
        lines[-1] = word
    return tuple(lines)


def centred(text: str, width: int, style: str = "") -> list[Text]:
    """Wrapped into rows of spans, which a paper centres."""
    return [(Span(line, style),) for line in wrap(text, width)]


def _spans(text: Text) -> Sequence[Span]:
    return (Span(text),) if isinstance(text, str) else text


def _width(text: str) -> int:
    return len(_cells(text, ""))


def _head(text: str, width: int) -> str:
    """As much of the text as fits. It must be wider than that."""
    shown = [text for text, _styles in _cells(text, "")]
    return "".join(shown[: width if shown[width] else width - 1])


@lru_cache(maxsize=4096)
def _cells(text: str, styles: str) -> tuple[Cell, ...]:
    cells: list[Cell] = []
    for grapheme in iter_graphemes(text):
        width = wcswidth(grapheme)  # negative for a control character
        cells += [("\ufffd", styles)] if width < 0 else [(grapheme, styles), ("", styles)][:width]
    return tuple(cells)
