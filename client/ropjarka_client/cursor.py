"""A place in a replay: one step of one deal."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

_Step = TypeVar("_Step")


class Cursor(Generic[_Step]):
    """A deal's steps are made only when it is turned to, so that a long match opens at once."""

    def __init__(self, deals: int, steps_of: Callable[[int], Sequence[_Step]], deal: int) -> None:
        self.deals, self._steps_of = deals, steps_of
        self.turn_to(deal)

    @property
    def step(self) -> _Step:
        return self.steps[self.place]

    def turn_to(self, deal: int) -> None:
        """To the start of that deal, or of the nearest that exists."""
        self.deal = min(max(deal, 0), self.deals - 1)
        self.steps, self.place = self._steps_of(self.deal), 0

    def to_end(self) -> None:
        self.place = len(self.steps) - 1

    def move(self, by: int) -> bool:
        """One step forward or back. False at either end of the match."""
        if 0 <= self.place + by < len(self.steps):
            self.place += by
        elif 0 <= self.deal + by < self.deals:
            self.turn_to(self.deal + by)
            if by < 0:
                self.to_end()
        else:
            return False
        return True
