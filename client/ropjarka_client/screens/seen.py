"""What this player has had time to see. The match runs ahead: it shuffles the next deal the moment
that the last card falls. So the screen lingers on the draw, a finished trick and the score."""

import math
from enum import Enum, auto
from typing import NamedTuple

from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import Seat


class Sight(Enum):
    DRAW = auto()
    TRICK = auto()
    NINTH_TRICK = auto()
    SCORE = auto()


_BEATS = {Sight.DRAW: 4.0, Sight.TRICK: 1.75, Sight.NINTH_TRICK: 3.0, Sight.SCORE: 5.0}


class Pause(NamedTuple):
    sight: Sight
    deals: int = 0  # scored by then
    tricks: int = 0


class Seen:
    def __init__(self, match: Match, seat: Seat) -> None:
        """One for each charter. In a resumed match, all that has happened counts as seen."""
        carry, deal = match.charter.carry, match.deal
        played = len(match.sheet) > (carry.deals if carry else 0)
        moved = deal is not None and any(mover == seat for mover, _move in deal.history)
        self._done = {  # the latest of each kind
            pause.sight: pause
            for pause in _sights(match, seat)
            if pause.sight is not Sight.DRAW or played or moved
        }
        self._current: Pause | None = None
        self._since = 0.0
        self.until = math.inf  # when the present pause ends by itself

    def pause(
        self, match: Match, seat: Seat, now: float, pace: float, attended: bool
    ) -> Pause | None:
        """What to linger on now. While the seat is `attended`, the draw and the score wait for
        `dismiss`; everything else lasts some beats of `pace`."""
        for pause in _sights(match, seat):
            if self._done.get(pause.sight) == pause:
                continue
            if pause != self._current:
                self._current, self._since = pause, now
            waits = attended and pause.sight in (Sight.DRAW, Sight.SCORE)
            self.until = math.inf if waits else self._since + pace * _BEATS[pause.sight]
            if now < self.until:
                return pause
            self.dismiss()
        self._current, self.until = None, math.inf
        return None

    def dismiss(self) -> None:
        if self._current:
            self._done[self._current.sight] = self._current


def _sights(match: Match, seat: Seat) -> list[Pause]:
    """The latest of each kind, the oldest first."""
    deals, deal = len(match.sheet), match.deal
    found = [Pause(Sight.DRAW)] if match.draw and not match.result else []
    if match.sheet:
        found += Pause(Sight.NINTH_TRICK, deals), Pause(Sight.SCORE, deals)
    if deal and deal.tricks and not deal.outcome and deal.trick.card_from(seat) is None:
        found.append(Pause(Sight.TRICK, deals, len(deal.tricks)))
    return found
