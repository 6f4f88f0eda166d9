"""Stepping through finished deals with all hands open: at the table, and in a replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match, Step
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import Seat, left_of

from ..i18n import _
from ..words.cards import card_face
from ..words.endings import ending
from ..words.moves import consequence, narrate
from ..words.score import sheet_rows
from .drawing.canvas import Area
from .drawing.cards import Hand
from .drawing.chrome import Button, header, key_bar
from .drawing.paper import paper
from .drawing.scene import Scene
from .drawing.table import Prompt, prompt, table_top
from .papers import centred, score_paper
from .picture import Picture, layer
from .room import Room


class Review:
    def __init__(self, match: Match, seat: Seat, place: int, close: Callable[[], None]) -> None:
        """`place` is the first deal to show, counted from 0."""
        self._match, self._seat, self._close = match, seat, close
        self._turn_to(place)

    def picture(self) -> Picture:
        match, scored = self._match, self._match.sheet[self._place]
        at_score = self._step == len(self._positions)
        standing = scored.outcome.after if at_score else scored.outcome.before
        scene = Scene(scored.names, self._seat, standing, scored.deal)
        if self._positions:
            position = self._positions[min(self._step, len(self._positions) - 1)]
            view = position.view(self._seat)
            hand = Hand(view.hand, received=view.received)
            ninth = view.deal.outcome is not None and not at_score
            scene = replace(scene, deal=view.deal, hand=hand, lingering=ninth)
            scene = replace(scene, open_hands=() if at_score else position.hands)
        title = _("Review: deal {number} of {deals}")
        steps = _("Move {number} of {moves}").format(
            number=self._step, moves=len(self._positions) - 1
        )
        layers = [
            layer(_cleared),
            layer(
                header,
                title.format(number=self._place + 1, deals=len(match.sheet)),
                steps * (not at_score),
            ),
            layer(table_top, scene, sheet_rows(match.sheet[: self._place + at_score]), ()),
            layer(prompt, Prompt(self._caption())),
            layer(key_bar, _keys()),
        ]
        if at_score:
            sheet = score_paper(scored, self._place + 1, self._seat)
            if scored is match.sheet[-1] and match.result:
                end = [row for line in ending(match) for row in centred(line, "accent")]
                sheet = replace(sheet, lines=(*end, "", *sheet.lines))
            layers.append(layer(paper, sheet, ()))
        return Picture(tuple(layers))

    def press(self, key: str) -> None:
        match key.lower():
            case "right" | " " | "enter":
                self._move(1)
            case "left" | "backspace":
                self._move(-1)
            case "down" | "pagedown":
                self._turn_to(min(self._place + 1, len(self._match.sheet) - 1))
            case "up" | "pageup":
                self._turn_to(max(self._place - 1, 0))
            case "home":
                self._step = 0
            case "end":
                self._step = len(self._positions)
            case "s":
                self._seat = left_of(self._seat)
            case "escape" | "q" | "r":
                self._close()

    def _turn_to(self, place: int) -> None:
        """The score is the step after the last position, and all there is of an unopened deal."""
        opened = self._match.sheet[place].opened
        self._positions: Sequence[OpenDeal] = opened.positions() if opened else ()
        self._place, self._step = place, 0

    def _move(self, by: int) -> None:
        if 0 <= self._step + by <= len(self._positions):
            self._step += by
        elif 0 <= self._place + by < len(self._match.sheet):
            self._turn_to(self._place + by)
            self._step = 0 if by > 0 else len(self._positions)

    def _caption(self) -> str:
        scored, step = self._match.sheet[self._place], self._step
        if scored.opened is None:
            return _("Its hands were never opened.")
        if step == len(self._positions):
            return ""
        if step == 0:
            return _("The hands as dealt.")
        deed = narrate(scored.names, *scored.opened.moves[step - 1], card_face)
        return f"{deed} {consequence(scored.names, self._positions[step].deal) or ''}"


def open_review(room: Room) -> None:
    table = room.session.table
    turn = table.match.turn
    if turn and turn.step is Step.REVEAL and not table.presence.away:
        raise Explained(N_("The hands are not open yet."))
    room.open(Review(table.match, table.seat, len(table.match.sheet) - 1, room.close))


def _cleared(screen: Area) -> None:
    screen.filled("panel")


def _keys() -> list[Button]:
    return [
        Button("left", _("back")),
        Button("right", _("forward")),
        Button("up", _("previous")),
        Button("down", _("next deal")),
        Button("s", _("other seat")),
        Button("q", _("close")),
    ]
