"""Who has taken a seat and who is knocking: at a new table, or at one that seeks a newcomer."""

from collections.abc import Iterable, Iterator

from ropjarka_net.status import Gathering, Person
from ropjarka_protocol.errors import N_, Explained

from ..i18n import _, ngettext
from ..loose_matching import meant_by
from ..session.session import Session
from ..words.company import network_warnings, person_name
from ..words.phrases import all_of
from .vocabulary import Word

ANSWERS = Word.ADMIT, Word.REFUSE, Word.YES, Word.NO


def called(people: Iterable[Person | None], name: str) -> Person | None:
    found = meant_by(name, filter(None, people), lambda person: [person.name])
    return found[0] if len(found) == 1 else None


def seats_sentence(gathering: Gathering) -> str:
    free = gathering.seats.count(None)
    seated = _("At the table: {names}.").format(
        names=all_of(person_name(person) for person in gathering.seats if person)
    )
    left = ngettext("{count} seat is free.", "{count} seats are free.", free).format(count=free)
    return f"{seated} {left}" if free else seated


class Door:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked: bytes | None = None  # about whom

    @property
    def knocking(self) -> tuple[Person, ...]:
        gathering = self._session.engine.lobby.gathering()
        return gathering.knocking if gathering else ()

    def invitation(self) -> Iterator[str]:
        status = self._session.status()
        yield _("The others start ropjarka on the same network and choose this table.")
        yield from network_warnings(status)
        if status.endpoints:
            yield _("Or they type: ropjarka join {address}").format(address=status.endpoints[0])

    def news(self) -> Iterator[str]:
        """One at a time, so that a yes can mean only one person."""
        first = next(iter(self.knocking), None)
        if first and first.key != self._asked:
            yield _("{name} asks to join. Type admit or refuse.").format(name=first.name)
        self._asked = first.key if first else None

    def answer(self, word: Word | None, name: str) -> None:
        person = called(self.knocking, name) if name else next(iter(self.knocking), None)
        if person is None:
            raise Explained(N_("Nobody like that is asking to join."))
        opener = self._session.opener
        (opener.admit if word in (Word.ADMIT, Word.YES) else opener.remove)(person.key)
