"""Ctrl-C in the lobby does not wait for the records that have no summary."""

import signal
import sys
from pathlib import Path

import pytest

from tests.support.stored import put

RECORD = Path(__file__).parents[2] / "protocol" / "version-1" / "match.ropjarka"
COPIES = 200


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_the_lobby_while_most_records_are_unread(start):
    home = start.folder / "Åsa"
    for _ in range(COPIES):
        put(home, RECORD.read_bytes())
    client = start.person(None, "Åsa").expect("lobby")
    client.process.send_signal(signal.SIGINT)
    client.end(130)
    read = len(list(home.glob("summaries/*.json")))
    assert read < COPIES / 2
