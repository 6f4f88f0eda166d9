import pytest

from ropjarka_net.state_machines import STAGES, VOTES, Machine, Stage, Vote
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.terms import Terms


@pytest.mark.parametrize(
    ("table", "path", "refused"),
    [
        (STAGES, [Stage.PLAYING, Stage.REPLACED], Stage.PLAYING),
        (VOTES, [Vote.PROPOSING], Vote.AGREED),
    ],
)
def test_a_step_that_is_not_in_the_table_is_refused(table, path, refused):
    machine = Machine(table)
    for state in path:
        machine.go(state)
    with pytest.raises(RuntimeError, match="no way"):
        machine.go(refused)
    assert machine.state is path[-1]


def test_the_status_names_each_stage_on_the_way_to_a_table(lobby):
    net = lobby(["A", "B"])
    opener, guest = (laptop.engine for laptop in net.laptops)
    with pytest.raises(Explained, match="not started"):
        guest.concede()
    opener.open_table("A", "Köket", Terms()).admit_all = True
    net.wait(1)
    guest.join(opener.env.key, "B")
    assert (opener.status().stage, guest.status().stage) == (Stage.OPENING, Stage.JOINING)
    net.wait(1)
    for _ in range(2):
        opener.opener.add_bot("easy")
    net.run(lambda: guest.status().stage is Stage.PLAYING)
    guest.leave()
    assert (guest.status().stage, guest.status().table) == (Stage.LOBBY, None)
