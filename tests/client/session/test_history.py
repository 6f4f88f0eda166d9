"""The history, the standings and a replay, from the lobby."""

from ropjarka_client.session.actions.history import Replay
from tests.support.table import Table


def test_the_lobby_lists_a_match_counts_it_and_replays_it(scenario, tmp_path):
    table = Table(deals=1, names=("Åsa", "Bo", "Cia", "Dan")).play(proven=True).endorse()
    (tmp_path / "Åsa" / "matches").mkdir(parents=True)
    (tmp_path / "Åsa" / "matches" / "a.ropjarka").write_bytes(table.record())
    winner = table.match.names[table.match.result.winner]

    async def story(start):
        asa = await start(command="lobby")
        await asa.until(lambda state: not state.unread)
        await asa.give(keys="h s", words="history")
        row = f"{winner} 1 1 " if asa.draws else f"{winner}: 1 match, won 1, lost 0"
        await asa.sees(row, "Pairs:")
        await asa.give(keys="enter", words="")
        await asa.do(Replay("a.ropjarka" if asa.draws else "1"), keys="1", words="replay 1")
        assert (await asa.until(lambda state: state.review)).review.match.id == table.match.id

    scenario(story)
