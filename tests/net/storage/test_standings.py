from collections import Counter
from math import log10

import pytest
from msgspec.structs import replace

from ropjarka_net.storage.background_reading import StoredMatches
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.rating import Game, ratings
from ropjarka_net.storage.standings import standings
from ropjarka_net.storage.summary import Summary, summary_of
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.match import Step
from ropjarka_protocol.verdict import Ending
from tests.support.staged_logs import table_at
from tests.support.stored import put, seated


def won(winners, losers, **changes):
    """Each letter is a person, or a bot if it is "-"."""
    names = winners[0], losers[0], winners[1], losers[1]
    keys, bots = tuple(n.encode() for n in names), tuple(n == "-" for n in names)
    summary = Summary("", 0, 0, names, keys, bots, (1000, 0), (2, 1), 9, Ending.POINTS, 0)
    return replace(summary, **{"counts": True, **changes})


def rows(table):
    return {"".join(row.names): row for row in table.people + table.pairs}


def test_people_and_pairs_get_their_wins_borgos_and_bids():
    bids = {"bids": (3, 1, 2, 0), "bids_made": (2, 0, 2, 0)}
    table = rows(standings([won("AB", "CD", **bids), won("CD", "BA", **bids)], bots=False))
    results = {
        n: (r.played, r.won, r.lost, r.borgos, r.bids, r.bids_made) for n, r in table.items()
    }
    assert results["A"] == (2, 1, 1, 3, 3, 2) and results["C"] == (2, 1, 1, 3, 4, 2)
    assert results["AB"] == (2, 1, 1, 3, 6, 4) and set(table) == {*"ABCD", "AB", "CD"}
    assert {row.rating for row in table.values()} == {1500}


@pytest.mark.parametrize(
    "change", [{"counts": False}, {"branch": True}, {"ending": Ending.DISSOLVED, "winner": None}]
)
def test_what_does_not_count(change):
    assert not rows(standings([won("AB", "CD", **change)], bots=False))


def test_matches_against_a_team_of_bots_stand_apart():
    matches = [won("A-", "--"), won("AB", "--"), won("B-", "A-")]
    people, bots = rows(standings(matches, bots=False)), rows(standings(matches, bots=True))
    assert {name: row.won for name, row in people.items()} == {"A": 0, "B": 1}
    assert {name: row.won for name, row in bots.items()} == {"A": 2, "B": 1, "AB": 1}


def test_a_changed_name_keeps_its_results_and_a_borrowed_one_gets_none():
    renamed = won("AB", "CD", names=("Z", "C", "B", "D"))
    borrowed = won("CD", "XZ", keys=(b"C", b"X", b"D", b"stranger"), names=("C", "X", "D", "B"))
    table = rows(standings([borrowed, renamed, won("AB", "CD")], bots=False))
    assert (table["Z"].won, table["B"].won, table["B 2"].won) == (2, 2, 0) and "A" not in table


def test_a_win_is_worth_more_with_a_weak_partner_and_over_strong_opponents():
    known = [won("ST", "WV")] * 6
    wins = [won("AW", "xy"), won("BS", "xy"), won("Cp", "ST"), won("Dp", "WV")]
    table = rows(standings(known + wins, bots=False))
    assert table["A"].rating > table["B"].rating > 1500
    assert table["C"].rating > table["D"].rating > 1500
    assert rows(standings((known + wins)[::-1], bots=False)) == table


def test_ratings_are_on_the_elo_scale():
    teams = ("a", "b"), ("c", "d")
    rated = ratings(Counter({Game(*teams, 1): 3000, Game(*teams, 0): 1000}))
    gap = (rated["a"] + rated["b"] - rated["c"] - rated["d"]) / 2
    assert gap == pytest.approx(400 * log10(3), abs=1)


def test_the_bid_of_a_stand_in_is_not_the_players(tmp_path):
    played = table_at("reveal")
    (line,) = played.match.sheet
    summary = summary_of(put(tmp_path, played.record()))
    assert summary.bids == tuple(int(seat == line.deal.bidder) for seat in range(4))
    assert sum(summary.bids_made) == line.outcome.made
    table = table_at("play").go_on(away=[line.deal.bidder])
    table.play(lambda match: match.turn.step is Step.REVEAL, proven=True)
    summary = summary_of(put(tmp_path, table.record()))
    assert (summary.deals, summary.bids, summary.bots) == (1, (0,) * 4, (False,) * 4)


def test_a_known_name_with_a_new_key_is_noticed_in_its_first_match_only(tmp_path):
    def noticed(table):
        summary_of(put(tmp_path, table.record()))
        return StoredMatches(Home(tmp_path), Signer(b"Ann").key).names_with_new_keys(table.match)

    assert noticed(seated(("Ann", "Bo", "Cia", "Dbot"))) == []
    with_another_bo = "Ann", "BO", "Eva", "Dbot"  # a test player's key comes from the spelling
    assert noticed(seated(with_another_bo, 1)) == ["BO"]
    assert noticed(seated(with_another_bo, 2)) == []
