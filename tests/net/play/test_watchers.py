"""A watcher sees what someone standing by the table would, and can hold nobody up."""

import pytest

from ropjarka_net.state_machines import Stage
from ropjarka_net.status import ProposalKind
from ropjarka_protocol.codec import encode
from ropjarka_protocol.entries import Signed
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import MOST_WATCHERS, Chat, Gossip, Have
from ropjarka_protocol.wire import Fetch, Items, Part, Showing, Watch

pytestmark = pytest.mark.usefixtures("cheap_cards")


def sent_to(net, laptop):
    return [message for each in net.laptops for key, message in each.sent if key == laptop.key]


@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_watcher_arrives_in_mid_match_and_sees_no_hand_until_it_is_opened(seated, people):
    net = seated(people)
    net.hold(lambda match: match.deal and match.deal.tricks)
    players, watcher = list(net.laptops), net.watcher("Eva")
    assert (watcher.status.match, watcher.status.view.hand) == (players[0].match, 0)
    assert all([w.name for w in laptop.status.watchers] == ["Eva"] for laptop in net.laptops)
    with pytest.raises(Explained, match="watcher cannot"):
        watcher.engine.concede()
    players[0].table.say("hej")
    net.let_play()
    net.run(lambda: watcher.status.settled)
    assert watcher.status.match.sheet[0].opened and not list(watcher.home.matches.iterdir())
    assert {type(message) for message in sent_to(net, watcher)} == {Showing, Part}


def test_a_knocker_gets_no_key_and_no_entry_until_a_player_lets_it_in(net):
    net.hold()
    player, knocker = net.laptops[0], net.add("Eva")
    net.wait(1)
    (listing,) = knocker.engine.status().listings
    assert (listing.name, listing.watchable, listing.has_seat) == ("Table", True, False)
    knocker.engine.watch(listing.laptops[0], "Eva")
    net.wait(1)
    knocker.send(player.key, Fetch(player.match.record_id, 0))
    net.wait(1)
    heard = b"".join(map(encode, sent_to(net, knocker)))
    assert heard and not any(each in heard for each in (*player.match.laptops, player.match.id))
    assert knocker.engine.status().gathering.to_watch
    player.engine.send_out(player.status.knocking[0].key)
    net.wait(1)
    assert str(knocker.engine.notice) == "The players did not let you watch."


def test_any_player_can_send_a_watcher_out_even_one_that_will_not_go(net):
    net.hold()
    watcher, player = net.watcher("Eva"), net.laptops[3]
    watcher.engine.watching._refusal = lambda showing: None
    player.engine.send_out(player.status.watchers[0].key)
    net.wait(1)
    length = watcher.status.match.length
    assert not any(lap.status.watchers or lap.status.knocking for lap in net.laptops[:4])
    net.by_turn()[0].move()
    net.wait(2)
    assert watcher.status.match.length == length
    del watcher.engine.watching._refusal
    net.wait(1)
    assert str(watcher.engine.notice) == "A player has asked you to stop watching."


def test_the_ninth_is_refused(seated):
    net = seated(2)
    net.hold()
    player = net.laptops[0]
    for n in range(MOST_WATCHERS):
        net.watcher(f"W{n}")
    ninth = net.add("Nio")
    net.wait(1)
    ninth.engine.watch(player.key, "Nio")
    net.wait(1)
    assert len(player.status.watchers) == MOST_WATCHERS
    assert "all the watchers" in str(ninth.engine.notice)


def test_a_watcher_outlasts_its_source_and_follows_into_the_next_match(net):
    net.hold()
    players, watcher = list(net.laptops), net.watcher("Eva")
    source = next(lap for lap in players if lap.key == watcher.engine.watching._fetch.source)
    stayers = [laptop for laptop in players if laptop is not source]
    net.lose(source)
    net.agree(*stayers)
    net.wait(1)
    assert watcher.status.match == stayers[0].match and watcher.status.stood_in
    net.concede()
    net.agree(*stayers, kind=ProposalKind.REMATCH)
    net.wait(2)
    assert watcher.status.match == stayers[0].match and not watcher.status.match.result


def test_a_watcher_takes_a_seat_that_has_been_given_up(net):
    net.hold()
    proposer, *others, leaver = net.laptops
    watcher = net.watcher("Eva")
    net.lose(leaver)
    net.agree(proposer, kind=ProposalKind.NEWCOMER)
    assert watcher.status.seat_offered == proposer.name
    watcher.engine.answer(True)
    net.wait(1)
    proposer.engine.opener.admit(watcher.key)
    net.wait(1)
    for laptop in others:
        laptop.engine.answer(True)
    net.run(lambda: watcher.engine.stage is Stage.PLAYING, 5)
    net.wait(5)
    assert "Eva" in net.common_match().names and not proposer.status.watchers


def test_a_watcher_checks_every_entry(net):
    net.hold()
    watcher, mover = net.watcher("Eva"), net.by_turn()[0]
    fetch, before = watcher.engine.watching._fetch, watcher.status.match
    net.loss = 1
    mover.move()
    mover.work()
    forged = Signed(mover.table.replica.log.items[-1].data, bytes(64))
    watcher.engine.receive(fetch.source, Part(fetch.record, before.length, (forged,), False))
    assert watcher.status.match == before


@pytest.mark.parametrize("manner", ["floods", "stalls", "vanishes"])
def test_a_bad_watcher_changes_nothing_that_the_players_do(net, manner):
    net.hold()
    mover, *others = net.by_turn()
    watcher, match = net.watcher("Eva"), mover.match
    if manner == "floods":
        chat = Gossip(match.record_id, watcher.key, bytes(16), 1, Chat("hej")).sign(watcher.signer)
        junk = Fetch(match.record_id, 0), Have(match.id, 1, match.id), Items((), True), chat
        mover.sent.clear()
        for message in junk * 100:
            mover.engine.receive(watcher.key, message)
            mover.work()
        assert sum(len(encode(message)) for _, message in mover.sent) < 200_000
        assert {key for key, _ in mover.sent} == {watcher.key} and not mover.status.chat
    elif manner == "stalls":
        watcher.engine.receive = lambda *_: None
    else:
        watcher.kill()
    mover.sent.clear()
    mover.move()
    mover.work()
    first = mover.sent[: len(others)]
    assert {key for key, _ in first} == {laptop.key for laptop in others}
    assert all(isinstance(message, Items) for _, message in first)


def test_a_stranger_who_knocks_under_ever_new_nonces_costs_the_players_no_message(net):
    net.hold()
    player, stranger = net.laptops[0], net.add("Eva")
    net.wait(1)
    table = stranger.engine.lobby.showing(player.key).table
    player.sent.clear()
    for _ in range(50):
        player.engine.receive(stranger.key, Watch(table, "Eva", net.rng.randbytes(16)))
        player.work()
    assert len(player.status.knocking) == len(player.sent) == 1


def test_a_stranger_who_has_heard_a_watchers_knock_cannot_get_in_by_it(net):
    net.hold()
    player, watcher, stranger = net.laptops[0], net.watcher("Eva"), net.add("Tjuv")
    net.wait(1)
    player.engine.receive(stranger.key, watcher.engine.watching._knock)
    admission = player.table.audience.admission
    assert (admission(watcher.key), admission(stranger.key)) == ("seated", "waiting")
