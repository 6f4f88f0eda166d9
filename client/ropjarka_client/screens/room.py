"""What the pages share: the session, the papers laid on top, and the way out."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager

from ropjarka_protocol.errors import Explained

from ..i18n import explain
from ..session.session import Session
from .picture import Page


class Room:
    def __init__(
        self, session: Session, refresh: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        self.session, self.refresh, self.leave = session, refresh, leave
        self.popups: list[Page] = []  # only the last one shows
        self.message = ""  # until the next key
        self._errands: set[asyncio.Task[None]] = set()

    def open(self, popup: Page) -> None:
        self.popups.append(popup)

    def close(self) -> None:
        del self.popups[-1:]

    def to_lobby(self) -> None:
        self.session.leave()
        self.session.look_around()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """A refusal becomes the message, and a fault of ours is logged and loses nothing."""
        with self.session.runner.guarded():
            try:
                yield
            except Explained as refusal:
                self.message = explain(refusal)

    def send(self, errand: Callable[[], Coroutine[None, None, None]]) -> asyncio.Task[None]:
        """Run something that waits, while the screen stays alive."""

        async def run() -> None:
            with self.explaining():
                await errand()
            self.refresh()

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)
        return task

    def cancel_errands(self) -> None:
        for task in self._errands:
            task.cancel()
