"""Meshes on loopback, with a stand-in for the engine that notes what it is told."""

import asyncio

from ropjarka_net.transport.mesh import Mesh
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.gossip import Have
from tests.support import junk

HAVE = Have(bytes(32), 0, bytes(32))
PLAYER, OTHER = Signer(b"player"), Signer(b"other")


class Port:
    """A player's port, and all that got through it."""

    def __init__(self, folder, signer):
        self.folder, self.companions = folder, set()
        self.ups, self.messages, self.identified = [], [], {}
        self.mesh = Mesh(signer, folder / "link.pem", 0, self)
        self.endpoint = "127.0.0.1", self.mesh.port

    def link_up(self, key):
        self.ups.append(key)

    def link_down(self, key):
        pass

    def link_identified(self, alias, key):
        self.identified[alias] = key

    def receive(self, key, message):
        self.messages.append(message)

    async def caller(self, data, signer=None):
        """`signer` holds the caller's link key."""
        caller = await junk.call(self.endpoint, junk.credentials(self.folder, signer))
        caller.transport.write(data)
        return caller


async def until(done):
    while not done():
        await asyncio.sleep(0.005)
