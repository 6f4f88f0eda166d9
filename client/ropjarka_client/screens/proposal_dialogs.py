"""The forms for what comes next: after the result, a proposal, or when play cannot go on."""

from functools import partial

from ropjarka_protocol.errors import Explained

from ..i18n import _
from ..session.actions.forming import AnswerKnock
from ..session.actions.proposals import AnswerProposal, Rematch, Withdraw
from ..session.state import ProposalKind, State
from ..words.errors import explain
from ..words.players import proposal_progress, proposal_sentence
from .action_items import Key, open_items
from .dialog import Form
from .dialog_texts import result_paper, spaced
from .drawing.dialog_box import Paper
from .forming_page import address_remarks, knock_sentence
from .menu import Item, yes_key, yes_or_no
from .table_keys import review_key, ways_out
from .ui import Ui


def ending_form(ui: Ui, state: State) -> Form:
    # The key that agrees to one, since another player may propose it just before we press.
    keys = Key(yes_key(), _("Rematch"), Rematch()), review_key(), *ways_out(state)
    result = result_paper(state.at_table.match, state.at_table.seat)
    return Form(result, open_items(ui, state, *keys), topic=ProposalKind.REMATCH)


def stopped_form(ui: Ui, state: State, reason: Explained) -> Form:
    items = open_items(ui, state, *ways_out(state))
    return Form(Paper(_("Play has stopped"), (explain(reason),)), items, topic=reason)


def proposal_form(ui: Ui, state: State) -> Form:
    names, proposal = state.at_table.match.names, state.proposal
    assert proposal
    title = _("Rematch") if proposal.kind is ProposalKind.REMATCH else _("Going on")
    said = proposal_sentence(names, proposal)
    if guest := state.knocking:
        items = yes_or_no(*(partial(ui.do, AnswerKnock(guest, yes)) for yes in (True, False)))
        return Form(Paper(title, spaced(said, knock_sentence(guest))), items, guest)
    items = yes_or_no(*(partial(ui.do, AnswerProposal(yes)) for yes in (True, False)))
    topic: object = proposal.kind, proposal.by, proposal.lost, proposal.accepted
    if proposal.accepted:
        items = [Item("escape", _("Withdraw"), partial(ui.do, Withdraw()))]
    elif proposal.kind is ProposalKind.REMATCH:
        topic = proposal.kind  # the ending's own question, so a yes already on its way counts
    lines = spaced(said, proposal_progress(names, proposal), *address_remarks(state))
    return Form(Paper(title, lines), items, topic)
