"""What a player can do. Each action is one class, in the file for its area."""

from collections.abc import Sequence

from msgspec import Struct

from ropjarka_protocol.errors import Explained

from ..backend import Backend
from ..state import State

Reply = Sequence[str] | None  # sentences for a front end that does not show the whole state


class Action(Struct):
    @staticmethod
    def check(state: State) -> None:
        """Raise `Explained` unless this kind of action is open."""

    def warning(self, state: State) -> str:
        """What the player should know before going ahead, if anything."""
        return ""

    def run(self, backend: Backend) -> Reply:
        raise NotImplementedError


def require(condition: object, refusal: str) -> None:
    if not condition:
        raise Explained(refusal)
