"""The port that others dial. A local caller gets a little time and room to finish a handshake, and
any other is hung up on before a byte is sent."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable

from ropjarka_protocol.errors import N_, Explained

from .adapters import LOOPBACK, loopback_only
from .addresses import DEFAULT_PORT
from .local_network import LocalNetwork

MOST_HANDSHAKES = 32
_SPARE_PORTS = 8  # for more clients on one computer

logger = logging.getLogger(__name__)


class Listener:
    def __init__(
        self,
        port: int | None,
        local: LocalNetwork,
        greet: Callable[[socket.socket], Awaitable[object]],
    ) -> None:
        self._socket = _listen(port)
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]
        self._local, self._greet = local, greet
        self._pending: dict[asyncio.Future[object], str] = {}  # oldest first, with its address

    async def serve(self) -> None:
        try:
            while True:
                await self._accept()
        finally:
            for task in self._pending:
                task.cancel()
            self._socket.close()

    async def _accept(self) -> None:
        try:
            sock, (address, *_) = await asyncio.get_running_loop().sock_accept(self._socket)
            called = sock.getsockname()[0]
        except OSError as error:
            logger.info("accept: %s", error)
            await asyncio.sleep(0.1)
            return
        if not self._local.admits(address, called):
            logger.debug("a call from %s to %s is not local", address, called)
            sock.close()
            await asyncio.sleep(0)
            return
        if len(self._pending) >= MOST_HANDSHAKES:
            # The noisiest address pays, so that junk cannot crowd out a player.
            ((noisiest, _),) = Counter(self._pending.values()).most_common(1)
            oldest = next(task for task, source in self._pending.items() if source == noisiest)
            del self._pending[oldest]
            oldest.cancel()
        task = asyncio.ensure_future(self._greet(sock))
        self._pending[task] = address
        task.add_done_callback(lambda done: self._pending.pop(done, None))
        await asyncio.sleep(0)  # the task now owns the socket, and a flood leaves room for play


def _listen(port: int | None) -> socket.socket:
    both = socket.has_dualstack_ipv6() and not loopback_only()
    family = socket.AF_INET6 if both else socket.AF_INET
    host = LOOPBACK if loopback_only() else ""
    usual = [*range(DEFAULT_PORT, DEFAULT_PORT + _SPARE_PORTS), 0]
    for choice in usual if port is None else [port]:
        try:
            return socket.create_server((host, choice), family=family, dualstack_ipv6=both)
        except OSError:
            continue
    raise Explained(N_("Cannot listen on port {port}: it is taken or not allowed."), port=port)
