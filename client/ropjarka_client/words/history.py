"""The stored matches and the standings, a sentence or two for each."""

from collections.abc import Iterator, Sequence

from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import notes_on, practice_ids
from ropjarka_net.storage.standings import Row, standings
from ropjarka_net.storage.summary import Summary
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.verdict import Result

from ..i18n import _, ngettext
from .endings import result_sentence
from .house_rules import rules_line
from .phrases import all_of, borgo_count, deal_count
from .score import standing_sentence


def match_lines(home: Home, summaries: Sequence[Summary]) -> list[str]:
    """Numbered as `replay`, `resume` and `verify` take them. Details are indented."""
    if not summaries:
        return [_("No match has been played yet.")]
    lines = [_("Matches, the latest first:")]
    practice = practice_ids(home, summaries)
    for place, summary in enumerate(summaries, 1):
        number, when = f"{place}. ", f"{summary.when:%Y-%m-%d %H:%M}"
        lines.append(f"{number}{when}, {deal_count(summary.deals)}. {_state(home, summary)}")
        lines += (" " * len(number) + line for line in _details(summary, summary.id in practice))
    return lines


def standings_tables(home: Home, summaries: Sequence[Summary]) -> list[tuple[str, list[Row]]]:
    """Those that have a row, with their titles."""
    practice = practice_ids(home, summaries)
    people, bots = (standings(summaries, apart, practice) for apart in (False, True))
    tables = (
        (_("Players, in finished matches:"), people.people),
        (_("Pairs:"), people.pairs),
        (_("Against bots:"), bots.people + bots.pairs),
    )
    return [(title, rows) for title, rows in tables if rows]


def standings_lines(home: Home, summaries: Sequence[Summary]) -> list[str]:
    lines: list[str] = []
    for title, rows in standings_tables(home, summaries):
        lines += "", title, *(line for row in rows for line in _row(row))
    return lines


def reading_sentence(unread: int) -> str:
    return ngettext(
        "Reading {count} stored match...", "Reading {count} stored matches...", unread
    ).format(count=unread)


def new_key_sentence(name: str) -> str:
    return _(
        "{name} has another key than the {name} you have played with: a new computer, or another"
        " person. Their results are kept apart."
    ).format(name=name)


def branch_sentence() -> str:
    return _("This is a branch: too few went on for it to count.")


def unconfirmed_sentence() -> str:
    return _("The result is unconfirmed: it counts once half of the computers have signed it.")


def why_not_counted(summary: Summary) -> Iterator[str]:
    """As far as the record itself tells."""
    if summary.branch:
        yield branch_sentence()
    elif summary.ending and not summary.counts:
        yield unconfirmed_sentence()


def _state(home: Home, summary: Summary) -> str:
    if summary.ending:
        return result_sentence(summary.names, Result(summary.ending, summary.winner), summary.score)
    notes = notes_on(home.matches / summary.record, summary.id)
    if notes.replaced:
        return _("The others went on without you.")
    return _("Put away.") if notes.put_away else _("Unfinished.")


def _details(summary: Summary, practice: bool) -> Iterator[str]:
    yield standing_sentence(summary.names, Standing(summary.score, summary.borgos))
    if summary.terms.rules.chosen():
        yield rules_line(summary.terms.rules)
    for deal, names in summary.dealt_again:
        line = _("{names} left in deal {number}, which was dealt again.")
        yield line.format(names=all_of(names), number=deal)
    if practice:
        yield _("Practice: a move was taken back, so the match does not count.")
    else:
        yield from why_not_counted(summary)


def _row(row: Row) -> tuple[str, str]:
    results = ngettext(
        "{name}: {played} match, won {won}, lost {lost}, took {borgos}.",
        "{name}: {played} matches, won {won}, lost {lost}, took {borgos}.",
        row.played,
    ).format(
        name=all_of(row.names),
        played=row.played,
        won=row.won,
        lost=row.lost,
        borgos=borgo_count(row.borgos),
    )
    rest = _("Bids made: {made} of {bids}. Rating: {rating}.")
    return results, "  " + rest.format(made=row.bids_made, bids=row.bids, rating=row.rating)
