"""The page of a table that is being filled, for its opener and for a guest."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..i18n import _
from ..session.actions.forming import AddBots, AnswerKnock, ChoosePartners, FreeSeat, StartMatch
from ..session.actions.leaving import Leave, Quit
from ..session.actions.terms import AcceptTerms, AllowHints
from ..session.state import Gathering, Person, State
from ..words.phrases import all_of, one_of
from ..words.terms import match_length, terms_sentence
from .action_items import Key, open_items
from .drawing.lobby import gathering_table
from .drawing.widgets import Button, header, key_bar
from .menu import Item, Menu, browsing_keys, yes_key
from .picture import Picture, layer
from .settings_dialog import level_key
from .terms_dialog import choose_rules_item, read_terms_item
from .ui import Ui


class FormingPage:
    def __init__(self, ui: Ui) -> None:
        self._ui, self._menu = ui, Menu()

    def picture(self) -> Picture:
        state = self._ui.session.state()
        gathering = state.gathering
        assert gathering
        title = _("Table: {name}").format(name=gathering.name)
        keys = [Button(item.key, item.label) for item in self._ways_out(state)]
        buttons = self._menu.buttons(self._items(state))
        layers = (
            layer(header, title, match_length(gathering.terms)),
            layer(gathering_table, gathering, buttons, address_remarks(state)),
            layer(key_bar, [*browsing_keys(), *keys] if gathering.opened_by_me else keys),
        )
        question = state.knocking or (gathering.terms if gathering.terms_changed else None)
        return Picture(layers, call=_("A question") if question else "", question=question)

    def press(self, key: str) -> None:
        key, state = key.lower(), self._ui.session.state()
        way_out = next((item for item in self._ways_out(state) if item.key == key), None)
        if item := way_out or self._menu.press(key, self._items(state)):
            if item.key in (yes_key(), "n"):  # a doubled Enter must not answer the next to knock
                self._menu.chosen = ""
            item.act()

    def _ways_out(self, state: State) -> list[Item]:
        leave = Key("escape", _("leave the table"), Leave(), _("Leave the table?"))
        return open_items(self._ui, state, leave, Key("q", _("quit"), Quit(), _("Quit?")))

    def _items(self, state: State) -> list[Item]:
        assert state.gathering
        if state.gathering.opened_by_me:
            return open_items(self._ui, state, *_opener_keys(self._ui, state, state.gathering))
        terms = state.gathering.terms
        explained = read_terms_item(self._ui, terms, _("The terms, explained"))
        return open_items(
            self._ui,
            state,
            Item("", _guest_waits(state.gathering)),
            *[Item("", _("This is a branch, which does not count."))] * state.gathering.branch,
            replace(explained, detail=terms_sentence(terms)),
            Key(yes_key(), _("Accept the new terms"), AcceptTerms()),
        )


def _opener_keys(ui: Ui, state: State, gathering: Gathering) -> Iterator[Key | Item]:
    full, chosen = None not in gathering.seats, gathering.partners_chosen
    if guest := state.knocking:
        yield Key(yes_key(), knock_sentence(guest), AnswerKnock(guest, True))
        yield Key("n", _("Turn {name} away").format(name=guest.name), AnswerKnock(guest, False))
    elif unsure := [person.name for person in gathering.seats if person and not person.agrees]:
        yield Item("", _("Waiting for {names} to agree.").format(names=all_of(unsure)))
    elif not full:
        yield Item("", _("Waiting for players. They start Ropjärka and pick this table."))
    yield Key("b", _("Seat a bot"), AddBots(state.settings.level))
    yield Key("s", _("Start the match"), StartMatch()) if full else level_key(state)
    partners = _("Partners: as seated here") if chosen else _("Partners: by drawing cards")
    yield Key("p", partners, ChoosePartners(not chosen))
    for key, person in zip("12", gathering.seats[1::2], strict=True):
        if person and chosen:
            label = _("Take {name} as my partner").format(name=person.name)
            yield Key(key, label, ChoosePartners(True, person))
    yield choose_rules_item(ui, gathering.terms.rules)
    hints = _("Hints: for everyone") if gathering.terms.hints else _("Hints: none among people")
    yield Key("t", hints, AllowHints(not gathering.terms.hints))
    for person in filter(None, gathering.seats[1:]):
        label = _("Free the seat of {name}").format(name=person.name)
        yield Key(f"free:{person.key.hex()}", label, FreeSeat(person))


def knock_sentence(guest: Person) -> str:
    return _("{name} wants to join. Let them in?").format(name=guest.name)


def address_remarks(state: State) -> list[str]:
    line = _("If others cannot find you, they can join by your address: {address}")
    remarks = [
        *state.network_warnings,
        *[line.format(address=one_of(state.endpoints or [""]))] * bool(state.endpoints),
    ]
    return remarks if state.invites_others else []


def _guest_waits(gathering: Gathering) -> str:
    if gathering.terms_changed:
        return _("The opener has changed the terms. The match waits for you to accept them.")
    if not gathering.admitted or gathering.to_watch:
        return _("You have knocked. Waiting to be let in.")
    if None in gathering.seats:
        return _("You have a seat. Waiting for the table to fill.")
    return _("You have a seat. Waiting for the opener to start.")
