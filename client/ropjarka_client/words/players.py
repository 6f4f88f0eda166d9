"""Who is at the table: the lobby, the draw, absences, and proposals for going on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ropjarka_net.status import TWIN, Listing, Person
from ropjarka_net.storage.summary import Summary
from ropjarka_protocol.errors import N_
from ropjarka_protocol.match import Draw, Match
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.seats import SEATS

from ..i18n import _
from .cards import card_name
from .moves import Spelling
from .phrases import all_of, level_name, one_of, team_name
from .score import standing_sentence
from .terms import terms_in_brief

if TYPE_CHECKING:
    from ropjarka_net.transport.dialling import Dialler

PAUSED = N_("The match is paused.")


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
        parts.append(_("under way, with a free seat") if listing.has_seat else _("under way"))
    return "; ".join(parts)


def unfinished_sentence(summary: Summary) -> str:
    standing = standing_sentence(summary.names, Standing(summary.score, summary.borgos))
    line = _("Unfinished match from {when}, in deal {number}. {standing}")
    if summary.ending:
        line = _("Match from {when}, whose result the others have yet to confirm. {standing}")
    elif summary.branch:
        line = _("Branch from {when}, which does not count, in deal {number}. {standing}")
    return line.format(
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
    line = _("This computer's address: {address}")
    return [line.format(address=one_of(endpoints))] if endpoints else []


def not_conceded_sentence() -> str:
    return _("You have not conceded yet, but your wish to do so is saved.")


def saved_sentence() -> str:
    return _("The match is saved, so you can go on later from the same card.")


def replacement_sentence(before: Match, after: Match) -> str:
    """`after` carries `before` on, with someone new in at least one seat."""

    def only_in(match: Match, other: Match) -> str:
        bots = {player.name for player in other.holders if player.is_bot}  # their keys may change
        return all_of(
            name
            for name, player in zip(match.names, match.players, strict=True)
            if other.seat_of(player.key) is None and not (player.is_bot and player.name in bots)
        )

    return _("{new} took over from {old} in deal {number}.").format(
        new=only_in(after, before), old=only_in(before, after), number=len(after.sheet) + 1
    )
