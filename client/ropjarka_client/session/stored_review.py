"""From a stored match to a review of it: for `ropjarka replay`, and in the lobby."""

from contextlib import suppress
from pathlib import Path

from ropjarka_net.storage import match_copies, record_file
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.summary import summary_of
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match

from ..named_record import is_own, named_record, read_checked
from .review import Review


def match_to_replay(home: Home, wanted: str | None) -> Match:
    """Our own records had their proofs checked in play; anyone else's are checked now."""
    record = named_record(home, wanted)
    if wanted is None:  # a rematch that has just begun has nothing to show
        record = next(filter(_has_deals, match_copies.records(home)), record)
    match = (record_file.read_sound if is_own(home, record) else read_checked)(record).match
    if not any(line.opened for line in match.sheet):
        raise Explained(N_("No deal of that match has been played to its end and opened."))
    return match


def review_of(match: Match, name: str | None) -> Review:
    """From the first deal, and from the seat of the player with that name."""
    return Review(match, match.names.index(name) if name in match.names else 0).turned_to(0)


def _has_deals(record: Path) -> bool:
    with suppress(Explained):
        return summary_of(record).deals > 0
    return True  # so that its fault is told
