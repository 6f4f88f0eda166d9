"""States made by hand, and a session that shows one and only notes what is done."""

from msgspec.structs import replace

from ropjarka_client.screens.drawing.canvas import Canvas
from ropjarka_client.screens.ui import Ui
from ropjarka_client.session.command_line import CommandLine
from ropjarka_client.session.settings import Settings
from ropjarka_client.session.state import Stage, State, TableState
from ropjarka_protocol.terms import Terms

LOBBY = State(
    Stage.LOBBY, table=None, gathering=None, proposal=None, possible=frozenset(), listings=(),
    notice=None, command_line=CommandLine(pace=0), settings=Settings("Åsa"), name="Åsa",
    terms=Terms(),
)  # fmt: skip


def table_state(table, seat, **changes):
    """Of a seat at one of `tests.support.rigged`'s tables."""
    return TableState(table.match, seat, table.view(seat), **{"can_chat": True} | changes)


def at_table(table, seat, **changes):
    return replace(LOBBY, stage=Stage.PLAYING, table=table_state(table, seat, **changes))


class FixedSession:
    def __init__(self, shown):
        self.shown, self.done = shown, []

    def state(self):
        return self.shown

    def do(self, action):
        action.check(self.shown)
        self.done.append(action)
        return ()


def ui_showing(state):
    return Ui(FixedSession(state), lambda: None, lambda: None)


def drawn(picture):
    """The words of a picture in the smallest window, without frames or line breaks."""
    canvas = Canvas(79, 24)
    for layer in (*picture.layers, *picture.form):
        layer.draw(canvas.area, *layer.values, **layer.named)
    return " ".join(str(canvas).replace("║", "").split())
