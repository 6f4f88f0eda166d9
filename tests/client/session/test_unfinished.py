"""The lobby opens before the records that have no summary are read."""

import shutil
import threading
from unittest.mock import patch

from ropjarka_client.session.actions.lobby import PlaySolo
from ropjarka_net.storage import background_reading, match_copies
from ropjarka_net.storage.summary import summary_of


def test_the_lobby_works_while_records_are_read_behind_it(scenario, solo, home, tmp_path):
    for _match in range(3):
        solo("quit")
    shutil.rmtree(home / "summaries")
    shutil.copytree(home, tmp_path / "Åsa")
    latest, may_read = match_copies.records(match_copies.Home(home))[0], threading.Event()

    def slowly(record, progress, real=summary_of):
        if record.name != latest.name:
            assert may_read.wait(60)
        return real(record)

    async def story(start):
        with patch.object(background_reading, "summary_of", slowly):
            asa = await start()
            await asa.until(lambda state: state.unread == 2)
            await asa.sees("Reading ", " stored matches")
            assert [match.record for match in asa.state.unfinished] == [latest.name]
            assert asa.state.allows(PlaySolo)
            may_read.set()
            state = await asa.until(lambda state: not state.unread)
        await asa.sees("Unfinished match")
        assert len(state.unfinished) == 3 and state.unfinished[0].record == latest.name

    scenario(story)
