"""Leavers, newcomers, bots and rematches."""

import pytest

from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import archive, record_file
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.verdict import Ending, Result
from ropjarka_protocol.wire import Request, Started


def lose(net, *leavers):
    for leaver in leavers:
        leaver.kill()
    net.wait(5)


def propose(proposer, kind=ProposalKind.BOT):
    proposer.engine.proposals.propose(kind, "easy")
    proposer.network.wait(1)


def accept(*laptops):
    for laptop in laptops:
        laptop.engine.proposals.answer(True)
    laptops[0].network.wait(1)


def test_a_newcomer_takes_over_with_the_score_kept_and_the_leaver_is_told(lobby):
    net = lobby().gather(deals=2)
    net.hold(lambda match: match.sheet and not match.chores)
    proposer, second, third, leaver = net.laptops
    before, seat = proposer.match, leaver.table.seat
    lose(net, leaver)
    newcomer = net.add("Ny")
    propose(proposer, ProposalKind.NEWCOMER)
    proposal = second.engine.proposals.proposal()
    assert (proposal.kind, proposal.lost) == (ProposalKind.NEWCOMER, (seat,))
    accept(second)
    assert not newcomer.engine.lobby.listings()
    accept(third)
    newcomer.engine.join(proposer.key, "Ny")
    net.wait(1)
    proposer.engine.lobby.opener.admit(newcomer.key)
    net.run(lambda: newcomer.table)
    assert before.standing.score != (0, 0)
    assert (newcomer.match.standing, newcomer.match.dealer) == (before.standing, before.dealer)
    assert newcomer.table.seat == seat
    match = net.finish_blamelessly()
    assert [scored.names[seat] for scored in match.sheet] == ["West", "Ny"]
    assert record_file.read(newcomer.record).match.head == match.head
    leaver.start()
    net.wait(1)
    assert str(leaver.table.stopped) == "The others went on without you, and Ny has your seat."
    assert not archive.unfinished(leaver.home, leaver.key)


def test_a_concession_that_waits_for_its_turn_outlasts_a_change_of_players(net):
    net.hold()
    leaver, conceder, *rest = net.by_turn()
    lose(net, leaver)
    conceder.table.concede()
    propose(conceder)
    accept(*rest)
    match = net.common_match()
    assert leaver.name not in match.names
    assert match.result == Result(Ending.CONCEDED, 1 - conceder.table.seat % 2)


def test_a_laptop_with_a_bot_is_replaced_by_two_bots(lobby):
    net = lobby(["A", "B", "C"]).gather(deals=1, bots=1)
    net.hold()
    leaver, proposer, other = net.laptops
    names_before = {*proposer.match.names}
    lose(net, leaver)
    propose(proposer)
    accept(other)
    match = net.finish_blamelessly()
    assert names_before & {*match.names} == {"B", "C"}
    assert [player.run_by for player in match.players if player.is_bot] == [proposer.key] * 2


def test_a_proposal_reaches_a_player_that_the_proposer_cannot(net):
    net.hold()
    proposer, distant, relay, leaver = net.laptops
    net.cut(proposer, distant)
    lose(net, leaver)
    propose(proposer)
    accept(distant, relay)
    assert "West" not in net.finish_blamelessly().names


def test_two_who_propose_at_once_end_up_agreeing(net):
    net.hold()
    first, second, third, leaver = net.laptops
    lose(net, leaver)
    first.engine.proposals.propose(ProposalKind.BOT, "easy")
    propose(second)
    accept(third)
    assert "West" not in net.common_match().names


@pytest.mark.parametrize("kind", [ProposalKind.REMATCH, ProposalKind.BOT])
def test_a_yes_follows_a_proposer_who_gives_way(net, kind):
    low, high, keen, last = sorted(net.laptops, key=lambda laptop: laptop.key)
    if kind is ProposalKind.REMATCH:
        net.finish_blamelessly()
    else:
        net.hold()
        lose(net, last)
    old = low.match.id
    propose(high, kind)
    accept(keen)
    propose(low, kind)
    assert not any(laptop.engine.notice for laptop in net.running)
    if kind is ProposalKind.REMATCH:
        accept(last)
    assert net.common_match().id != old


def test_a_yes_does_not_follow_to_other_terms(net):
    net.hold()
    low, high, keen, leaver = sorted(net.laptops, key=lambda laptop: laptop.key)
    lose(net, leaver)
    propose(high, ProposalKind.NEWCOMER)
    accept(keen)
    propose(low, ProposalKind.BOT)
    for laptop in high, keen:
        proposal = laptop.engine.proposals.proposal()
        assert (proposal.kind, proposal.accepted) == (ProposalKind.BOT, False)


def test_a_yes_that_has_signed_a_successor_signs_no_rival(net):
    net.hold()
    low, high, keen, leaver = sorted(net.laptops, key=lambda laptop: laptop.key)
    lose(net, leaver)
    high.engine.proposals.propose(ProposalKind.BOT, "easy")
    opener = high.engine.lobby.opener
    opener.signed_charter = lambda: None  # it keeps the signatures to itself
    high.engine.proposals._give_way = lambda: None
    net.wait(1)
    accept(low, keen)
    signed = keen.engine.lobby.guest.signed
    opener.receive = lambda *_: None
    propose(low)
    assert signed and keen.engine.lobby.guest.signed == signed


def test_one_no_ends_a_proposal(net):
    net.hold()
    proposer, willing, unwilling, leaver = net.laptops
    lose(net, leaver)
    propose(proposer)
    accept(willing)
    unwilling.engine.proposals.answer(False)
    net.wait(1)
    assert str(proposer.engine.notice) == "South said no."
    assert not any(laptop.engine.proposals.proposal() for laptop in net.running)


def test_a_proposal_falls_when_the_leaver_is_back_in_time(net):
    net.hold()
    proposer, willing, _, leaver = net.laptops
    with pytest.raises(Explained, match="Nobody is away"):
        propose(proposer)
    lose(net, leaver)
    propose(proposer)
    accept(willing)
    leaver.start()
    net.wait(2)
    assert str(proposer.engine.notice) == "West is back."
    assert "West" in net.finish_blamelessly().names


def signed_and_kept_back(net, monkeypatch):
    """Everyone signs a successor without the last laptop, and its proposer does not use it."""
    net.hold()
    proposer, *guests, leaver = net.laptops
    lose(net, leaver)
    propose(proposer)
    signed_charter = proposer.engine.lobby.opener.signed_charter
    monkeypatch.setattr(proposer.engine.lobby.opener, "signed_charter", lambda: None)
    monkeypatch.setattr(proposer.engine.proposals, "review", lambda: None)
    accept(*guests)
    return signed_charter()


def test_a_yes_lapses_when_the_leaver_is_back_whatever_the_proposer_says(net, monkeypatch):
    assert signed_and_kept_back(net, monkeypatch)
    _, guest, _, leaver = net.laptops
    leaver.start()
    net.wait(2)
    assert (str(guest.engine.notice), guest.engine.lobby.guest) == ("West is back.", None)


def test_one_yes_signs_one_charter(net, monkeypatch):
    proposer, guest, *_ = net.laptops
    guest.sent.clear()
    signed_and_kept_back(net, monkeypatch)
    opener = proposer.engine.lobby.opener
    opener.remove(next(player.key for player in opener.seats if player.is_bot))
    opener.add_bot("easy")
    net.wait(6)
    requests = [message for _, message in guest.sent if isinstance(message, Request)]
    assert len({request.signatures for request in requests} - {()}) == 1
    assert guest.engine.proposals.proposal().accepted is False
    accept(guest)
    assert guest.engine.lobby.guest.player == next(r.player for r in requests if r.signatures)


def test_a_successor_that_was_never_used_does_not_stop_the_one_it_leaves_out(net, monkeypatch):
    stale = Started(signed_and_kept_back(net, monkeypatch))
    proposer, *guests, leaver = net.laptops
    proposer.engine.lobby.withdraw()
    leaver.start()
    leaver.engine.receive(proposer.key, stale)
    net.wait(5)
    leaver.engine.receive(proposer.key, stale)
    net.let_play()
    net.hold(lambda match: match.deal.tricks)
    lose(net, *guests)
    leaver.engine.receive(proposer.key, stale)
    assert leaver.table.stopped is None


def test_one_who_stayed_can_tell_the_leaver_alone(net):
    net.hold()
    proposer, *guests, leaver = net.laptops
    lose(net, leaver)
    propose(proposer)
    accept(*guests)
    lose(net, *guests)
    leaver.start()
    net.wait(5)
    assert "went on without you" in str(leaver.table.stopped)


def test_an_old_copy_gets_its_successor_from_a_newcomer(lobby):
    net = lobby(["A", "B"]).gather(deals=1, bots=2)
    leaver, stayer = reversed(net.laptops)
    stayer.back_up()
    net.hold()
    lose(net, leaver)
    newcomer = net.add("Ny")
    propose(stayer, ProposalKind.NEWCOMER)
    stayer.engine.lobby.opener.admit_all = True
    newcomer.engine.join(stayer.key, "Ny")
    net.run(lambda: newcomer.table)
    stayer.restore()
    stayer.start()
    assert "Ny" in net.finish_blamelessly().names


def test_one_player_cannot_end_the_match_for_the_other_three(net):
    net.hold()
    loner, *rest = net.laptops
    for laptop in rest:
        net.cut(loner, laptop)
    net.wait(5)
    propose(loner)
    net.mend()
    net.wait(2)
    assert not any(laptop.table.stopped for laptop in net.laptops)
    assert "North has gone on without this table" in str(rest[0].engine.notice)
    propose(rest[0])
    accept(*rest[1:])
    loner.kill()
    assert "North" not in net.finish_blamelessly().names


def test_a_full_disk_ends_a_proposal_with_its_reason(lobby):
    net = lobby(["A", "B"]).gather(deals=1, bots=2)
    net.hold()
    proposer, leaver = net.laptops
    lose(net, leaver)
    proposer.room = 0
    proposer.engine.proposals.propose(ProposalKind.BOT, "easy")
    proposer.do(proposer.engine.step)
    assert "Cannot write to" in str(proposer.engine.notice)
    assert proposer.engine.proposals.proposal() is None


def test_a_proposal_falls_when_a_late_draw_seats_people_anew(net):
    proposer, witness, third, leaver = sorted(net.laptops, key=lambda laptop: laptop.table.seat)
    net.run(lambda: all(laptop.match.length == 8 for laptop in (proposer, witness, third)))
    proposer.room = third.room = 0  # they miss the draw's last entry
    net.run(lambda: witness.match.has_teams)
    lose(net, leaver)
    propose(proposer)
    proposer.room = third.room = None
    net.wait(2)
    assert proposer.match.seating != (0, 1, 2, 3)
    assert proposer.engine.proposals.proposal() is None
    propose(proposer)
    accept(witness, third)
    assert leaver.name not in net.common_match().names


def test_a_rematch_is_a_new_match_with_the_same_partners(lobby):
    net = lobby(["A", "B", "C"]).gather(deals=1, bots=1)
    first, proposer, third = net.laptops
    with pytest.raises(Explained, match="not possible now"):
        proposer.engine.proposals.propose(ProposalKind.REMATCH, "easy")
    old = net.finish_blamelessly()
    propose(proposer, ProposalKind.REMATCH)
    accept(first, third)
    new = net.finish_blamelessly()
    assert new.id != old.id and len(archive.records(first.home)) == 2
    assert {*new.names[::2]} in ({*old.names[::2]}, {*old.names[1::2]})
    lose(net, third)
    with pytest.raises(Explained, match="needs everyone"):
        propose(proposer, ProposalKind.REMATCH)


def test_whoever_agreed_is_told_that_the_proposal_fell(net):
    net.finish_blamelessly()
    proposer, keen, tired, _ = net.laptops
    propose(proposer, ProposalKind.REMATCH)
    accept(keen)
    tired.engine.proposals.answer(False)
    net.wait(1)
    assert "The proposal has fallen" in str(keen.engine.notice)


@pytest.mark.parametrize("leaving", range(4))
def test_those_who_stay_keep_their_names(lobby, leaving):
    net = lobby()
    first, *guests = net.laptops
    first.engine.open_table("Cilla", "Köket").admit_all = True
    net.wait(1)
    for guest in guests:
        guest.engine.join(first.key, "Cilla")
    net.run(lambda: all(laptop.table for laptop in net.laptops))
    net.hold()
    proposer, *rest = stayers = [each for each in net.laptops if each is not net.laptops[leaving]]

    def names():
        return [laptop.match.names[laptop.table.seat] for laptop in stayers]

    before = names()
    lose(net, net.laptops[leaving])
    newcomer = net.add("Ny")
    propose(proposer, ProposalKind.NEWCOMER)
    accept(*rest)
    newcomer.engine.join(proposer.key, before[-1])
    net.wait(1)
    proposer.engine.lobby.opener.admit(newcomer.key)
    net.run(lambda: newcomer.table)
    assert names() == before
