"""The coach's notes as sentences. They say "the team" and not "you", so they fit any seat."""

from collections.abc import Sequence
from typing import assert_never

from ropjarka_protocol.match import Scored
from ropjarka_protocol.rules.cards import CARD_POINTS, TRUMP_POINTS, suit_of
from ropjarka_protocol.rules.moves import (
    Answer,
    Ask,
    Bid,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Raise,
)
from ropjarka_protocol.rules.seats import Seat, team_of

from ..coach.notes import Block, Effect, Fact, Measure, Mistake, Note, UnluckyBid, UnluckyCard
from ..i18n import _
from .cards import card_face, card_name, hand_faces, in_order, suit_name
from .moves import Spelling
from .phrases import all_of


def note_lines(scored: Scored, note: Note, spell: Spelling = card_name) -> tuple[str, str]:
    """What was done and what was better, and then why."""
    done = _("{moment}: {move}.").format(
        moment=_moment(scored, note), move=_choice(note.played, spell)
    )
    match finding := note.finding:
        case Mistake(better, points):
            verdict = _("Better: {move}, by about {points} points.")
            instead = _choice(better, spell)
            if isinstance(note.played, Raise):
                instead = _("no raise")
            return (
                f"{done} {verdict.format(move=instead, points=points)}",
                why(scored, note, finding, spell),
            )
        case UnluckyCard(luckier, points):
            line = _(
                "As the cards lay, {move} was {points} points better, but nothing that could be"
                " seen pointed to it."
            )
            excuse = line.format(move=_choice(luckier, spell), points=points)
            return f"{done} {_('Only unlucky.')}", excuse
        case UnluckyBid(chance):
            line = _("The bid was sound: such a hand makes it about {chance}% of the time.")
            return f"{done} {_('Only unlucky.')}", line.format(chance=_percent(chance))
        case Block():
            return done, block_sentence(finding)
        case _:
            assert_never(finding)


def block_sentence(block: Block) -> str:
    if block is Block.WIN:
        return _("A blocking bid: it may well fail, but the others could have won the match.")
    return _("A blocking bid: it may well fail, but the others could have taken a Borgo.")


def nothing_found() -> str:
    return _("The coach finds no clear mistake.")


def report_lines(scored: Scored, seat: Seat, notes: Sequence[Note]) -> list[str]:
    """For the ear. Each note has the move's number, which `practice` takes."""
    lines = [] if any(isinstance(note.finding, Mistake) for note in notes) else [nothing_found()]
    for note in notes:
        number = _("Move {number}.").format(number=note.move + 1)
        lines.append(" ".join([number, *note_lines(scored, note)]))
    return [_("The coach on {name}:").format(name=scored.names[seat]), *lines]


def why(scored: Scored, note: Note, mistake: Mistake, spell: Spelling = card_name) -> str:
    played, better, effect = note.played, mistake.better, mistake.effect
    bidders = scored.outcome.bidders == team_of(note.seat)
    if isinstance(played, Bid | Raise):
        line = _("Such a hand makes {amount} only about {chance}% of the time.")
        if effect.measure is Measure.BID_MADE:
            return line.format(amount=played.amount, chance=_percent(effect.played))
    if isinstance(played, Pass) and isinstance(better, Bid):
        line = _("Such a hand makes {amount} about {chance}% of the time.")
        return line.format(amount=better.amount, chance=_percent(effect.better))
    facts = [_fact(mistake.fact, played, better, spell)] if mistake.fact else []
    return " ".join([*facts, _effect(effect, bidders)])


def _moment(scored: Scored, note: Note) -> str:
    if isinstance(note.played, Bid | Pass):
        return _("The auction")
    if isinstance(note.played, Give):
        return _("The gift")
    cards = sum(isinstance(move, Play) for _seat, move in scored.deal.history[: note.move])
    return _("Trick {number}").format(number=cards // 4 + 1)


def _choice(move: Move, spell: Spelling) -> str:
    match move:
        case Bid(amount):
            return _("bid {amount}").format(amount=amount)
        case Raise(amount):
            return _("raise to {amount}").format(amount=amount)
        case Give(cards):
            faces = spell is card_face
            return hand_faces(cards or 0) if faces else all_of(map(spell, in_order(cards or 0)))
        case Play(card):
            return spell(card)
        case Declare(suit) | Answer(suit) if suit is not None:
            return _("{suit} as trump").format(suit=suit_name(suit))
        case Ask():
            return _("ask the partner")
    return _("pass")


def _fact(fact: Fact, played: Move, better: Move, spell: Spelling) -> str:
    details: dict[str, object] = {}
    if isinstance(played, Play):
        details |= {"played": spell(played.card), "points": CARD_POINTS[played.card]}
    if isinstance(played, Play) and isinstance(better, Play):
        extra = abs(CARD_POINTS[played.card] - CARD_POINTS[better.card])
        suit = suit_name(suit_of(played.card))
        details |= {"better": spell(better.card), "extra": extra, "suit": suit}
    if isinstance(better, Declare):
        details |= {"suit": suit_name(better.suit), "points": TRUMP_POINTS[better.suit]}
    sentence = _fact_template(fact).format(**details)
    return sentence[0].upper() + sentence[1:]


def _fact_template(fact: Fact) -> str:
    match fact:
        case Fact.UNDECLARED:
            return _("The marriage in {suit}, worth {points}, could have been declared first.")
        case Fact.BROKE_MARRIAGE:
            return _("That broke up the marriage in {suit} before it was called.")
        case Fact.SPLIT_MARRIAGE:
            return _("The gift parted a king from its queen.")
        case Fact.KEPT_MARRIAGE:
            return _("A whole marriage was kept from the bidder.")
        case Fact.KEPT_ACE:
            return _("An ace was kept from the bidder.")
        case Fact.SURE_TRICK:
            return _("{better} was sure to win the trick, and {played} did not take it.")
        case Fact.FED_TOO_LITTLE:
            return _("The partner was sure to win the trick, and {better} adds {extra} more to it.")
        case Fact.GAVE_POINTS:
            return _("The other team was sure to win the trick, and {played} gave it {extra} more.")
        case Fact.OVERTOOK:
            return _("The partner was already sure to win the trick.")
        case Fact.UNSAFE_LEAD:
            return _("{better} was the highest card left in its suit, and {played} was not.")
        case Fact.RISKED_POINTS:
            return _("{played} put {points} points in a trick that the other team could win.")
        case _:
            assert_never(fact)


def _effect(effect: Effect, bidders: bool) -> str:
    match effect.measure:
        case Measure.BID_MADE if bidders:
            line = _("The chance of making the bid fell from about {better}% to {played}%.")
        case Measure.BID_MADE:
            line = _("Their chance of making the bid rose from about {better}% to {played}%.")
        case Measure.OUR_BORGO:
            line = _("The chance of a Borgo fell from about {better}% to {played}%.")
        case Measure.THEIR_BORGO:
            line = _("The risk of a Borgo rose from about {better}% to {played}%.")
        case Measure.OUR_TRUMPS:
            line = _("The better move gains {points} more in trumps, on average.")
        case Measure.THEIR_TRUMPS:
            line = _("The better move leaves them {points} less in trumps, on average.")
        case Measure.OUR_CARDS:
            line = _("The better move gains {points} more in cards, on average.")
        case _:
            assert_never(effect.measure)
    points = round(abs(effect.better - effect.played))
    step = 5 if abs(effect.better - effect.played) >= 0.1 else 1
    better, played = _percent(effect.better, step), _percent(effect.played, step)
    return line.format(better=better, played=played, points=points)


def _percent(chance: float, step: int = 5) -> int:
    return step * round(100 * chance / step)
