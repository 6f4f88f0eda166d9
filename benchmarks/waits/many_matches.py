"""What grows with the number of stored matches."""

import shutil
import time

from tests.support.lan import Lan
from tests.support.table import Table

from .clock import record_in, report, run, screen, timed


def with_summaries(home):
    """A summary has the same size whatever the match, so these are conceded at once."""
    (home / "matches").mkdir(parents=True)
    for seed in range(200):
        table = Table(seed).play(lambda match: match.has_teams)
        table.write(table.concession())
        (home / "matches" / f"{seed}.ropjarka").write_bytes(table.endorse().record())
    run(home, "history")
    report("history, 200 matches", [timed(run, home, "history") for _ in range(5)])


def without_summaries(home):
    """Each copy of a match must be read, like a match of its own."""
    options = "--plain", "--name", "Åsa", "--autoplay", "easy", "--level", "easy", "--pace", 0
    run(home, "solo", *options, "--deals", 10, "--rule", "target=2000")
    record, times = record_in(home), []
    for number in range(499):
        shutil.copy(record, record.with_stem(f"{record.stem}-{number}"))
    with Lan() as lan:
        (host,) = lan.laptops(1)
        for _ in range(3):
            shutil.rmtree(home / "summaries", ignore_errors=True)
            began = time.monotonic()
            with screen(home, host) as terminal:
                terminal.see("Open a table")
                times.append(time.monotonic() - began)
    report("lobby, 500 records of 10 deals without summaries", times)
    report("history, the same", [timed(run, home, "history")])


def many_matches(folder):
    with_summaries(folder / "summarised")
    without_summaries(folder / "copied")
