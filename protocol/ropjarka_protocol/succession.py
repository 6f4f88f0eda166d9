"""Changing who plays: what a successor says, whom it binds, and what becomes of the deal.

A successor is a function of the match and the change. Each signer builds it for itself, and each
reader builds it again, so a signature covers exactly what its player was asked.
"""

import dataclasses
from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from .charter import Carry, Charter, new_charter
from .codec import Malformed
from .errors import N_
from .match import Match, Step, Turn, begin
from .players import Player, with_runners
from .rules.seats import SEATS, Seat, left_of, partner_of
from .verdict import Verdict

_BEFORE_THE_SPLITS_ARE_IN = {Step.COMMIT, Step.OPEN, Step.SHUFFLE, Step.SPLIT}


class Change(Struct, frozen=True):
    away: frozenset[Seat] = frozenset()  # all who are stood in for from now on; none in a branch
    newcomers: tuple[tuple[Seat, Player], ...] = ()  # people; in a branch, bots too
    level: str = ""  # of the stand-ins
    branch: bool = False


class DealFate(Enum):
    KEPT = auto()  # play goes on from the same card
    NOT_DEALT = auto()  # nobody has seen a card, so nothing is lost
    DEALT_AGAIN = auto()
    UNOPENED = auto()  # it keeps its score, but its hands are never shown


def no_change(match: Match) -> Change:
    """It only opens a new round, or brings a match of version 1 up to date."""
    return Change(match.away, level=match.stand_in_level)


def successor(match: Match, change: Change, round: int = 0) -> Charter:
    """Raises `Malformed` unless the change is possible. A branch has no round."""
    players = _holders_after(match, change)
    stayed = {p.key for p in players} & set(match.laptops)
    people = {seat for seat in SEATS if not players[seat].is_bot}
    possible = (
        (match.result is None or change == no_change(match))
        and change.away < people
        and change.away.isdisjoint(dict(change.newcomers))  # or they would not have to sign
        and not any(player.key in match.laptops for _, player in change.newcomers)
        and (
            bool(stayed and change.newcomers and not (round or change.away))
            if change.branch
            else round > 0 and not any(player.is_bot for _, player in change.newcomers)
        )
    )
    if not possible:
        raise Malformed(N_("It does not carry the match on as it stood."))
    away, ended = tuple(sorted(change.away)), match.result is not None
    carry = Carry(
        match.position(), match.record_id, round, change.branch, ended, away, change.level
    )
    return new_charter(players, match.charter.terms, match.charter.partners_chosen, carry)


def change_in(match: Match, charter: Charter) -> Change:
    """What a successor changes. Raises `Malformed` unless it is the one that the change gives."""
    if carry := charter.carry:
        newcomers = tuple(
            (seat, new)
            for seat, (old, new) in enumerate(zip(match.holders, charter.players, strict=True))
            if (old.is_bot, old.nonce) != (new.is_bot, new.nonce)
            or (old.key != new.key and not new.is_bot)
        )
        change = Change(frozenset(carry.away), newcomers, carry.level, carry.branch)
        if successor(match, change, carry.round) == charter:
            return change
    raise Malformed(N_("It does not carry the match on as it stood."))


def must_sign(match: Match, change: Change) -> frozenset[bytes]:
    """Everyone who is not away, unless nothing changes: then any majority will do."""
    if change == no_change(match) and match.playable:
        return frozenset()
    players = _holders_after(match, change)
    return frozenset(p.key for s, p in enumerate(players) if not (p.is_bot or s in change.away))


def binds(match: Match, signers: Collection[bytes]) -> bool:
    """Whether these are more than half of the laptops."""
    return match.share_of(signers) > 0.5


def deal_fate(match: Match, change: Change) -> DealFate:
    steps = [chore.step for chore in match.chores]
    if match.playable and change == no_change(match):
        return DealFate.KEPT  # nobody is asked about it, so it must not deal or draw again
    if _BEFORE_THE_SPLITS_ARE_IN.intersection(steps):
        return DealFate.NOT_DEALT
    if match.playable and not change.branch:
        moved = _moved_seats(match, change)
        shares = match.charter.procedure.key_shares and Step.SHARE not in steps
        if not moved or (len(moved) == 1 and shares):
            return DealFate.KEPT
    if steps.count(Step.UNMASK) == len(SEATS):
        return DealFate.NOT_DEALT
    return DealFate.UNOPENED if Step.REVEAL in steps else DealFate.DEALT_AGAIN


def carry_on(match: Match, change: Change, charter: Charter) -> Match:
    """The state in which a successor begins."""
    newcomers = any(not player.is_bot for _, player in change.newcomers)
    former = match.former_laptops + ((frozenset(match.laptops),) if newcomers else ())
    fresh = replace(
        begin(charter, match.sheet),
        record_id=charter.id if change.branch else match.record_id,
        is_branch=match.is_branch or change.branch,
        former_laptops=() if change.branch else former,
        away=change.away,
        draw=match.draw,
        draw_due=match.draw_due or newcomers,
    )
    if deal_fate(match, change) is not DealFate.KEPT:
        return fresh.next_deal()
    lost = _moved_seats(match, change)
    handing_over = tuple(
        Turn(Step.SHARE, giver)
        for seat in lost
        for giver in (left_of(seat), partner_of(left_of(seat)), partner_of(seat))
    )
    return replace(
        fresh,
        stood_in=_stood_in_now(match, change),
        dealt_to=match.dealt_to,
        chores=handing_over + match.chores,
        draw_id=match.draw_id,
        commitments=match.commitments,
        nonces=match.nonces,
        cards=match.cards,
        deal=match.deal,
        result=match.result,
        verdict=_by_seat(match, match.verdict),
        late_fault=_by_seat(match, match.late_fault),
    )


def follows_in_version_1(old: Match, charter: Charter) -> bool:
    """Whoever stayed could go on, each in its own seat and with its own bots."""
    before = {player.key: (seat, player.run_by) for seat, player in enumerate(old.players)}
    after = {player.key: (seat, player.run_by) for seat, player in enumerate(charter.players)}
    stayed = before.keys() & after.keys()
    return (
        old.result is None
        and charter.procedure == old.charter.procedure
        and charter.carry == Carry(old.position())
        and charter.terms == old.charter.terms
        and charter.partners_chosen == old.charter.partners_chosen
        and all(before[key] == after[key] for key in stayed)
        and 0 < len(stayed) < 4
    )


def _holders_after(match: Match, change: Change) -> list[Player]:
    newcomers = dict(change.newcomers)
    return [newcomers.get(seat, player) for seat, player in enumerate(match.holders)]


def _stood_in_now(match: Match, change: Change) -> frozenset[Seat]:
    """If the deal is kept: a newcomer, or a person who is back, waits for the next."""
    return match.stood_in | change.away | {seat for seat, _ in change.newcomers}


def _moved_seats(match: Match, change: Change) -> list[Seat]:
    """Those that would go to another laptop if the deal were kept."""
    holders, stood_in = _holders_after(match, change), _stood_in_now(match, change)
    if all(player.is_bot or seat in stood_in for seat, player in enumerate(holders)):
        return list(SEATS)
    after = with_runners(holders, stood_in)
    return [seat for seat in SEATS if after[seat].run_by != match.players[seat].run_by]


def _by_seat(match: Match, verdict: Verdict | None) -> Verdict | None:
    """A successor lists its players by seat."""
    return verdict and dataclasses.replace(verdict, author=match.seating.index(verdict.author))
