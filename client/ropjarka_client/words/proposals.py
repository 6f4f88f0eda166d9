"""A proposal in full: a yes signs all of this, so the question says all of it."""

from collections.abc import Iterator

from ropjarka_net.status import Pairing, Proposal, ProposalKind
from ropjarka_protocol.succession import DealFate

from ..i18n import _
from .phrases import Names, all_of, level_name, named
from .terms import terms_sentence


def proposal_lines(names: Names, proposal: Proposal) -> list[str]:
    return [_headline(names, proposal), *consequences(proposal)]


def consequences(proposal: Proposal) -> list[str]:
    """What becomes of the match and the deal, who sits where, who runs the bots, and the terms."""
    seating = " ".join([_teams(proposal), *_bots(proposal), terms_sentence(proposal.terms)])
    return [*filter(None, [outcome(proposal)]), seating]


def outcome(proposal: Proposal) -> str:
    if proposal.fate is None:
        return ""
    deal = {
        DealFate.KEPT: _("Play goes on from the same card."),
        DealFate.NOT_DEALT: _("Nobody has seen a card of this deal, so nothing is lost."),
        DealFate.DEALT_AGAIN: _("The deal in play is lost, and is dealt again."),
        DealFate.UNOPENED: _("The last deal keeps its score, but its hands are never opened."),
    }[proposal.fate]
    branch = _(
        "You are too few to decide for everyone, so this is a branch: it does not count, and the"
        " match that you shared stays as it is."
    )
    return " ".join([_("The score is kept."), deal, *[branch] * proposal.branch])


def proposal_progress(names: Names, proposal: Proposal) -> str:
    if not proposal.accepted:
        return _("Do you agree?")
    if None in proposal.seats and proposal.kind is ProposalKind.REMATCH:
        return _("Waiting for the watcher to answer.")
    if None in proposal.seats:
        return _("Waiting for a newcomer to join.")
    if proposal.waiting_for:
        return _("Waiting for {names} to agree.").format(names=named(names, proposal.waiting_for))
    return _("Waiting for the others.")


def _headline(names: Names, proposal: Proposal) -> str:
    newcomers = [new.name for s in proposal.lost if (new := proposal.seats[s]) and not new.level]
    if proposal.kind is ProposalKind.REMATCH:
        line = {
            Pairing.SAME: _("{name} proposes a rematch."),
            Pairing.DRAW: _("{name} proposes a new match, with a new draw for partners."),
            Pairing.NEXT: _("{name} proposes a new match, with the next pairing."),
        }[proposal.pairing or Pairing.SAME]
        line += f" {_('It is played without {lost}.')}" * bool(proposal.lost)
    elif proposal.kind is ProposalKind.NEWCOMER and newcomers:
        line = _("{name} proposes to give the seat of {lost} to {new}, for good.")
    elif proposal.kind is ProposalKind.NEWCOMER:
        line = _("{name} proposes to go on with a newcomer in place of {lost}.")
    elif proposal.branch:
        line = _("{name} proposes to go on with a bot in place of {lost}.")
    else:
        line = _(
            "{name} proposes to go on with a bot in place of {lost}, who can come back at any new"
            " deal."
        )
    lost = named(names, proposal.lost) if proposal.lost else ""
    return line.format(name=names[proposal.by], lost=lost, new=all_of(newcomers or [""]))


def _teams(proposal: Proposal) -> str:
    unknown = _("a watcher") if proposal.kind is ProposalKind.REMATCH else _("a newcomer")
    names = [sitter.name if sitter else unknown for sitter in proposal.seats]
    if proposal.seats[0] is None:  # it begins the sentence
        names[0] = unknown.capitalize()
    if proposal.kind is ProposalKind.REMATCH and proposal.pairing is Pairing.DRAW:
        return _("{names} draw cards for partners.").format(names=all_of(names))
    line = _("{first} play against {second}.")
    return line.format(first=all_of(names[::2]), second=all_of(names[1::2]))


def _bots(proposal: Proposal) -> Iterator[str]:
    alike: dict[tuple[str, str | None], list[str]] = {}
    for sitter in proposal.seats:
        if sitter and sitter.level is not None:
            alike.setdefault((sitter.level, sitter.run_by), []).append(sitter.name)
    for (level, person), names in alike.items():
        line = _("Played by a bot ({level}) on the computer of {person}: {names}.")
        if person is None:
            line = _("Played by a bot ({level}), on the computer that the draw decides: {names}.")
        yield line.format(names=all_of(names), level=level_name(level), person=person)
