"""After a result: the same partners, a new draw or the next pairing, and who sits where."""

import pytest
from msgspec.structs import replace

from ropjarka_net.forming.questions import next_charter
from ropjarka_net.state_machines import Stage
from ropjarka_net.status import Pairing, ProposalKind
from ropjarka_net.storage import match_copies
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Question
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.terms import Terms

pytestmark = pytest.mark.usefixtures("cheap_cards")


def teams(match):
    return frozenset(frozenset(match.names[team::2]) for team in (0, 1))


def go_again(net, pairing=Pairing.SAME):
    old = net.running[0].match.id
    net.agree(*net.running, kind=ProposalKind.REMATCH, pairing=pairing)
    assert net.common_match().id != old
    return net.common_match()


@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_rematch_keeps_partners_terms_and_the_bots_laptops_but_not_the_chat(seated, people):
    terms = Terms(3, HouseRules(trump_freely=True, target=500))
    net = seated(people, terms=terms)
    with pytest.raises(Explained, match="not possible now"):
        go_again(net)
    old = net.concede()
    net.laptops[0].table.say("bra spelat")
    new = go_again(net)
    assert (teams(new), new.charter.terms) == (teams(old), terms)
    assert {p.name: p.run_by for p in new.players} == {p.name: p.run_by for p in old.players}
    assert not any(laptop.status.chat for laptop in net.laptops)
    assert len(match_copies.records(net.laptops[0].home)) == 2


def test_three_matches_in_a_row_give_the_three_pairings(net):
    played = [teams(net.concede())]
    for _ in range(3):
        go_again(net, Pairing.NEXT)
        played.append(teams(net.concede()))
    assert len(set(played[:3])) == 3 and played[3] == played[0]


def test_a_new_draw_chooses_no_partners(net):
    net.concede()
    assert not go_again(net, Pairing.DRAW).charter.partners_chosen


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize("go", [lambda laptop: laptop.engine.leave(), lambda laptop: laptop.kill()])
def test_a_bot_takes_the_seat_of_whoever_has_left(seated, people, go):
    net = seated(people)
    net.concede()
    *stayers, leaver = net.laptops
    go(leaver)
    net.wait(5)
    assert stayers[0].engine.preview(ProposalKind.REMATCH, "easy").lost == (
        stayers[0].match.seat_of(leaver.key),
    )
    net.agree(*stayers, kind=ProposalKind.REMATCH)
    assert set(stayers[0].match.laptops) == {laptop.key for laptop in stayers}


def test_two_players_hand_their_seats_to_a_watcher_and_a_bot(net):
    watcher = net.watcher("Eva")
    net.concede()
    first, second, tired, sleepy = net.laptops[:4]
    tired.engine.hand_over(tired.status.watchers[0].key, "easy")
    net.wait(1)
    assert watcher.status.seat_offered == tired.name
    assert tired.engine.status().proposal.seats[tired.table.seat] is None
    watcher.engine.answer(True)
    net.wait(1)
    sleepy.engine.hand_over(None, "easy")
    net.wait(2)
    for laptop in first, second, tired:
        assert "Eva" in {sitter.name for sitter in laptop.engine.status().proposal.seats}
        laptop.engine.answer(True)
    net.run(lambda: watcher.table, 5)
    net.wait(1)
    assert set(watcher.match.laptops) == {first.key, second.key, watcher.key}
    assert str(tired.engine.notice) == str(sleepy.engine.notice) == "The next match has begun."


def test_a_watcher_may_refuse_a_seat_and_go_on_watching(net):
    watcher, giver = net.watcher("Eva"), net.laptops[0]
    net.concede()
    giver.engine.hand_over(giver.status.watchers[0].key, "easy")
    net.wait(1)
    watcher.engine.answer(False)
    net.wait(1)
    assert str(giver.engine.notice) == "The watcher said no."
    assert (watcher.engine.stage, watcher.status.seat_offered) == (Stage.WATCHING, None)


def test_nobodys_seat_is_given_away_without_their_yes(net):
    net.concede()
    proposer, *others, victim = net.laptops
    proposals = proposer.engine.proposals
    proposals._replaceable = lambda _: {victim.table.seat}
    old = proposer.match.id
    net.agree(proposer, *others, kind=ProposalKind.REMATCH)
    assert net.common_match().id == old
    assert proposer.engine.status().proposal.waiting_for == (victim.table.seat,)


@pytest.mark.parametrize("pairing", list(Pairing))
def test_laptops_that_clean_names_differently_build_the_same_next_charter(net, pairing):
    match = net.concede()
    question = Question(bytes(16), 1, match.laptops[0], bytes(32), (3,), (), "easy", pairing.value)
    other = replace(match)
    other.__dict__["names"] = ("Räven", "C", "B", "A")
    assert next_charter(other, question, {}) == next_charter(match, question, {})
