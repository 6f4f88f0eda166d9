"""`ropjarka replay --plain`: one move for each line typed, or the whole match when input ends."""

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.match import Match

from ..i18n import _, explain
from ..options import whole_number
from ..replay import Moment, moments
from ..words.endings import ending
from .console import say, typed_lines
from .stage import not_understood
from .vocabulary import Word, split


def run(match: Match) -> int:
    replay = _Replay(match)
    say(_instructions(), *replay.moment.lines)
    for line in typed_lines():
        word, rest = split(line)
        if word in (Word.QUIT, Word.ALL):
            if word is Word.QUIT:
                return 0
            break
        try:
            say(*replay.obey(word if line else Word.NEXT, rest, line))
        except Explained as refusal:
            say(explain(refusal))
    while replay.step(1):
        say(*replay.moment.lines)
    return 0


def _instructions() -> str:
    return _("Press Enter for the next move, or type back, hands, deal N, all or quit.")


class _Replay:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._deal, self._place = 0, 0
        self._moments = self._moments_of(0)

    @property
    def moment(self) -> Moment:
        return self._moments[self._place]

    def step(self, by: int) -> bool:
        """One moment forward or back. False at either end of the match."""
        if 0 <= self._place + by < len(self._moments):
            self._place += by
        elif 0 <= self._deal + by < len(self._match.sheet):
            self._open(self._deal + by)
            self._place = 0 if by > 0 else len(self._moments) - 1
        else:
            return False
        return True

    def obey(self, word: Word | None, rest: str, line: str) -> tuple[str, ...]:
        match word:
            case Word.NEXT:
                return self.moment.lines if self.step(1) else (_("That was the last move."),)
            case Word.BACK:
                return self.moment.lines if self.step(-1) else (_("This is the start."),)
            case Word.HANDS | Word.HAND:
                return self.moment.hands or (_("Its hands were never opened."),)
            case Word.DEAL:
                self._open(whole_number(line.split()[0], rest, 1, len(self._match.sheet)) - 1)
                return self.moment.lines
            case Word.HELP | Word.EXPLAIN:
                return (_instructions(),)
        raise not_understood(line)

    def _open(self, deal: int) -> None:
        self._deal, self._place, self._moments = deal, 0, self._moments_of(deal)

    def _moments_of(self, deal: int) -> list[Moment]:
        sheet = self._match.sheet
        result = ending(self._match) if deal + 1 == len(sheet) else []
        return moments(deal + 1, sheet[deal]) + ([Moment(tuple(result))] if result else [])
