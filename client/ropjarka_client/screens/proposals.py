"""The forms for what comes next: after the result, a proposal, or when play cannot go on."""

from functools import partial

from ropjarka_net.status import ProposalKind, TableStatus
from ropjarka_protocol.errors import Explained

from ..i18n import _, explain
from ..session.session import Status
from ..words.company import proposal_progress, proposal_sentence
from ..words.phrases import Names
from . import papers
from .commands import looks_back
from .dialog import Form
from .drawing.paper import Paper
from .gathering_page import address_remark, knock_sentence
from .menu import Item, yes_key, yes_or_no
from .room import Room


def ending_form(room: Room, at: TableStatus) -> Form:
    # The key that agrees to one, since another player may propose it just before we press.
    rematch = Item(yes_key(), _("Rematch"), partial(room.session.propose, ProposalKind.REMATCH))
    items = [*[rematch] * (not at.away), *looks_back(room, at)[1:], *_ways_out(room)]
    return Form(papers.result_paper(at.match, at.seat), items, topic=ProposalKind.REMATCH)


def stopped_form(room: Room, reason: Explained) -> Form:
    return Form(Paper(_("Play has stopped"), (explain(reason),)), _ways_out(room), topic=reason)


def proposal_form(room: Room, names: Names, status: Status) -> Form:
    session, proposal = room.session, status.proposal
    assert proposal
    title = _("Rematch") if proposal.kind is ProposalKind.REMATCH else _("Going on")
    said = proposal_sentence(names, proposal)
    knocking = status.gathering.knocking if status.gathering else ()
    if knocking:
        key, opener = knocking[0].key, session.opener
        items = yes_or_no(partial(opener.admit, key), partial(opener.remove, key))
        return Form(Paper(title, papers.spaced(said, knock_sentence(knocking[0]))), items, key)
    lines = [said, proposal_progress(names, proposal)]
    if (
        proposal.kind is ProposalKind.NEWCOMER
        and status.gathering
        and status.gathering.opened_by_me
    ):
        lines += address_remark(status)
    no = partial(session.answer, False)
    items = yes_or_no(partial(session.answer, True), no)
    if proposal.accepted:
        items = [Item("escape", _("Withdraw"), no)]
    topic: object = proposal.kind, proposal.by, proposal.lost, proposal.accepted
    if proposal.kind is ProposalKind.REMATCH and not proposal.accepted:
        topic = (
            ProposalKind.REMATCH
        )  # the ending's own question, so a yes already on its way counts
    return Form(Paper(title, papers.spaced(*lines)), items, topic)


def _ways_out(room: Room) -> list[Item]:
    return [Item("l", _("To the lobby"), room.to_lobby), Item("q", _("Quit"), room.leave)]
