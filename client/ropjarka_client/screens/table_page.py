"""The page at the table: what the player sees of one match, and their moves."""

import asyncio
import math
from dataclasses import replace
from functools import partial

from ropjarka_net.play.table import Table
from ropjarka_net.status import TableStatus
from ropjarka_protocol.rules.moves import Move, Play

from ..i18n import _
from ..session.session import Status
from ..words.cards import suit_name
from ..words.company import conceding_sentence, own_address, troubles
from ..words.moves import trick_won
from ..words.phrases import one_of
from ..words.score import sheet_rows
from ..words.steps import waiting
from . import papers
from .choice import Choice
from .commands import Commands, looks_back
from .dialog import Dialog, Form, confirm
from .drawing.chrome import Button, alarm, header, key_bar
from .drawing.scene import Scene
from .drawing.table import Prompt, prompt, table_top
from .menu import Item
from .picture import Picture, layer
from .prompts import gift_remark, hand_of, prompt_for
from .proposals import ending_form, proposal_form, stopped_form
from .room import Room
from .seen import Pause, Seen, Sight


class TablePage:
    def __init__(self, room: Room, table: Table) -> None:
        self._room, self._session = room, room.session
        self.table = table
        self._seen, self._dialog = Seen(table.match, table.seat), Dialog()
        self._choice: tuple[bytes, Choice] | None = None  # and the head that it is for

    @property
    def caught_up(self) -> bool:
        """Whether the screen has shown all that has happened."""
        return self._pause(self.table.status()) is None

    def picture(self) -> Picture:
        status, at, pause, choice, form = self._look()
        match, scene = at.match, _scene(at, pause, choice)
        early = pause is not None and pause.sight is Sight.NINTH_TRICK
        rows = sheet_rows(match.sheet[:-1] if early else match.sheet)
        commands = Commands(self._room, at, scene, self._hint if choice else None)
        on_form = {item.key for item in form.items} if form else set()
        keys = [Button(i.key, i.label) for i in commands.at_hand() if i.key not in on_form]
        layers = [
            layer(header, *_heading(at, scene, bool(self.table.others))),
            layer(table_top, scene, rows, at.chat),
            layer(prompt, self._prompt(at, scene, choice, form)),
            layer(key_bar, keys),
        ]
        if (held_up := troubles(at)) and not at.stopped:
            mendable = commands.can_replace and len(held_up) == 1 and not status.proposal
            remedy = self._remedy(at) if mendable else ""
            layers.append(layer(alarm, f"{held_up[0]} {remedy}".strip(), "m"))
        asked = status.proposal and not status.proposal.accepted
        knocked = status.gathering and status.gathering.knocking
        call = _("Your turn") if self._to_move(at) else _("A question") if asked or knocked else ""
        if form:
            return Picture(tuple(layers), (self._dialog.layer(form),), call, form.topic)
        return Picture(tuple(layers), (), call, choice and match.head)

    def press(self, key: str) -> None:
        key = key.lower()
        _status, at, pause, choice, form = self._look()
        commands = Commands(
            self._room, at, _scene(at, pause, choice), self._hint if choice else None
        )
        item = self._dialog.press(key, form) if form else None
        if item := item or next((each for each in commands.all() if each.key == key), None):
            if choice:  # the Enter that closes a paper could be doubled
                choice.cursor = None
            item.act()
        elif choice and (move := choice.press(key)):
            self._play(choice, move)

    def _look(self) -> tuple[Status, TableStatus, Pause | None, Choice | None, Form | None]:
        status = self._session.status()
        at = status.table
        assert at
        pause = self._pause(at)
        form = self._form(status, at, pause)
        if not (self._to_move(at) and at.view) or form or _behind(at, pause):
            self._choice = None
            return status, at, pause, None, form
        if self._choice is None or self._choice[0] != at.match.head:
            self._choice = at.match.head, Choice(at.view)
        return status, at, pause, self._choice[1], None

    def _remedy(self, at: TableStatus) -> str:
        """When several vanish at once, it is most likely we who are cut off."""
        others = set(self.table.others)
        alone = len(others) > 1 and at.away == self.table.seats_run_by(others)
        return _("Is your own network up?") if alone else _("Press m to go on anyway.")

    def _attended(self, at: TableStatus) -> bool:
        return not (self._session.choices.autoplay or at.seat in at.resting)

    def _to_move(self, at: TableStatus) -> bool:
        return at.my_turn and self._attended(at)

    def _pause(self, at: TableStatus) -> Pause | None:
        loop, seen, pace = asyncio.get_running_loop(), self._seen, self._session.choices.pace
        before = seen.until
        pause = seen.pause(at.match, at.seat, loop.time(), pace, self._attended(at))
        if seen.until not in (before, math.inf):
            # A little late, since a timer may fire within the clock's resolution of its time.
            loop.call_at(seen.until + 0.02, self._session.runner.wake)
        return pause

    def _form(self, status: Status, at: TableStatus, pause: Pause | None) -> Form | None:
        room, match, go_on = self._room, at.match, self._seen.dismiss
        if at.stopped:
            return stopped_form(room, at.stopped)
        if status.proposal and not (match.result and pause):
            return proposal_form(room, match.names, status)
        if pause and pause.sight is Sight.DRAW:
            sheet = papers.draw_paper(match, at.seat, bool(self.table.others))
            return Form(sheet, [Item("enter", _("To the table"), go_on)], pause)
        if pause and pause.sight is Sight.SCORE:
            label = _("The result") if match.result else _("Next deal")
            sheet = papers.score_paper(match.sheet[-1], len(match.sheet), at.seat)
            return Form(sheet, [Item("enter", label, go_on), *looks_back(room, at)], pause)
        return ending_form(room, at) if match.result and not pause else None

    def _prompt(
        self, at: TableStatus, scene: Scene, choice: Choice | None, form: Form | None
    ) -> Prompt:
        names = at.match.names
        if choice:
            asked = prompt_for(names, choice)
        elif form:
            said = [f"{line.name}: {line.text}" for line in at.chat[-1:]]  # the paper may hide it
            asked = Prompt("", remark="".join(said))
        elif scene.lingering and scene.trick:
            asked = Prompt(trick_won(names, scene.trick))
        else:
            asked = Prompt(waiting(at.match), remark=gift_remark(names, at.view) if at.view else "")
        if at.conceding:
            return replace(asked, remark=conceding_sentence())
        if at.seat in at.resting and not form:
            return replace(asked, buttons=(Button("z", _("A bot plays for you. Come back"), True),))
        if at.away and not (asked.remark or form):  # they may have to type it to get back
            return replace(asked, remark="".join(own_address(self._session.status().endpoints)))
        trick = scene.trick
        if trick and len(trick.cards) == 4 and not (asked.remark or form or scene.lingering):
            return replace(asked, remark=trick_won(names, trick))
        return asked

    def _play(self, choice: Choice, move: Move) -> None:
        play = partial(self.table.play, move)
        if isinstance(move, Play) and choice.marriages:
            choice.cursor = None
            text = _(
                "You could declare {suits} first. You get no new chance until you win a trick."
            )
            suits = one_of(map(suit_name, choice.marriages))
            confirm(
                self._room, _("Lead without declaring?"), text.format(suits=suits), play, grave=True
            )
        else:
            play()

    def _hint(self) -> None:
        asked = self._choice

        async def suggest() -> None:
            hint = await self._session.hint()
            # A slow hint must not change what the player has chosen meanwhile.
            if asked and asked is self._choice and not (asked[1].cursor or self._room.popups):
                asked[1].suggest(hint.move)
                self._room.message = _(hint.reason)

        self._room.message = _("Thinking…")
        self._room.send(suggest)


def _behind(at: TableStatus, pause: Pause | None) -> bool:
    """Whether the screen shows something older than the match."""
    deal = at.match.deal
    if pause and pause.sight is Sight.TRICK:
        return bool(deal and deal.trick.cards)
    return pause is not None


def _scene(at: TableStatus, pause: Pause | None, choice: Choice | None) -> Scene:
    match = at.match
    bots = frozenset(seat for seat, player in enumerate(match.players) if player.is_bot)
    scene = Scene(match.names, at.seat, match.standing, bots=bots, away=at.away, resting=at.resting)
    if pause and pause.sight in (Sight.NINTH_TRICK, Sight.SCORE):
        deal, early = match.sheet[-1].deal, pause.sight is Sight.NINTH_TRICK
        standing = deal.standing if early else match.standing
        return replace(scene, deal=deal, standing=standing, lingering=early)
    if at.view is None or at.view.deal.outcome or (pause and pause.sight is Sight.DRAW):
        return scene
    hand = hand_of(at.view, choice)
    return replace(scene, deal=at.view.deal, hand=hand, lingering=_behind(at, pause))


def _heading(at: TableStatus, scene: Scene, among_people: bool) -> tuple[str, str]:
    match, deals = at.match, at.match.charter.options.deals
    scored = bool(scene.deal and scene.deal.outcome) or match.result is not None
    line = _("Deal {number} of {deals}") if deals else _("Deal {number}")
    deal = line.format(number=max(1, len(match.sheet) + (not scored)), deals=deals)
    code = _("Safety code {code}").format(code=match.draw.code) if match.draw else ""
    return deal, code if among_people else ""
