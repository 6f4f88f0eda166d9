"""The standings as columns of figures."""

from collections.abc import Sequence

from ...i18n import _
from ...session.state import Row
from ...words.phrases import all_of
from .canvas import Span, Text, clip, width_of


def standings_rows(tables: Sequence[tuple[str, Sequence[Row]]], width: int) -> list[Text]:
    """The first row heads the columns of them all."""
    heads = _("Matches"), _("Won"), _("Borgo"), _("Bids made"), _("Rating")
    widths = [max(width_of(head), 5) + 1 for head in heads]

    def line(name: str, cells: Sequence[object], style: str = "") -> Text:
        figures = "".join(f"{cell:>{room}}" for cell, room in zip(cells, widths, strict=False))
        name = clip(name, width - width_of(figures))
        return [Span(name + " " * (width - width_of(name + figures)) + figures, style)]

    lines = [line("", heads, "quiet")]
    for title, rows in tables:
        lines.append(line(title, (), "strong"))
        for row in rows:
            cells = row.played, row.won, row.borgos, f"{row.bids_made}/{row.bids}", row.rating
            lines.append(line(all_of(row.names), cells))
        lines.append("")
    return lines[:-1]
