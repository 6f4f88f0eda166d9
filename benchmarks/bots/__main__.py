"""Contests between the bots. Every deal is played twice, with the teams swapped.

python -m benchmarks.bots matches strong easy --pairs 40 --seed 1
python -m benchmarks.bots ismcts --pairs 100 --seed 1
"""

import argparse
import random
import time
from dataclasses import replace
from math import sqrt
from statistics import fmean, quantiles, stdev

from ropjarka_client.bots import LEVELS
from ropjarka_client.bots.levels import choose
from ropjarka_protocol.rules.deal import Phase, new_deal
from ropjarka_protocol.rules.moves import Move, Raise
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Outcome, Standing, winner
from ropjarka_protocol.rules.seats import TEAMS, Team
from ropjarka_protocol.rules.view import View

from .table import Player, finish, play_match, play_until, shuffled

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


def bot(level: str, seed: str) -> Entrant:
    rng = random.Random(f"{seed} {level}")
    return Entrant(level, lambda view: choose(level, view, rng))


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
            wins[-1] += winner(outcome.after, outcome.bidders) == team
        if pair % 5 == 0 or pair == pairs:
            print(
                f"{first.name} beats {second.name} in {share(sum(wins), 2 * pair)} of matches;"
                f" by pairs {mean_with_interval([50.0 * won for won in wins])}%;"
                f" {len(first.contracts) + len(second.contracts)} deals"
            )
            print(first.report(), second.report(), sep="\n", flush=True)


def before_first_lead(seed: str, bidder: Player) -> OpenDeal:
    rng = random.Random(seed)
    table = OpenDeal(new_deal(Standing(), rng.randrange(4)), shuffled(rng))
    table = play_until(Phase.PLAY, table, (bidder, bidder))
    if isinstance(move := bidder(table.view(table.deal.turn)), Raise):
        return table.after(table.deal.turn, move)
    return replace(table, deal=replace(table.deal, raised=True))  # the contract stands


def against_ismcts(first: Entrant, pairs: int, seed: str, exploration: float | None) -> None:
    from .ismcts import EXPLORATION, Searcher

    searcher = Searcher(random.Random(seed), exploration or EXPLORATION)
    second, bidder = Entrant("ISMCTS", searcher), bot("normal", seed)
    finish(before_first_lead(f"{seed} warm-up", bidder), (first, first))
    margins: list[float] = []
    for pair in range(1, pairs + 1):
        table = before_first_lead(f"{seed} {pair}", bidder)
        margins.append(0)
        for team in TEAMS:
            # Its mean time follows ours, with any shortfall so far made up.
            searcher.seconds = 2 * fmean(first.seconds) - fmean(second.seconds or first.seconds)
            teams = seated(first, second, team)
            outcome = finish(table, teams)
            teams[outcome.bidders].contracts.append(outcome)
            margins[-1] += outcome.after.score[team] - outcome.after.score[1 - team]
        if pair % 10 == 0 or pair == pairs:
            won, lost = sum(m > 0 for m in margins), sum(m < 0 for m in margins)
            print(
                f"{first.name} wins {won}, loses {lost} and ties {pair - won - lost} deals:"
                f" {share(won, won + lost)};"
                f" points a deal {mean_with_interval([m / 2 for m in margins])};"
                f" ISMCTS runs {fmean(searcher.simulations):.0f} simulations a move"
            )
            print(first.report(), second.report(), sep="\n", flush=True)


def main() -> None:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--pairs", type=int, default=20, help="how many to play twice")
    common.add_argument("--seed", default="1")
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    contests = parser.add_subparsers(dest="contest", required=True)
    whole = contests.add_parser("matches", parents=[common], help="whole matches")
    whole.add_argument("levels", nargs=2, choices=LEVELS)
    cards = contests.add_parser("ismcts", parents=[common], help="card play; needs open_spiel")
    cards.add_argument("--exploration", type=float, help="the constant in ISMCTS's UCT formula")
    args = parser.parse_args()
    if args.contest == "matches":
        matches(
            bot(args.levels[0], args.seed), bot(args.levels[1], args.seed), args.pairs, args.seed
        )
    else:
        against_ismcts(bot("strong", args.seed), args.pairs, args.seed, args.exploration)
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
