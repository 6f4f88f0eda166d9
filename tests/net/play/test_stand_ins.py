"""One player's leaving cancels nothing."""

import pytest

from ropjarka_net.play.table import IDLE_SECONDS
from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import record_file
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.succession import DealFate


def in_play(match):
    return match.deal and len(match.deal.tricks) == 2


def without(net, laptop):
    return [each for each in net.laptops if each is not laptop]


@pytest.mark.parametrize("people", [2, 3, 4])
def test_no_laptop_runs_a_bot_against_its_own_player_or_holds_three_hands(seated, people):
    net = seated(people)
    net.hold()
    for laptop in net.laptops:
        hands = [seat for seat in range(4) if laptop.table.view_of(seat).hand]
        partner = (laptop.table.seat + 2) % 4
        assert laptop.table.seat in hands and len(hands) <= 2
        assert (partner in hands) == laptop.match.players[partner].is_bot
    assert people != 3 or sum(len(lap.table.seats_run_by({lap.key})) for lap in net.laptops) == 4


@pytest.mark.parametrize("people", [3, 4])
def test_a_bot_plays_on_with_the_same_hand_and_the_player_is_back_at_the_next_deal(seated, people):
    net = seated(people, deals=2)
    net.hold(in_play)
    leaver = net.laptop_with_one_seat()
    partner, seat, view = net.partner_of(leaver), leaver.table.seat, leaver.status.view
    net.lose(leaver)
    net.agree(*without(net, leaver))
    assert partner.table.view_of(seat) == view and partner.status.stood_in == {seat}
    others = [each for each in net.running if each is not partner]
    assert not any(laptop.table.view_of(seat).hand for laptop in others)
    leaver.start()
    net.wait(2)
    assert leaver.status.view.hand == 0
    assert all(laptop.status.returning == {seat} for laptop in net.laptops)
    with pytest.raises(Explained, match="not possible"):
        leaver.engine.concede()
    match = net.finish_blamelessly()
    assert not match.stood_in and len(leaver.table.replica.log.chains) == 2
    assert match.sheet[0].opened and record_file.read(leaver.record).match.final


def test_a_laptop_that_ran_a_bot_takes_two_seats_and_the_question_says_the_deal_is_lost(seated):
    net = seated(3)
    net.hold(in_play)
    leaver = next(laptop for laptop in net.laptops if net.partner_of(laptop) is None)
    proposer, other = without(net, leaver)
    net.lose(leaver)
    net.agree(proposer)
    assert other.engine.status().proposal.fate is DealFate.DEALT_AGAIN
    other.engine.answer(True)
    net.wait(2)
    assert not net.common_match().deal.history
    assert net.finish_blamelessly().final


@pytest.mark.parametrize("people", [3, 4])
def test_a_player_who_does_not_move_for_two_minutes_can_be_stood_in_for(seated, people):
    net = seated(people, deals=2)
    net.hold(lambda match: match.deal and match.turn.seat == net.laptop_with_one_seat().table.seat)
    idler, proposer, *others = net.by_turn()
    seat = idler.table.seat
    net.wait(IDLE_SECONDS - 5)
    assert not proposer.engine.status().possible
    net.wait(6)
    assert (proposer.status.idle, proposer.engine.status().possible) == ({seat}, {ProposalKind.BOT})
    assert proposer.engine.preview(ProposalKind.BOT, "easy").idle
    net.agree(proposer, *others)
    assert (idler.status.stood_in, idler.status.returning) == ({seat}, set())
    idler.table.come_back()
    net.wait(1)
    assert not net.finish_blamelessly().stood_in


def test_a_move_in_time_ends_the_question(net):
    net.hold()
    idler, proposer, keen, _ = net.by_turn()
    net.wait(IDLE_SECONDS + 2)
    net.agree(proposer, keen)
    idler.move()
    net.wait(1)
    assert not any(laptop.engine.status().proposal for laptop in net.laptops)


def test_a_move_that_only_the_leaver_saw_is_undone_without_blame(net):
    net.hold()
    leaver, *others = net.by_turn()
    net.loss = 1
    leaver.move()
    leaver.work()
    net.loss = 0
    net.lose(leaver)
    net.agree(*others)
    leaver.start()
    net.wait(2)
    net.finish_blamelessly()


@pytest.mark.parametrize("people", [2, 3, 4])
def test_the_others_are_told_whose_disk_is_full(seated, people):
    net = seated(people)
    net.hold()
    full, *others = net.by_turn()
    full.room = 0
    full.move()
    net.wait(1)
    assert "Cannot write to" in str(full.status.trouble)
    assert all(laptop.status.disk_full == {full.table.seat} for laptop in others)
    full.room = None
    net.wait(2)
    assert not any(laptop.status.disk_full for laptop in others)
