"""Stepping through finished deals with all hands open: at the table, and in a replay."""

from msgspec.structs import replace

from ..i18n import _
from ..session.actions import Action
from ..session.actions.practice import PlayOnFrom
from ..session.actions.review import AskCoach, CloseReview, NextSeat, StepReview, TurnToDeal
from ..session.review import Review
from ..words.cards import card_face
from ..words.coach import note_lines
from ..words.house_rules import rules_line
from ..words.practice import practice_mark
from ..words.score import sheet_rows
from .coach_dialog import coach_form
from .dialog import Dialog
from .dialog_texts import centred, score_paper
from .drawing.canvas import Area, wrap
from .drawing.cards import Hand
from .drawing.dialog_box import paper
from .drawing.practice import practice_badge
from .drawing.scene import Scene
from .drawing.table import Prompt, prompt, table_top
from .drawing.widgets import SMALLEST, Button, header, key_bar, shield
from .picture import Picture, layer
from .table_page import call_in
from .ui import Ui


class ReviewPage:
    def __init__(self, ui: Ui) -> None:
        self._ui, self._dialog = ui, Dialog()

    def picture(self) -> Picture:
        state = self._ui.session.state()
        if state.review is None:
            return Picture(())
        layers = review_picture(state.review, call_in(state) if state.table else "").layers
        if state.table and state.table.practice:
            layers = *layers, layer(practice_badge, practice_mark())
        if state.review.coached:
            form = coach_form(self._ui, state, state.review)
            layers = *layers, layer(shield), self._dialog.layer(form)
        return Picture(layers)

    def press(self, key: str) -> None:
        state = self._ui.session.state()
        review = state.review
        assert review
        if review.coached:
            key = "escape" if key.lower() == "k" else key.lower()
            if item := self._dialog.press(key, coach_form(self._ui, state, review)):
                item.act()
            return
        actions: dict[tuple[str, ...], Action] = {
            ("right", " ", "enter"): StepReview(1),
            ("left", "backspace"): StepReview(-1),
            ("down", "pagedown"): TurnToDeal(review.deal + 1),
            ("up", "pageup"): TurnToDeal(review.deal - 1),
            ("home",): TurnToDeal(review.deal),
            ("end",): TurnToDeal(review.deal, at_score=True),
            ("k",): AskCoach(),
            ("p",): PlayOnFrom(),
            ("a",): PlayOnFrom(0),
            ("s",): NextSeat(),
            ("escape", "q", "r"): CloseReview(),
        }
        for keys, action in actions.items():
            if key.lower() in keys:
                self._ui.do(action)


def review_picture(review: Review, call: str = "") -> Picture:
    scored, at_score, sheet = review.scored, review.at_score, review.match.sheet
    standing = scored.outcome.after if at_score else scored.outcome.before
    scene = Scene(scored.names, review.seat, standing, scored.deal)
    if position := review.position:
        view = position.view(review.seat)
        hand = Hand(view.hand, received=view.received)
        ninth = bool(view.deal.outcome) and view.deal.claimer is None and not at_score
        scene = replace(scene, deal=view.deal, hand=hand, lingering=ninth)
        scene = replace(scene, open_hands=() if at_score else position.hands)
    title = _("Review: deal {number} of {deals}").format(number=review.deal + 1, deals=len(sheet))
    moves = len(review.positions) - 1
    step = (
        "" if at_score else _("Move {number} of {moves}").format(number=review.place, moves=moves)
    )
    layers = [
        layer(_cleared),
        layer(header, title, step),
        layer(table_top, scene, sheet_rows(sheet[: review.deal + at_score]), ()),
        layer(prompt, _caption(review)),
        layer(key_bar, _keys(), call),
    ]
    if at_score and not review.coached:
        score = score_paper(scored, review.deal + 1, review.seat)
        notes = [*review.ending, *[review.why_unopened] * (not review.positions)]
        if end := [row for line in notes for row in centred(line, "accent")]:
            score = replace(score, lines=(*end, "", *score.lines))
        layers.append(layer(paper, score, ()))
    return Picture(tuple(layers))


def _caption(review: Review) -> Prompt:
    if review.at_score:
        return Prompt("")
    if note := review.note:
        what, why = note_lines(review.scored, note, card_face)
        first, *rest = wrap(why, SMALLEST[0] - 5)
        return Prompt(what, urgent=True, guide=first, remark=" ".join(rest))
    move, *settled = review.last_move(card_face) if review.place else [_("The hands as dealt.")]
    if not review.place and review.match.rules.chosen():
        return Prompt(move, remark=rules_line(review.match.rules))
    if review.position and review.position.deal.claimer is not None:  # too long for one row
        return Prompt(move, remark="".join(settled))
    return Prompt(" ".join([move, *settled]), remark=review.block)


def _cleared(screen: Area) -> None:
    screen.filled("panel")


def _keys() -> list[Button]:
    return [
        Button("left", ""),
        Button("right", _("move")),
        Button("up", ""),
        Button("down", _("deal")),
        Button("s", _("seat")),
        Button("k", _("coach")),
        Button("p", _("play on")),
        Button("a", _("again")),
        Button("q", _("close")),
    ]
