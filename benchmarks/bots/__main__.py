"""Contests between the bots. Every deal is played twice, with the teams swapped.

python -m benchmarks.bots matches strong easy --pairs 40 --seed 1
python -m benchmarks.bots matches strong:0.25 strong@old/bin/python

`:SHARE` does that share of the level's work, as a slow laptop would. `@PYTHON` is the level in the
release that this interpreter has installed; its own time is not measured.
"""

import argparse
import random
import time
from math import sqrt
from statistics import fmean, quantiles, stdev

from ropjarka_client.bots import LEVELS
from ropjarka_client.bots.levels import choose
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.scoring import Outcome
from ropjarka_protocol.rules.seats import TEAMS, Team
from ropjarka_protocol.rules.view import View

from .other_release import OtherRelease
from .table import Player, play_match

Z = 1.96


class Entrant:
    """A player, with a record of its thinking time and its contracts."""

    def __init__(self, name: str, player: Player) -> None:
        self.name, self.player = name, player
        self.seconds: list[float] = []  # for each move that was not forced
        self.contracts: list[Outcome] = []

    def __call__(self, view: View) -> Move:
        start = time.process_time()
        move = self.player(view)
        spent = time.process_time() - start
        if view.deal.phase is Phase.GIVE_BACK or len(view.legal_moves()) > 1:
            self.seconds.append(spent)
        return move

    def report(self) -> str:
        made = sum(outcome.made for outcome in self.contracts)
        return (
            f"  {self.name}: makes {share(made, len(self.contracts))} of its bids,"
            f" mean bid {fmean([o.bid for o in self.contracts] or [0]):.0f},"
            f" Borgo in {sum(o.borgo == o.bidders for o in self.contracts)};"
            f" ms a move: mean {1000 * fmean(self.seconds):.2f},"
            f" p99 {1000 * quantiles(self.seconds, n=100, method='inclusive')[-1]:.2f},"
            f" max {1000 * max(self.seconds):.2f}"
        )


def bot(side: str, seed: str) -> Entrant:
    level, _, python = side.partition("@")
    if python:
        return Entrant(f"{level} of the other release", OtherRelease(level, python))
    level, _, part = side.partition(":")
    rng = random.Random(seed)
    return Entrant(side, lambda view: choose(level, view, rng, share=float(part or 1)))


def share(hits: int, tries: int) -> str:
    """With Wilson's 95% interval."""
    if not tries:
        return "0/0"
    middle = (hits + Z**2 / 2) / (tries + Z**2)
    reach = Z * sqrt(hits * (tries - hits) / tries + Z**2 / 4) / (tries + Z**2)
    return f"{hits}/{tries} = {hits / tries:.1%} ({middle - reach:.1%} to {middle + reach:.1%})"


def mean_with_interval(values: list[float]) -> str:
    reach = Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("inf")
    return f"{fmean(values):.1f} ± {reach:.1f}"


def against_itself(player: Entrant, count: int, seed: str) -> None:
    for match in range(1, count + 1):
        player.contracts += play_match(f"{seed} {match}", (player, player))
        if match % 5 == 0 or match == count:
            print(f"{match} matches", player.report(), sep="\n", flush=True)


def seated(first: Entrant, second: Entrant, team: Team) -> tuple[Entrant, Entrant]:
    return (second, first) if team else (first, second)


def matches(first: Entrant, second: Entrant, pairs: int, seed: str) -> None:
    wins: list[int] = []  # in each pair
    for pair in range(1, pairs + 1):
        wins.append(0)
        for team in TEAMS:
            teams = seated(first, second, team)
            for outcome in play_match(f"{seed} {pair}", teams):
                teams[outcome.bidders].contracts.append(outcome)
            wins[-1] += outcome.winner == team
        if pair % 2 == 0 or pair == pairs:
            print(
                f"{first.name} beats {second.name} in {share(sum(wins), 2 * pair)} of matches;"
                f" by pairs {mean_with_interval([50.0 * won for won in wins])}%;"
                f" {len(first.contracts) + len(second.contracts)} deals"
            )
            print(first.report(), second.report(), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    parser.add_argument("contest", choices=["matches"])
    parser.add_argument("sides", nargs=2, metavar="LEVEL[:SHARE|@PYTHON]")
    parser.add_argument("--pairs", type=int, default=20, help="how many to play twice")
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    if wrong := [side for side in args.sides if not side.startswith(LEVELS)]:
        parser.error(f"{wrong[0]} is no level; these exist: {', '.join(LEVELS)}")
    first, second = (bot(side, f"{args.seed} {place}") for place, side in enumerate(args.sides))
    if args.sides[0] == args.sides[1]:
        against_itself(first, 2 * args.pairs, args.seed)
    else:
        matches(first, second, args.pairs, args.seed)
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
