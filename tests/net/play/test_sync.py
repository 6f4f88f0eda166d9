"""When a laptop may write, and what it makes of heads that differ from its own."""

import os
from contextlib import suppress

import pytest
from msgspec.structs import replace

from ropjarka_net.storage import record_file
from ropjarka_protocol.codec import Malformed, decode, encode
from ropjarka_protocol.entries import Concede
from ropjarka_protocol.gossip import Have, Note
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.seat import Secrets
from ropjarka_protocol.verdict import Ending, Fault
from ropjarka_protocol.wire import Bye, Fetch, Items, Message, Showing

pytestmark = pytest.mark.usefixtures("cheap_cards")


def secrets(laptop):
    return Secrets(laptop.signer, laptop.match.seating[laptop.table.seat])


def entry(laptop, choice):
    seat, view = secrets(laptop), laptop.table.to_move
    return seat.sign(laptop.match, seat.move(laptop.match, view, view.legal_moves()[choice]))


def test_after_a_restart_it_waits_for_all_three_heads(net):
    net.hold()
    mover, *_, absent = net.by_turn()
    length = mover.match.length
    absent.kill()
    mover.kill()
    mover.start()
    mover.move()
    net.wait(10)
    assert mover.match.length == length
    absent.start()
    net.wait(1)
    assert net.common_match().length == length + 1


def test_an_old_copy_adopts_its_own_entry_and_is_not_fooled_by_a_replayed_head(net):
    net.hold()
    mover, witness, *ignorant = net.by_turn()
    recorded = witness.notes("head")[-1]
    mover.back_up()
    for laptop in ignorant:
        net.cut(laptop, mover)
        net.cut(laptop, witness)
    mover.move(0)
    net.wait(1)
    head = witness.match.head
    witness.kill()
    mover.restore()
    net.mend()
    mover.start()
    mover.move(1)
    for _ in range(5):
        mover.engine.receive(ignorant[0].key, recorded)
        net.wait(1)
    assert net.common_match().length == recorded.read().body.have.length
    witness.start()
    net.wait(2)
    assert net.common_match().head == head
    net.finish_blamelessly()


def test_a_fresh_head_counts_only_once_its_entries_have_arrived(net, monkeypatch):
    net.hold()
    mover, *others = net.by_turn()
    mover.back_up()
    mover.move(0)
    net.wait(1)
    mover.restore()
    with monkeypatch.context() as patch:
        for other in others:
            patch.setattr(other.table.replica, "supply", lambda *_: None)
        mover.start()
        mover.move(1)
        net.wait(5)
        assert not mover.table.heartbeats.unheard
        assert mover.match.length == others[0].match.length - 1
    net.finish_blamelessly()


def test_a_head_that_lay_in_a_buffer_during_sleep_does_not_count(net):
    net.hold()
    mover, other, *_ = net.by_turn()
    mover.move()
    other.table.tick()
    net.now += 60
    mover.engine.receive(other.key, other.notes("head")[-1])
    assert not mover.engine.step()


def test_an_entry_is_on_the_disk_before_it_is_sent(net, monkeypatch):
    net.hold()
    mover, events = net.by_turn()[0], []
    mover.move()
    monkeypatch.setattr(os, "fsync", lambda _: events.append(mover.record.read_bytes()))
    monkeypatch.setattr(mover, "send", lambda key, message: events.append(message))
    mover.engine.step()
    synced, sent, *_ = events
    assert sent.items[0].data in synced


@pytest.mark.parametrize("depth", [0, 1])
def test_conflicting_heads_yield_the_fork(net, depth):
    net.hold()
    cheat, *honest = net.by_turn()
    twins, place = [entry(cheat, 0), entry(cheat, 1)], secrets(cheat).author
    cheat.kill()
    net.loss = 1
    for n, laptop in enumerate(honest):
        laptop.engine.receive(cheat.key, Items((twins[n % 2],), False))
    for laptop in honest * depth:
        if laptop.table.to_move:
            laptop.move()
            laptop.work()
    assert max(laptop.match.length for laptop in honest) == 22 + depth
    net.loss = 0
    net.wait(3)
    for laptop in honest:
        for match in laptop.match, record_file.read(laptop.record).match:
            assert (match.verdict.fault, match.verdict.author) == (Fault.SIGNED_TWICE, place)
    assert net.common_match().result.ending is Ending.FORFEITED


def test_a_bad_entry_shown_to_one_laptop_convicts_at_all(net):
    net.hold()
    cheat, first, *_ = net.by_turn()
    bad = secrets(cheat).sign(cheat.match, Bye())
    cheat.kill()
    first.engine.receive(cheat.key, Items((bad,), False))
    net.wait(0.5)
    assert {laptop.match.verdict.fault for laptop in net.running} == {Fault.MALFORMED}


def test_another_state_hash_pauses_without_blame(net, monkeypatch):
    net.hold()
    mover, odd, *_ = net.by_turn()
    length = mover.match.length
    with monkeypatch.context() as patch:
        patch.setattr(odd.table.heartbeats, "_state", lambda: bytes(32))
        net.wait(2)
        mover.move()
        net.wait(5)
        assert mover.status.disagreeing == {odd.table.seat}
        assert len(odd.status.disagreeing) == 3
        assert (net.common_match().length, mover.match.verdict) == (length, None)
    net.finish_blamelessly()


@pytest.mark.parametrize(("kind", "other"), [("head", "chat"), ("chat", "head"), ("head", "entry")])
def test_a_signature_of_one_kind_does_not_pass_for_another(net, kind, other):
    net.hold()
    author, hearer, *_ = net.laptops
    net.loss = 1
    author.table.say("hej")
    author.table.tick()
    genuine = author.notes(kind)[-1]
    forged = Note(genuine.data, author.signer.sign(other, genuine.data))
    assert hearer.table.heartbeats.hear(author.key, forged) is None
    assert hearer.table.heartbeats.hear(author.key, genuine).kind == kind


def test_a_note_from_another_match_or_key_is_ignored(net):
    net.hold()
    author, hearer, third, _ = net.laptops
    gossip = replace(author.notes("head")[-1].read(), count=10**6)
    for note in replace(gossip, record=bytes(32)).sign(author.signer), gossip.sign(third.signer):
        assert hearer.table.heartbeats.hear(third.key, note) is None
    assert hearer.table.heartbeats.hear(third.key, gossip.sign(author.signer))


def test_a_line_of_links_is_enough(net):
    first, second, third, fourth = net.laptops
    for pair in (first, third), (first, fourth), (second, fourth):
        net.cut(*pair)
    net.hold()
    net.wait(5)
    first.table.say("hej")
    net.wait(1)
    assert [line.text for line in fourth.table.talk.lines] == ["hej"]
    assert not any(laptop.status.away for laptop in net.laptops)
    net.finish_blamelessly()


def test_the_silent_are_shown_as_away_until_they_are_back(net):
    net.hold()
    sleeper, *others = net.laptops
    seat = sleeper.table.seat
    sleeper.sleep()
    net.wait(4)
    assert all(laptop.status.away == {seat} for laptop in others)
    sleeper.switch_on()
    net.wait(1)
    assert not any(laptop.status.away for laptop in net.laptops)


def test_the_bidder_killed_with_13_cards_returns_with_them_and_owes_four(net):
    net.hold(lambda match: match.deal and match.deal.phase is Phase.GIVE_BACK and not match.chores)
    bidder = net.by_turn()[0]
    before = bidder.table.to_move
    bidder.lose_power()
    bidder.start()
    net.wait(2)
    after = bidder.table.to_move
    assert (after, after.hand.bit_count()) == (before, 13)
    assert {move.cards.bit_count() for move in after.legal_moves()} == {4}
    net.finish_blamelessly()


def test_a_laptop_away_at_the_last_card_gets_the_ending_from_one_in_the_lobby(net):
    net.hold(lambda match: match.deal and match.deal.played.bit_count() == 35)
    last, absent, *gone = net.by_turn()
    absent.kill()
    last.move()
    net.wait(1)
    result = last.match.result
    assert result and not last.table.settled
    for laptop in gone:
        laptop.kill()
    last.engine.leave()
    absent.start(resume=False)
    net.wait(5)
    assert not absent.engine.lobby.listings()
    absent.engine.resume(absent.record)
    net.wait(2)
    assert absent.match.result == result


def test_a_stranger_can_neither_read_nor_write(net):
    net.hold()
    mover, player, *_ = net.by_turn()
    stranger, match = net.add("Stranger"), player.match
    conceded = secrets(mover).sign(match, Concede())
    for message in (
        Have(match.id, 1, match.id),
        Fetch(match.id, 0),
        Items((conceded,), False),
        Bye(),
    ):
        stranger.send(player.key, message)
    net.wait(3)
    assert (player.match, player.table.stopped) == (match, None)
    sent = [
        message for laptop in net.laptops for key, message in laptop.sent if key == stranger.key
    ]
    assert {type(message) for message in sent} == {Showing}


@pytest.mark.parametrize("seated", [False, True])
def test_mangled_messages_raise_nothing_and_blame_nobody(net, seated):
    net.hold()
    stranger, rng = net.add("Stranger"), net.rng
    sender, victim = net.laptops[0 if seated else -1], net.laptops[1]
    heard = [message for laptop in net.laptops for _, message in laptop.sent]
    for kind in sorted({type(message) for message in heard}, key=str):
        samples = [encode(message) for message in heard if isinstance(message, kind)]
        for _ in range(200):
            data = bytearray(rng.choice(samples))
            data[rng.randrange(min(len(data), 400))] = rng.randrange(256)
            with suppress(Malformed):
                victim.engine.receive(sender.key, decode(bytes(data), Message))
            victim.engine.lobby.listings()
    stranger.kill()
    net.finish_blamelessly()


def test_one_players_word_of_another_copy_pauses_us_but_does_not_stop_us(net):
    net.hold()
    mover, liar, *_ = net.by_turn()
    length = mover.match.length
    mover.engine.receive(liar.key, Bye())
    assert liar.key not in mover.engine.companions
    mover.move()
    net.wait(5)
    assert (mover.match.length, mover.table.stopped) == (length, None)
    assert liar.key in mover.engine.companions and not liar.status.away
    net.finish_blamelessly()


def test_a_copy_that_everyone_has_dropped_stops_and_does_not_dial_again(net):
    net.hold()
    copy, *others = net.laptops
    for other in others:
        copy.engine.receive(other.key, Bye())
    net.wait(5)
    assert "copy of your data folder" in str(copy.table.stopped)
    assert not copy.engine.companions
