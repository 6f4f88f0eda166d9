"""A review in lines: one move for each Enter, the coach's report, and the ways into practice."""

from collections.abc import Iterator

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.seats import SEATS, Seat

from ..i18n import _
from ..loose_matching import meant_by
from ..session.actions.practice import PlayOnFrom
from ..session.actions.review import (
    AskCoach,
    CloseReview,
    GoToMove,
    StepReview,
    TurnToDeal,
    in_view,
)
from ..session.review import Review
from ..session.session import Session
from ..session.state import State
from ..typed_values import whole_number
from ..words.cards import card_name, hand_names
from ..words.coach import report_lines
from ..words.house_rules import rules_line
from ..words.phrases import one_of
from ..words.score import deal_explained
from .console import say
from .page import Command, Page, Typed
from .vocabulary import Word, split


def _seat(typed: Typed) -> Seat | None:
    names = in_view(typed.state).scored.names
    if not typed.rest:
        return None
    match meant_by(typed.rest, SEATS, lambda seat: [names[seat]]):
        case (seat,):
            return seat
    raise Explained(N_("Name one player: {names}."), names=one_of(names))


def _practice(typed: Typed) -> PlayOnFrom:
    moves = len(in_view(typed.state).positions) - 1
    if not typed.rest or moves < 1:
        return PlayOnFrom()
    number, _space, name = typed.rest.partition(" ")
    move = whole_number(typed.word, number, 1, moves) - 1
    return PlayOnFrom(move, _seat(typed._replace(rest=name.strip())))


ON_A_DEAL = (
    Command(
        Word.COACH,
        AskCoach,
        N_("coach, or coach NAME: the deal's costliest decisions."),
        lambda typed: AskCoach(_seat(typed)),
    ),
    Command(
        Word.PRACTICE,
        PlayOnFrom,
        N_("practice, or practice NUMBER: play on against bots, from that move of the deal."),
        _practice,
    ),
    Command(
        Word.AGAIN,
        PlayOnFrom,
        N_("again, or again NAME: practise with the same cards, from that player's seat."),
        lambda typed: PlayOnFrom(0, _seat(typed)),
    ),
)


class ReviewPage(Page):
    commands = (
        *ON_A_DEAL,
        Command(Word.DEAL, TurnToDeal, read=lambda typed: _deal(typed)),
        Command(Word.QUIT, CloseReview()),
        Command(Word.LEAVE, CloseReview()),
    )

    def __init__(self, session: Session, opened_by: Word | None, beneath: Page) -> None:
        """`review` at the table reads a deal out whole, and `coach` only the report."""
        super().__init__(session)
        self.beneath = beneath
        self._brief = opened_by is Word.COACH
        self.reading_on = opened_by in (Word.REVIEW, Word.COACH)
        self._greeted = self.reading_on
        self._told: tuple[int, int] | None = None  # the deal and the place

    def asking(self, state: State) -> bool:
        return True

    def ready_for(self, state: State, word: Word | None, rest: str) -> bool:
        return True

    def news(self, state: State) -> Iterator[str]:
        review = state.review
        assert review
        if not self._greeted:
            self._greeted, rules = True, review.match.rules
            yield from [" ".join(_instructions()), *[rules_line(rules)] * bool(rules.chosen())]
        if review.coached:
            yield from _report(
                review, state.at_table.seat if self._brief and state.table else review.seat
            )
            self.session.do(GoToMove())
        elif self._told != (review.deal, review.place) and not self._brief:
            self._told = review.deal, review.place
            yield from _lines(review)

    def read_on(self, state: State) -> None:
        last = self._brief or state.review is None or state.review.stepped(1) is None
        self.session.do(CloseReview() if last else StepReview(1))

    def help(self, state: State) -> list[str]:
        return [_instructions()[0], *super().help(state)]

    def enter(self, state: State) -> None:
        say(*self.session.do(StepReview(1)))

    def obey(self, state: State, line: str) -> None:
        assert state.review
        match split(line)[0]:
            case Word.NEXT:
                self.enter(state)
            case Word.BACK:
                say(*self.session.do(StepReview(-1)))
            case Word.HANDS | Word.HAND:
                say(*_hands(state.review))
            case Word.ALL:
                self.reading_on = True
            case Word.EXPLAIN:
                say(*self.help(state))
            case word:
                super().obey(state, line)
                self._told = None if word is Word.DEAL else self._told


def _deal(typed: Typed) -> TurnToDeal:
    deals = len(in_view(typed.state).match.sheet)
    return TurnToDeal(whole_number(typed.word, typed.rest, 1, deals) - 1)


def _instructions() -> list[str]:
    return [
        _("Press Enter for the next move, or type back, hands, deal N, all or quit."),
        _("Type coach for advice, practice to play on from here, or again for the same cards."),
    ]


def _report(review: Review, seat: Seat) -> list[str]:
    """`seat` is the one that `practice` would take if none is named."""
    if not review.positions:
        return [review.why_unopened]
    lines = report_lines(review.scored, review.seat, review.report.notes)
    if notes := review.report.notes:
        line = _("To try it again against bots, type practice {number}.")
        name = f" {review.scored.names[review.seat]}" * (seat != review.seat)
        lines.append(line.format(number=f"{notes[0].move + 1}{name}"))
    return lines


def _hands(review: Review) -> list[str]:
    hands = zip(review.scored.names, review.position.hands if review.position else (), strict=False)
    return [f"{name}: {hand_names(hand)}." for name, hand in hands] or [review.why_unopened]


def _lines(review: Review) -> list[str]:
    scored = review.scored
    score = [*deal_explained(scored), *review.ending] if review.at_score else []
    if review.place:
        return score or [*review.last_move(card_name), *filter(None, [review.block])]
    title, dealer = _("Deal {number}. {name} deals."), scored.names[scored.deal.dealer]
    return [title.format(number=review.deal + 1, name=dealer), *_hands(review), *score]
