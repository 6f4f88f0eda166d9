"""Stepping through finished deals with all hands open: at the table, and in a replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match, Step
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import Seat, left_of

from ..cursor import Cursor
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
        self._cursor = Cursor(len(match.sheet), self._positions, place)

    def picture(self) -> Picture:
        match, cursor = self._match, self._cursor
        scored, at_score = match.sheet[cursor.deal], cursor.step is None
        standing = scored.outcome.after if at_score else scored.outcome.before
        scene = Scene(scored.names, self._seat, standing, scored.deal)
        last_move = len(cursor.steps) - 2
        if position := cursor.steps[min(cursor.place, last_move)]:
            view = position.view(self._seat)
            hand = Hand(view.hand, received=view.received)
            ninth = view.deal.outcome is not None and not at_score
            scene = replace(scene, deal=view.deal, hand=hand, lingering=ninth)
            scene = replace(scene, open_hands=() if at_score else position.hands)
        title = _("Review: deal {number} of {deals}")
        steps = _("Move {number} of {moves}").format(number=cursor.place, moves=last_move)
        layers = [
            layer(_cleared),
            layer(
                header,
                title.format(number=cursor.deal + 1, deals=len(match.sheet)),
                steps * (not at_score),
            ),
            layer(table_top, scene, sheet_rows(match.sheet[: cursor.deal + at_score]), ()),
            layer(prompt, Prompt(self._caption())),
            layer(key_bar, _keys()),
        ]
        if at_score:
            sheet = score_paper(scored, cursor.deal + 1, self._seat)
            if scored is match.sheet[-1] and match.result:
                end = [row for line in ending(match) for row in centred(line, "accent")]
                sheet = replace(sheet, lines=(*end, "", *sheet.lines))
            layers.append(layer(paper, sheet, ()))
        return Picture(tuple(layers))

    def press(self, key: str) -> None:
        cursor = self._cursor
        match key.lower():
            case "right" | " " | "enter":
                cursor.move(1)
            case "left" | "backspace":
                cursor.move(-1)
            case "down" | "pagedown":
                cursor.turn_to(cursor.deal + 1)
            case "up" | "pageup":
                cursor.turn_to(cursor.deal - 1)
            case "home":
                cursor.place = 0
            case "end":
                cursor.to_end()
            case "s":
                self._seat = left_of(self._seat)
            case "escape" | "q" | "r":
                self._close()

    def _positions(self, deal: int) -> Sequence[OpenDeal | None]:
        """None is the score: the step after the last position, and all there is if unopened."""
        opened = self._match.sheet[deal].opened
        return *(opened.positions() if opened else ()), None

    def _caption(self) -> str:
        cursor = self._cursor
        scored, position = self._match.sheet[cursor.deal], cursor.step
        if scored.opened is None:
            return _("Its hands were never opened.")
        if position is None:
            return ""
        if cursor.place == 0:
            return _("The hands as dealt.")
        deed = narrate(scored.names, *scored.opened.moves[cursor.place - 1], card_face)
        return f"{deed} {consequence(scored.names, position.deal) or ''}"


def open_review(room: Room) -> None:
    table = room.session.table
    turn = table.match.turn
    if turn and turn.step is Step.REVEAL and not table.heartbeats.away:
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
