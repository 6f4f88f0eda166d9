"""What the pages share: the session, the popups on top of them, and the line for messages."""

from collections.abc import Callable

from ..session.actions import Action
from ..session.actions.leaving import Quit
from ..session.session import Session
from .picture import Page


class Ui:
    def __init__(
        self, session: Session, refresh: Callable[[], None], exit: Callable[[], None]
    ) -> None:
        self.session, self.refresh, self._exit = session, refresh, exit
        self.popups: list[Page] = []  # only the last one shows
        self.message = ""  # until the next key

    def open(self, popup: Page) -> None:
        self.popups.append(popup)

    def close(self) -> None:
        del self.popups[-1:]

    def do(self, action: Action) -> None:
        if isinstance(action, Quit):  # `App` does it once the terminal is back, to print on
            self._exit()
        else:
            self.session.do(action)
