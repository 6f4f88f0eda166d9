"""Junk for the port of a player that a test has started, for a limited time.

python -m tests.support.junk ADDRESS PORT SECONDS
"""

import asyncio
import os
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from ropjarka_net.transport.handshake import Credentials
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.link_messages import Hello, Ping
from ropjarka_protocol.wire import LARGEST_FRAME, frame

SILENT = 200
GREETING = frame(Hello(1, ())) + frame(Ping())
FRAMES = (
    b"\xff\xff\xff\xff" + bytes(200_000),
    (LARGEST_FRAME + 1).to_bytes(4, "big") + bytes(LARGEST_FRAME + 1),
    b"\0\0\0\5\xdd\xff\xff\xff\xff",  # a list of four billion things
    (60_000).to_bytes(4, "big") + b"\x91" * 60_000,  # lists within lists
    frame(Ping()) * 5000,
)


class Caller(asyncio.Protocol):
    """The far end of a link, which sends whatever it is told to."""

    def __init__(self):
        self.received, self.closed = b"", asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.received += data

    def connection_lost(self, error):
        self.closed.set()


def credentials(folder, signer=None):
    return Credentials(signer or Signer(os.urandom(32)), Path(folder, "junk.pem"))


async def connect(endpoint):
    sock = socket.socket()
    sock.setblocking(False)
    try:
        await asyncio.get_running_loop().sock_connect(sock, endpoint)
    except BaseException:
        sock.close()
        raise
    return sock


async def call(endpoint, shown, used=None):
    """Show one set of credentials in the clear, and use those or others for TLS."""
    sock, caller = await connect(endpoint), Caller()
    try:
        other = await shown.introduce(sock)
    except BaseException:
        sock.close()
        raise
    await (used or shown).secure(sock, other, lambda: caller, dialled=True)
    return caller


async def until_dropped(endpoint, data):
    """Send that in the clear, and wait to be thrown out."""
    loop = asyncio.get_running_loop()
    with await connect(endpoint) as sock, suppress(ConnectionError):
        await loop.sock_sendall(sock, data)
        while await loop.sock_recv(sock, 4096):
            pass


async def pester(endpoint, seconds, folder):
    async def again(pause, act, *arguments):
        while True:
            with suppress(OSError):
                await act(*arguments)
            await asyncio.sleep(pause)

    async def bad_frame(data):
        caller = await call(endpoint, credentials(folder))
        caller.transport.write(GREETING + data)
        await caller.closed.wait()
        print("thrown out", flush=True)

    work = [
        *(again(1, until_dropped, endpoint, b"") for _ in range(SILENT)),
        *(again(0.5, bad_frame, data) for data in FRAMES),
        again(0.05, until_dropped, endpoint, os.urandom(100_000)),
    ]
    await asyncio.wait([asyncio.create_task(job) for job in work], timeout=seconds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(pester((sys.argv[1], int(sys.argv[2])), float(sys.argv[3]), folder))
