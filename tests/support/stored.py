"""Records for tests of the data folder: quick to make, and put where the program looks."""

import os
from pathlib import Path

from tests.support.staged_logs import FOUR
from tests.support.table import Table

FORMAT_1 = Path(__file__).parents[1] / "net" / "storage" / "folders" / "format-1"


def put(folder, data, name=None):
    """Among the matches of this data folder, as the latest."""
    matches = folder / "matches"
    matches.mkdir(parents=True, exist_ok=True)
    count = len(os.listdir(matches))
    path = matches / (name or f"{count}.ropjarka")
    path.write_bytes(data)
    os.utime(path, (1e9 + count, 1e9 + count))
    return path


def seated(names=FOUR, seed=0, terms=None):
    """The draw is over. The first and the third are partners."""
    return Table(seed, None, None, names, terms, True).play(lambda match: match.has_teams)


def conceded_by(name, names=FOUR, seed=0, terms=None):
    """No laptop has endorsed it yet."""
    table = seated(names, seed, terms)
    team = table.match.names.index(name) % 2
    table.play(lambda match: match.turn.seat % 2 == team, proven=True)
    table.write(table.concession())
    return table
