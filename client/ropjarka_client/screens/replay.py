"""`ropjarka replay` on the full screen."""

import asyncio
from contextlib import suppress

from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.match import Match

from ..session.settings import Settings, load_settings
from .review import Review
from .terminal import Terminal


def run(match: Match) -> int:
    settings = Settings()
    with suppress(Explained):  # they only choose the deck, and who sits at the bottom
        settings = load_settings(Home())
    seat = match.names.index(settings.name) if settings.name in match.names else 0
    terminal: Terminal = Terminal(
        Review(match, seat, 0, lambda: terminal.exit()), lambda: settings.four_colours
    )
    return asyncio.run(terminal.run())
