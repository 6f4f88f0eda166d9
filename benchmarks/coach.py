"""Is the coach right? Run `python -m benchmarks.coach [DEALS] [SEED]`.

`easy` and `strong` each play the same deals against themselves, and the coach judges every seat.
Its card notes on `easy` are then checked by solving the true deal exactly, as far as the project's
own search reaches: the last five tricks.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator

from ropjarka_client.bots.levels import choose
from ropjarka_client.coach.decisions import Decision, decisions
from ropjarka_client.coach.hindsight import gains_in_hindsight
from ropjarka_client.coach.jobs import examine
from ropjarka_client.coach.notes import Finding, Mistake
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.deal import new_deal
from ropjarka_protocol.rules.moves import Play
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Standing

from .bots.table import shuffled

SOLVABLE = 20  # cards left
Findings = list[tuple[Decision, Finding | None]]


def played(level: str, seed: str) -> Opened:
    rng = random.Random(seed)
    start = table = OpenDeal(new_deal(Standing(), rng.randrange(4)), shuffled(rng))
    moves = []
    while not table.deal.outcome:
        seat = table.deal.turn
        moves.append((seat, choose(level, table.view(seat), rng)))
        table = table.after(*moves[-1])
    return Opened(start.hands, tuple(moves), start.deal)


def coached(level: str, deals: int, seed: str) -> Iterator[tuple[Opened, Findings, float]]:
    """Each deal, with the CPU seconds that the coach took over its four seats."""
    for number in range(deals):
        opened, start = played(level, f"{seed} {number}"), time.process_time()
        findings = [(each, examine(each)) for each in decisions(opened, last_deal=False)]
        yield opened, findings, time.process_time() - start


def mean_and_margin(values: list[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.2f} ± {margin:.2f}"


def main(deals: int, seed: str) -> None:
    for level in "easy", "strong":
        counts, seconds, gains = [], [], []
        for _opened, findings, took in coached(level, deals, seed):
            mistakes = [(each, found) for each, found in findings if isinstance(found, Mistake)]
            counts.append(float(len(mistakes)))
            seconds.append(took)
            for each, mistake in mistakes if level == "easy" else ():
                if isinstance(each.played, Play):
                    exact = gains_in_hindsight(
                        each.position, each.played, [mistake.better], SOLVABLE
                    )
                    gains += map(float, exact.values())
        print(f"{level}: {mean_and_margin(counts)} mistakes a deal (95%), over {deals} deals")
        print(f"  CPU a deal: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")
        if len(gains) > 1:
            print(f"  {len(gains)} card notes solved: `better` gains {mean_and_margin(gains)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100, "".join(sys.argv[2:3]) or "coach")
