"""Keeps the draw, a finished trick and the score on screen long enough to be read. The match does
not wait: it shuffles the next deal as soon as the last card is played."""

import math
from enum import Enum, auto
from typing import NamedTuple

from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import Seat


class PauseOn(Enum):
    DRAW = auto()
    TRICK = auto()
    NINTH_TRICK = auto()
    SCORE = auto()


_BEATS = {PauseOn.DRAW: 4.0, PauseOn.TRICK: 1.75, PauseOn.NINTH_TRICK: 3.0, PauseOn.SCORE: 5.0}


class Pause(NamedTuple):
    on: PauseOn
    deals: int = 0  # scored by then
    tricks: int = 0
    code: str = ""  # a draw's: a newcomer brings a new one


class Pauses:
    def __init__(self, match: Match, seat: Seat) -> None:
        """One for each record. In a resumed match, all that has happened counts as seen."""
        carry, deal = match.charter.carry, match.deal
        played = len(match.sheet) > (carry.position.deals if carry else 0)
        moved = deal is not None and any(mover == seat for mover, _move in deal.history)
        self._done = {  # the latest of each kind
            pause.on: pause
            for pause in _pauses(match, seat)
            if pause.on is not PauseOn.DRAW or played or moved
        }
        self._current: Pause | None = None
        self._since = 0.0
        self.until = math.inf  # when the present pause ends by itself

    def pause(
        self, match: Match, seat: Seat, now: float, pace: float, attended: bool
    ) -> Pause | None:
        """What to linger on now. While the seat is `attended`, the draw and the score wait for
        `dismiss`; everything else lasts some beats of `pace`."""
        for pause in _pauses(match, seat):
            if self._done.get(pause.on) == pause:
                continue
            if pause != self._current:
                self._current, self._since = pause, now
            waits = attended and pause.on in (PauseOn.DRAW, PauseOn.SCORE)
            self.until = math.inf if waits else self._since + pace * _BEATS[pause.on]
            if now < self.until:
                return pause
            self.dismiss()
        self._current, self.until = None, math.inf
        return None

    def dismiss(self) -> None:
        if self._current:
            self._done[self._current.on] = self._current


def _pauses(match: Match, seat: Seat) -> list[Pause]:
    """The latest of each kind, the oldest first."""
    deals, deal = len(match.sheet), match.deal
    found = [Pause(PauseOn.DRAW, code=match.draw.code)] if match.draw and not match.result else []
    if match.sheet:
        played_out = match.sheet[-1].deal.claimer is None
        found += *[Pause(PauseOn.NINTH_TRICK, deals)] * played_out, Pause(PauseOn.SCORE, deals)
    if deal and deal.tricks and not deal.outcome and deal.trick.card_from(seat) is None:
        found.append(Pause(PauseOn.TRICK, deals, len(deal.tricks)))
    return found
