"""Both front ends in this process, each given the same actions through its own keys or words."""

import asyncio
import queue
from unittest.mock import patch

from msgspec.structs import replace

from ropjarka_client.plain import app as plain
from ropjarka_client.plain import console
from ropjarka_client.screens import app as screens
from ropjarka_client.session.actions.lobby import Begin
from ropjarka_client.session.backend import Backend
from ropjarka_client.session.command_line import CommandLine
from ropjarka_client.session.session import Session
from ropjarka_client.session.settings import Settings
from ropjarka_net.storage.home import Home
from tests.support.states import drawn

PATIENCE = 60  # seconds; only a failing test waits this long


class Laptop:
    """A session with no front end. It notes every action that is done."""

    def __init__(self, folder, name="Åsa", **asked):
        (folder / name / "matches").mkdir(parents=True, exist_ok=True)
        asked = CommandLine(**{"pace": 0, "port": 0} | asked)
        self.backend = Backend(Home(folder / name), Settings(name, level="easy"), asked)
        self.session, self.done, self.closed = Session(self.backend), [], False
        real = self.session.do

        def do(action):
            self.done.append(action)
            return real(action)

        self.session.do = do

    async def start(self):
        self.session.do(Begin())

    @property
    def state(self):
        return self.session.state()

    def asked(self, **changes):
        return replace(self.backend.command_line, **changes)

    async def address(self):
        return (await self.until(lambda state: state.endpoints)).endpoints[0]

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds(self.state):
                await asyncio.sleep(0.005)
        return self.state

    async def close(self):
        if not self.closed:
            self.closed = True
            await self.backend.close()


class FrontEnd(Laptop):
    async def do(self, action, *, keys, words):
        """Each front end takes its own way to the action, and must arrive at just that one."""
        before = len(self.done)
        await self.give(keys=keys, words=words)
        await self.until(lambda state: len(self.done) > before)
        assert self.done[before] == action

    async def sees(self, *texts):
        try:
            await self.until(lambda state: all(text in self.text for text in texts))
        except TimeoutError:
            raise AssertionError(f"no {texts} in: {self.text}") from None

    async def close(self):
        self.running.cancel()
        await super().close()


class Plain(FrontEnd):
    draws = False

    async def start(self):
        def say(line, flush):
            if not self._typing:
                self._said.append(line)

        def take(reader, real=console.Console.take):
            self._typing = False
            real(reader)

        self._typed, self._said, self._typing = queue.SimpleQueue(), [], False
        self._patches = [
            patch.object(console, "typed_lines", lambda: iter(self._typed.get, None)),
            patch.object(console, "print", say, create=True),
            patch.object(console.Console, "take", take),
            patch.object(console.os, "isatty", lambda descriptor: True),
        ]
        for each in self._patches:
            each.start()
        self.running = asyncio.create_task(plain.run(self.session))
        await self.until(lambda state: self.done)

    @property
    def text(self):
        """All that was said since the last words were read. A test can see a change before the
        front end has told of it, so what is said while they are on their way is left out."""
        return " ".join(self._said)

    async def give(self, *, keys, words):
        self._said, self._typing = [], True
        for line in words.split("; "):
            self._typed.put(line)

    async def close(self):
        self._typed.put(None)
        for each in self._patches:
            each.stop()
        await super().close()


class Screen(FrontEnd):
    draws = True

    async def start(self):
        with patch.object(screens, "Terminal", _NoTerminal):
            self._app = screens.App(self.session)
        self.running = asyncio.create_task(self._app.run())
        await self.until(lambda state: self.done)

    @property
    def text(self):
        """What shows now. The draw and a deal's score are dismissed, as a player would."""
        while "[Enter To the table]" in (text := drawn(self._app.picture())) or (
            "[Enter Next deal]" in text or "[Enter The result]" in text
        ):
            self._app.press("enter")
        return text

    async def give(self, *, keys, words):
        for key in keys.split():
            assert self.text
            self._app.press(key)


class _NoTerminal:
    def __init__(self, *_):
        self._code = asyncio.get_running_loop().create_future()

    async def run(self, painted):
        painted()
        return await self._code

    def refresh(self):
        """The picture is taken when a test looks."""

    def exit(self, code=0):
        if not self._code.done():
            self._code.set_result(code)
