"""Key shares: when they are made, what a wrong one costs, and the hand that they keep in play."""

from itertools import permutations, product

import pytest
from msgspec.structs import replace

from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto.group import (
    GENERATOR,
    decode_scalar,
    encode_scalar,
    multiply,
)
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.entries import Complaint, Shares
from ropjarka_protocol.match import Step
from ropjarka_protocol.players import runner
from ropjarka_protocol.record import read_record
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.seats import SEATS, partner_of
from ropjarka_protocol.seat import Secrets
from ropjarka_protocol.succession import Change, successor
from ropjarka_protocol.verdict import Ending, Fault, Result
from tests.support.cheats import with_wrong_share
from tests.support.observer import keys_found
from tests.support.positions import STORY, listed
from tests.support.rigged import moments, stopped
from tests.support.staged_logs import THREE, TWO_PARTNERS, seat, table_at
from tests.support.table import Table, signed_by_people

NAMES = list(moments())
AFTER_THE_SPLITS = NAMES[NAMES.index("0 unmask") : NAMES.index("end")]


def give_wrong_share(table, receiver):
    giver = table.match.turn.seat
    table.write(with_wrong_share(table.honest_body(), giver, receiver))
    assert table.match.verdict is None
    return giver


def until_turn_of(seat):
    return lambda match: match.turn.seat == seat


def hand_over(table):
    return table.play(lambda match: match.turn.step is not Step.SHARE)


def blamed(table):
    """The fault, its seat, and the name of the laptop that signed the wrong share, if any."""
    match, verdict = table.match, table.match.verdict
    assert verdict.index == match.length - 1
    assert read_record(table.record(), own=True).match == match
    names = {player.key: player.name for player in match.dealt_to}
    return verdict.fault, match.seating.index(verdict.author), names.get(verdict.signer)


# When keys are split


def test_no_share_is_out_before_the_last_shuffle_and_all_are_before_the_first_unmask():
    def split(moment):
        return [keys[-1].split is not None for keys in moments()[moment].match.cards.keys]

    assert split("0 split") == [False] * 4
    assert all(len(keys) == 2 for keys in moments()["0 split"].match.cards.keys)
    assert all(split(moment) == [True] * 4 for moment in AFTER_THE_SPLITS)


def test_three_seats_get_the_fourths_key_from_its_split_and_not_before():
    for moment, count in ("0 split", 3), ("1 split", 4):
        table = stopped(moment)
        assert len(keys_found(table.match.cards, map(table.laptop, (1, 2, 3)))) == count


def test_two_seats_have_one_secret_that_lasts_for_one_deal_only():
    table = stopped("0 unmask")
    later = stopped("end").play(lambda match: match.turn.step is Step.UNMASK, proven=True)
    secrets = [
        {(a, b): t.at(a).keyring.common(t.match.cards, a, b) for a, b in permutations(SEATS, 2)}
        for t in (table, later)
    ]
    assert all(found[a, b] == found[b, a] for found in secrets for a, b in found)
    assert len({point for found in secrets for point in found.values()}) == 12
    first_keys = table.at(0).key(table.match) * table.at(1).key(table.match)
    assert table.own.complaint_of(table.match, 1).common == multiply(first_keys, GENERATOR)


def test_no_share_serves_twice():
    keys = [key for seat in stopped("0 reveal").match.cards.keys for key in seat[1:]]
    assert len({point for key in keys for point in key.split.points}) == 3 * len(keys) == 30


# Wrong shares


@pytest.mark.parametrize(
    ("moment", "step"),
    [
        *product([f"{s} split" for s in SEATS], (1, 2, 3)),
        ("3 mix", 1),
        ("1 mix", 2),
        ("0 seal", 3),
        ("3 seal", 1),
    ],
)
def test_a_wrong_share_is_proven_in_its_receivers_next_entry(moment, step):
    table = stopped(moment)
    receiver = (table.seat + step) % 4
    giver = give_wrong_share(table, receiver)
    table.play(until_turn_of(receiver), proven=True)
    if "split" in moment:
        assert table.view(giver) is None, "the giver must not have seen its cards"
    assert isinstance(table.honest_body(), Complaint)
    table.write(table.honest_body())
    assert blamed(table) == (Fault.WRONG_SHARE, giver, table.match.names[giver])
    assert table.match.result == Result(Ending.FORFEITED, (giver + 1) % 2)


def test_a_complaint_is_judged_in_full_even_in_a_record_that_is_taken_on_trust():
    table = stopped("2 unmask")
    table.write(replace(table.own.complaint_of(table.match, 1), common=GENERATOR), proven=True)
    assert blamed(table) == (Fault.FALSE_COMPLAINT, 2, None)


def test_only_its_receiver_can_complain_of_a_wrong_share():
    table = stopped("1 split")
    give_wrong_share(table, 3)
    assert table.own.complaint(table.match) is None
    table.write(table.own.complaint_of(table.match, 1))
    assert blamed(table) == (Fault.FALSE_COMPLAINT, 2, None)


def test_a_laptop_forfeits_for_the_wrong_share_of_its_bot_in_the_other_team():
    table = table_at("shuffle", TWO_PARTNERS)
    bot, ann = seat(table, "Dbot"), seat(table, "Ann")
    table.play(lambda match: match.turn == (Step.SPLIT, bot), proven=True)
    give_wrong_share(table, partner_of(ann))
    table.play(proven=True)
    assert blamed(table) == (Fault.WRONG_SHARE, bot, "Ann")
    assert table.match.result == Result(Ending.FORFEITED, bot % 2)


@pytest.mark.parametrize("receiver", [0, 1, 2])
def test_one_who_gives_a_wrong_share_and_leaves_is_named_and_not_the_stand_in(receiver):
    table = stopped("3 seal")
    give_wrong_share(table, receiver)
    leaver = table.match.names[3]
    table.go_on(newcomers={3: "Eva"}).play()
    assert blamed(table) == (Fault.WRONG_SHARE, 3, leaver)
    assert table.match.result == Result(Ending.FORFEITED, 0)


def test_a_stand_ins_own_wrong_share_lies_with_its_laptop():
    table = hand_over(stopped("1 seal").go_on(away=[1]))
    give_wrong_share(table, 2)
    assert blamed(table.play()) == (Fault.WRONG_SHARE, 1, table.match.names[3])


@pytest.mark.parametrize(("sender", "key"), [(2, 0), (2, 2), (0, 1)])
def test_a_wrong_share_for_the_stand_in_is_proven_by_its_laptop(sender, key):
    table = stopped("1 play KH").go_on(away=[1]).play(until_turn_of(sender))
    padded = list(table.honest_body().padded)
    padded[key] = encode_scalar(decode_scalar(padded[key]) + 1)
    table.write(Shares(tuple(padded)))
    table.play(until_turn_of(3))
    assert table.view(1) is None
    table.write(table.honest_body())
    assert blamed(table) == (Fault.WRONG_SHARE, sender, table.match.names[sender])
    assert table.view(1) is None


def test_the_stand_ins_laptop_cannot_frame_a_seat_that_sent_true_shares():
    table = stopped("1 play KH").go_on(away=[1]).play(until_turn_of(3))
    table.write(table.own.complaint_of(table.match, 2))
    assert blamed(table) == (Fault.FALSE_COMPLAINT, 3, None)


@pytest.mark.parametrize(("sender", "count"), [(2, 0), (2, 2), (0, 4), (3, 3)])
def test_the_shares_are_one_for_each_key_and_none_from_the_stand_ins_laptop(sender, count):
    table = stopped("1 play KH").go_on(away=[1]).play(until_turn_of(sender))
    table.write(Shares((bytes(32),) * count))
    assert blamed(table) == (Fault.WRONG_SHARE, sender, None)


# The stand-in


def test_when_one_seat_alone_moves_it_goes_to_its_partners_laptop():
    for size in 2, 3, 4:
        for leaver, *staying in permutations(SEATS, size):
            moved = [s for s in SEATS if runner(s, [leaver, *staying]) != runner(s, staying)]
            assert len(moved) > 1 or runner(leaver, staying) == partner_of(leaver)


@pytest.mark.parametrize(
    ("moment", "lost"),
    [
        pytest.param(moment, lost, marks=() if (n + lost) % 16 == 0 else pytest.mark.slow)
        for n, moment in enumerate(AFTER_THE_SPLITS)
        for lost in SEATS
    ],
)
def test_a_stand_in_finishes_the_deal_with_the_same_hand_from_any_entry(moment, lost):
    table = stopped(moment)
    before, made = table.view(lost), len(table.match.deal.history) if table.match.deal else 0
    leaver = table.at(lost)
    hand_over(table.go_on(away=[lost]))
    assert table.at(lost).signer.key == table.at(partner_of(lost)).signer.key
    assert table.view(lost) == before
    assert Secrets(leaver.signer, lost).view(table.match) is None
    for _ in table.steps(",".join(listed(STORY)[made:]), proven=False):
        pass
    match = table.match
    assert (match.verdict, match.standing) == (None, Standing((150, 210)))
    assert match.sheet[0].opened == stopped("end").match.sheet[0].opened


def test_a_stand_in_at_a_table_of_three_gets_both_shares_from_one_laptop():
    table = table_at("play", THREE)
    lost = seat(table, "Ann")
    before = table.view(lost)
    assert hand_over(table.go_on(away=[lost])).view(lost) == before
    assert table.play(lambda match: match.deal is None).match.sheet[0].opened


def test_a_stand_in_can_help_to_recover_a_second_seat_in_the_same_deal():
    table = stopped("0 play 9C")
    views = [table.view(each) for each in SEATS]
    hand_over(table.go_on(away=[1]))
    charter = successor(table.match, Change(frozenset({1, 2}), level="easy"), round=2)
    table.log.add(signed_by_people(charter, without=[2]))  # the majority needs seat 1's vote
    hand_over(table)
    assert [table.view(each) for each in SEATS] == views
    assert table.play(lambda match: match.deal is None).match.sheet[0].opened


def test_the_stand_in_needs_nothing_but_its_identity_and_the_record():
    table = stopped("0 play 9C")
    before = table.view(0)
    match = read_record(hand_over(table.go_on(away=[0])).record()).match
    assert Secrets(Signer(match.names[2].encode()), 0).view(match) == before


def test_shares_are_released_only_inside_a_fully_signed_change():
    table = stopped("2 bid 120")
    table.successor(away=[1])  # signed by all three, and not yet stored
    for each in SEATS:
        with pytest.raises(ValueError, match="no chore"):
            table.at(each).chore(table.match, Step.SHARE)
    table.go_on(away=[1])
    assert table.match.chores == tuple((Step.SHARE, each) for each in (2, 0, 3))
    assert table.view(1) is None


@pytest.mark.parametrize("gone", [(1,), (1, 3), (0, 1, 2)])
def test_a_branch_releases_no_share_and_no_key_of_the_shared_deal(gone):
    table = stopped("0 play 9C")
    shared = table.match.cards
    table.go_on(newcomers={each: f"{each}bot" for each in gone}, branch=True)
    steps = set()
    while not (table.match.sheet and table.match.sheet[0].opened):
        steps.add(table.match.turn.step)
        table.write(Table.honest_body(table), proven=True)
    revealed = {multiply(k, GENERATOR) for keys in table.match.sheet[0].revealed for k in keys}
    assert Step.SHARE not in steps
    assert revealed.isdisjoint(key.public for keys in shared.keys for key in keys)


# A lost record


def test_a_seat_that_lost_its_record_repeats_every_step_byte_for_byte():
    story = stopped("end").items
    for name in NAMES[:-1]:
        if name != "3 shuffle":  # the story's is stacked
            table = stopped(name)
            body = table.body(name) if name in listed(STORY) else table.honest_body()
            assert table.own.sign(table.match, body) == story[table.match.length], name


def test_shares_complaints_and_claims_are_repeated_byte_for_byte_too():
    def bodies():
        table = stopped("1 play AD")
        made = [table.body("1 claim"), table.own.complaint_of(table.match, 0)]
        return encode([*made, table.go_on(away=[1]).honest_body()])

    assert bodies() == bodies()
