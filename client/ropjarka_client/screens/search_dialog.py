"""While a named table is looked for: a way to give up, and the choice if several are found."""

from functools import partial

from ropjarka_protocol.text import clean

from ..i18n import _
from ..session.actions.lobby import CancelSearch, Join
from ..words.players import listing_sentence
from .dialog import Form
from .drawing.dialog_box import Paper
from .menu import Item
from .ui import Ui


def search_form(ui: Ui) -> Form:
    search = ui.session.state().search
    assert search
    items = [
        Item(str(number), listing_sentence(table), partial(ui.do, Join(table, search.to_watch)))
        for number, table in enumerate(search.found, 1)
    ]
    items.append(Item("escape", _("Cancel"), partial(ui.do, CancelSearch())))
    if search.found:
        return Form(Paper(_("Which table?"), listed=True), items)
    text = _("Looking for {table}…").format(table=clean(search.target or "") or _("a table nearby"))
    return Form(Paper(_("Joining"), (text,)), items)
