"""What a player can do. Each action is one class, in the file for its area.

A new action needs no registering: it is listed in `State.actions` whenever its `check` passes.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from ropjarka_protocol.errors import Explained

from ..backend import Backend
from ..state import State

Reply = Sequence[str] | None  # sentences for a front end that does not show the whole state

_KINDS: list[type["Action"]] = []


class Action(Struct):
    def __init_subclass__(cls) -> None:
        if "run" in vars(cls):
            _KINDS.append(cls)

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


def open_actions(state: State) -> frozenset[type]:
    found = set()
    for kind in _KINDS:
        with suppress(Explained):
            kind.check(state)
            found.add(kind)
    return frozenset(found)
