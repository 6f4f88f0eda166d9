"""Nobody loses a match to a minority."""

import pytest

from ropjarka_net.state_machines import Stage
from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import match_copies
from ropjarka_protocol.charter import with_signatures
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Have
from ropjarka_protocol.wire import Fetch, Items, Part, Started

pytestmark = pytest.mark.usefixtures("cheap_cards")


@pytest.mark.parametrize("people", [2, 3, 4])
def test_one_who_goes_on_alone_is_in_a_branch_and_can_come_back(seated, people):
    net = seated(people)
    net.hold()
    loner, *others = net.laptops
    shared, view, seat = loner.match, loner.status.view, loner.table.seat
    net.split(loner)
    assert loner.engine.preview(ProposalKind.BOT, "easy").branch
    net.agree(loner)
    assert loner.match.is_branch and loner.status.view.hand != view.hand
    net.mend()
    net.wait(2)
    for laptop in others:
        assert (laptop.engine.stage, laptop.match) == (Stage.PLAYING, shared)
        assert laptop.status.branched == {seat}
    assert set(loner.status.shared_with) == {laptop.name for laptop in others}
    loner.engine.go_back()
    assert loner.status.view == view
    assert net.finish_blamelessly().record_id == shared.record_id
    assert not match_copies.unfinished(loner.home, loner.key)


def test_two_halves_that_both_go_on_are_both_told_and_neither_counts(net):
    net.hold()
    shared = net.common_match()
    first, second, third, fourth = net.laptops
    net.split(first, second)
    net.agree(first, second)
    net.agree(third, fourth)
    assert first.match.head == second.match.head != third.match.head == fourth.match.head
    assert first.match.is_branch and third.match.is_branch
    net.mend()
    net.wait(2)
    assert set(first.status.shared_with) == {"South", "West"}
    assert set(fourth.status.shared_with) == {"North", "East"}
    first.engine.go_back()
    net.wait(2)
    assert "North" in second.status.shared_with
    for laptop in second, third, fourth:
        laptop.engine.go_back()
    assert net.common_match() == shared
    net.finish_blamelessly()


@pytest.mark.parametrize("people", [3, 4])
def test_a_majority_binds_the_one_who_branched(seated, people):
    net = seated(people)
    net.hold()
    loner, *others = net.laptops
    net.split(loner)
    net.agree(loner)
    net.agree(*others)
    net.let_play()
    net.finish()
    net.mend()
    net.wait(2)
    loner.engine.go_back()
    net.wait(3)
    assert loner.match.final and loner.match.result == others[0].match.result


def test_those_who_are_stood_in_for_still_count(net):
    net.hold()
    *stayers, second_leaver, first_leaver = net.laptops
    net.lose(first_leaver)
    net.agree(*stayers, second_leaver)
    net.lose(second_leaver)
    assert stayers[0].engine.preview(ProposalKind.BOT, "easy").branch


def test_the_other_side_can_read_nothing_of_a_branch(seated):
    net = seated(2)
    net.hold()
    loner, other = net.laptops
    net.split(loner)
    net.agree(loner)
    net.mend()
    branch, log = loner.match.record_id, loner.table.replica.log
    loner.sent.clear()
    for message in Fetch(branch, 0), Have(branch, 1, branch):
        loner.engine.receive(other.key, message)
    sent = {item for _, m in loner.sent if isinstance(m, Items | Part) for item in m.items}
    assert len(log.chains[-1].items) > 1 and sent.isdisjoint(log.chains[-1].items[1:])


@pytest.mark.parametrize("trouble", [None, Explained("The disk was full at the last write.")])
def test_a_laptop_in_a_round_that_was_outvoted_fetches_the_record_that_holds(net, trouble):
    """The proposer alone completes a round, and vanishes. The rest go on from before it."""
    net.hold()
    proposer, *voters, leaver = net.laptops
    net.lose(leaver)
    for voter in voters:
        voter.table.rounds._complete = lambda *_: None
    net.traps.append(("successor", "before sending"))
    net.agree(proposer, *voters)
    assert proposer.engine is None
    for voter in voters:
        del voter.table.rounds._complete
        voter.engine.answer(False)
    leaver.start()
    net.wait(12)
    assert net.common_match().charter.round and not net.common_match().away
    proposer.start()
    proposer.table.replica.trouble = trouble
    net.wait(8)
    assert proposer.status.trouble is None
    assert not net.finish_blamelessly().away


@pytest.mark.parametrize("since", ["a move", "a while"])
def test_a_branch_that_was_signed_and_kept_back_takes_nobody_out_of_the_match(net, since):
    net.hold()
    signer, keeper, *_ = net.by_turn()
    net.split(signer, keeper)
    rounds = keeper.table.rounds
    rounds._sign = lambda *_: None
    net.agree(keeper, signer)
    charter = rounds.charter
    signatures = rounds._signatures | {keeper.key: charter.signature(keeper.signer)}
    kept = with_signatures(charter, signatures)
    assert kept.open().carry.branch
    net.mend()
    net.wait(1 if since == "a move" else 10)
    if since == "a move":
        signer.move()
        net.wait(1)
    signer.engine.receive(keeper.key, Started(charter.id, kept))
    assert not signer.match.is_branch
