"""Sends a canvas to the terminal: only the cells that differ from the last one. prompt_toolkit's
renderer would compare every cell, which doubles the cost of a frame."""

import os
import sys
from functools import cache
from itertools import compress, count
from operator import itemgetter, ne

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from ..glyphs import in_console_font, showable
from .drawing.canvas import Canvas, Cell, width_of


class Painter:
    def __init__(self, output: Output, depth: ColorDepth) -> None:
        self._output, self._depth = output, depth
        # Windows Terminal finds a missing glyph in another font. The older console does not.
        self._one_font = sys.platform == "win32" and "WT_SESSION" not in os.environ
        self._last: tuple[Canvas, Style] | None = None
        self._ink: Attrs | None = None

    def forget(self) -> None:
        """The screen has been erased."""
        self._last = None

    def paint(self, canvas: Canvas, theme: Style) -> None:
        output, (old, old_theme) = self._output, self._last or (canvas, None)
        anew = (old.width, old.height, old_theme) != (canvas.width, canvas.height, theme)
        output.cursor_goto(0, 0)  # the one place that vt100 and an old Windows console number alike
        for y, row in enumerate(canvas.rows):
            output.cursor_down(1 if y else 0)
            if anew or row != old.rows[y]:
                self._paint_row(row, [] if anew else old.rows[y], theme)
        output.reset_attributes()
        output.cursor_goto(0, 0)
        if canvas.cursor:
            output.cursor_forward(canvas.cursor[0])
            output.cursor_down(canvas.cursor[1])
            output.show_cursor()
        output.flush()
        self._last, self._ink = (canvas, theme), None

    def _paint_row(self, row: list[Cell], before: list[Cell], theme: Style) -> None:
        # Terminals disagree about the width of an emoji. A row that has one is painted whole, and
        # the cursor is put right after each, so that an error cannot shift what follows.
        whole = not before or set(map(len, map(itemgetter(0), row + before))) != {1}
        output, encoding, column = self._output, self._output.encoding(), None
        for x in range(len(row)) if whole else compress(count(), map(ne, row, before)):
            text, styles = row[x]
            if text:
                if x != column:
                    output.write("\r")
                    output.cursor_forward(x)
                if (ink := _ink(theme, styles)) != self._ink:
                    output.set_attributes(ink, self._depth)
                    self._ink = ink
                output.write(_glyph(text, encoding, self._one_font))
                column = x + 1 if len(text) == 1 and x + 1 < len(row) and row[x + 1][0] else None


@cache
def _ink(theme: Style, styles: str) -> Attrs:
    return theme.get_attrs_for_style_str(f"class:{styles}")


def _glyph(text: str, encoding: str, one_font: bool) -> str:
    if text.isascii():
        return text
    shown = showable(in_console_font(text) if one_font else text, encoding)
    return text if shown == text else shown[:1].ljust(width_of(text))
