"""`ropjarka history`: the stored matches, and how each player has done in them."""

import shutil
from collections import Counter
from pathlib import Path
from textwrap import wrap

from ropjarka_net.storage import archive
from ropjarka_net.storage.archive import Summary
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.seats import SEATS, team_of
from ropjarka_protocol.text import clean, distinct_names
from ropjarka_protocol.verdict import Ending, Result

from ..i18n import _, ngettext
from ..words.endings import result_sentence
from ..words.errors import explain
from ..words.phrases import borgo_count, deal_count
from ..words.score import standing_sentence

_UNBOUNDED = 1000  # columns, in a pipe


def history_lines(home: Home) -> list[str]:
    lines, summaries = [], []
    for place, record in enumerate(archive.records(home), 1):
        try:
            summaries.append(archive.summary_of(record))
            lines += _match_lines(place, record, summaries[-1])
        except Explained as why:
            lines.append(clean(f"{place}. {record.name}: {explain(why)}"))
    if not lines:
        return [_("No match has been played yet.")]
    results = _results([s for s in summaries if s.ending not in (None, Ending.DISSOLVED)])
    return [
        _("Matches, the latest first:"),
        *lines,
        *(["", _("Players, in finished matches:"), *results] if results else []),
        "",
        _("The records are in {path}.").format(path=home.matches),
        _("To see one again: ropjarka replay NUMBER"),
    ]


def _match_lines(place: int, record: Path, summary: Summary) -> list[str]:
    if summary.ending:
        state = result_sentence(
            summary.names, Result(summary.ending, summary.winner), summary.score
        )
    elif (notes := archive.notes_on(record)).replaced:
        state = _("The others went on without you.")
    else:
        state = _("Put away.") if notes.put_away else _("Unfinished.")
    standing = standing_sentence(summary.names, Standing(summary.score, summary.borgos))
    number = f"{place}. "
    heading = f"{number}{summary.when:%Y-%m-%d %H:%M}, {deal_count(summary.deals)}. {state}"
    indent = " " * len(number)
    width = shutil.get_terminal_size((_UNBOUNDED, 0)).columns - 1
    lines = heading, indent + standing
    return [part for line in lines for part in wrap(line, max(width, 20), subsequent_indent=indent)]


def _results(finished: list[Summary]) -> list[str]:
    """A person is their key, under their latest name. Bots of one name count as one."""
    names: dict[bytes | str, str] = {}
    tallies: dict[bytes | str, Counter[str]] = {}
    for summary in finished:
        for seat in SEATS:
            who = summary.names[seat] if summary.bots[seat] else summary.keys[seat]
            name, team = summary.names[seat], team_of(seat)
            names.setdefault(who, f"{name} ({_('bot')})" if summary.bots[seat] else name)
            tallies.setdefault(who, Counter()).update(
                played=1,
                won=summary.winner == team,
                lost=summary.winner == 1 - team,
                borgos=summary.borgos[team],
            )
    shown = dict(zip(names, distinct_names(list(names.values())), strict=True))
    ranking = sorted(tallies, key=lambda who: (isinstance(who, str), -tallies[who]["won"]))
    return [_result_line(shown[who], tallies[who]) for who in ranking]


def _result_line(name: str, tally: Counter[str]) -> str:
    line = ngettext(
        "{name}: {played} match, won {won}, lost {lost}, took {borgos}.",
        "{name}: {played} matches, won {won}, lost {lost}, took {borgos}.",
        tally["played"],
    )
    return line.format(
        name=name,
        played=tally["played"],
        won=int(tally["won"]),
        lost=int(tally["lost"]),
        borgos=borgo_count(tally["borgos"]),
    )
