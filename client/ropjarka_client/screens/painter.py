"""Sends a canvas to the terminal: only the cells that differ from the last one."""

from functools import cache

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from .drawing.canvas import Canvas


def paint(output: Output, new: Canvas, old: Canvas | None, theme: Style, depth: ColorDepth) -> None:
    """prompt_toolkit's renderer would compare every cell, which doubles the cost of a frame."""
    style = None
    output.cursor_goto(0, 0)  # the one place that vt100 and an old Windows console number alike
    for y, row in enumerate(new.rows):
        output.cursor_down(1 if y else 0)
        before = old.rows[y] if old else []
        if row == before:
            continue
        # Terminals disagree about the width of an emoji. A row that has one is painted whole, and
        # the cursor is put right after each, so that an error cannot shift what follows.
        whole = not before or any(len(text) != 1 for text, _names in row + before)
        column = None
        for x, (text, names) in enumerate(row):
            if text and (whole or row[x] != before[x]):
                if x != column:
                    output.write("\r")
                    output.cursor_forward(x)
                if _attributes(theme, names) != style:
                    output.set_attributes(style := _attributes(theme, names), depth)
                output.write(text)
                column = x + 1 if len(text) == 1 else None
    output.reset_attributes()
    output.cursor_goto(0, 0)
    if new.cursor:
        output.cursor_forward(new.cursor[0])
        output.cursor_down(new.cursor[1])
        output.show_cursor()
    output.flush()


@cache
def _attributes(theme: Style, names: str) -> Attrs:
    return theme.get_attrs_for_style_str(f"class:{names}")
