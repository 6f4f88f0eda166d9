import asyncio
from typing import NamedTuple

import pytest

from ropjarka_client import i18n
from ropjarka_client.cli import debug_log
from ropjarka_client.cli import main as cli
from ropjarka_client.plain import console
from tests.support.front_ends import Laptop, Plain, Screen


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A scratch data folder, English, and no packet that leaves this computer."""
    monkeypatch.setenv("ROPJARKA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ROPJARKA_LOOPBACK", "1")
    monkeypatch.setenv("LANGUAGE", "en")
    i18n.set_language("en")
    yield tmp_path / "home"
    i18n.set_language("en")


@pytest.fixture
def ropjarka(capsys, monkeypatch):
    """Runs the command in this process, with `typed` as a pipe's lines."""
    monkeypatch.setattr(debug_log, "start", lambda home: None)  # it would replace pytest's handlers
    monkeypatch.setattr(cli.os, "isatty", lambda descriptor: False)

    def run(*arguments, typed=()):
        monkeypatch.setattr(console, "typed_lines", lambda: iter(typed))
        code = cli.main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def solo(ropjarka):
    def run(*typed, options=()):
        quick = "--plain", "--pace", 0, "--level", "easy", "--name", "Åsa", "--deals", 1
        return ropjarka("solo", *quick, *options, typed=typed)

    return run


@pytest.fixture(params=[Plain, Screen], ids=["plain", "screen"])
def scenario(request, tmp_path):
    """Runs a story once through each front end. The story gets `start`, which gives Åsa behind
    that front end, and anyone else as a bare session."""

    async def tell(story):
        async def start(name="Åsa", **asked):
            laptops.append((request.param if name == "Åsa" else Laptop)(tmp_path, name, **asked))
            await laptops[-1].start()
            return laptops[-1]

        laptops = []
        try:
            await story(start)
        finally:
            for laptop in laptops:
                await laptop.close()

    return lambda story: asyncio.run(tell(story))
