"""The lobby: the last unfinished match first, then the tables nearby, and the ways to start one."""

from functools import partial

from ropjarka_protocol.text import clean

from ..i18n import _
from ..session.actions.history import ShowHistory
from ..session.actions.leaving import Quit
from ..session.actions.lobby import (
    FindTable,
    Join,
    OpenTable,
    PlaySolo,
    PutAwayStored,
    Resume,
)
from ..session.actions.terms import SetLength
from ..session.state import Listing, State, Summary
from ..words.history import reading_sentence
from ..words.players import listing_facts, own_address, unfinished_sentence
from ..words.terms import match_length
from .action_items import Key, open_items
from .drawing.dialog_box import Paper
from .drawing.lobby import lobby
from .drawing.widgets import Button, key_bar
from .menu import STEPS, Item, Menu, browsing_keys, stepped
from .picture import Picture, layer
from .practice_dialogs import guide_key
from .rules_dialog import rules_item
from .settings_dialog import level_key, open_settings
from .terms_dialog import choose_rules_item
from .text_field import TextField
from .ui import Ui

_LENGTHS = (None, 1, 4, 8)
_GAP = Item("", "")


class LobbyPage:
    def __init__(self, ui: Ui) -> None:
        self._ui, self._menu = ui, Menu()
        self._numbers: dict[bytes, str] = {}  # a table keeps its key while others come and go
        self._steered = False  # until then, the likeliest line is lit

    def picture(self) -> Picture:
        state = self._ui.session.state()
        keys = [
            *browsing_keys(),
            Button("h", _("history")),
            Button("?", _("rules")),
            Button("q", _("quit")),
        ]
        items = self._items(state)
        if not self._steered:
            watch = {self._table(t).key for t in state.listings if not (t.has_seat or t.ours)}
            self._menu.chosen = next(i.key for i in items if i.key and i.key not in watch)
        you = _("You play as {name}.").format(name=state.name), *own_address(state.endpoints)
        remarks = [
            *state.lobby_warnings,
            *[reading_sentence(state.unread)] * bool(state.unread),
            " ".join(you),
        ]
        return Picture((layer(lobby, self._menu.buttons(items), remarks), layer(key_bar, keys)))

    def press(self, key: str) -> None:
        key = key.lower()
        self._steered |= key in STEPS
        if key == "q":
            self._ui.do(Quit())
        elif key == "?":
            rules_item(self._ui).act()
        elif item := self._menu.press(key, self._items(self._ui.session.state())):
            item.act()

    def _items(self, state: State) -> list[Item]:
        tables: list[Key | Item] = [self._table(listing) for listing in state.listings]
        newest, *older = [_match(*each) for each in enumerate(state.unfinished)] or [[]]
        length = _("Length of a new match: {length}").format(length=match_length(state.terms))
        return open_items(
            self._ui,
            state,
            *newest,
            *(tables or [Item("", _("Looking for tables nearby…"))]),
            _GAP,
            Key("b", _("Play against three bots"), PlaySolo()),
            *[guide_key()] * state.first_start,
            Key("o", _("Open a table"), OpenTable()),
            Item("a", _("Join by address"), self._ask_address),
            _GAP,
            level_key(state),
            Key("d", length, SetLength(stepped(_LENGTHS, state.terms.deals, 1))),
            choose_rules_item(self._ui, state.terms.rules),
            Item("s", _("Settings: name, language, speed"), partial(open_settings, self._ui)),
            Key("h", _("History and replays"), ShowHistory(True)),
            *[guide_key(_("The guided deal"))] * (not state.first_start),
            *(key for match in older for key in match),
        )

    def _table(self, listing: Listing) -> Key:
        number = str(len(self._numbers) + 1)
        fresh = number if len(number) == 1 else f"table:{number}"
        key = self._numbers.setdefault(listing.laptops[0], fresh)
        to_watch = not (listing.has_seat or listing.ours)
        label = _("Watch the table {name}") if to_watch else _("Join the table {name}")
        about = _("At the table: {names}.").format(names=listing_facts(listing))
        return Key(key, label.format(name=listing.name), Join(listing, to_watch), detail=about)

    def _ask_address(self) -> None:
        def find(typed: str) -> None:
            if clean(typed):
                self._ui.do(FindTable(typed))

        text = _("Type the address that the opener's screen shows, or the table's name.")
        self._ui.open(TextField(self._ui, Paper(_("Join by address"), (text,)), find))


def _match(place: int, summary: Summary) -> list[Key | Item]:
    """The newest has keys of its own; the others are reached with the arrows."""
    go_on, put_away = (f"{verb}:{place}" if place else verb for verb in "rx")
    label = _("Go on with an older match") if place else _("Go on with your match")
    keys = (
        Key(go_on, label, Resume(summary), detail=unfinished_sentence(summary)),
        Key(put_away, _("Put it away"), PutAwayStored(summary), f"{_('Put the match away')}?"),
    )
    return [_GAP, *keys] if place else [*keys, _GAP]
