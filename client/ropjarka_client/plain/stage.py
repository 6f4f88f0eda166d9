"""What the lobby, a filling table and a table in play have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from ropjarka_protocol.errors import N_, Explained

from .vocabulary import Word


class Stage(ABC):
    @abstractmethod
    def news(self) -> Iterator[str]:
        """What has changed since the last call, and any new question."""

    @abstractmethod
    def help(self) -> list[str]: ...

    @property
    @abstractmethod
    def asking(self) -> bool:
        """Whether nothing will happen until a line is typed."""

    @abstractmethod
    def ready_for(self, word: Word | None, rest: str) -> bool:
        """Whether a line that was piped ahead has reached its moment."""

    @abstractmethod
    async def obey(self, line: str) -> None:
        """Raises `Explained`."""


def not_understood(line: str) -> Explained:
    return Explained(N_("“{text}” means nothing here. Type help for the words."), text=line[:30])
