"""The lobby: the last unfinished match first, then the tables nearby, and the ways to start one."""

from functools import partial

from ropjarka_net.status import Listing
from ropjarka_net.storage import archive

from ..i18n import _
from ..session.session import Status
from ..words.company import listing_facts, lobby_warnings, own_address, unfinished_sentence
from ..words.phrases import deal_count
from .dialog import confirm
from .drawing.chrome import Button, key_bar
from .drawing.lobby import lobby
from .drawing.paper import Paper
from .gathering_page import browsing_keys
from .joining import join_by
from .menu import STEPS, Item, Menu, stepped
from .picture import Picture, layer
from .preferences import level_item, open_preferences
from .room import Room
from .rulebook import rules_item
from .text_field import TextField

_LENGTHS = (None, 1, 4, 8)


class LobbyPage:
    def __init__(self, room: Room) -> None:
        self._room, self._session, self._menu = room, room.session, Menu()
        self._unfinished = room.session.unfinished()
        self._deals: int | None = None
        self._numbers: dict[bytes, str] = {}  # a table keeps its key while others come and go
        self._steered = False  # until then, the likeliest line is lit

    def picture(self) -> Picture:
        status = self._session.status()
        keys = [*browsing_keys(), Button("?", _("rules")), Button("q", _("quit"))]
        items = self._items(status)
        if not self._steered:
            self._menu.chosen = next(item.key for item in items if item.key)
        remarks = _remarks(status, self._session.name)
        return Picture((layer(lobby, self._menu.buttons(items), remarks), layer(key_bar, keys)))

    def press(self, key: str) -> None:
        key = key.lower()
        self._steered |= key in STEPS
        if key == "q":
            self._room.leave()
        elif key == "?":
            rules_item(self._room).act()
        elif item := self._menu.press(key, self._items(self._session.status())):
            item.act()

    def _items(self, status: Status) -> list[Item]:
        room, session = self._room, self._session
        length = deal_count(self._deals) if self._deals else _("to 1000 points")
        tables = [self._table(listing) for listing in status.listings]
        newest, *older = [self._match(*each) for each in enumerate(self._unfinished)] or [[]]
        return [
            *newest,
            *[Item("", "")] * bool(newest),
            *(tables or [Item("", _("Looking for tables nearby…"))]),
            Item("", ""),
            Item("b", _("Play against three bots"), lambda: session.solo(self._deals)),
            Item("o", _("Open a table"), lambda: session.host(deals=self._deals)),
            Item("a", _("Join by address"), self._ask_address),
            Item("", ""),
            level_item(room),
            Item(
                "d", _("Length of a new match: {length}").format(length=length), self._next_length
            ),
            Item("s", _("Settings: name, language, deck"), partial(open_preferences, room)),
            *(item for match in older for item in (Item("", ""), *match)),
        ]

    def _match(self, place: int, summary: archive.Summary) -> list[Item]:
        """The newest has keys of its own; the others are reached with the arrows."""
        resume = partial(self._session.resume, self._session.home.matches / summary.record)
        go_on, put_away = (f"{verb}:{place}" if place else verb for verb in "rx")
        label = _("Go on with an older match") if place else _("Go on with your match")
        return [
            Item(go_on, label, resume, unfinished_sentence(summary)),
            Item(put_away, _("Put it away"), partial(self._ask_to_put_away, summary)),
        ]

    def _table(self, listing: Listing) -> Item:
        number = str(len(self._numbers) + 1)
        fresh = number if len(number) == 1 else f"table:{number}"
        key = self._numbers.setdefault(listing.laptops[0], fresh)
        label = _("Join the table {name}").format(name=listing.name)
        about = _("At the table: {names}.").format(names=listing_facts(listing))
        return Item(key, label, partial(self._session.join, listing), about)

    def _ask_to_put_away(self, summary: archive.Summary) -> None:
        def put_away() -> None:
            archive.put_away(self._session.home.matches / summary.record)
            self._unfinished = self._session.unfinished()

        text = _("It stays in your history, unfinished, and is no longer offered.")
        confirm(self._room, f"{_('Put the match away')}?", text, put_away)

    def _ask_address(self) -> None:
        text = _("Type the address that the opener's screen shows, or the table's name.")
        asking = Paper(_("Join by address"), (text,))
        self._room.open(TextField(self._room, asking, partial(join_by, self._room)))

    def _next_length(self) -> None:
        self._deals = stepped(_LENGTHS, self._deals, 1)


def _remarks(status: Status, name: str) -> list[str]:
    addresses = own_address(status.endpoints)
    return [
        *lobby_warnings(status),
        " ".join([_("You play as {name}.").format(name=name), *addresses]),
    ]
