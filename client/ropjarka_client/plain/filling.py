"""A table that is filling, for its opener and for those who have asked to join."""

from collections.abc import Iterator

from ropjarka_net.status import Gathering, Person
from ropjarka_protocol.errors import N_, Explained

from ..cli.options import read_level
from ..i18n import _
from ..session.session import Session
from .console import say
from .door import ANSWERS, Door, called, seats_sentence
from .stage import Stage, not_understood
from .vocabulary import Word, split

_AT_ONCE = Word.BOT, Word.BOTS, Word.DRAW, Word.START, Word.LEAVE, Word.QUIT, Word.HELP


class Filling(Stage):
    def __init__(self, session: Session) -> None:
        self._session, self._door = session, Door(session)
        self._told: list[str] | None = None

    @property
    def asking(self) -> bool:
        return bool(self._door.knocking) or self._waits_for_start

    def ready_for(self, word: Word | None, rest: str) -> bool:
        gathering = self._gathering
        if gathering is None or (None not in gathering.seats and not self._waits_for_start):
            return False  # the match is starting, and the line is for it
        if self.asking or not gathering.opened_by_me:
            return self.asking or word in (Word.LEAVE, Word.QUIT)
        if word in (Word.PARTNER, Word.REMOVE):
            return not rest or called(gathering.seats, rest) is not None
        return word in _AT_ONCE

    def news(self) -> Iterator[str]:
        gathering = self._gathering
        lines = self._state(gathering) if gathering else [_("Fetching the match so far.")]
        if self._told is None and gathering and self._is_public(gathering):
            yield _("Your table {name} is open.").format(name=gathering.name)
            yield from self._door.invitation()
            if not self._session.choices.autoplay:
                yield _("Type bots to fill the free seats, partner to choose teams, or help.")
        yield from (line for line in lines if line not in (self._told or ()))
        self._told = lines
        yield from self._door.news()

    def help(self) -> list[str]:
        gathering = self._gathering
        opener = [
            _("admit, refuse: answer someone who asks to join."),
            _("bot, or bot LEVEL: seat one bot. bots: fill every free seat."),
            _("remove NAME: free a seat."),
            _("partner NAME: choose your partner. draw: let the cards choose."),
            _("start: begin once the seats are filled, after you have chosen partners."),
        ]
        leave = _("who: who is seated. leave: go back to the lobby.")
        return [*opener, leave] if gathering and gathering.opened_by_me else [leave]

    async def obey(self, line: str) -> None:
        session, gathering = self._session, self._gathering
        if gathering is None:
            raise Explained(N_("The match has not started."))
        match split(line):
            case word, name if word in ANSWERS:
                self._door.answer(word, name)
            case Word.BOT | Word.BOTS as word, level:
                level = read_level(line.split()[0], level) if level else session.level
                for _seat in range(1 if word is Word.BOT else gathering.seats.count(None)):
                    session.opener.add_bot(level)
            case Word.REMOVE, name:
                session.opener.remove(self._other(gathering, name).key)
            case Word.PARTNER, "":
                session.opener.choose_partners(True)
            case Word.PARTNER, name:
                session.opener.partner_with(self._other(gathering, name).key)
            case Word.DRAW, "":
                session.opener.choose_partners(False)
            case Word.START, "":
                session.opener.start()
                if None in gathering.seats:
                    say(_("The match starts when four seats are filled."))
            case Word.LEAVE, "":
                session.leave()
            case Word.WHO | Word.EXPLAIN, "":
                say(*self._state(gathering), _("The match starts when four seats are filled."))
            case _:
                raise not_understood(line)

    @property
    def _gathering(self) -> Gathering | None:
        return self._session.engine.lobby.gathering()

    @property
    def _waits_for_start(self) -> bool:
        opener = self._session.engine.lobby.opener
        return opener is not None and not opener.ready and None not in opener.seats

    def _is_public(self, gathering: Gathering) -> bool:
        return gathering.opened_by_me and None in gathering.seats

    def _state(self, gathering: Gathering) -> list[str]:
        if not gathering.admitted:
            return [_("Waiting to be let in at the table {name}.").format(name=gathering.name)]
        lines = [seats_sentence(gathering)]
        opener, _left, opposite, _right = gathering.seats
        if gathering.partners_chosen and opener and opposite:
            line = _("Partners are chosen: {name} plays with {partner}.")
            lines.append(line.format(name=opener.name, partner=opposite.name))
        elif gathering.partners_chosen:
            lines.append(_("Partners will be chosen, not drawn."))
        if self._waits_for_start:
            lines.append(_("Type start, or partner NAME to choose another."))
        return lines

    def _other(self, gathering: Gathering, name: str) -> Person:
        person = called(gathering.seats, name)
        if person is None or person.is_me:
            raise Explained(N_("Nobody else at the table is called “{name}”."), name=name[:30])
        return person
