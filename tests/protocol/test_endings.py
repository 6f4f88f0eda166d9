"""Conceding, and when a result counts and is final."""

import pytest
from msgspec.structs import replace

from ropjarka_protocol.consent import concession_consent, endorsement, vote
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.entries import Act, Concede, ConcedeJointly, Handover, Open
from ropjarka_protocol.log import Dropped, Known
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import pack, read_record
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.succession import no_change, successor
from ropjarka_protocol.verdict import Ending, Fault, Result
from tests.support.staged_logs import (
    FOUR,
    THREE,
    TWO_OPPONENTS,
    TWO_PARTNERS,
    seat,
    table_at,
    twin_of,
)
from tests.support.table import Table, signed_by_people


def on_turn(name, names=FOUR):
    table = table_at("auction", names)
    return table.play(lambda match: match.turn.seat == seat(table, name), proven=True)


def conceded(names=FOUR):
    """Ann concedes. Also gives each seat's second signature on its first move."""
    table, twins = table_at("auction", names), {}
    while len(twins) < 4 or table.match.turn.seat != seat(table, "Ann"):
        mover = table.match.turn.seat
        twins.setdefault(table.match.names[mover], table.at(mover).sign(table.match, Act("pass")))
        table.write(table.honest_body(), proven=True)
    table.write(table.concession())
    return table, twins


def endorsed(table, *names):
    for name in names:
        table.endorse(seat(table, name))
    return table.match


@pytest.mark.parametrize(
    ("names", "mover", "alone"),
    [
        (FOUR, "Ann", False),
        (THREE, "Ann", False),
        (THREE, "Bo", True),
        (THREE, "Dbot", True),
        (TWO_OPPONENTS, "Ann", True),
        (TWO_PARTNERS, "Ann", False),
        (TWO_PARTNERS, "Bbot", False),
    ],
    ids=str,
)
def test_nobody_concedes_for_a_human_partner(names, mover, alone):
    table, agreed = on_turn(mover, names), on_turn(mover, names)
    laptop = table.match.seat_of(table.laptop(seat(table, mover)).key)
    agreed.write(agreed.concession())
    assert agreed.match.result == Result(Ending.CONCEDED, (laptop + 1) % 2)
    table.write(Concede())
    assert (table.match.verdict and table.match.verdict.fault) is (
        None if alone else Fault.FALSE_CONSENT
    )


def test_a_partners_consent_is_void_once_the_partner_has_written_again():
    table = on_turn("Cia")
    consent = concession_consent(Signer(b"Cia"), table.match, seat(table, "Cia"))
    table.play(lambda match: match.turn.seat == seat(table, "Ann"), proven=True)
    table.write(ConcedeJointly(consent))
    assert table.match.verdict.fault is Fault.FALSE_CONSENT


def test_a_laptop_wins_nothing_by_the_miscount_of_a_bot_in_the_other_team():
    def bots_bid(view):
        bot = table.match.players[view.seat].is_bot
        moves = view.legal_moves()
        return moves[bot and view.deal.bidder is not None and len(moves) > 2]

    table = table_at("auction", TWO_PARTNERS)
    table.choose = bots_bid
    table.play(lambda match: match.deal.phase is Phase.GIVE, proven=True)
    giver = table.match.turn.seat
    assert table.match.players[giver].is_bot
    table.write(Handover(table.match.cards.hands[giver][:5]))
    assert table.match.result == Result(Ending.FORFEITED, giver % 2)


@pytest.mark.parametrize(
    ("names", "counts_at", "final_at"), [(FOUR, 2, 3), (THREE, 2, 2), (TWO_OPPONENTS, 1, 2)]
)
def test_a_result_counts_with_half_and_is_final_with_more(names, counts_at, final_at):
    table, _ = conceded(names)
    assert not (table.match.counts or table.match.final)
    for number, name in enumerate(names[:final_at], 1):
        key = Signer(name.encode()).key
        assert table.log.may_endorse(key)
        match = endorsed(table, name)
        assert (match.counts, match.final) == (number >= counts_at, number >= final_at)
        assert not table.log.may_endorse(key)
    assert read_record(table.record(), own=True).match == table.match


def test_an_endorsement_is_for_one_winner_of_one_round_by_one_of_the_laptops():
    table, _ = conceded()
    good = endorsement(Signer(b"Bo"), table.match)
    for bad in replace(good, winner=1 - good.winner), endorsement(Signer(b"Eva"), table.match):
        with pytest.raises(Dropped):
            table.log.add(bad)
    later = twin_of(table)
    later.log.add(signed_by_people(successor(table.match, no_change(table.match), 1)))
    with pytest.raises(Dropped, match="signature is wrong"):
        later.log.add(good)
    table.log.add(good)
    with pytest.raises(Known):
        table.log.add(good)


def test_a_majority_overrides_an_ending_that_it_never_saw_but_not_one_that_counts():
    table = on_turn("Ann")
    ann, key = seat(table, "Ann"), Signer(b"Ann").key
    without_ann = table.successor(away=[ann])
    table.write(table.concession())
    counted = twin_of(table.endorse(ann))
    assert not table.log.may_vote(key, without_ann.open())
    table.log.add(without_ann)
    assert table.match.result is None
    assert table.log.may_vote(key, table.successor().open())  # her word was for the old round
    endorsed(counted, "Bo")
    with pytest.raises(Dropped):
        counted.log.add(without_ann)
    assert not table.log.outranks(counted.log)


def test_voters_whose_round_fell_through_sign_the_ending_in_a_new_one():
    table, bo = on_turn("Ann"), Signer(b"Bo")
    table.log.add(vote(bo, table.successor(away=[seat(table, "Ann")]).open()))
    table.write(table.concession())
    result = endorsed(table, "Ann").result
    assert not table.log.may_endorse(bo.key)
    charter = successor(table.match, no_change(table.match), 2)
    assert table.log.may_vote(Signer(b"Ann").key, charter)
    table.log.add(signed_by_people(charter))
    assert table.log.may_endorse(bo.key)
    assert table.endorse().match.final and read_record(table.record()).match.result == result


@pytest.mark.parametrize("names", [FOUR, THREE, TWO_OPPONENTS], ids=["four", "three", "two"])
@pytest.mark.parametrize("forker", ["Ann", "Bo"], ids=["the loser", "the winner"])
def test_a_fork_shown_after_a_final_result_is_only_a_late_fault(names, forker):
    table, twins = conceded(names)
    final = table.endorse().match
    table.log.add(twins[forker])
    match = read_record(table.record(), own=True).match
    assert (match.result, match.head, match.final) == (final.result, final.head, True)
    assert (match.verdict, match.late_fault.fault) == (None, Fault.SIGNED_TWICE)
    with pytest.raises(Known):
        table.log.add(twins[forker])


def test_a_loser_who_withholds_and_forks_changes_nothing():
    table, twins = conceded(TWO_OPPONENTS)
    counted = endorsed(table, "Bo")
    table.log.add(twins["Ann"])
    assert (table.match.result, table.match.counts) == (counted.result, True)


def test_a_final_record_outranks_one_that_saw_the_fork_first():
    table, twins = conceded()
    forked = twin_of(table)
    forked.log.add(twins["Bo"])
    assert forked.match.result.winner != table.match.result.winner
    assert table.endorse().log.outranks(forked.log) and not forked.log.outranks(table.log)


def test_our_own_record_keeps_a_verdict_that_endorsements_follow():
    table = table_at("shuffle")
    honest = table.honest_body()
    table.write(replace(honest, points=honest.points[::-1]))
    data = table.record() + pack(endorsement(Signer(b"Ann"), table.match))
    assert read_record(data, own=True).match.verdict.fault is Fault.BAD_SHUFFLE


@pytest.mark.parametrize(
    ("names", "losers"), [(TWO_OPPONENTS, ["Bo"]), (FOUR, ["Bo", "Dan"])], ids=["two", "four"]
)
def test_half_of_the_laptops_cannot_erase_a_match_with_a_history_of_their_own(names, losers):
    table, forged = table_at("reveal", names), Table(1, 2, None, names, None, True)
    forged.play(lambda match: match.turn == (Step.OPEN, 1))
    false_draw = forged.write(Open(bytes(32)))
    assert endorsed(forged, *losers).counts and forged.match.result.winner is None
    assert forged.log.id == table.log.id and not forged.log.outranks(table.log)
    later = twin_of(table).go_on()
    assert not forged.log.outranks(later.log)
    table.log.add(false_draw)
    assert table.match.result == Result(Ending.FORFEITED, seat(table, "Ann") % 2)


def test_a_forfeit_by_a_false_proof_is_carried_into_any_later_round():
    table = table_at("shuffle")
    honest = table.honest_body()
    table.write(replace(honest, points=honest.points[::-1]))
    result, rounds = table.match.result, [table.successor(round=4), table.successor(round=9)]
    for signed_charter in rounds:
        table.log.add(signed_charter)
    assert (table.match.charter.round, table.match.result) == (9, result)
