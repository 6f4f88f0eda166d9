"""The stored matches in the lobby: choose one to see it again."""

from functools import partial

from ropjarka_protocol.rules.scoring import Standing

from ..i18n import _
from ..session.actions.history import CountStandings, Replay, ShowHistory
from ..session.state import Summary
from ..words.history import reading_sentence, why_not_counted
from ..words.phrases import deal_count, team_name
from ..words.score import standing_sentence
from .dialog import Form, tell
from .drawing.dialog_box import TEXT_WIDTH, Paper
from .drawing.standings import standings_rows
from .menu import Item
from .ui import Ui


def history_form(ui: Ui) -> Form:
    numbered = enumerate(ui.session.state().history or (), 1)
    matches = [_match_item(ui, number, summary) for number, summary in numbered if summary.deals]
    close = Item("escape", _("Close"), partial(ui.do, ShowHistory(False)))
    if not matches:
        return Form(Paper(_("History"), (_("No deal has been played to its end yet."),)), [close])
    items = [
        Item("s", _("Standings"), partial(_show_standings, ui)),
        close,
        Item("", ""),
        Item("", _("Choose a match to see it again:")),
        *matches,
    ]
    return Form(Paper(_("History"), listed=True), items)


def _match_item(ui: Ui, number: int, summary: Summary) -> Item:
    label = f"{summary.when:%Y-%m-%d %H:%M}, {deal_count(summary.deals)}."
    if summary.winner is not None:
        label += " " + _("{team} won.").format(team=team_name(summary.names, summary.winner))
    elif not summary.ending:
        label += " " + _("Unfinished.")
    score = standing_sentence(summary.names, Standing(summary.score, summary.borgos))
    details = " ".join([score, *why_not_counted(summary)])
    key = str(number) if number < 10 else f"match:{number}"
    return Item(key, label, partial(ui.do, Replay(summary.record)), details)


def _show_standings(ui: Ui) -> None:
    ui.session.do(CountStandings())
    state = ui.session.state()
    lines = standings_rows(state.standings, TEXT_WIDTH) if state.standings else []
    lines += [reading_sentence(state.unread)] * bool(state.unread)
    tell(ui, Paper(_("Standings"), (*lines,) or (_("No match is finished yet."),), pinned=1), "s")
