"""What the lobby, a forming table and a table in play have in common: news, and typed commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ropjarka_protocol.errors import N_, Explained

from ..i18n import _
from ..session.actions import Action
from ..session.session import Session
from ..session.state import Person, State
from .console import say
from .vocabulary import MOVE_WORDS, Word, split


class Typed(NamedTuple):
    word: str  # as it was spelt, for a refusal to quote
    rest: str
    state: State


class Command(NamedTuple):
    """Of several for one word, the first whose action is open is meant."""

    word: Word
    action: Action | type[Action]  # its class, if it is made by `read`
    help: str = ""
    read: Callable[[Typed], Action] | None = None  # without it, nothing may follow the word
    question: str = ""  # to be answered with yes first, if the action has a warning


class Page(ABC):
    commands: tuple[Command, ...] = ()

    def __init__(self, session: Session) -> None:
        self.session = session
        self.confirming: Action | None = None
        self._knocking: Person | None = None  # as last told

    @abstractmethod
    def news(self, state: State) -> Iterator[str]:
        """What has changed since the last call, and any new question."""

    @abstractmethod
    def asking(self, state: State) -> bool:
        """Whether nothing will happen until a line is typed."""

    @abstractmethod
    def ready_for(self, state: State, word: Word | None, rest: str) -> bool:
        """Whether a line that was piped ahead has reached its moment."""

    def question(self, state: State) -> object:
        """Whatever a yes would answer now, or None."""
        return self.confirming or state.knocking

    def help(self, state: State) -> list[str]:
        return [_(each.help) for each in self.commands if each.help and state.allows(each.action)]

    def knock_news(self, state: State) -> Iterator[str]:
        if state.knocking and state.knocking != self._knocking:
            yield _("{name} asks to join. Type admit or refuse.").format(name=state.knocking.name)
        self._knocking = state.knocking

    def enter(self, state: State) -> None:  # noqa: B027 (most pages ignore it)
        """An empty line."""

    def obey(self, state: State, line: str) -> None:
        """Raises `Explained`."""
        if not self.obey_command(state, line):
            raise not_understood(line)

    def obey_command(self, state: State, line: str) -> bool:
        """False if the line is none of the commands. Yes and no count only while they are open,
        since they are also moves."""
        word, rest = split(line)
        fitting = [each for each in self.commands if each.word is word and (each.read or not rest)]
        meant = [each for each in fitting if state.allows(each.action)]
        for command in meant or ([] if word in MOVE_WORDS and state.table else fitting):
            command.action.check(state)
            typed = Typed(line.split()[0], rest, state)
            action = command.read(typed) if command.read else command.action
            assert isinstance(action, Action)
            if asks := command.question and action.warning(state):
                self.confirming = action
            say(*[_(command.question)] if asks else self.session.do(action))
            return True
        return False


def not_understood(line: str) -> Explained:
    return Explained(N_("“{text}” means nothing here. Type help for the words."), text=line[:30])
