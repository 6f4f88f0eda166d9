import pytest

from ropjarka_net.play.chat import BURST_SECONDS, LINES_IN_A_BURST
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Chat
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.text import CHAT_LENGTH

pytestmark = pytest.mark.usefixtures("cheap_cards")


def texts(laptop):
    return [line.text for line in laptop.status.chat]


def silent_partner(net):
    net.hold(lambda match: match.deal and match.deal.phase is Phase.AUCTION)
    seat = net.common_match().deal.silent[0]
    return sorted(net.laptops, key=lambda laptop: laptop.table.seat != seat)


def test_a_line_reaches_everyone_once_as_harmless_text(net):
    net.hold()
    net.duplicates = 1
    net.laptops[0].table.heartbeats.say(Chat("hej\x1b[2J\n  då\u202e"))
    net.wait(1)
    assert [texts(laptop) for laptop in net.laptops[1:]] == [["hej[2J då"]] * 3


def test_a_silent_partners_line_is_refused_and_if_sent_anyway_dropped(net):
    silent, *others = silent_partner(net)
    with pytest.raises(Explained, match="silent partner"):
        silent.table.say("bjud 200")
    silent.table.heartbeats.say(Chat("bjud 200"))
    net.wait(1)
    assert not any(map(texts, others))
    net.let_play()
    net.hold(lambda match: match.deal.phase is Phase.GIVE)
    silent.table.say("äntligen")
    net.wait(1)
    assert texts(others[0]) == ["äntligen"]
    assert net.common_match().verdict is None


def test_a_silent_partner_may_write_while_a_seat_is_away(net):
    silent, hearer, absent, _ = silent_partner(net)
    absent.kill()
    net.wait(5)
    silent.table.say("var är hon?")
    net.wait(1)
    assert texts(hearer) == ["var är hon?"]


def test_the_limits_hold_at_both_ends(net):
    net.hold()
    talker, hearer, *_ = net.laptops
    with pytest.raises(Explained, match="at most 200"):
        talker.table.say("å" * (CHAT_LENGTH + 1))
    for _ in range(LINES_IN_A_BURST):
        talker.table.say("å" * CHAT_LENGTH)
    with pytest.raises(Explained, match="too fast"):
        talker.table.say("one more")
    for _ in range(50):
        talker.table.heartbeats.say(Chat("flood"))
    net.wait(BURST_SECONDS + 1)
    talker.table.say("later")
    net.wait(1)
    assert texts(hearer) == ["å" * CHAT_LENGTH] * LINES_IN_A_BURST + ["later"]


def test_a_recorded_line_cannot_be_played_again(net):
    net.hold()
    talker, hearer, third, _ = net.laptops
    talker.table.say("hej")
    net.wait(1)
    recorded = talker.notes("chat")[-1]
    hearer.engine.receive(third.key, recorded)
    assert texts(hearer) == ["hej"]
    hearer.kill()
    hearer.start()
    for _ in range(3):
        hearer.engine.receive(third.key, recorded)
        net.wait(1)
    assert texts(hearer) == []
