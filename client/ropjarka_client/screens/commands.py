"""All that a player can do at the table besides making a move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ropjarka_net.status import Proposal, ProposalKind, TableStatus
from ropjarka_protocol.errors import N_, Explained

from ..i18n import _
from ..words.company import saved_sentence
from . import papers
from .dialog import Form, Popup, confirm, tell
from .drawing.paper import Paper
from .drawing.scene import Scene
from .menu import Item
from .preferences import open_preferences
from .review import open_review
from .room import Room
from .rulebook import rules_item
from .text_field import TextField


@dataclass(frozen=True, slots=True)
class Commands:
    room: Room
    at: TableStatus
    scene: Scene
    hint: Callable[[], None] | None  # while there is a move to choose

    @property
    def can_replace(self) -> bool:
        return bool(self.at.away) and not (self.at.match.result or self.at.stopped)

    def at_hand(self) -> list[Item]:
        """Those that work now, for the key bar: the most wanted first, and the way out last."""
        room, at, deal = self.room, self.at, self.scene.deal
        alone, playing = not room.session.table.others, not (at.match.result or at.stopped)
        help_paper = partial(papers.help_paper, at.match)
        items = [Item("?", _("help"), lambda: tell(room, help_paper(), "?", [rules_item(room)]))]
        if alone and self.hint:
            items.append(Item("h", _("hint"), self.hint))
        if not alone and at.can_chat and not at.stopped:
            items.append(Item("t", _("chat"), self._chat))
        if deal and deal.tricks:
            trick = partial(papers.trick_paper, at.match.names, deal.tricks[-1])
            items.append(Item("l", _("last trick"), lambda: tell(room, trick(), "l")))
        sheet, *review = looks_back(room, at)
        items.append(replace(sheet, label=_("sheet")))
        if playing and not room.session.choices.autoplay:
            resting = at.seat in at.resting
            rest = partial(room.session.table.rest, not resting)
            items.append(Item("z", _("come back") if resting else _("break"), rest))
        items += [replace(item, label=_("review")) for item in review]
        return [*items, Item("m", _("menu"), self._menu), Item("q", _("quit"), self._quit)]

    def all(self) -> list[Item]:
        """With the keys that only say why they do not work."""
        chat = [] if self.at.stopped else [Item("t", "", self._chat)]
        return [*self.at_hand(), *chat, Item("h", "", self._no_hint)]

    def _chat(self) -> None:
        table = self.room.session.table
        table.say("")  # refuses a silent partner before the line is typed
        self.room.open(TextField(self.room, None, lambda text: self.room.session.table.say(text)))

    def _no_hint(self) -> None:
        if self.room.session.table.others:
            raise Explained(N_("Hints are for playing against bots."))
        raise Explained(N_("There is no move to choose just now."))

    def _quit(self) -> None:
        if self.at.match.result or self.at.stopped:
            self.room.leave()
        else:
            confirm(self.room, _("Quit?"), self._parting_words(), self.room.leave)

    def _parting_words(self) -> str:
        kept = saved_sentence(self.at.conceding)
        waiting = _("The others must wait for you until then.")
        return f"{kept} {waiting}" if self.room.session.table.others else kept

    def _menu(self) -> None:
        def form() -> Form:  # players come and go while it is open
            status = self.room.session.status()
            assert status.table
            items = replace(self, at=status.table)._menu_items(status.proposal)
            return Form(Paper(_("Menu"), listed=True), items)

        self.room.open(Popup(self.room, form, "m"))

    def _menu_items(self, proposal: Proposal | None) -> list[Item]:
        room, at, session = self.room, self.at, self.room.session
        items = []
        if proposal:  # it lies under the menu
            items.append(Item("1", _("See the proposal")))
        elif self.can_replace:
            items += [
                Item(
                    "1",
                    _("Go on with a bot in their place"),
                    lambda: session.propose(ProposalKind.BOT),
                ),
                Item(
                    "2", _("Go on with a newcomer"), lambda: session.propose(ProposalKind.NEWCOMER)
                ),
            ]
        items += [*looks_back(room, at), rules_item(room)]
        items.append(Item("o", _("Settings"), partial(open_preferences, room)))
        if at.match.result is None and not at.stopped:
            items += self._ways_to_stop()
        else:
            items.append(Item("l", _("To the lobby"), room.to_lobby))
        return [*items, Item("q", _("Quit"), self._quit), Item("escape", _("Back to the table"))]

    def _ways_to_stop(self) -> list[Item]:
        room, table = self.room, self.room.session.table

        def put_away() -> None:
            table.put_away()
            room.to_lobby()

        def asking(key: str, label: str, text: str, act: Callable[[], object]) -> Item:
            return Item(key, label, lambda: confirm(room, f"{label}?", text, act, grave=key == "c"))

        lose = _("Your team loses the match, and that cannot be undone.")
        shelved = _("It stays in your history, unfinished, and is no longer offered.")
        return [
            Item("c", _("Do not concede after all"), lambda: table.concede(False))
            if self.at.conceding
            else asking("c", _("Concede the match"), lose, table.concede),
            asking("x", _("Put the match away"), shelved, put_away),
            asking("l", _("Leave for the lobby"), self._parting_words(), room.to_lobby),
        ]


def looks_back(room: Room, at: TableStatus) -> list[Item]:
    """The score sheet, and the review of the deals once there is one."""
    sheet = partial(papers.sheet_paper, at.match, at.seat)
    items = [Item("s", _("Score sheet"), lambda: tell(room, sheet(), "s"))]
    if at.match.sheet:
        items.append(Item("r", _("Review the deal"), partial(open_review, room)))
    return items
