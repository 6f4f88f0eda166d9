"""Table talk, and the limit on how fast anyone may talk."""

from collections import defaultdict, deque
from typing import NamedTuple

from ropjarka_protocol.rules.seats import Seat

LINES_IN_A_BURST = 5
BURST_SECONDS = 5.0
_LINES_KEPT = 200


class Line(NamedTuple):
    number: int  # rises by one with each line
    seat: Seat
    name: str
    text: str  # cleaned, like the name


class Conversation:
    def __init__(self) -> None:
        self.lines: tuple[Line, ...] = ()
        self._times: dict[Seat, deque[float]] = defaultdict(lambda: deque(maxlen=LINES_IN_A_BURST))

    def add(self, seat: Seat, name: str, text: str, now: float, ours: bool) -> bool:
        """False if the seat is talking too fast. Others get slack, as a network bunches lines."""
        times = self._times[seat]
        window = BURST_SECONDS if ours else BURST_SECONDS / 2
        if len(times) == LINES_IN_A_BURST and abs(now - times[0]) < window:
            return False
        times.append(now)
        number = self.lines[-1].number + 1 if self.lines else 1
        self.lines = (*self.lines[1 - _LINES_KEPT :], Line(number, seat, name, text))
        return True
