"""An honest match: who writes when, what each seat sees, the opened hands, and the endings."""

import random
import re

import pytest
from msgspec.structs import replace

from ropjarka_protocol.crypto.hashing import digest, number, permutation
from ropjarka_protocol.crypto.masked import Masked
from ropjarka_protocol.draw import after_draw, commitment
from ropjarka_protocol.entries import Concede, Handover, Reveal
from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.cards import rank_of
from ropjarka_protocol.rules.notation import move_text
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.seat import Secrets
from ropjarka_protocol.verdict import Ending, Fault, Result, Verdict
from tests.support import positions
from tests.support.cheats import CATALOGUE, GIFT, GIFT_BACK, tags
from tests.support.positions import APPOINTMENTS, STORY, listed
from tests.support.rigged import SEED, Rigged, moments, stopped
from tests.support.table import Table, signed_charter


def rounds(*steps):
    return [f"{seat} {step}" for step in steps for seat in range(4)]


def test_one_seat_writes_at_each_index_with_a_mix_between_the_gifts_and_a_seal_after():
    table, moves = Rigged(), listed(STORY)
    assert list(table.steps(STORY)) == [
        *rounds("commit", "open", "shuffle", "split", "unmask"),
        *moves[:8],
        *(GIFT, "1 take", "3 release", "3 mix", "1 mix"),
        *(GIFT_BACK, "3 take", "1 release"),
        *rounds("seal"),
        *moves[10:],
        *rounds("reveal"),
    ]
    match = table.match
    assert (match.standing, match.dealer, match.result) == (Standing((150, 210)), 1, None)
    assert (match.deal, match.cards) == (None, Masked())
    assert [f"{seat} {step.value}" for step, seat in match.chores] == rounds(
        "shuffle", "split", "unmask"
    )


@pytest.mark.parametrize("move", ["1 volunteer yes", GIFT_BACK, "1 raise 200", "0 play KC"])
def test_each_seat_sees_what_it_would_at_a_real_table(move):
    table, position = stopped(move), positions.before(move)
    assert [table.view(seat) for seat in range(4)] == [position.view(seat) for seat in range(4)]


def test_there_is_no_view_between_deals():
    assert stopped("3 unmask").view(0) is stopped("end").view(0) is None


def test_an_identity_and_an_old_copy_of_the_log_are_enough_to_carry_on():
    table = stopped("0 play 9C")
    fresh = Secrets(table.own.signer, table.own.author)
    assert fresh.view(table.match) == positions.before("0 play 9C").view(0)


def test_no_key_or_order_serves_twice():
    table = stopped("end")
    keys = [key for seat in table.match.sheet[0].revealed for key in seat]
    assert len(set(keys)) == len(keys) == 10
    first = stopped("0 shuffle").honest_body()
    assert (
        table.honest_body().key
        != first.key
        != stopped("0 shuffle", seed=SEED + 1).honest_body().key
    )


def test_given_tags_go_out_sorted():
    table = stopped(GIFT_BACK)
    given = table.body(GIFT_BACK).tags
    assert list(given) == sorted(given) != [tag for tag in tags(table) if tag in given]


def test_the_size_of_an_entry_depends_on_public_state_only():
    hands = list(positions.HANDS)
    hands[0], hands[2] = hands[0].replace("KS", "8S"), hands[2].replace("8S", "KS")
    until = STORY[: STORY.index("2 play 8H")].replace("1 give 9H JD TD JS", "1 give 9H AD AS JS")
    sizes = [len(item.data) for item in Rigged(SEED + 1, hands=hands).run(until).items[1:]]
    assert sizes == [len(item.data) for item in stopped("2 play 8H").items[1:]]


def test_the_last_reveal_opens_the_hands_and_the_gifts():
    table = stopped("3 reveal")
    assert table.match.sheet[0].opened is None
    table.write(table.honest_body())
    (scored,) = table.match.sheet
    assert [move_text(*move) for move in scored.opened.moves] == listed(STORY)
    start = positions.dealt()
    assert scored.opened.positions()[0] == start
    assert scored.opened.positions()[-1] == positions.after(start, STORY)
    assert (scored.deal, scored.names) == (positions.after(start, STORY).deal, table.match.names)


def opened_after_a_broken_proof(table):
    """The verdict that the reveal gives, had the proofs let a false entry through."""
    table.play(lambda match: match.turn == (Step.REVEAL, 3), proven=True)
    assert table.match.verdict is None
    table.write(table.honest_body())
    assert table.match.verdict.index == table.match.length - 1
    return table.match.verdict.fault, table.match.seating.index(table.match.verdict.author)


@pytest.mark.parametrize(
    ("moment", "change", "fault"),
    [
        ("1 shuffle", lambda points: (points[0], *points[:-1]), Fault.BAD_SHUFFLE),
        ("0 unmask", lambda points: points[::-1], Fault.BAD_REKEY),
    ],
    ids=["a card twice", "cards moved in an unmask"],
)
def test_the_reveal_catches_a_false_deck_without_the_proofs(moment, change, fault):
    table = stopped(moment)
    body = table.honest_body()
    table.write(replace(body, points=change(body.points)), proven=True)
    while table.match.deal is None:
        table.write(Table.honest_body(table), proven=True)
    table.run(f"{APPOINTMENTS}, 1 bid 0, 2 pass").write(Handover(()))
    assert opened_after_a_broken_proof(table) == (fault, int(moment[0]))


@pytest.mark.parametrize("moment", ["1 take", "3 release"])
def test_the_reveal_catches_a_reordered_gift_without_the_proofs(moment):
    table = stopped(moment)
    body = table.honest_body()
    table.write(replace(body, points=body.points[::-1]), proven=True)
    table.run("").write(Handover(()))
    assert opened_after_a_broken_proof(table) == (Fault.BAD_REKEY, int(moment[0]))


def test_the_reveal_catches_a_false_void_without_the_proofs():
    table, entry = CATALOGUE["a discard behind decoys"].attempt()
    table.log.add(entry, proven=True)
    table.choose = lambda view: view.legal_moves()[0]
    assert opened_after_a_broken_proof(table) == (Fault.UNPROVEN_MOVE, 0)


def test_the_draw_comes_from_the_match_id_and_the_raw_nonces_alone():
    match = stopped("0 shuffle").match
    unseated = replace(match, seating=(0, 1, 2, 3), has_teams=False)
    assert after_draw(replace(unseated, head=bytes(32), commitments=())).draw == match.draw
    seed = digest("draw", match.id, *match.nonces)
    drawn = permutation("draw-card", seed, 36)
    assert after_draw(unseated).draw.cards == tuple(drawn[place] for place in match.seating)
    digits = int.from_bytes(digest("safety-code", seed), "big") % 10**8
    assert after_draw(unseated).draw.code == f"{digits // 10**4:04} {digits % 10**4:04}"
    assert commitment(match, 2, b"x") == digest("draw-commitment", match.id, number(2), b"x")


@pytest.mark.parametrize("chosen", [False, True], ids=["drawn partners", "chosen partners"])
def test_the_highest_card_deals(chosen):
    start = Log(signed_charter(random.Random(0), partners_chosen=chosen)).match
    draws = [after_draw(replace(start, nonces=(bytes([n]),) * 4)) for n in range(200)]
    assert len({match.seating for match in draws}) == (4 if chosen else 24)
    for match in draws:
        assert rank_of(match.draw.cards[0]) == max(map(rank_of, match.draw.cards))
        assert re.fullmatch(r"\d{4} \d{4}", match.draw.code)
        assert match.has_teams


def last_card(standing, **options):
    table = stopped("3 play TS", **options)
    deal = replace(table.match.deal, standing=standing)
    table.log.match = replace(table.match, standing=standing, deal=deal)
    table.write(table.body("3 play TS"))
    return table


@pytest.mark.parametrize(
    ("score", "deals", "result"),
    [
        ((845, 785), None, None),
        ((850, 0), None, Result(Ending.POINTS, 0)),
        ((850, 790), None, Result(Ending.POINTS, 1)),
        ((850, 790), 1, Result(Ending.POINTS, 1)),
        ((65, 0), 1, Result(Ending.DEALS, 0)),
        ((60, 0), 1, Result(Ending.DEALS, None)),
    ],
)
def test_the_result_is_settled_at_the_last_card(score, deals, result):
    table = last_card(Standing(score), deals=deals)
    assert (table.match.result, table.match.turn) == (result, (Step.REVEAL, 0))
    match = table.run("").match
    assert (match.result, match.turn is None) == (result, result is not None)
    assert match.sheet[0].opened.start.standing == Standing(score)


def test_the_third_borgo_wins():
    table = stopped(GIFT)
    deal = replace(table.match.deal, standing=Standing((0, 995), (2, 0)))
    table.log.match = replace(table.match, deal=deal)
    table.write(Handover(tags(table)[:5]))
    assert table.match.result == Result(Ending.BORGOS, 0)


@pytest.mark.parametrize(
    ("body", "fault"), [(Reveal(()), Fault.FALSE_REVEAL), (Concede(), Fault.WRONG_STEP)], ids=str
)
def test_a_false_reveal_after_the_last_card_only_leaves_the_hands_unopened(body, fault):
    table = stopped("1 reveal", deals=1)
    late = Verdict(fault, table.own.author, table.match.length)
    table.write(body)
    match = table.match
    assert (match.result, match.verdict, match.late_fault) == (Result(Ending.DEALS, 1), None, late)
    assert (match.turn, match.chores, match.sheet[0].opened) == (None, (), None)


@pytest.mark.parametrize("moment", ["0 shuffle", "2 bid 120", "1 take", "3 play TS", "1 reveal"])
def test_a_seat_may_concede_on_any_turn_once_there_are_teams(moment):
    table = stopped(moment)
    table.write(table.concession())
    assert table.match.result == Result(Ending.CONCEDED, (int(moment[0]) + 1) % 2)
    assert (table.match.verdict, table.match.turn, table.match.chores) == (None, None, ())


def test_the_fingerprint_tells_states_with_one_head_apart():
    match = moments()["1 play AH"].match
    changes = [
        {},
        {"seating": (0, 1, 2, 3)},
        {"standing": Standing((5, 0))},
        {"standing": Standing(borgos=(0, 1))},
        {"cards": Masked()},
        {"deal": replace(match.deal, turn=2)},
        {"result": Result(Ending.CONCEDED, 0)},
        {"result": Result(Ending.CONCEDED, 1)},
        {"verdict": Verdict(Fault.MALFORMED, 0, 1)},
    ]
    assert len({replace(match, **change).fingerprint() for change in changes}) == len(changes)


def test_the_second_deal_is_dealt_from_the_left_and_adds_to_the_sheet():
    table = stopped("end", deals=2)
    first, table.choose = table.match.sheet[0], lambda view: view.legal_moves()[0]
    assert (table.match.result, table.match.last_deal) == (None, True)
    match = table.play(proven=True).match
    assert match.sheet[0] == first
    assert (match.sheet[1].opened.start.dealer, match.sheet[1].outcome.before) == (
        1,
        first.outcome.after,
    )
    assert match.result.ending is Ending.DEALS


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_no_honest_seat_is_blamed_in_random_play(seed):
    match = Table(seed, deals=3).play().match
    assert (match.verdict, match.late_fault) == (None, None)
    assert [line.opened.positions()[-1].deal for line in match.sheet] == [
        s.deal for s in match.sheet
    ]
