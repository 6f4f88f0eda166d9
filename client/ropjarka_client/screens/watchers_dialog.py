"""Who is watching or asks to, and letting them in or sending them out."""

from ..i18n import _
from ..session.actions.watching import LetWatch, SendOut
from ..session.state import TableState
from ..words.table_news import watchers_sentence
from .action_items import Key, open_items
from .dialog import Form, Popup
from .drawing.dialog_box import Paper
from .menu import Item, yes_key
from .ui import Ui


def watchers_item(ui: Ui, table: TableState) -> Item:
    """A knock is no question on the table, where it would hold up the player."""
    label = _("watchers")
    if table.knocking and not table.watching:
        label = _("{name} asks to watch").format(name=table.knocking[0].name)
    return Item("w", label, lambda: ui.open(Popup(ui, lambda: _form(ui), "w")))


def _form(ui: Ui) -> Form:
    state = ui.session.state()
    table, keys = state.at_table, []
    for guest in table.knocking[:1]:
        keys += [
            Key(yes_key(), _("Let {name} watch").format(name=guest.name), LetWatch(guest)),
            Key("n", _("Turn {name} away").format(name=guest.name), SendOut(guest)),
        ]
    for number, person in enumerate(table.watchers, 1):
        keys.append(
            Key(str(number), _("Send {name} out").format(name=person.name), SendOut(person))
        )
    items = open_items(ui, state, *keys, Item("escape", _("Close")))
    sheet = Paper(_("Watchers"), (watchers_sentence(table),), listed=True)
    return Form(sheet, items, topic=(table.knocking[:1], table.watchers))
