"""The key bar and the menu at the table: all that a player can do besides making a move."""

from collections.abc import Callable
from functools import partial

from ..i18n import _
from ..session.actions.conceding import Concede, PlayOn
from ..session.actions.leaving import Leave, PutAway, Quit
from ..session.actions.practice import EndPractice
from ..session.actions.proposals import LeaveBranch, ReplaceAbsent
from ..session.actions.review import OpenReview
from ..session.actions.table import AskHint, Say, TakeBreak, TakeSeatBack
from ..session.state import ProposalKind, State
from .action_items import Key, open_items
from .dialog import Form, Popup, tell
from .dialog_texts import help_paper, sheet_paper, trick_paper
from .drawing.dialog_box import Paper
from .menu import Item
from .practice_dialogs import coach_key, take_back_key
from .rules_dialog import rules_item
from .settings_dialog import open_settings, speed_key
from .terms_dialog import read_terms_item
from .text_field import TextField
from .ui import Ui
from .watchers_dialog import watchers_item


def key_bar_items(ui: Ui, state: State, hint: Callable[[], None] | None) -> list[Item]:
    """The most wanted first, and the way out last. There is a `hint` while a move is chosen."""
    table, last = state.at_table, state.at_table.last_trick
    items = [Item("?", _("help"), lambda: tell(ui, help_paper(table.match), "?", [rules_item(ui)]))]
    if table.knocking or table.watchers:
        items.append(watchers_item(ui, table))
    if hint and state.allows(AskHint):
        items.append(Item("h", _("hint"), hint))
    items += open_items(
        ui, state, Key("e", _("end practice"), EndPractice(), _("End the practice?"))
    )
    if table.others and state.allows(Say):
        items.append(Item("t", _("chat"), partial(open_chat, ui)))
    if last:
        items.append(Item("l", _("last trick"), lambda: tell(ui, trick_paper(*last), "l")))
    if table.match.rules.chosen():
        items.append(read_terms_item(ui, table.match.charter.terms, _("house rules")))
    return items + open_items(
        ui,
        state,
        sheet_item(ui, state, _("sheet")),
        take_back_key(_("undo")),
        Key("z", _("come back"), TakeSeatBack()),
        Key("z", _("come back") if table.on_break else _("break"), TakeBreak(not table.on_break)),
        Key("r", _("review"), OpenReview()),
        coach_key(_("coach")),
        Item("m", _("menu"), lambda: ui.open(Popup(ui, partial(_menu, ui), "m"))),
        Key("q", _("quit"), Quit(), _("Quit?")),
    )


def _menu(ui: Ui) -> Form:
    state = ui.session.state()  # read anew, since players come and go while it is open
    ways = {
        ProposalKind.BOT: ("1", _("Go on with a bot in their place")),
        ProposalKind.NEWCOMER: ("2", _("Go on with a newcomer")),
    }
    replacing = [Key(*ways[way.kind], ReplaceAbsent(way.kind)) for way in state.replacements]
    keys: tuple[Key | Item, ...] = (
        Key("g", _("Go back to the match that you shared"), LeaveBranch(), grave=True),
        *([Item("1", _("See the proposal"))] if state.proposal else replacing),  # it lies beneath
        sheet_item(ui, state, _("Score sheet")),
        review_key(),
        coach_key(),
        rules_item(ui),
        read_terms_item(ui, state.at_table.match.charter.terms, _("House rules")),
        speed_key(state),
        Item("o", _("Settings"), partial(open_settings, ui)),
        Key("c", _("Concede the match"), Concede(), grave=True),
        Key("c", _("Do not concede after all"), PlayOn()),
        Key("x", _("Put the match away"), PutAway()),
        *ways_out(state),
        Item("escape", _("Back to the table")),
    )
    return Form(Paper(_("Menu"), listed=True), open_items(ui, state, *keys))


def sheet_item(ui: Ui, state: State, label: str) -> Item:
    table = state.at_table
    return Item("s", label, lambda: tell(ui, sheet_paper(table.match, table.seat), "s"))


def review_key() -> Key:
    return Key("r", _("Review the deal"), OpenReview())


def ways_out(state: State) -> list[Key]:
    lobby = _("Leave for the lobby") if state.at_table.playing else _("To the lobby")
    end = Key("e", _("End the practice"), EndPractice())
    return [Key("l", lobby, Leave()), end, Key("q", _("Quit"), Quit())]


def open_chat(ui: Ui) -> None:
    Say.check(ui.session.state())  # a silent partner is refused before the line is typed
    ui.open(TextField(ui, None, lambda text: ui.do(Say(text))))
