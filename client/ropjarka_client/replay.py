"""`ropjarka replay`: which match to show, and its deals as steps with all hands open."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ropjarka_net.storage import archive, record_file
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match, Scored
from ropjarka_protocol.rules.cards import Cards
from ropjarka_protocol.rules.seats import SEATS

from .cli.named_record import is_own, named_record, read_checked
from .i18n import _
from .words.cards import hand_names
from .words.moves import consequence, narrate
from .words.score import deal_explained


@dataclass(frozen=True, slots=True)
class Moment:
    """What has just happened, and the hands after it. There are none in an unopened deal."""

    lines: tuple[str, ...]
    hands: tuple[str, ...] = ()


def match_to_replay(home: Home, wanted: str | None) -> Match:
    """Our own records had their proofs checked in play; anyone else's are checked now."""
    record = named_record(home, wanted)
    if wanted is None:  # a rematch that has just begun has nothing to show
        record = next(filter(_has_deals, archive.records(home)), record)
    match = (record_file.read_sound if is_own(home, record) else read_checked)(record).match
    if not any(line.opened for line in match.sheet):
        raise Explained(N_("No deal of that match has been played to its end and opened."))
    return match


def _has_deals(record: Path) -> bool:
    with suppress(Explained):
        return archive.summary_of(record).deals > 0
    return True  # so that its fault is told


def moments(number: int, scored: Scored) -> list[Moment]:
    """A deal as dealt, after each move, and as scored."""
    names, opened = scored.names, scored.opened
    title = _("Deal {number}. {name} deals.").format(number=number, name=names[scored.deal.dealer])
    if opened is None:
        return [Moment((title, _("Its hands were never opened."), *deal_explained(scored)))]

    def spoken(hands: tuple[Cards, ...]) -> tuple[str, ...]:
        return tuple(f"{names[seat]}: {hand_names(hands[seat])}." for seat in SEATS)

    found = [Moment((title, *spoken(opened.hands)), spoken(opened.hands))]
    for (seat, move), after in zip(opened.moves, opened.positions()[1:], strict=True):
        lines = narrate(names, seat, move), consequence(names, after.deal)
        found.append(Moment(tuple(filter(None, lines)), spoken(after.hands)))
    return [*found, Moment(tuple(deal_explained(scored)), found[-1].hands)]
