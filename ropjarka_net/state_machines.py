"""The engine's stages and a proposal's life: named states, and the only ways between them."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Generic, TypeVar


class Stage(Enum):
    LOBBY = auto()
    OPENING = auto()  # we are filling a table of our own
    JOINING = auto()  # we have asked for a seat, or to watch
    FETCHING = auto()  # we have a seat in a match with a past, and wait for its record
    PLAYING = auto()  # also after the result, until we leave
    WATCHING = auto()
    STOPPED = auto()  # by a fault of ours, or because another laptop uses our key
    REPLACED = auto()  # the others went on without us


class Vote(Enum):
    NONE = auto()
    ASKED = auto()  # someone else's proposal waits for our answer
    SEEKING = auto()  # we look for a newcomer, whom the others will then be asked about
    PROPOSING = auto()
    AGREED = auto()


STAGES = {
    Stage.LOBBY: {Stage.OPENING, Stage.JOINING, Stage.FETCHING, Stage.PLAYING},
    Stage.OPENING: {Stage.LOBBY, Stage.PLAYING},
    Stage.JOINING: {Stage.LOBBY, Stage.FETCHING, Stage.PLAYING, Stage.WATCHING},
    Stage.WATCHING: {Stage.LOBBY, Stage.FETCHING, Stage.PLAYING},
    Stage.FETCHING: {Stage.LOBBY, Stage.PLAYING},
    Stage.PLAYING: {Stage.LOBBY, Stage.STOPPED, Stage.REPLACED},
    Stage.STOPPED: {Stage.LOBBY},
    Stage.REPLACED: {Stage.LOBBY},
}
VOTES = {
    Vote.NONE: {Vote.ASKED, Vote.SEEKING, Vote.PROPOSING},
    Vote.ASKED: {Vote.NONE, Vote.AGREED},
    Vote.SEEKING: {Vote.NONE, Vote.ASKED, Vote.PROPOSING},  # to ASKED: a later proposal has come
    Vote.PROPOSING: {Vote.NONE, Vote.ASKED, Vote.SEEKING},  # to SEEKING: the newcomer has gone
    Vote.AGREED: {Vote.NONE, Vote.ASKED},
}

_State = TypeVar("_State", bound=Enum)


class Machine(Generic[_State]):
    def __init__(self, table: Mapping[_State, set[_State]]) -> None:
        self._table, self.state = table, next(iter(table))

    def allows(self, state: _State) -> bool:
        return state in self._table[self.state]

    def go(self, state: _State) -> None:
        if state is not self.state and not self.allows(state):
            raise RuntimeError(f"there is no way from {self.state} to {state}")
        self.state = state
