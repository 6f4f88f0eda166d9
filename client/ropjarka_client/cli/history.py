"""`ropjarka history`: the stored matches, and how each player has done in them."""

import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path
from textwrap import wrap

from ropjarka_net.storage import match_copies
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import notes_on, practice_ids
from ropjarka_net.storage.standings import Row, Standings, against_bots, counted, standings
from ropjarka_net.storage.summarising import summarise_all
from ropjarka_net.storage.summary import Summary
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.text import clean

from ..i18n import _
from ..progress_bar import progress_bar
from ..words.errors import explain
from ..words.history import match_lines, standings_lines

_UNBOUNDED = 1000  # columns, in a pipe


def history(home: Home, as_json: bool) -> None:
    print(json.dumps(_facts(home, *_read(home))) if as_json else "\n".join(history_lines(home)))


def history_lines(home: Home) -> list[str]:
    summaries, unreadable = _read(home)
    lines = match_lines(home, summaries) + standings_lines(home, summaries)
    if unreadable:
        lines += "", _("Files that were passed over:")
        lines += (clean(f"{path.name}: {explain(why)}") for path, why in unreadable.items())
    lines = [part for line in lines for part in _wrapped(line)]
    if summaries or unreadable:
        lines += "", _("The records are in {path}.").format(path=home.matches)
    return [*lines, _("To see one again: ropjarka replay NUMBER")] if summaries else lines


def _read(home: Home) -> tuple[list[Summary], dict[Path, Explained]]:
    with progress_bar(_("Reading")) as progress:
        found = summarise_all(sorted(match_copies.files(home.matches)), progress)
    return (
        match_copies.one_each(each for each in found.values() if isinstance(each, Summary)),
        {path: why for path, why in found.items() if isinstance(why, Explained)},
    )


def _wrapped(line: str) -> list[str]:
    width = max(shutil.get_terminal_size((_UNBOUNDED, 0)).columns - 1, 20)
    number_or_indent = re.match(r"\d+\. | +", line)
    indent = " " * (number_or_indent.end() if number_or_indent else 2)
    return wrap(line, width, subsequent_indent=indent) or [""]


def _facts(
    home: Home, summaries: list[Summary], unreadable: dict[Path, Explained]
) -> dict[str, object]:
    practice = practice_ids(home, summaries)
    return {
        "matches": [_match(home, *numbered, practice) for numbered in enumerate(summaries, 1)],
        **_tables(standings(summaries, bots=False, practice=practice)),
        "against_bots": _tables(standings(summaries, bots=True, practice=practice)),
        "unreadable": [{"file": p.name, "why": explain(why)} for p, why in unreadable.items()],
    }


def _match(home: Home, number: int, summary: Summary, practice: set[bytes]) -> dict[str, object]:
    seats = zip(summary.names, summary.keys, summary.bots, strict=True)
    return {
        "number": number,
        "id": summary.id.hex(),
        "file": summary.record,
        "when": summary.when.isoformat(timespec="seconds"),
        "players": [{"name": name, "key": key.hex(), "bot": bot} for name, key, bot in seats],
        "rules": summary.terms.rules.chosen(),
        "deals": summary.deals,
        "score": summary.score,
        "borgos": summary.borgos,
        "finished": summary.ending is not None,
        "ending": summary.ending and summary.ending.value,
        "winner": summary.winner,
        "counts": counted(summary, practice),
        "final": summary.final,
        "branch": summary.branch,
        "practice": summary.id in practice,
        "against_bots": against_bots(summary),
        "put_away": notes_on(home.matches / summary.record, summary.id).put_away,
        "dealt_again": [{"deal": deal, "left": names} for deal, names in summary.dealt_again],
    }


def _tables(tables: Standings) -> dict[str, object]:
    def results(row: Row) -> dict[str, object]:
        return {name: value for name, value in asdict(row).items() if isinstance(value, int)}

    return {
        "people": [
            {"name": row.names[0], "key": row.keys[0].hex(), **results(row)}
            for row in tables.people
        ],
        "pairs": [
            {"names": row.names, "keys": [key.hex() for key in row.keys], **results(row)}
            for row in tables.pairs
        ],
    }
