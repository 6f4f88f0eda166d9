"""How people have done over the stored matches. A person is a key, under its latest name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from ropjarka_protocol.rules.seats import SEATS, TEAMS, Seat, partner_of, team_of
from ropjarka_protocol.text import distinct_names
from ropjarka_protocol.verdict import Ending

from .rating import Game, Rated, ratings
from .summary import Summary


@dataclass
class Row:
    """One person's results, or a pair's in the matches where they were partners."""

    keys: tuple[bytes, ...]
    names: tuple[str, ...]
    rating: int
    played: int = 0
    won: int = 0
    lost: int = 0
    borgos: int = 0  # taken by the team
    bids: int = 0  # auctions won
    bids_made: int = 0


class Standings(Struct, frozen=True):
    """The highest rated first."""

    people: list[Row]
    pairs: list[Row]


def counted(summary: Summary, practice: Collection[bytes]) -> bool:
    """`practice` holds the ids of the matches in which a move was taken back."""
    real = not summary.branch and summary.id not in practice
    return real and summary.counts and summary.ending is not Ending.DISSOLVED


def against_bots(summary: Summary) -> bool:
    """Whether one team was two bots."""
    return any(summary.bots[team] and summary.bots[partner_of(team)] for team in TEAMS)


def standings(
    summaries: Sequence[Summary], bots: bool, practice: Collection[bytes] = ()
) -> Standings:
    """Of the matches against `bots`, or of those between people. The latest match comes first."""
    names = latest_names(summaries)
    matches = [each for each in summaries if counted(each, practice) and against_bots(each) == bots]
    rated = ratings(Counter(map(_game, matches)))
    rows: dict[tuple[bytes, ...], Row] = {}
    for summary in matches:
        people = [seat for seat in SEATS if not summary.bots[seat]]
        pairs = [(team, partner_of(team)) for team in TEAMS]
        for seats in [(seat,) for seat in people] + [p for p in pairs if set(p) <= set(people)]:
            keys = tuple(sorted((summary.keys[seat] for seat in seats), key=names.__getitem__))
            if keys not in rows:
                rating = round(sum(rated[key] for key in keys) / len(keys))
                rows[keys] = Row(keys, tuple(names[key] for key in keys), rating)
            _count(rows[keys], summary, seats)
    ranked = sorted(rows.values(), key=lambda row: (-row.rating, -row.won, row.names))
    return Standings(
        [row for row in ranked if len(row.keys) == 1], [row for row in ranked if len(row.keys) == 2]
    )


def latest_names(summaries: Sequence[Summary]) -> dict[bytes, str]:
    """All different. Of two people with one name, the one whom we met first keeps it."""
    names = {key: name for each in reversed(summaries) for name, key in _people(each)}
    return dict(zip(names, distinct_names(list(names.values())), strict=True))


def names_with_new_keys(
    summaries: Iterable[Summary], people: Iterable[tuple[str, bytes]]
) -> list[str]:
    """Of these (name, key) pairs: the names that so far only other keys have played under."""
    keys_of = defaultdict(set)
    for summary in summaries:
        for name, key in _people(summary):
            keys_of[name.casefold()].add(key)
    return [name for name, key in people if key not in keys_of.get(name.casefold(), {key})]


def _people(summary: Summary) -> list[tuple[str, bytes]]:
    return [(summary.names[s], summary.keys[s]) for s in SEATS if not summary.bots[s]]


def _count(row: Row, summary: Summary, seats: tuple[Seat, ...]) -> None:
    team = team_of(seats[0])
    row.played += 1
    row.won += summary.winner == team
    row.lost += summary.winner == 1 - team
    row.borgos += summary.borgos[team]
    row.bids += sum(summary.bids[seat] for seat in seats)
    row.bids_made += sum(summary.bids_made[seat] for seat in seats)


def _game(summary: Summary) -> Game:
    """All bots of one level are rated as one player."""
    who: list[Rated] = [summary.levels[s] if summary.bots[s] else summary.keys[s] for s in SEATS]
    result = 0.5 if summary.winner is None else 1 - summary.winner
    return Game((who[0], who[2]), (who[1], who[3]), result)
