"""Looking for the table that a player named, with a paper that says so and a way to give up."""

from collections.abc import Callable
from functools import partial

from ropjarka_net.status import Listing
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.text import clean

from ..i18n import _
from ..session.table_search import find, tables_nearby, too_many
from ..words.company import listing_sentence
from .dialog import Form, Popup
from .drawing.paper import Paper
from .menu import Item
from .room import Room


def join_by(
    room: Room, target: str | None, failed: Callable[[Explained], None] | None = None
) -> None:
    """With no target, the only table nearby. By default a failure becomes the room's message."""
    if target is not None and not clean(target):
        return

    async def search() -> None:
        session = room.session
        try:
            found = await (tables_nearby(session) if target is None else find(session, target))
            if len(found) == 1:
                session.join(found[0])
            else:
                _ask_which(room, found)
        except Explained as error:
            if failed is None:
                raise
            failed(error)
        finally:
            if waiting in room.popups:
                room.popups.remove(waiting)

    text = _("Looking for {table}…").format(table=clean(target or "") or _("a table nearby"))
    task = room.send(search)
    form = Form(Paper(_("Joining"), (text,)), [Item("escape", _("Cancel"), task.cancel)])
    waiting = Popup(room, lambda: form)
    room.open(waiting)


def _ask_which(room: Room, found: tuple[Listing, ...]) -> None:
    if room.session.choices.autoplay:
        raise too_many(found)
    items = [
        Item(str(number), listing_sentence(listing), partial(room.session.join, listing))
        for number, listing in enumerate(found, 1)
    ]
    form = Form(Paper(_("Which table?"), listed=True), [*items, Item("escape", _("Cancel"))])
    room.open(Popup(room, lambda: form))
