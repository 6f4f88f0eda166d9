"""Letting people in: at a new table, or at one that seeks a newcomer."""

from collections.abc import Iterable, Iterator
from functools import partial

from ropjarka_protocol.errors import N_, Explained

from ..i18n import _
from ..loose_matching import meant_by
from ..session.actions.forming import AnswerKnock
from ..session.state import Person, State
from ..words.phrases import one_of
from .page import Command, Typed
from .vocabulary import Word


def called(people: Iterable[Person | None], name: str) -> Person | None:
    found = meant_by(name, filter(None, people), lambda person: [person.name])
    return found[0] if len(found) == 1 else None


def invitation(state: State) -> Iterator[str]:
    yield _("The others start ropjarka on the same network and choose this table.")
    yield from state.network_warnings
    if state.endpoints:
        yield _("Or they type: ropjarka join {address}").format(address=one_of(state.endpoints))


def _answer(admit: bool, typed: Typed) -> AnswerKnock:
    gathering, name = typed.state.gathering, typed.rest
    person = called(gathering.knocking, name) if name and gathering else typed.state.knocking
    if person is None:
        raise Explained(N_("Nobody like that is asking to join."))
    return AnswerKnock(person, admit)


_admit, _refuse = partial(_answer, True), partial(_answer, False)
ANSWERS = (
    Command(Word.ADMIT, AnswerKnock, N_("admit, refuse: answer someone who asks to join."), _admit),
    Command(Word.YES, AnswerKnock, read=_admit),
    Command(Word.REFUSE, AnswerKnock, read=_refuse),
    Command(Word.NO, AnswerKnock, read=_refuse),
)
