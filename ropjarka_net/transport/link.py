"""One encrypted connection, carrying typed messages. Anything else on it ends it."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import cast

from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.link_messages import Hello, Ping
from ropjarka_protocol.wire import FrameReader, Message, frame

from .handshake import Introduced
from .local_network import plain_address
from .recognition import Recognition

_UNSENT_LIMIT = 1024 * 1024

logger = logging.getLogger(__name__)


class Link(asyncio.Protocol):
    """`receive` gets the other end's greeting first, and `lost` is called once, last."""

    def __init__(
        self,
        other: Introduced,
        recognition: Recognition,
        greeting: Hello,
        receive: Callable[["Link", Message], None],
        lost: Callable[["Link"], None],
    ) -> None:
        self.link_key, self._certificate = other
        self.recognition = recognition
        self._greeting, self._receive, self._lost = greeting, receive, lost
        self._reader = FrameReader()
        self._transport: asyncio.Transport | None = None
        self.settled = asyncio.Event()  # it is in use, or lost
        self.in_use = False
        self.hello: Hello | None = None
        self.local_address = self.remote_address = ""
        self.heard = time.time()
        self.received = 0  # bytes since the last beat, with a surcharge for each frame
        self._spoke = False

    @property
    def key(self) -> bytes:
        """What the other end goes by: its lasting key once proven, and until then its link key."""
        proof = self.recognition.theirs
        return proof.key if proof else self.link_key

    def send(self, message: Message) -> None:
        if self._transport:
            self._transport.write(frame(message))
            self._spoke = True
            if self._transport.get_write_buffer_size() > _UNSENT_LIMIT:
                self.abort("it is not reading")

    def beat(self) -> None:
        if not self._spoke:
            self.send(Ping())
        self._spoke, self.received = False, 0

    def close(self) -> None:
        """Send what is waiting first."""
        transport, self._transport = self._transport, None
        if transport:
            transport.close()
            asyncio.get_running_loop().call_later(1, transport.abort)

    def abort(self, why: str) -> None:
        transport, self._transport = self._transport, None
        if transport:
            logger.info("link to %s at %s ends: %s", self.key.hex()[:8], self.remote_address, why)
            transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.local_address, self.remote_address = (
            plain_address((transport.get_extra_info(end) or [""])[0])
            for end in ("sockname", "peername")
        )
        # The introduced certificate could have signed another, with another key.
        if transport.get_extra_info("ssl_object").getpeercert(True) != self._certificate:
            self.abort("another certificate")
        self.send(self._greeting)

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        self.heard = time.time()
        self.received += len(data)
        try:
            while self._transport and (message := self._reader.next()):
                if isinstance(message, Hello) == (self.hello is not None):
                    self.abort("greeting out of place")
                    return
                if isinstance(message, Hello):
                    self.hello = message
                self.received += 1024
                self._receive(self, message)
        except Malformed:
            self.abort("bad frame")

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self.settled.set()
        self._lost(self)
