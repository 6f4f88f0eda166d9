"""The score sheet, ruled like one kept on paper, and the sum of a single deal."""

from collections.abc import Sequence

from ropjarka_protocol.match import Scored
from ropjarka_protocol.rules.scoring import Pair
from ropjarka_protocol.rules.seats import Team, partner_of

from ...i18n import _
from ...words.phrases import Names, number, team_name
from ...words.score import SheetRow, borgo_taken, headlines, sum_in_words
from .canvas import Span, Text, centred, clip, width_of

_BAR = Span("│", "rule")


def sheet_lines(
    names: Names, teams: tuple[Team, Team], rows: Sequence[SheetRow], width: int, blanks: int = 0
) -> list[Text]:
    """With empty lines to fill, until it has `blanks` of them in all."""
    column = (width - 6) // 3
    widths = 3, column, column, width - 6 - 2 * column

    def line(*cells: Span) -> Text:
        padded = [c._replace(text=_right(c.text, w)) for c, w in zip(cells, widths, strict=True)]
        return [span for cell in padded for span in (_BAR, cell)][1:]

    def score(row: SheetRow, team: Team) -> Span:
        if row.suffered_borgo == team:
            return Span(f"{_('Borgo')} {number(row.score[team])}", "bad")
        return Span(number(row.score[team]), "bad" if team == row.bidders and not row.made else "")

    def bid(row: SheetRow) -> Span:
        made = f" {row.bid:3} {'√' if row.made else '×'}"
        return Span(clip(row.bidder, widths[3] - 1 - len(made)) + made, "quiet")

    def deal(row: SheetRow) -> list[Text]:
        """A Borgo is marked in the column of those who lost by it, so its takers are named."""
        cells = Span(str(row.number), "quiet"), *(score(row, team) for team in teams), bid(row)
        if row.suffered_borgo is None:
            return [line(*cells)]
        taken = clip(f" ● {borgo_taken(names, row)}", width - 4)
        return [line(*cells), [Span("   "), _BAR, Span(_left(taken, width - 4), "accent")]]

    blank = Span("")
    return [
        line(blank, *(Span(names[team], "strong") for team in teams), blank),
        line(
            blank, *(Span(names[partner_of(t)], "strong") for t in teams), Span(_("Bid"), "quiet")
        ),
        [Span("╪".join("═" * each for each in widths), "rule")],
        *(each for row in rows for each in deal(row)),
        *[line(blank, blank, blank, blank)] * (blanks - len(rows)),
    ]


def sum_lines(scored: Scored, teams: tuple[Team, Team], width: int, watching: bool) -> list[Text]:
    """Made or failed, what each team took, and how that gave the new score."""
    names, outcome = scored.names, scored.outcome
    ours = outcome.made == (outcome.bidders == teams[0])
    tone = "strong" if watching else "good" if ours else "bad"
    sides = [clip(names[team], 7) for team in teams] if watching else [_("We"), _("They")]
    lines = [row for line in headlines(names, outcome) for row in centred(line, width, tone)]

    def figures(label: str, pair: Pair, style: str = "") -> Text:
        return [Span(f"{label:10}", "quiet"), *(Span(f"{pair[t]:8}", style) for t in teams)]

    if not outcome.miscounted:
        lines += [
            [Span(" " * 10 + "".join(" " * (8 - width_of(s)) + s for s in sides), "strong")],
            figures(_("Tricks"), scored.deal.tricks_won, "quiet"),
            figures(_("Cards"), outcome.card_points),
            figures(_("Trumps"), outcome.trump_points),
            figures(_("In all"), outcome.points, "strong"),
        ]
    lines.append("")
    for team in teams:
        lines += centred(team_name(names, team), width, "strong")
        lines += centred(sum_in_words(outcome, team), width)
    return lines


def _left(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _right(text: str, width: int) -> str:
    text = clip(text, width - 1) + " " if len(text) != width else text
    return " " * (width - width_of(text)) + clip(text, width)
