"""The page of a table that is being filled, for its opener and for a guest."""

from functools import partial

from ropjarka_net.status import Gathering, Person

from ..i18n import _
from ..session.session import Status
from ..words.company import network_warnings
from ..words.phrases import deal_count
from .dialog import confirm
from .drawing.chrome import Button, header, key_bar
from .drawing.lobby import gathering_table
from .menu import Item, Menu, yes_key
from .picture import Picture, layer
from .preferences import level_item
from .room import Room


class GatheringPage:
    def __init__(self, room: Room) -> None:
        self._room, self._menu = room, Menu()

    def picture(self) -> Picture:
        status = self._room.session.status()
        gathering = status.gathering
        assert gathering
        buttons = self._menu.buttons(self._items(gathering))
        remarks = address_remark(status) if gathering.opened_by_me else []
        title = _("Table: {name}").format(name=gathering.name)
        keys = [Button("escape", _("leave the table")), Button("q", _("quit"))]
        layers = (
            layer(header, title, deal_count(gathering.deals) if gathering.deals else ""),
            layer(gathering_table, gathering, buttons, remarks),
            layer(key_bar, [*browsing_keys(), *keys] if gathering.opened_by_me else keys),
        )
        first = gathering.knocking[0].key if gathering.knocking else None
        return Picture(layers, call=_("A question") if first else "", question=first)

    def press(self, key: str) -> None:
        key, room = key.lower(), self._room
        gathering = room.session.status().gathering
        assert gathering
        if key in ("escape", "q"):
            leave = room.leave if key == "q" else room.to_lobby
            text = (
                _("That closes the table for everyone.")
                if gathering.opened_by_me
                else _("You give up your seat.")
            )
            confirm(room, _("Quit?") if key == "q" else _("Leave the table?"), text, leave)
        elif item := self._menu.press(key, self._items(gathering)):
            if item.key in (yes_key(), "n"):  # a doubled Enter must not answer the next to knock
                self._menu.chosen = ""
            item.act()

    def _items(self, gathering: Gathering) -> list[Item]:
        if not gathering.opened_by_me:
            return [Item("", _guest_waits(gathering))]
        opener, full = self._room.session.opener, None not in gathering.seats
        items = []
        if gathering.knocking:
            guest = gathering.knocking[0]
            items += [
                Item(yes_key(), knock_sentence(guest), partial(opener.admit, guest.key)),
                Item(
                    "n",
                    _("Turn {name} away").format(name=guest.name),
                    lambda: opener.remove(guest.key),
                ),
            ]
        elif not full:
            items.append(
                Item("", _("Waiting for players. They start Ropjärka and pick this table."))
            )
        if full:
            items.append(Item("s", _("Start the match"), opener.start))
        else:
            add_bot = partial(opener.add_bot, self._room.session.level)
            items += Item("b", _("Seat a bot"), add_bot), level_item(self._room)
        chosen = gathering.partners_chosen
        partners = _("Partners: as seated here") if chosen else _("Partners: by drawing cards")
        items.append(Item("p", partners, partial(opener.choose_partners, not chosen)))
        for place, person in enumerate(gathering.seats):
            if person and chosen and place % 2:
                label = _("Take {name} as my partner").format(name=person.name)
                items.append(
                    Item(str(1 + place // 2), label, partial(opener.partner_with, person.key))
                )
        for person in filter(None, gathering.seats[1:]):
            label = _("Free the seat of {name}").format(name=person.name)
            items.append(
                Item(f"free:{person.key.hex()}", label, partial(opener.remove, person.key))
            )
        return items


def browsing_keys() -> list[Button]:
    return [Button("↑↓", _("choose")), Button("enter", _("confirm"))]


def knock_sentence(guest: Person) -> str:
    return _("{name} wants to join. Let them in?").format(name=guest.name)


def address_remark(status: Status) -> list[str]:
    line = _("If others cannot find you, they can join by your address: {address}")
    return [*network_warnings(status), *(line.format(address=e) for e in status.endpoints[:1])]


def _guest_waits(gathering: Gathering) -> str:
    if not gathering.admitted:
        return _("You have knocked. Waiting to be let in.")
    if None in gathering.seats:
        return _("You have a seat. Waiting for the table to fill.")
    return _("You have a seat. Waiting for the opener to start.")
