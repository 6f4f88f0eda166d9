"""What the table shows: to our own player, and to those who may want to watch."""

from collections.abc import Iterable

from ropjarka_protocol.gossip import Watcher
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.text import clean, distinct_names
from ropjarka_protocol.wire import Showing, Shown, table_id

from ..status import Person, TableStatus
from .table import Table

_NONE: frozenset[Seat] = frozenset()


def returning(table: Table) -> frozenset[Seat]:
    """Those who are stood in for, and get their seat at the next deal."""
    match = table.match
    if not match.stood_in or match.result:
        return _NONE
    asking = table.seats_of(
        [k for k, stance in table.heartbeats.stances.items() if stance.returning]
    )
    ours = {table.seat} if table.wants_seat else set()
    return (match.stood_in - match.away) | (match.away & (asking | ours))


def status_of(table: Table) -> TableStatus:
    match, seat, mover, settled = table.match, table.seat, table.to_move, table.settled
    stances, concession = table.heartbeats.stances, table.concession
    others = table.others
    away, names = table.heartbeats.away, table.branches.left_behind
    conceding = concession.wish is not None and match.result is None
    resting = table.seats_of([key for key, stance in stances.items() if stance.resting])
    return TableStatus(
        match,
        seat,
        view=table.view_of(seat),
        others=table.seats_run_by(others) | table.seats_of(others),
        my_turn=mover is not None and mover.seat == seat,
        away=_NONE if settled or not away else table.seats_run_by(away),
        gone=table.seats_of(table.gone if match.result else away),
        resting=resting | {seat} if table.resting else resting,
        disagreeing=table.seats_run_by(table.heartbeats.disagreeing),
        stood_in=match.stood_in,
        returning=returning(table),
        idle=table.seats_of([table.waited_for()]) - {seat},
        disk_full=table.seats_of([key for key, stance in stances.items() if stance.disk_full]),
        seeking=table.seats_of([key for key, stance in stances.items() if stance.seeking]),
        voting=(table.rounds.may_have_voted and not match.counts)
        or not (match.playable or match.result),
        conceding=conceding,
        awaits_partner=conceding and concession.awaits_partner(match),
        partner_concedes=not conceding and concession.partners_wish(match) is not None,
        branched=table.seats_of(table.branches.branched),
        shared_with=tuple(names[key] for key in table.branches.shared if key in names),
        watchers=_people(table.audience.watchers),
        knocking=_people(table.audience.knocking),
        can_chat=table.may_talk(seat),
        chat=table.talk.lines,
        settled=settled,
        trouble=table.replica.trouble,
        stopped=table.stopped,
        record=table.replica.file.path,
    )


def showing(table: Table, to: bytes) -> Showing:
    match, you = table.match, table.audience.admission(to)
    away = table.seats_run_by(table.heartbeats.away) if you == "seated" else _NONE
    first, second, third, fourth = (
        Shown(name, player.level if player.is_bot else None, "away" if seat in away else "")
        for seat, (player, name) in enumerate(zip(match.players, match.names, strict=True))
    )
    watchers = tuple(watcher.name for watcher in table.audience.watchers)
    return Showing(
        table_id(table.replica.log.id),
        table.notes.table_name or match.charter.players[0].name,
        (first, second, third, fourth),
        match.charter.terms.stored(),
        you,
        *((table.replica.log.id, watchers) if you == "seated" else (None, ())),
    )


def _people(watchers: Iterable[Watcher]) -> tuple[Person, ...]:
    tickets = {watcher.ticket: clean(watcher.name) for watcher in watchers}
    names = distinct_names(list(tickets.values())) if tickets else ()
    return tuple(Person(t, name, None, False) for t, name in zip(tickets, names, strict=True))
