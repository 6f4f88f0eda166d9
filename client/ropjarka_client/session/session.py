"""All that a front end can do: read the state, ask for an action, and wait for a change."""

from collections.abc import Awaitable, Sequence

from .actions import Action
from .auto_answers import AutoAnswers
from .backend import Backend
from .bot_seats import BotSeats
from .coaching import Coaching
from .forced_moves import ForcedMoves
from .practice_bots import PracticeBots
from .state import State


class Session:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        backend.listeners += BotSeats(backend).follow, AutoAnswers(backend).follow
        backend.listeners.append(ForcedMoves(backend).follow)
        backend.listeners += Coaching(backend).follow, PracticeBots(backend).follow

    def state(self) -> State:
        return self._backend.state()

    def do(self, action: Action) -> Sequence[str]:
        """Returns any sentences to tell the player. Raises `Explained` if it is refused."""
        action.check(self._backend.state())
        try:
            return action.run(self._backend) or ()
        finally:
            self._backend.runner.wake()

    def changed(self) -> Awaitable[object]:
        """Ends when the state may have changed since this call, which is at least once a second."""
        return self._backend.changed()


async def until_idle(session: Session) -> None:
    while session.state().busy:
        await session.changed()
