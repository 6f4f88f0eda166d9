"""The mark of practice in the top bar, and the guide's lesson over the side panel."""

from .canvas import Area, wrap
from .table import side_area


def practice_badge(screen: Area, text: str) -> None:
    screen.right(0, f" {text} ", "lit,strong")


def lesson_panel(screen: Area, title: str, text: str, task: str) -> None:
    """From the bottom up, so that as much of the score shows as there is room for."""
    side = side_area(screen)
    said = wrap(text, side.width - 2)
    asked = [row for line in task.splitlines() for row in wrap(line, side.width - 2)]
    height = 1 + len(said) + max(3, len(asked))
    sheet = side.part(0, max(0, side.height - height)).filled("paper")
    sheet.put(0, 0, "─" * sheet.width, "rule")
    sheet.centre(0, f" {title} ", "accent")
    sheet.inset(1).paragraph(1, text)
    for y, row in enumerate(asked, len(said) + 1):
        sheet.put(0, y, f" {row}".ljust(sheet.width), "lit,strong")
