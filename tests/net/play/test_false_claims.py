"""What a heartbeat or a greeting only claims must not cost an honest player anything."""

import pytest
from msgspec.structs import replace

from ropjarka_net.forming import questions
from ropjarka_net.play.record_fetch import RecordFetch
from ropjarka_net.play.table import IDLE_SECONDS
from ropjarka_net.status import ProposalKind
from ropjarka_protocol.charter import with_signatures
from ropjarka_protocol.consent import vote
from ropjarka_protocol.gossip import Ballot, Question, Yes
from ropjarka_protocol.log import LARGEST_JUMP
from ropjarka_protocol.succession import Change, no_change, successor
from ropjarka_protocol.wire import Part, Started
from tests.support.table import player

pytestmark = pytest.mark.usefixtures("cheap_cards")


def claim(liar, **changes):
    """Each change is a function of the liar's match."""
    true = liar.table._stance
    liar.table._stance = lambda: replace(true(), **{k: f(liar.match) for k, f in changes.items()})


@pytest.mark.parametrize("voted", [lambda m: 2**31 - 1, lambda m: m.charter.round + 1])
def test_a_vote_that_is_only_claimed_neither_stops_play_nor_fills_the_record(net, voted):
    net.hold()
    mover, liar, *_ = net.by_turn()
    size, deal = len(mover.table.replica.log.items), mover.match.deal
    claim(liar, voted=voted)
    net.wait(60)
    assert len(mover.table.replica.log.items) - size < 16
    mover.move()
    net.wait(3)
    assert mover.match.deal != deal


def test_whoever_pauses_the_table_is_the_one_who_can_be_stood_in_for(net):
    net.hold()
    mover, liar, *others = net.by_turn()
    liar.table.heartbeats._state = lambda: bytes(32)
    net.wait(2)
    mover.move()
    net.wait(IDLE_SECONDS + 2)
    assert all(laptop.status.idle == {liar.table.seat} for laptop in (mover, *others))
    deal = mover.match.deal
    net.agree(mover, *others)
    assert mover.status.stood_in == {liar.table.seat} and mover.table.wants_seat
    assert mover.match.deal == deal


def test_an_idle_player_cannot_displace_the_question_about_their_seat(net):
    net.hold()
    idler, proposer, *others = net.by_turn()
    net.wait(IDLE_SECONDS + 2)
    proposer.engine.propose(ProposalKind.BOT, "easy")
    rival = Question(bytes(16), 99, idler.key, bytes(32), (), (), "", None)
    rival = replace(rival, about=questions.about(idler.match, rival))
    claim(idler, yes=lambda _: Yes(rival, bytes(16)))
    net.wait(2)
    for laptop in others:
        laptop.engine.answer(True)
    net.wait(2)
    assert proposer.status.stood_in == {idler.table.seat}


def test_a_greeting_cannot_move_us_to_another_of_our_matches(seated):
    net = seated(2)
    victim, liar = net.laptops
    old = victim.match.record_id
    for laptop in net.laptops:
        laptop.engine.leave()
    net.wait(5)
    net.gather(bots=2).hold()
    playing = victim.match.record_id
    claim(liar, voted=lambda _: 1)
    net.run(lambda: victim.match.charter.round)
    victim.engine.receive(
        liar.key, Started(old, victim.table.replica.log.chains[-1].signed_charter)
    )
    assert victim.match.record_id == playing != old


def test_a_successor_that_no_player_signed_makes_nobody_a_companion(net):
    net.hold()
    victim, stranger = net.laptops[0], net.add("Eva")
    change = Change(newcomers=((1 - victim.table.seat % 2, player("Eva", net.rng)),))
    charter = successor(victim.match, change, 9)
    signed = with_signatures(charter, {stranger.key: charter.signature(stranger.signer)})
    victim.engine.receive(stranger.key, Started(victim.match.record_id, signed))
    assert stranger.key not in victim.engine.companions


def test_a_laptop_that_is_stood_in_for_cannot_push_the_rounds_out_of_reach(net):
    net.hold()
    *stayers, liar = net.laptops
    net.lose(liar)
    net.agree(*stayers)
    liar.start()
    claim(liar, voted=lambda match: match.charter.round + LARGEST_JUMP - 1)
    net.wait(2)
    voter, match = stayers[0], net.common_match()
    lost = successor(match, no_change(match), match.charter.round + 1)
    voter.table.replica.publish(vote(voter.signer, lost))
    net.wait(12)
    assert voter.table.replica.log.may_write(voter.key)


def test_a_fetch_takes_no_votes_and_counts_them_as_no_progress(net):
    net.hold()
    source, fetcher, *_ = net.laptops
    match, items = source.match, tuple(source.table.replica.log.items)
    fetch = RecordFetch(fetcher.engine.env, match.record_id, source.key)
    fetch.receive(source.key, Part(match.record_id, 0, items, more=False))
    net.now += 5
    votes = (vote(source.signer, successor(match, no_change(match), n)) for n in (1, 2))
    fetch.receive(source.key, Part(match.record_id, len(items), tuple(votes), more=True))
    assert tuple(fetch.log.items) == items and fetch.stalled(4)


def test_ballots_without_their_senders_vote_lead_nobody_out_of_reach(seated):
    net = seated(3)
    net.hold()
    victim, liar, absent = net.laptops
    net.lose(absent)
    liar.table.rounds.step = lambda: None
    for jumps in 1, 2:
        lure = successor(liar.match, no_change(liar.match), jumps * LARGEST_JUMP)
        ballot = Ballot(lure.round, lure.id, ())
        claim(liar, voted=lambda _: 1, ballot=lambda _, ballot=ballot: ballot)
        net.wait(2)
    absent.start()
    net.wait(15)
    assert victim.table.replica.log.may_write(victim.key)
