"""Asking the table a question, and what a yes does and does not sign."""

import pytest
from msgspec.structs import replace

from ropjarka_net.forming import questions
from ropjarka_net.play.voting_rounds import Plan
from ropjarka_net.status import ProposalKind, Sitter
from ropjarka_protocol.consent import Vote
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Yes
from ropjarka_protocol.succession import Change, DealFate, successor
from tests.support.table import player

pytestmark = pytest.mark.usefixtures("cheap_cards")


def proposal(laptop):
    return laptop.engine.status().proposal


def votes(laptop):
    return [item for item in laptop.table.replica.log.items if isinstance(item, Vote)]


@pytest.fixture
def three(net):
    """Those who are left in mid-deal when West has gone."""
    net.hold()
    net.lose(net.laptops[-1])
    return net.laptops[:-1]


def test_the_question_names_the_seats_the_laptop_the_terms_and_the_deal(net, three):
    proposer, asked, _ = three
    seat = proposer.match.names.index("West")
    preview = proposer.engine.preview(ProposalKind.BOT, "easy")
    net.agree(proposer)
    question = proposal(asked)
    runner = proposer.match.names[(seat + 2) % 4]
    assert question.seats == preview.seats
    assert question.seats[seat] == Sitter("West", "easy", runner)
    assert (question.fate, question.branch, question.accepted) == (DealFate.KEPT, False, False)
    assert (question.terms.deals, question.lost, len(question.waiting_for)) == (1, (seat,), 2)


def test_nothing_is_signed_until_everyone_has_said_yes(net, three):
    net.agree(*three[:2])
    assert not any(votes(laptop) or laptop.table.rounds.ballot for laptop in three)


def test_a_yes_is_for_the_question_that_was_on_the_screen(net, three):
    proposer, asked, _ = three
    net.agree(proposer)
    shown = proposal(asked).id
    proposer.engine.propose(ProposalKind.BOT, "strong")
    net.wait(1)
    asked.engine.answer(True, shown)
    assert not proposal(asked).accepted


@pytest.mark.parametrize("people", [3, 4])
def test_a_yes_to_a_bot_signs_no_charter_that_seats_a_person(seated, people, monkeypatch):
    net = seated(people)
    net.hold()
    proposer, *guests, leaver = net.laptops
    net.lose(leaver)
    match, puppet = proposer.match, player("Puppet", net.rng)
    change = Change(newcomers=((match.seat_of(leaver.key), puppet),))
    plan = Plan(lambda n: successor(match, change, n), proposer.key, frozenset(), frozenset())
    monkeypatch.setattr(proposer.engine.proposals, "_plan", lambda: plan)
    monkeypatch.setattr(proposer.table.rounds, "_complete", lambda *_: None)
    monkeypatch.setattr(proposer.table.rounds, "_collect", lambda *_: None)
    proposer.engine.step()
    proposer.table.rounds._signatures[puppet.key] = bytes(64)
    net.agree(proposer, *guests)
    net.wait(3)
    assert proposer.table.rounds.ballot and all(proposal(guest).accepted for guest in guests)
    assert not any(votes(guest) for guest in guests)


def test_a_yes_does_not_follow_a_question_that_changes_under_its_id(net, three):
    proposer, keen, _ = three
    net.agree(proposer, keen)
    changed = replace(proposer.table.yes.question, level="strong")
    proposer.engine.proposals._question = changed
    proposer.table.yes = Yes(changed, proposer.table.yes.nonce)
    net.wait(2)
    assert keen.table.yes is None and not proposal(keen).accepted


def test_a_yes_lapses_when_the_leaver_is_back_whatever_the_proposer_says(net, three, monkeypatch):
    proposer, keen, slow = three
    net.agree(proposer, keen)
    monkeypatch.setattr(proposer.engine.proposals, "review", lambda: None)
    net.laptops[-1].start()
    net.wait(2)
    assert (str(keen.engine.notice), keen.table.yes) == ("West is back.", None)
    net.lose(net.laptops[-1])
    slow.engine.answer(True)
    net.wait(3)
    assert not proposal(keen).accepted and not votes(keen)


def test_nobody_is_asked_to_replace_a_player_whom_they_hear(net, monkeypatch):
    net.hold()
    liar, *others = net.laptops
    monkeypatch.setattr(liar.table, "waited_for", lambda *_: others[0].key)
    net.agree(liar, *others)
    assert liar.table.yes and not any(map(proposal, others))


def test_a_yes_lapses_when_the_deal_would_now_be_lost(net, three):
    match, question = three[0].match, three[0].engine.proposals._draft(ProposalKind.BOT, "", None)
    two_lost = replace(question, lost=(0, 1))
    assert questions.about(match, question) != questions.about(match, two_lost)


def test_one_no_ends_a_proposal_and_everyone_is_told(net, three):
    proposer, willing, unwilling = three
    net.agree(proposer, willing)
    unwilling.engine.answer(False)
    net.wait(1)
    assert str(proposer.engine.notice) == str(willing.engine.notice) == "South said no."
    assert not any(map(proposal, three))


def test_whoever_agreed_is_told_that_the_proposal_was_withdrawn(net, three):
    proposer, willing, _ = three
    net.agree(proposer, willing)
    proposer.engine.answer(False)
    net.wait(1)
    assert "The proposal has fallen" in str(willing.engine.notice)


def test_nobody_is_replaced_while_all_are_here(net):
    net.hold()
    assert not net.laptops[0].engine.status().possible
    with pytest.raises(Explained, match="Nobody is away"):
        net.agree(net.laptops[0])


def test_a_proposal_reaches_a_player_that_the_proposer_cannot(net, three):
    net.cut(*three[:2])
    net.wait(1)
    net.agree(*three)
    net.wait(1)
    assert net.common_match().away


def test_two_who_propose_at_once_end_up_agreeing(net, three):
    first, second, third = three
    first.engine.propose(ProposalKind.BOT, "easy")
    net.agree(second, third)
    assert net.common_match().away and not any(laptop.engine.notice for laptop in three)


def test_a_yes_does_not_follow_to_a_later_proposal_on_other_terms(net, three):
    first, keen, later = three
    net.agree(first, keen)
    later.engine.propose(ProposalKind.BOT, "strong")
    net.wait(1)
    assert [proposal(laptop).accepted for laptop in three] == [False, False, True]


def test_a_vote_that_came_to_nothing_holds_nobody_up(net, three):
    proposer, voter, vanisher = three
    net.agree(proposer, voter)
    vanisher.room = 0  # it says yes, and then cannot vote
    vanisher.engine.answer(True)
    net.wait(2)
    assert votes(proposer) and votes(voter) and voter.status.voting
    vanisher.room = None
    vanisher.kill()
    net.laptops[-1].start()
    net.wait(10)
    assert net.common_match().charter.round and not net.common_match().away
    vanisher.start()
    net.finish_blamelessly()


def test_a_voter_writes_nothing_until_a_round_is_complete_even_after_a_restart(net, three):
    mover = next(laptop for laptop in net.by_turn() if laptop in three)
    other, full = (laptop for laptop in three if laptop is not mover)
    net.agree(mover, other)
    full.room = 0
    full.engine.answer(True)
    net.wait(2)
    mover.lose_power()
    mover.start()
    assert not mover.table.replica.log.may_write(mover.key)
