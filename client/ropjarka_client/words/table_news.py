"""How things stand with the people at a table: who is away, stood in for, or watching."""

from collections.abc import Iterator

from ropjarka_net.status import TableStatus
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import partner_of

from ..i18n import _, ngettext
from .errors import explain
from .history import unconfirmed_sentence
from .phrases import Names, all_of, named
from .players import replacement_sentence


def troubles(status: TableStatus) -> list[str]:
    """Whatever is holding up the table or splitting it, the gravest first."""
    match, names = status.match, status.match.names
    lines = [explain(error) for error in (status.stopped, status.trouble) if error]
    if status.stopped:
        return lines
    if status.disk_full:
        line = _("The disk is full on the computer of {names}. Play goes on once there is room.")
        lines.append(line.format(names=named(names, status.disk_full)))
    if status.disagreeing:
        lines.append(_disagreeing(names, status.disagreeing))
    if status.shared_with:
        line = _("The match that you shared with {names} can go on. This one is only a branch.")
        lines.append(line.format(names=all_of(status.shared_with)))
    if branched := status.branched & status.away:  # the news of a branch outlasts a return
        line = _(
            "{names} went on in a branch that does not count, and can come back to this match."
        )
        lines.append(line.format(names=named(names, branched)))
    elif status.away:
        lines.append((_left if match.result else _away)(names, people_away(status)))
    elif status.idle:
        line = _("{names} has not moved for two minutes.")
        lines.append(line.format(names=named(names, status.idle)))
    if status.seeking:
        offers = _("{names} is offering a seat to a watcher.")
        line = offers if match.result else _("{names} is looking for a newcomer.")
        lines.append(line.format(names=named(names, status.seeking)))
    if match.result and status.away and not match.counts:
        lines.append(unconfirmed_sentence())
    return lines


def people_away(status: TableStatus) -> frozenset[int]:
    """Without the bots that their laptops run."""
    return frozenset(s for s in status.away if not status.match.players[s].is_bot) or status.away


def concession_sentence(status: TableStatus) -> str:
    partner = status.match.names[partner_of(status.seat)]
    if status.partner_concedes:
        return _("{name} wants your team to concede the match.").format(name=partner)
    if status.awaits_partner:
        return _("You concede the match if {name} agrees.").format(name=partner)
    return _("You concede the match when your turn comes.") if status.conceding else ""


def watchers_sentence(status: TableStatus) -> str:
    if not status.watchers:
        return _("Nobody is watching.")
    return _("Watching: {names}.").format(names=all_of(each.name for each in status.watchers))


def seat_changes(before: TableStatus, after: TableStatus) -> Iterator[str]:
    """Who has left a seat or taken one, and what that did to the deal."""
    old, new, names = before.match, after.match, after.match.names
    if old.id == new.id and not (before.stood_in or after.stood_in):
        return
    if _people(old) != _people(new):
        yield replacement_sentence(old, new)
    same = frozenset(s for s in range(4) if old.holders[s].key == new.holders[s].key)
    if gone := (after.stood_in - before.stood_in) & same:
        yield _("A bot stands in for {names}.").format(names=named(names, gone))
    if returning := after.returning - before.returning:
        yield _("The seat goes to {names} at the next deal.").format(names=named(names, returning))
    if back := before.stood_in - after.stood_in:
        line = ngettext("{names} has taken the seat.", "{names} have taken their seats.", len(back))
        yield line.format(names=named(names, back))
    if new.is_branch and new.record_id != old.record_id:
        yield _("This is a branch, which does not count.")
    if dealt_again(before, after):
        yield _("The deal is dealt again.")


def dealt_again(before: TableStatus, after: TableStatus) -> bool:
    old, new = before.match, after.match
    in_play = old.deal is not None and not old.deal.outcome and len(old.sheet) == len(new.sheet)
    return in_play and old.id != new.id and old.cards.deck != new.cards.deck


def _people(match: Match) -> set[bytes]:
    return {holder.key for holder in match.holders if not holder.is_bot}


def _away(names: Names, seats: frozenset[int]) -> str:
    line = ngettext(
        "{names} is away, and the table is waiting.",
        "{names} are away, and the table is waiting.",
        len(seats),
    )
    return line.format(names=named(names, seats))


def _left(names: Names, seats: frozenset[int]) -> str:
    line = ngettext("{names} has left the table.", "{names} have left the table.", len(seats))
    return line.format(names=named(names, seats))


def back_sentence(names: Names, seats: frozenset[int]) -> str:
    line = ngettext("{names} is back.", "{names} are back.", len(seats))
    return line.format(names=named(names, seats))


def resting_sentence(names: Names, seats: frozenset[int]) -> str:
    return _("A bot is playing for {names}.").format(names=named(names, seats))


def _disagreeing(names: Names, seats: frozenset[int]) -> str:
    return _(
        "Play is paused: your program and that of {names} disagree about the match. Nobody is"
        " blamed. Update Ropjärka on every computer, then resume."
    ).format(names=named(names, seats))
