"""What a question means. Every laptop works that out from its own log, and signs nothing else."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ropjarka_protocol.charter import Charter, new_charter
from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto.hashing import digest, number
from ropjarka_protocol.gossip import Question
from ropjarka_protocol.match import Match
from ropjarka_protocol.players import Player, new_bot, with_runners
from ropjarka_protocol.rules.seats import SEATS
from ropjarka_protocol.succession import Change, DealFate, binds, deal_fate
from ropjarka_protocol.text import clean, distinct_names, numbered_names

from ..status import Pairing, Proposal, ProposalKind, Sitter
from .people import bot_name, is_person


def is_well_formed(match: Match, question: Question) -> bool:
    people = [seat for seat in SEATS if not match.holders[seat].is_bot]
    lost, newcomers = set(question.lost), dict(question.newcomers)
    keys = {player.key for player in newcomers.values()}
    return (
        (question.pairing is None) == (match.result is None)
        and list(question.lost) == sorted(lost)
        and newcomers.keys() <= lost < set(people)
        and len(keys.difference(match.laptops)) == len(question.newcomers)
        and all(map(is_person, newcomers.values()))
    )


def stayers(match: Match, question: Question) -> frozenset[bytes]:
    """The laptops that keep their seats."""
    return frozenset(match.laptops) - {match.holders[seat].key for seat in question.lost}


def change_for(match: Match, question: Question) -> Change:
    """With a majority the absent are stood in for. Without, bots take their seats in a branch."""
    if binds(match, stayers(match, question)):
        away = frozenset(question.lost) - dict(question.newcomers).keys()
        return Change(away, question.newcomers, question.level if away else "")
    seats = with_replacements(match, question)
    return Change(newcomers=tuple((seat, seats[seat]) for seat in question.lost), branch=True)


def about(match: Match, question: Question) -> bytes:
    """A yes outlasts the play, but not a change of players, or of what becomes of the deal."""
    stake: tuple[object, ...] = ()
    if question.pairing is None:
        change = change_for(match, question)
        fate = deal_fate(match, change)
        loses = fate in (DealFate.DEALT_AGAIN, DealFate.UNOPENED)
        stake = change.branch, sorted(match.away), loses and (fate.name, len(match.sheet))
    return digest("about", match.record_id, encode(([p.key for p in match.holders], stake)))


def same_question(one: Question, other: Question) -> bool:
    return one == replace(other, id=one.id, number=one.number, by=one.by)


def next_charter(match: Match, question: Question, nonces: Mapping[bytes, bytes]) -> Charter:
    """Each player who stays brings a fresh nonce."""
    seats = _next_seats(match, question)
    players = [replace(player, nonce=nonces.get(player.key, player.nonce)) for player in seats]
    return new_charter(players, match.charter.terms, partners_chosen=question.pairing != "draw")


def describe(match: Match, question: Question, open_seats: Sequence[int] = ()) -> Proposal:
    """As yet unanswered. `open_seats` are those for which a newcomer is still sought."""
    change = None if question.pairing else change_for(match, question)
    if change is None:
        players = with_runners(_next_seats(match, question))
    elif change.branch:
        players = with_runners(with_replacements(match, question))
    else:
        holders = dict(enumerate(match.holders)) | dict(change.newcomers)
        players = with_runners(list(holders.values()), change.away, change.level)
    names = distinct_names([player.name for player in players])
    name_of = {player.key: name for player, name in zip(players, names, strict=True)}
    teams_known = question.pairing != "draw" and (match.has_teams or change is None)
    seated = players if change else with_replacements(match, question)
    unfilled = {seated[seat].key for seat in open_seats}
    kind = ProposalKind.NEWCOMER if question.newcomers or open_seats else ProposalKind.BOT
    return Proposal(
        ProposalKind.REMATCH if question.pairing else kind,
        match.seat_of(question.by) or 0,
        question.lost,
        accepted=False,
        id=question.id,
        seats=tuple(
            None
            if player.key in unfilled
            else Sitter(
                name,
                clean(player.level) if player.is_bot else None,
                name_of[player.run_by] if player.is_bot and teams_known else None,
            )
            for player, name in zip(players, names, strict=True)
        ),
        terms=match.charter.terms,
        fate=deal_fate(match, change) if change else None,
        branch=change is not None and change.branch,
        pairing=Pairing(question.pairing) if question.pairing else None,
    )


def with_replacements(match: Match, question: Question) -> list[Player]:
    """By seat, with a newcomer or a new bot in each lost seat."""
    seats, newcomers = list(match.holders), dict(question.newcomers)
    taken = [*_signed_names(match), *(player.name for player in newcomers.values())]
    for seat in question.lost:
        if seat in newcomers:
            seats[seat] = newcomers[seat]
        else:
            taken.append(bot_name(taken))
            nonce = digest("bot-nonce", match.record_id, number(seat))[:16]
            seats[seat] = new_bot(taken[-1], question.level, nonce)
    return seats


def _signed_names(match: Match) -> list[str]:
    """By seat, and numbered, so that a second Åsa stays Åsa 2 in the next match."""
    names = numbered_names([player.name for player in match.charter.players])
    return [names[place] for place in match.seating]


def _next_seats(match: Match, question: Question) -> list[Player]:
    names = _signed_names(match)
    seats = [
        player if seat in question.lost else replace(player, name=names[seat])
        for seat, player in enumerate(with_replacements(match, question))
    ]
    if question.pairing != "next":
        return seats
    # The first by name partners each of the others in turn, so three matches give all three.
    first, *others = sorted(SEATS, key=names.__getitem__)
    partner = others.pop((others.index((first + 2) % 4) + 1) % 3)
    return [seats[seat] for seat in (first, others[0], partner, others[1])]
