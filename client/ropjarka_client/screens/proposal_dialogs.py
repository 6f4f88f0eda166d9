"""The forms for what comes next: after the result, a proposal, or when play cannot go on."""

from collections.abc import Callable
from functools import partial

from ropjarka_protocol.errors import Explained

from ..i18n import _
from ..session.actions import Action
from ..session.actions.conceding import Concede, PlayOn
from ..session.actions.forming import AnswerKnock
from ..session.actions.proposals import AnswerProposal, HandOverSeat, NextMatch, Withdraw
from ..session.actions.watching import AnswerSeatOffer
from ..session.state import Pairing, ProposalKind, State
from ..words.errors import explain
from ..words.proposals import proposal_lines, proposal_progress
from ..words.table_news import concession_sentence
from .action_items import Key, open_items
from .dialog import Form, Popup
from .dialog_texts import result_paper, spaced
from .drawing.dialog_box import Paper
from .forming_page import address_remarks, knock_sentence
from .menu import Item, yes_key, yes_or_no
from .practice_dialogs import coach_key
from .table_keys import review_key, ways_out
from .ui import Ui


def ending_form(ui: Ui, state: State) -> Form:
    table = state.at_table
    hand_over = Item(
        "g", _("Give up my seat"), lambda: ui.open(Popup(ui, partial(_hand_over_form, ui)))
    )
    keys: tuple[Key | Item, ...] = (
        Key(yes_key(), _("Rematch"), NextMatch()),  # yes, as another may propose it just before
        Key("d", _("New draw"), NextMatch(Pairing.DRAW)),
        Key("p", _("Next pairing"), NextMatch(Pairing.NEXT)),
        *[hand_over] * state.allows(HandOverSeat),
        review_key(),
        coach_key(),
        *ways_out(state),
    )
    result = result_paper(table.match, table.seat, table.watching)
    return Form(result, open_items(ui, state, *keys), topic=ProposalKind.REMATCH)


def _hand_over_form(ui: Ui) -> Form:
    state = ui.session.state()
    watchers = enumerate(state.at_table.watchers, 1)
    keys = [Key(str(number), person.name, HandOverSeat(person)) for number, person in watchers]
    items = open_items(ui, state, *keys, Key("b", _("A bot"), HandOverSeat(None)))
    return Form(Paper(_("Who takes your seat in the next match?"), listed=True), items)


def stopped_form(ui: Ui, state: State, reason: Explained) -> Form:
    items = open_items(ui, state, *ways_out(state))
    return Form(Paper(_("Play has stopped"), (explain(reason),)), items, topic=reason)


def proposal_form(ui: Ui, state: State) -> Form:
    names, proposal = state.at_table.match.names, state.proposal
    assert proposal
    title = _("The next match") if proposal.kind is ProposalKind.REMATCH else _("Going on")
    said = proposal_lines(names, proposal)
    if guest := state.knocking:
        items = _yes_or_no(ui, partial(AnswerKnock, guest))
        return Form(Paper(title, spaced(said[0], knock_sentence(guest))), items, guest)
    items = _yes_or_no(ui, lambda yes: AnswerProposal(yes, proposal.id))
    topic: object = proposal.id, proposal.accepted
    if proposal.accepted:
        items = [Item("escape", _("Withdraw"), partial(ui.do, Withdraw()))]
    elif state.is_plain_rematch:
        topic = proposal.kind  # the ending's own question, so a yes already on its way counts
    lines = spaced(*said, " ".join([proposal_progress(names, proposal), *address_remarks(state)]))
    return Form(Paper(title, lines), items, topic)


def concession_form(ui: Ui, state: State) -> Form:
    lines = spaced(
        concession_sentence(state.at_table), Concede().warning(state), _("Do you agree?")
    )
    items = _yes_or_no(ui, lambda yes: Concede() if yes else PlayOn())
    return Form(Paper(_("Concede the match"), lines), items, topic=Concede)


def seat_offer_form(ui: Ui, offerer: str) -> Form:
    text = _("{name} offers you a seat. Do you want to play?").format(name=offerer)
    return Form(Paper(_("A free seat"), (text,)), _yes_or_no(ui, AnswerSeatOffer), topic=offerer)


def _yes_or_no(ui: Ui, answer: Callable[[bool], Action]) -> list[Item]:
    return yes_or_no(partial(ui.do, answer(True)), partial(ui.do, answer(False)))
