"""The page at the table: what the player sees of one match, and their moves."""

import asyncio
import math
from functools import partial

from msgspec.structs import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.moves import Play

from ..i18n import _
from ..session.actions.proposals import AnswerProposal, LeaveBranch, ReplaceAbsent
from ..session.actions.table import AskHint, MakeMove, TakeSeatBack
from ..session.actions.tempo import SkipPause
from ..session.state import State, TableState
from ..words.moves import trick_won
from ..words.players import PAUSED, own_address
from ..words.practice import practice_mark
from ..words.score import sheet_rows
from ..words.table_news import concession_sentence, seat_changes, troubles, watchers_sentence
from .action_items import open_items
from .dialog import Dialog, Form
from .dialog_texts import draw_paper, score_paper
from .drawing.scene import Scene
from .drawing.table import Prompt, prompt, table_top
from .drawing.widgets import Button, alarm, header, key_bar
from .menu import Item
from .move_choice import Choice
from .move_prompt import gift_remark, hand_of, prompt_for, waiting_prompt
from .picture import Picture, layer
from .practice_dialogs import coach_key, guide_key, guide_welcome, practice_ending, practice_layers
from .proposal_dialogs import (
    concession_form,
    ending_form,
    proposal_form,
    seat_offer_form,
    stopped_form,
)
from .reading_pauses import Pause, PauseOn, Pauses
from .table_keys import key_bar_items, open_chat, review_key, sheet_item
from .ui import Ui
from .waiting_keys import press_while_waiting


class TablePage:
    def __init__(self, ui: Ui) -> None:
        table = ui.session.state().at_table
        self._ui, self.shown = ui, table
        self._pauses, self._dialog = Pauses(table.match, table.seat), Dialog()
        self._choice: tuple[bytes, Choice] | None = None  # and the head that it is for
        self._hint: object = None  # the last that came
        self._welcomed = not (table.practice and table.practice.lesson)

    def lingering(self, state: State) -> bool:
        """Whether the screen has yet to show all that has happened."""
        return not state.at_table.stopped and self._pause(state) is not None

    def picture(self) -> Picture:
        state, pause, choice, form = self._look()
        table = state.at_table
        match, scene = table.match, _scene(table, pause, choice)
        early = pause is not None and pause.on is PauseOn.NINTH_TRICK
        rows = sheet_rows(match.sheet[:-1] if early else match.sheet)
        on_form = {item.key for item in form.items} if form else set()
        items = key_bar_items(self._ui, state, self._ask_hint if choice else None)
        keys, call = [Button(i.key, i.label) for i in items if i.key not in on_form], call_in(state)
        layers = [
            layer(header, *_heading(table, scene)),
            layer(table_top, scene, rows, table.chat),
            layer(prompt, _prompt(state, scene, choice, form)),
            layer(key_bar, keys, call if form else ""),
            *practice_layers(table, choice is not None, form is not None),
        ]
        if (held_up := troubles(table)) and not table.stopped:
            layers.append(layer(alarm, " ".join([*held_up[:2], _remedy(state)]).strip(), "m"))
        if form:
            return Picture(tuple(layers), (self._dialog.layer(form),), call, form.topic)
        return Picture(tuple(layers), (), call, choice and match.head)

    def press(self, key: str) -> None:
        key, (state, _pause, choice, form) = key.lower(), self._look()
        items = key_bar_items(self._ui, state, self._ask_hint if choice else None)
        # These two are not always in the key bar, and then say why they do not work.
        items += Item("t", "", partial(open_chat, self._ui)), Item("h", "", self._ask_hint)
        item = self._dialog.press(key, form) if form else None
        if item := item or next((each for each in items if each.key == key), None):
            if choice:  # the Enter that closes a paper could be doubled
                choice.cursor = None
            item.act()
        elif choice and (move := choice.press(key)):
            self._ui.do(MakeMove(move))
        elif not (choice or form):
            if state.allows(SkipPause):
                self._pauses.dismiss()
            press_while_waiting(self._ui, state, key)

    def _look(self) -> tuple[State, Pause | None, Choice | None, Form | None]:
        state = self._ui.session.state()
        table, pause = state.at_table, self._pause(state)
        if changes := " ".join(seat_changes(self.shown, table)):
            self._ui.message = changes
        self.shown = table
        form = self._form(state, pause)
        if not (table.move_wanted and table.view) or form or _behind(table, pause):
            self._choice = None
            return state, pause, None, form
        if self._choice is None or self._choice[0] != table.match.head:
            self._choice = table.match.head, Choice(table.view, alone=table.alone)
            if table.preselected is not None and table.view.playable:
                self._choice[1].suggest(Play(table.preselected))
        choice, hint = self._choice[1], table.hint
        choice.one_key = state.settings.one_key
        # A slow hint must not change what the player has chosen meanwhile.
        if hint and hint is not self._hint and not (choice.cursor or self._ui.popups):
            choice.suggest(hint.move)
            self._ui.message = _(hint.reason)
        self._hint = hint
        return state, pause, choice, None

    def _pause(self, state: State) -> Pause | None:
        loop, pauses, table = asyncio.get_running_loop(), self._pauses, state.at_table
        before, pace = pauses.until, state.pace
        pause = pauses.pause(
            table.match, table.seat, loop.time(), pace, table.attended or table.paused
        )
        if pauses.until not in (before, math.inf):
            # A little late, since a timer may fire within the clock's resolution of its time.
            loop.call_at(pauses.until + 0.02, self._ui.refresh)
        return pause

    def _form(self, state: State, pause: Pause | None) -> Form | None:
        ui, table, go_on = self._ui, state.at_table, self._pauses.dismiss
        match = table.match
        if table.stopped:
            return stopped_form(ui, state, table.stopped)
        if not self._welcomed:
            return guide_welcome(lambda: setattr(self, "_welcomed", True))
        if table.practice and table.finished and not (pause and pause.on is not PauseOn.SCORE):
            return practice_ending(ui, state)
        if table.seat_offered:
            return seat_offer_form(ui, table.seat_offered)
        if table.partner_concedes and not table.autoplay:
            return concession_form(ui, state)
        if state.proposal and not (match.result and pause):
            return proposal_form(ui, state)
        if pause and pause.on is PauseOn.DRAW:
            draw = draw_paper(match, table.seat, bool(table.others), table.new_keys)
            begin = Item("enter", _("To the table"), go_on)
            offer = [guide_key()] * state.first_start
            return Form(draw, open_items(ui, state, begin, *offer), pause)
        if pause and pause.on is PauseOn.SCORE:
            enter = Item("enter", _("The result") if match.result else _("Next deal"), go_on)
            keys = enter, sheet_item(ui, state, _("Score sheet")), review_key(), coach_key()
            score = score_paper(match.sheet[-1], len(match.sheet), table.seat, table.watching)
            return Form(score, open_items(ui, state, *keys), pause)
        return ending_form(ui, state) if match.result and not pause else None

    def _ask_hint(self) -> None:
        AskHint.check(self._ui.session.state())
        if self._choice is None:  # the screen is still showing something earlier
            raise Explained(N_("There is no move to choose just now."))
        self._ui.do(AskHint())
        self._ui.message = _("Thinking…")


def call_in(state: State) -> str:
    """What the table wants of the player, for the badge by the keys."""
    table = state.at_table
    if table.move_wanted:
        return _("Your turn")
    asked = state.allows(AnswerProposal), state.knocking, table.partner_concedes, table.seat_offered
    return _("A question") if any(asked) else ""


def _prompt(state: State, scene: Scene, choice: Choice | None, form: Form | None) -> Prompt:
    table, trick = state.at_table, scene.trick
    names = table.match.names
    if choice:
        asked = prompt_for(names, choice)
    elif form:
        said = [f"{line.name}: {line.text}" for line in table.chat[-1:]]  # the paper may hide it
        asked = Prompt("", remark="".join(said))
    elif scene.lingering and trick:
        asked = Prompt(trick_won(names, trick))
    else:
        remark = gift_remark(names, table.view) if table.view else ""
        asked = waiting_prompt(table, remark)
    if table.conceding:
        return replace(asked, remark=concession_sentence(table))
    if table.paused and not form:
        return Prompt(_(PAUSED), buttons=(Button("z", _("Play on"), True),))
    if (table.on_break or state.allows(TakeSeatBack)) and not form:
        return replace(asked, buttons=(Button("z", _("A bot plays for you. Come back"), True),))
    if table.away and not (asked.remark or form):  # they may have to type it to get back
        return replace(asked, remark="".join(own_address(state.endpoints)))
    if trick and len(trick.cards) == 4 and not (asked.remark or form or scene.lingering):
        return replace(asked, remark=trick_won(names, trick))
    return asked


def _remedy(state: State) -> str:
    table = state.at_table
    if state.proposal or table.trouble or table.disk_full or table.disagreeing:
        return ""
    if state.allows(LeaveBranch):
        return _("Press m to go back.")
    if state.allows(ReplaceAbsent):
        return _("Is your own network up?") if table.cut_off else _("Press m to go on anyway.")
    return ""


def _behind(table: TableState, pause: Pause | None) -> bool:
    """Whether the screen shows something older than the match."""
    deal = table.match.deal
    if pause and pause.on is PauseOn.TRICK:
        return bool(deal and deal.trick.cards)
    return pause is not None


def _scene(table: TableState, pause: Pause | None, choice: Choice | None) -> Scene:
    match = table.match
    bots = frozenset(seat for seat, player in enumerate(match.players) if player.is_bot)
    scene = Scene(
        match.names,
        table.seat,
        match.standing,
        bots=bots,
        away=table.away,
        resting=table.resting,
        stood_in=table.stood_in,
        watching=table.watching,
        watchers=watchers_sentence(table) if table.watchers else "",
    )
    if pause and pause.on in (PauseOn.NINTH_TRICK, PauseOn.SCORE):
        deal, early = match.sheet[-1].deal, pause.on is PauseOn.NINTH_TRICK
        standing = deal.standing if early else match.standing
        return replace(scene, deal=deal, standing=standing, lingering=early)
    if table.view is None or table.view.deal.outcome or (pause and pause.on is PauseOn.DRAW):
        return scene
    hand = hand_of(table.view, choice, table.preselectable, table.preselected)
    return replace(scene, deal=table.view.deal, hand=hand, lingering=_behind(table, pause))


def _heading(table: TableState, scene: Scene) -> tuple[str, str]:
    match, deals = table.match, table.match.charter.terms.deals
    scored = bool(scene.deal and scene.deal.outcome) or match.result is not None
    line = _("Deal {number} of {deals}") if deals else _("Deal {number}")
    deal = line.format(number=max(1, len(match.sheet) + (not scored)), deals=deals)
    code = _("Safety code {code}").format(code=match.draw.code) if match.draw else ""
    notes = [deal, *[_("branch")] * match.is_branch, *[_("you are watching")] * table.watching]
    return " · ".join(notes), practice_mark() if table.taken_back else code if table.others else ""
