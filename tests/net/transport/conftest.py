import asyncio

import pytest

from ropjarka_net.transport import mesh
from tests.support.clients import PATIENCE
from tests.support.ports import PLAYER, Port


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("ROPJARKA_LOOPBACK", "1")
    monkeypatch.setattr(mesh, "HANDSHAKE_SECONDS", 2 * PATIENCE)  # no refusal is a mere timeout
    with asyncio.Runner() as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, PATIENCE))


@pytest.fixture
def open_port(run, tmp_path):
    opened = []

    async def make(signer):
        opened.append(Port(tmp_path / str(len(opened)), signer))
        return opened[-1]

    yield lambda signer: run(make(signer))
    for each in opened:
        run(each.mesh.close())


@pytest.fixture
def port(open_port):
    return open_port(PLAYER)
