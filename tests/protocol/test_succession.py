"""Going on without someone: who binds whom, what becomes of the deal, and the way back."""

import pytest
from msgspec.structs import replace

from ropjarka_protocol.charter import new_charter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.consent import return_request, vote
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.log import LARGEST_JUMP, Ahead, Dropped, Known, Void
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import read_record
from ropjarka_protocol.succession import Change, DealFate, deal_fate, no_change, successor
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.verdict import Ending, Fault
from tests.support.staged_logs import (
    FOUR,
    MOMENTS,
    THREE,
    TWO_OPPONENTS,
    TWO_PARTNERS,
    seat,
    table_at,
    twin_of,
)
from tests.support.table import signed_by_people

REFUSED = "It does not carry the match on as it stood"
ANN, BO, CIA, DAN = (Signer(name.encode()) for name in FOUR)


def refused(table, item, why=REFUSED, kind=Dropped):
    before = table.match, table.items[:]
    with pytest.raises(kind, match=why):
        table.log.add(item)
    assert (table.match, table.items) == before


def unchanged(table, round=1, unsigned=()):
    return signed_by_people(successor(table.match, no_change(table.match), round), unsigned)


def play_until_written_by(table, name):
    while table.match.turn.seat != seat(table, name):
        table.write(table.honest_body(), proven=True)
    return table.write(table.honest_body(), proven=True)


def at_reveal(match):
    return match.turn.step is Step.REVEAL


@pytest.mark.parametrize(
    ("names", "leavers", "binds"),
    [
        (FOUR, ["Dan"], True),
        (FOUR, ["Bo", "Dan"], False),
        (FOUR, ["Cia", "Dan"], False),
        (THREE, ["Cia"], True),
        (THREE, ["Bo"], True),
        (THREE, ["Ann", "Cia"], False),
        (TWO_PARTNERS, ["Cia"], False),
        (TWO_OPPONENTS, ["Bo"], False),
    ],
    ids=str,
)
def test_only_more_than_half_of_the_laptops_bind_the_rest(names, leavers, binds):
    table = table_at("shuffle", names)
    away = {seat(table, name) for name in leavers}
    if binds:
        assert table.go_on(away=away).match.stood_in == away
    else:
        refused(table, table.successor(away=away))


def test_those_who_are_stood_in_for_are_counted():
    table = table_at("shuffle")
    table.go_on(away=[3])
    refused(table, table.successor(away=[2, 3]))
    assert table.go_on(away=[2]).match.stood_in == {2}


def test_a_change_needs_everyone_who_is_not_away_but_a_new_round_only_a_majority():
    table = table_at("shuffle")
    refused(table, table.successor(newcomers={3: "Eva"}, unsigned=[3]))
    refused(table, unchanged(table, unsigned=[2, 3]))
    table.log.add(unchanged(table, unsigned=[3]))
    assert (table.match.charter.round, table.match.stood_in) == (1, frozenset())


@pytest.mark.parametrize(
    ("names", "leaver", "moment", "fate"),
    [
        (FOUR, "Dan", "draw", DealFate.NOT_DEALT),
        (FOUR, "Dan", "shuffle", DealFate.NOT_DEALT),
        *((FOUR, "Dan", moment, DealFate.KEPT) for moment in list(MOMENTS)[2:]),
        (THREE, "Cia", "play", DealFate.KEPT),
        (THREE, "Bo", "unmask", DealFate.NOT_DEALT),
        (THREE, "Bo", "last unmask", DealFate.DEALT_AGAIN),
        (THREE, "Bo", "play", DealFate.DEALT_AGAIN),
        (THREE, "Bo", "reveal", DealFate.UNOPENED),
    ],
    ids=str,
)
def test_the_deal_is_kept_wherever_exactly_one_seat_is_lost(names, leaver, moment, fate):
    table = table_at(moment, names)
    old, lost = table.match, seat(table, leaver)
    assert deal_fate(old, Change(frozenset([lost]), level="easy")) is fate
    new = table.go_on(away=[lost]).match
    assert (new.standing, new.sheet, new.names) == (old.standing, old.sheet, old.names)
    if fate is DealFate.KEPT:
        assert (new.deal, new.cards.deck) == (old.deal, old.cards.deck)
        assert new.players[lost].run_by == new.players[lost - 2].key
    else:
        assert (new.deal, new.cards.deck) == (None, ())


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_round_that_nobody_is_asked_about_neither_deals_nor_draws_again(moment):
    table, straight = table_at(moment), table_at(moment)
    table.log.add(unchanged(table))
    assert table.match.chores == straight.match.chores
    assert (table.match.deal, table.match.cards) == (straight.match.deal, straight.match.cards)
    if moment == "draw":
        assert table.play(lambda m: m.draw).match.draw == straight.play(lambda m: m.draw).match.draw


def test_a_stand_in_plays_the_same_hand_and_the_player_returns_at_the_next_deal():
    table = table_at("play")
    dan = seat(table, "Dan")
    hand = table.view(dan).hand
    table.go_on(away=[dan]).play(lambda match: match.turn.step is Step.MOVE)
    assert (table.view(dan).hand, table.laptop(dan).key) == (hand, BO.key)
    request = return_request(DAN, table.match, dan)
    table.play(at_reveal, proven=True).write(request)
    assert (table.match.turn.step, table.match.stood_in) == (Step.REVEAL, {dan})
    match = table.play(lambda match: match.deal is None).match
    assert match.sheet[0].opened and not match.verdict
    assert (match.stood_in, match.players) == (frozenset(), match.holders)
    assert read_record(table.record(), own=True).match == match


def test_the_leavers_entries_are_refused_once_the_change_is_stored():
    table = table_at("play")
    dan, alone = seat(table, "Dan"), twin_of(table)
    while alone.match.turn.seat != dan:
        table.log.add(alone.write(alone.honest_body(), proven=True), proven=True)
    table.go_on(away=[dan])
    refused(table, alone.write(alone.honest_body()), "another match")
    table.play(lambda match: match.turn == (Step.MOVE, dan))
    body = table.honest_body()
    refused(table, alone.at(dan).sign(table.match, body), "signature is wrong")


@pytest.mark.parametrize("signer", [BO, DAN], ids=["forged", "for an earlier round"])
def test_a_return_that_its_player_did_not_ask_for_is_a_fault(signer):
    table = table_at("reveal")
    dan = seat(table, "Dan")
    stale = return_request(signer, table.match, dan)
    table.go_on(away=[dan]).play(at_reveal)
    table.write(stale if signer is DAN else return_request(BO, table.match, dan))
    assert table.match.verdict.fault is Fault.FALSE_CONSENT


def test_a_newcomer_waits_for_the_next_deal_and_brings_a_new_code():
    table = table_at("reveal")
    old, dan = table.match, seat(table, "Dan")
    match = table.go_on(newcomers={dan: "Eva"}).match
    assert (match.names[dan], match.stood_in, match.deal) == ("Eva", {dan}, old.deal)
    eva = Signer(b"Eva").key
    assert match.share_of({ANN.key, BO.key, eva}) == 0.5  # Dan counts until Eva has drawn
    match = table.play(lambda match: match.turn.step is Step.SHUFFLE).match
    assert match.share_of({ANN.key, BO.key, eva}) == 0.75
    assert match.draw.code != old.draw.code
    assert (match.players, match.sheet[0].names) == (match.holders, old.names)
    assert table.log.id == old.record_id


def test_a_yes_to_a_stand_in_signs_nothing_else():
    table = table_at("shuffle")
    good = table.successor(away=[3])
    other = table.successor(newcomers={3: "Eva"})
    forged = replace(other, signatures=(*good.signatures[:3], other.signatures[3]))
    refused(table, forged, "signature is wrong")


def test_a_successor_changes_nothing_but_who_plays():
    table = table_at("reveal")
    good = table.successor(away=[3]).open()
    (a, b, c, d), terms, carry = good.players, good.terms, good.carry
    positions = [
        replace(carry.position, **wrong)
        for wrong in ({"score": (995, 0)}, {"borgos": (2, 2)}, {"deals": 0}, {"dealer": None})
    ]
    for players, new_terms, new_carry in (
        *((good.players, terms, replace(carry, position=position)) for position in positions),
        (good.players, terms, replace(carry, record=bytes(32))),
        (good.players, terms, replace(carry, ended=True)),
        (good.players, terms, replace(carry, away=(3, 3))),
        (good.players, Terms(3), carry),
        ((b, a, c, d), terms, carry),
        ((a, b, c, replace(d, name=d.name + "e")), terms, carry),
        ((a, b, c, replace(d, run_by=a.key)), terms, replace(carry, away=())),
    ):
        refused(table, signed_by_people(new_charter(players, new_terms, True, new_carry), [3]))


def test_a_successor_from_further_on_asks_for_the_gap_and_one_held_is_known():
    item = table_at("unmask").successor(away=[3])
    refused(table_at("shuffle"), item, "missing", Ahead)
    table = table_at("unmask")
    table.log.add(item)
    refused(table, item, "twice", Known)
    refused(table_at("shuffle", THREE), item, "another match")


def test_a_successor_cuts_what_only_the_leaver_wrote():
    table = table_at("play")
    item, head = table.successor(away=[table.match.turn.seat]), table.match.head
    table.write(table.honest_body())
    table.log.add(item)
    assert table.log.chains[0].hashes[-1] == head


def test_a_vote_is_void_once_its_signer_has_written_past_its_head():
    table = table_at("play")
    item, voter = table.successor(away=[table.match.turn.seat - 1 & 3]), twin_of(table)
    entry = table.write(table.honest_body())
    refused(table, item, kind=Void)
    voter.log.add(vote(voter.laptop(table.match.turn.seat), item.open()))
    voter.log.add(entry)
    voter.log.add(item)  # else a cheat could part those who voted for it
    assert voter.match.charter.round == 1


def test_one_who_played_on_with_a_stand_in_cannot_go_back_to_the_leaver():
    table, cias = table_at("play", THREE), table_at("play", THREE)
    table.go_on(away=[seat(table, "Cia")])
    play_until_written_by(table, "Ann")
    cias.log.add(undo := unchanged(cias, round=2, unsigned=[seat(cias, "Bo")]))
    refused(table, undo, kind=Void)
    play_until_written_by(cias, "Cia")
    assert not cias.log.outranks(table.log)


def test_the_highest_round_wins():
    low, high = table_at("shuffle"), table_at("shuffle")
    first, second = low.successor(away=[3], round=5), unchanged(high, round=9)
    low.log.add(first)
    high.log.add(second)
    assert high.log.outranks(low.log) and not low.log.outranks(high.log)
    refused(high, first)
    low.log.add(second)
    assert low.match == high.match == read_record(low.record()).match


def test_a_vote_is_a_promise():
    table = table_at("shuffle")
    log, match = table.log, table.match
    first, rival, later, far = (
        successor(match, Change(frozenset([away])), round)
        for away, round in ((3, 5), (2, 5), (2, 6), (2, 6 + LARGEST_JUMP))
    )
    assert log.may_write(ANN.key) and log.may_vote(ANN.key, rival)
    log.add(vote(ANN, first))
    log = read_record(table.record(), own=True)
    assert not log.may_write(ANN.key)
    assert [log.may_vote(ANN.key, c) for c in (first, rival, later, far)] == [True, False] * 2
    log.add(signed_by_people(later, [2]))
    assert log.may_write(ANN.key) and not log.may_vote(ANN.key, first)
    refused(table, replace(vote(BO, later), round=7), "signature is wrong")
    refused(table, vote(Signer(b"Eva"), later), "another match")


def test_two_binding_successors_of_one_round_convict_whoever_signed_both():
    table = table_at("shuffle", THREE)
    ann = seat(table, "Ann")
    twins = [table.successor(away=[seat(table, name)]) for name in ("Bo", "Cia")]
    for first, second in twins, twins[::-1]:
        peer = twin_of(table)
        peer.log.add(first)
        peer.log.add(second)
        match = read_record(peer.record()).match
        assert (match.verdict.fault, match.verdict.author) == (Fault.SIGNED_TWICE, ann)
        assert (match.result.ending, match.result.winner) == (Ending.FORFEITED, (ann + 1) % 2)


@pytest.mark.parametrize("moment", ["play", "reveal"])
@pytest.mark.parametrize(
    ("names", "gone"), [(TWO_OPPONENTS, ["Bo"]), (FOUR, ["Bo", "Cia"])], ids=["two", "four"]
)
def test_a_branch_is_another_record_and_never_opens_the_shared_deal(names, gone, moment):
    table = table_at(moment, names)
    shared = table.match
    item = table.successor(newcomers={seat(table, n): f"{n}bot" for n in gone}, branch=True)
    refused(table, item, "another match")
    branch = twin_of(table)
    branch.log = table.log.branched(item)
    match = branch.match
    assert table.match == shared and table.log.may_write(ANN.key)
    assert match.is_branch and branch.log.id == match.id != branch.log.shared_id == table.log.id
    assert (match.turn, match.deal, match.standing) == ((Step.SHUFFLE, 0), None, shared.standing)
    branch.write(branch.concession())
    assert branch.endorse().match.final and not branch.log.outranks(table.log)
    assert read_record(branch.record(), own=True).match == branch.match


def test_a_branch_keeps_one_of_the_old_laptops_and_a_majority_seats_no_bot_for_good():
    table = table_at("shuffle")
    with pytest.raises(Malformed):
        table.successor(newcomers=dict(enumerate("EFGH")), branch=True)
    with pytest.raises(Malformed):
        table.successor(newcomers={3: "Xbot"})


def test_a_double_voter_loses_though_an_opponent_runs_his_seat_by_now():
    table = table_at("shuffle", THREE)
    ann, bo, cia = (seat(table, name) for name in THREE[:3])
    held_back = table.successor(away=[ann], round=4)
    table.log.add(unchanged(table, round=4, unsigned=[ann - 2 & 3]))
    table.go_on(away=[bo]).log.add(held_back)
    assert table.match.players[bo].run_by != BO.key
    assert (table.match.verdict.author, table.match.result.winner) == (bo, cia % 2)


def test_one_voters_stray_entry_does_not_lock_the_absent_player_out():
    table = table_at("auction")
    absent, item = twin_of(table), table.successor(away=[table.match.turn.seat + 1 & 3])
    absent.write(absent.honest_body())
    table.log.add(item)
    refused(absent, item, kind=Void)
    assert not table.log.outranks(absent.log)
    table.play(lambda match: match.length == 4, proven=True)
    assert table.log.outranks(absent.log)


def test_a_newcomer_cannot_be_seated_unasked_by_being_called_away():
    with pytest.raises(Malformed):
        table_at("shuffle").successor(away=[3], newcomers={3: "Eva"})
