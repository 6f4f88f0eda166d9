"""Data folders as a release wrote them: two laptops and two bots, stopped in the second deal.

Never write these again. A new format gets folders of its own, and the old ones must still open.
"""

import shutil
from pathlib import Path

from ropjarka_net.storage import match_copies, record_file
from ropjarka_net.storage.home import load
from ropjarka_net.storage.summary import Summary
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.record import HEADER

FOLDERS = Path(__file__).with_name("folders")


def test_format_1_opens_whole_and_resumes(lobby, tmp_path):
    net = lobby(["first", "second"])
    first, second = net.laptops
    for laptop in net.laptops:
        laptop.kill()
        shutil.copytree(FOLDERS / "format-1" / laptop.name, laptop.home.path, dirs_exist_ok=True)
        laptop.signer = Signer(laptop.home.seed())
        laptop.key = laptop.signer.key

    assert record_file.read(second.record).match.head.hex().startswith("8411e7717baf58d8")
    stored = load(next(second.home.path.glob("summaries/*")), Summary)
    for summary in stored, *match_copies.unfinished(second.home, second.key):
        assert summary.names == ("second", "Ugglan", "first", "Räven")
        assert (summary.score, summary.borgos, summary.deals) == ((-125, 160), (0, 1), 1)

    old = second.record.read_bytes()
    first.start()
    second.start()
    assert second.engine.endpoints(first.key) == [("10.77.0.1", 24642)]
    match = net.finish_blamelessly()
    assert [line.outcome.before.score for line in match.sheet] == [(0, 0), (-125, 160)]
    assert second.record.read_bytes().startswith(HEADER + old[len(HEADER) :])
    assert record_file.read(second.record).match.head == match.head
    assert len(list(tmp_path.glob("*/matches/*"))) == 2
