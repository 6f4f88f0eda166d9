"""Who is at the table: the lobby, the draw, absences, and proposals for going on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ropjarka_net.status import TWIN, Listing, Person, Proposal, ProposalKind, TableStatus
from ropjarka_net.storage.archive import Summary
from ropjarka_protocol.errors import N_
from ropjarka_protocol.match import Draw, Match
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.seats import SEATS

from ..i18n import _, ngettext
from .cards import card_name
from .errors import explain
from .moves import Spelling
from .phrases import Names, all_of, level_name, named, team_name
from .score import standing_sentence
from .terms import terms_in_brief

if TYPE_CHECKING:
    from ropjarka_net.transport.dialling import Dialler

CONCEDING = N_("You concede the match when your turn comes.")


def person_name(person: Person) -> str:
    if person.level is not None:
        return _("{name} (bot, {level})").format(name=person.name, level=level_name(person.level))
    return _("{name} (you)").format(name=person.name) if person.is_me else person.name


def listing_sentence(listing: Listing) -> str:
    return f"{listing.name}: {listing_facts(listing)}."


def listing_facts(listing: Listing) -> str:
    parts = [", ".join(listing.players), *terms_in_brief(listing.terms)]
    if listing.ours:
        parts.append(_("your match, which is waiting for you"))
    elif listing.under_way:
        parts.append(_("under way, with a free seat"))
    return "; ".join(parts)


def unfinished_sentence(summary: Summary) -> str:
    standing = standing_sentence(summary.names, Standing(summary.score, summary.borgos))
    return _("Unfinished match from {when}, in deal {number}. {standing}").format(
        when=f"{summary.when:%Y-%m-%d %H:%M}", number=summary.deals + 1, standing=standing
    )


def no_network_sentence() -> str:
    return _("This computer is on no network. Connect it to the others' Wi-Fi.")


def network_warnings(dialler: "Dialler") -> Iterator[str]:
    """Why we can neither find others nor be found."""
    if dialler.unconnected:
        yield no_network_sentence()
    elif not dialler.mdns_works:
        yield _("Tables cannot be found by themselves on this network, but a typed address works.")


def unlisted_warnings(dialler: "Dialler") -> Iterator[str]:
    """Why a table nearby may not be listed."""
    if dialler.other_versions:
        yield _("Someone nearby has another version of Ropjärka. Update both to play together.")
    if dialler.twin_nearby:
        yield _(TWIN)


def draw_lines(match: Match, spell: Spelling = card_name) -> list[str]:
    """The cards drawn, where they decided something, and the teams. Empty before the draw."""
    if match.draw is None:
        return []
    names, carry = match.names, match.charter.carry
    drew = _("{name} draws {card}.")
    cards = [drew.format(name=names[s], card=spell(match.draw.cards[s])) for s in SEATS]
    teams = _("{first} play against {second}.").format(
        first=team_name(names, 0), second=team_name(names, 1)
    )
    if carry and carry.position.dealer is not None:
        return [teams]
    chosen = _("The partners were set beforehand, not drawn.")
    return [*cards, f"{chosen} {teams}" if match.charter.partners_chosen else teams]


def safety_sentence(draw: Draw) -> str:
    return _("Safety code {code}: it should be the same on every screen.").format(code=draw.code)


def own_address(endpoints: tuple[str, ...]) -> list[str]:
    """For the others to type, where tables are not found by themselves. None while offline."""
    return [_("This computer's address: {address}").format(address=e) for e in endpoints[:1]]


def not_conceded_sentence() -> str:
    return _("Your turn had not come, so you have not conceded.")


def away_sentence(names: Names, seats: frozenset[int]) -> str:
    line = ngettext(
        "{names} is away, and the table is waiting.",
        "{names} are away, and the table is waiting.",
        len(seats),
    )
    return line.format(names=named(names, seats))


def left_sentence(names: Names, seats: frozenset[int]) -> str:
    line = ngettext("{names} has left the table.", "{names} have left the table.", len(seats))
    return line.format(names=named(names, seats))


def back_sentence(names: Names, seats: frozenset[int]) -> str:
    line = ngettext("{names} is back.", "{names} are back.", len(seats))
    return line.format(names=named(names, seats))


def resting_sentence(names: Names, seats: frozenset[int]) -> str:
    return _("A bot is playing for {names}.").format(names=named(names, seats))


def disagreeing_sentence(names: Names, seats: frozenset[int]) -> str:
    return _(
        "Play is paused: your program and that of {names} disagree about the match. Nobody is"
        " blamed. Update Ropjärka on every computer, then resume."
    ).format(names=named(names, seats))


def saved_sentence(conceding: bool) -> str:
    saved = _("The match is saved: start Ropjärka again to go on from the same card.")
    return f"{not_conceded_sentence()} {saved}" if conceding else saved


def troubles(status: TableStatus) -> list[str]:
    """Whatever is holding up the table, the gravest first."""
    names = status.match.names
    lines = [explain(error) for error in (status.stopped, status.trouble) if error]
    if status.disagreeing:
        lines.append(disagreeing_sentence(names, status.disagreeing))
    if status.away and not status.stopped:
        lines.append((left_sentence if status.match.result else away_sentence)(names, status.away))
    return lines


def proposal_sentence(names: Names, proposal: Proposal) -> str:
    if proposal.kind is ProposalKind.REMATCH:
        return _("{name} proposes a rematch.").format(name=names[proposal.by])
    if proposal.kind is ProposalKind.BOT:
        line = _("{name} proposes to go on with a bot in place of {lost}. The score is kept.")
    else:
        line = _("{name} proposes to go on with a newcomer in place of {lost}. The score is kept.")
    return line.format(name=names[proposal.by], lost=named(names, proposal.lost))


def proposal_progress(names: Names, proposal: Proposal) -> str:
    if not proposal.accepted:
        return _("Do you agree?")
    if proposal.waiting_for:
        return _("Waiting for {names} to agree.").format(names=named(names, proposal.waiting_for))
    if proposal.kind is ProposalKind.NEWCOMER:
        return _("Waiting for a newcomer to join.")
    return _("Waiting for the others.")


def replacement_sentence(before: Match, after: Match) -> str:
    """`after` carries `before` on, with someone new in at least one seat."""

    def only_in(match: Match, other: Match) -> str:
        return all_of(
            name
            for name, player in zip(match.names, match.players, strict=True)
            if other.seat_of(player.key) is None
        )

    return _("{new} took over from {old} in deal {number}.").format(
        new=only_in(after, before), old=only_in(before, after), number=len(after.sheet) + 1
    )
