"""A real peer that cheats, and what an honest player's screen then says."""

import re
import sys

import pytest

from tests.support.terminal import Terminal

# The real program, but it puts a second copy of a card in its own seat's shuffle,
# and sends its entries unchecked.
CHEAT = """
import sys
from msgspec.structs import replace
from ropjarka_client.cli import main as cli
from ropjarka_net.play.replica import Replica
from ropjarka_protocol.seat import Secrets

def shuffle(secrets, match, honest=Secrets._shuffle):
    body = honest(secrets, match)
    if match.players[match.turn.seat].is_bot:
        return body
    return replace(body, points=(body.points[0], *body.points[:-1]))

def publish(replica, signed):
    replica._keep(replica.log.examine(signed), durable=True)
    replica._send(replica.neighbours, [signed])
    return True

Secrets._shuffle, Replica.publish = shuffle, publish
cli.main(sys.argv[1:])
"""
ADDRESS = re.compile(r"127\.0\.0\.1:\d+")


@pytest.mark.parametrize(
    ("language", "charge", "result"),
    [
        ("en", "Bo did not shuffle the cards honestly.", "forfeit, so"),
        ("sv", "Bo fuskade med blandningen.", "diskas, så"),
    ],
)
def test_a_cheat_is_named(tmp_path, language, charge, result):
    hosting = "host", "--name", "Åsa", "--bots", 2, "--admit-all", "--lang", language
    with Terminal(tmp_path / "honest", *hosting) as asa:
        address = ADDRESS.search(asa.until(ADDRESS.search).text)[0]
        cheat = sys.executable, "-c", CHEAT
        joining = "join", address, "--name", "Bo", "--plain"  # a screen that nobody reads blocks
        with Terminal(tmp_path / "cheat", *joining, program=cheat):
            asa.see(charge, result)
            assert re.search(rf"(Bo \w+ \w+|\w+ \w+ Bo) {result}", asa.text)
            code, printed = asa.press("q").ended()
    assert code == 0 and charge in printed


FAULTY = """
import sys
from ropjarka_client.cli import main as cli
from ropjarka_protocol.seat import Secrets

Secrets._shuffle = None
raise SystemExit(cli.main(sys.argv[1:]))
"""


def test_a_fault_of_our_own_is_no_verdict_and_exits_with_1(tmp_path):
    with Terminal(tmp_path, "solo", "--name", "Åsa", program=(sys.executable, "-c", FAULTY)) as asa:
        code, printed = asa.see("fault of its own").press("q").ended()
    assert code == 1 and "fault of its own" in printed and "forfeit" not in printed
