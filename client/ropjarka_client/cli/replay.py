"""`ropjarka replay`: a session that only reviews. It can run beside a game, and writes nothing."""

import os
from contextlib import suppress
from pathlib import Path

from ropjarka_net.storage import archive, record_file
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match

from ..session.backend import Backend
from ..session.command_line import CommandLine
from ..session.review import Review
from ..session.session import Session
from ..session.settings import Settings, load_settings
from .named_record import is_own, named_record, read_checked


class _HomeWithoutIdentity(Home):
    def seed(self) -> bytes:
        return os.urandom(32)


def match_to_replay(home: Home, wanted: str | None) -> Match:
    """Our own records had their proofs checked in play; anyone else's are checked now."""
    record = named_record(home, wanted)
    if wanted is None:  # a rematch that has just begun has nothing to show
        record = next(filter(_has_deals, archive.records(home)), record)
    match = (record_file.read_sound if is_own(home, record) else read_checked)(record).match
    if not any(line.opened for line in match.sheet):
        raise Explained(N_("No deal of that match has been played to its end and opened."))
    return match


async def replay(home: Home, match: Match, plain: bool) -> int:
    settings = Settings()
    with suppress(Explained):  # they only choose the deck, and who sits at the bottom
        settings = load_settings(home)
    backend = Backend(_HomeWithoutIdentity(home.path), settings, CommandLine("replay", plain=plain))
    seat = match.names.index(settings.name) if settings.name in match.names else 0
    backend.review = Review(match, seat).turned_to(0)
    if plain:
        from ..plain.replay import run
    else:
        from ..screens.app import run
    return await run(Session(backend))


def _has_deals(record: Path) -> bool:
    with suppress(Explained):
        return archive.summary_of(record).deals > 0
    return True  # so that its fault is told
