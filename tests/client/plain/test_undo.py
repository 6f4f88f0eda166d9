from ropjarka_client.bots import easy
from ropjarka_client.session.actions.practice import TakeBack
from ropjarka_client.session.actions.table import MakeMove
from tests.support.staged import stage


def test_the_swedish_word_for_cancel_also_takes_a_move_back(scenario):
    async def story(start):
        asa = await start(command="solo")
        first = await asa.until(lambda state: state.table and state.table.move_wanted)
        asa.session.do(MakeMove(easy.choose(first.table.view)))
        await asa.until(lambda state: state.table.move_wanted and state.allows(TakeBack))
        await asa.do(TakeBack(), keys="x y", words="ångra; ja")
        assert asa.state.table.view == first.table.view

    with stage(2):
        scenario(story)
