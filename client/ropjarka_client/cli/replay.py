"""`ropjarka replay`: review and practice only. It can run beside a game, and writes nothing."""

import os
from contextlib import suppress

from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.match import Match

from ..session.backend import Backend
from ..session.command_line import CommandLine
from ..session.session import Session
from ..session.settings import Settings, load_settings
from ..session.stored_review import review_of


class _HomeWithoutIdentity(Home):
    def seed(self) -> bytes:
        return os.urandom(32)


async def replay(home: Home, match: Match, plain: bool) -> int:
    settings = Settings()
    with suppress(Explained):  # they only choose the deck, and who sits at the bottom
        settings = load_settings(home)
    backend = Backend(_HomeWithoutIdentity(home.path), settings, CommandLine("replay", plain=plain))
    backend.review = review_of(match, settings.name)
    if plain:
        from ..plain.app import run
    else:
        from ..screens.app import run
    try:
        return await run(Session(backend))
    finally:
        await backend.close()
