"""What the lobby and the table need from outside. They do no I/O but through this and the store,
so the same code runs on real sockets and in a simulation."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol

from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.players import Player
from ropjarka_protocol.text import NAME_LENGTH, clean
from ropjarka_protocol.wire import Message

TICK = 1.0  # seconds between heartbeats
SILENCE = 3.5  # seconds without one, after which a link is dead and a player away

Endpoint = tuple[str, int]


class Links(Protocol):
    @property
    def linked(self) -> Collection[bytes]:
        """The keys that we have a link to."""

    @property
    def addresses(self) -> tuple[str, ...]: ...

    @property
    def port(self) -> int: ...

    def send(self, key: bytes, message: Message) -> None:
        """Best effort: whatever matters is sent again after the next heartbeat."""


class NoLinks:
    """Solo play."""

    linked: Collection[bytes] = ()
    addresses: tuple[str, ...] = ()
    port = 0

    def send(self, key: bytes, message: Message) -> None:
        """There is nobody to send to."""


@dataclass(slots=True)
class Environment:
    signer: Signer
    links: Links
    clock: Callable[[], float]
    entropy: Callable[[int], bytes]  # that many random bytes: the system's, or seeded in tests
    wake: Callable[[], None]  # something changed: redraw, and call `Engine.step` soon

    @property
    def key(self) -> bytes:
        return self.signer.key

    def silent_since(self, moment: float) -> bool:
        # It is the wall clock, which runs while a laptop sleeps, but which may also be set back.
        return abs(self.clock() - moment) > SILENCE

    def player(self, name: str) -> Player:
        return Player(self.key, checked_name(name), self.entropy(16), self.key)


def checked_name(name: str, longest: int = NAME_LENGTH) -> str:
    name = clean(name)
    if not 0 < len(name) <= longest:
        raise Explained(N_("A name needs 1 to {longest} characters."), longest=longest)
    return name
