"""`ropjarka replay --plain`: one move for each line typed, or the whole match when input ends."""

from collections.abc import Iterator, Sequence

from ropjarka_protocol.errors import Explained

from ..i18n import _
from ..session.actions.review import StepReview, TurnToDeal
from ..session.review import Review
from ..session.session import Session
from ..typed_values import whole_number
from ..words.cards import card_name, hand_names
from ..words.errors import explain
from ..words.house_rules import rules_line
from ..words.score import deal_explained
from .console import Console, say
from .page import not_understood
from .vocabulary import Word, split


async def run(session: Session) -> int:
    console = Console()
    say(*opening(_review(session)))
    while (line := await console.next_line()) is not None and split(line)[0] is not Word.ALL:
        if split(line)[0] is Word.QUIT:
            return 0
        try:
            say(*obey(session, line))
        except Explained as refusal:
            say(explain(refusal))
    say(*rest_of(_review(session).stepped(1)))
    return 0


def opening(review: Review) -> list[str]:
    rules = review.match.rules
    return [_instructions(), *[rules_line(rules)] * bool(rules.chosen()), *_lines(review)]


def rest_of(review: Review | None) -> Iterator[str]:
    while review:
        yield from _lines(review)
        review = review.stepped(1)


def _review(session: Session) -> Review:
    review = session.state().review
    assert review
    return review


def _instructions() -> str:
    return _("Press Enter for the next move, or type back, hands, deal N, all or quit.")


def obey(session: Session, line: str) -> Sequence[str]:
    review, (word, rest) = _review(session), split(line)
    match word if line else Word.NEXT:
        case Word.NEXT | Word.BACK:
            return session.do(StepReview(-1 if word is Word.BACK else 1)) or _lines(
                _review(session)
            )
        case Word.HANDS | Word.HAND:
            return _hands(review)
        case Word.DEAL:
            number = whole_number(line.split()[0], rest, 1, len(review.match.sheet))
            session.do(TurnToDeal(number - 1))
            return _lines(_review(session))
        case Word.HELP | Word.EXPLAIN:
            return [_instructions()]
    raise not_understood(line)


def _hands(review: Review) -> list[str]:
    hands = zip(review.scored.names, review.position.hands if review.position else (), strict=False)
    return [f"{name}: {hand_names(hand)}." for name, hand in hands] or [review.why_unopened]


def _lines(review: Review) -> list[str]:
    scored = review.scored
    score = [*deal_explained(scored), *review.ending] if review.at_score else []
    if review.place:
        return score or review.last_move(card_name)
    title, dealer = _("Deal {number}. {name} deals."), scored.names[scored.deal.dealer]
    return [title.format(number=review.deal + 1, name=dealer), *_hands(review), *score]
