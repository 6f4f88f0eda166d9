"""From a typed line to a move. Whether the move is legal is for the rules to say."""

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.cards import Card, Suit, bits
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import (
    Answer,
    Appoint,
    Ask,
    Bid,
    Claim,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Raise,
    Volunteer,
)
from ropjarka_protocol.rules.seats import Seat, partner_of
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from ..i18n import _
from ..loose_matching import fold, meant_by
from ..words.cards import card_name, in_order, suit_name
from ..words.phrases import Names, one_of
from ..words.steps import worth_asking
from .typed_cards import looks_like_cards, read_cards, read_suit
from .vocabulary import Word, split


def read_move(line: str, names: Names, view: View) -> Move | None:
    """None if the line is no move at all. Raises `Explained` if it is half of one."""
    word, rest = split(line)
    match word:
        case Word.BID:
            return Bid(_amount(rest, view))
        case Word.RAISE:
            amount = _amount(rest, view)
            return Bid(amount) if view.deal.phase is Phase.AUCTION else Raise(amount)
        case Word.PASS if not rest:
            return Pass()
        case Word.CLAIM if fold(rest).rstrip(".!") in ("", "the rest"):
            return Claim(view.hand)
        case Word.ASK:
            return Ask()
        case Word.DECLARE if view.deal.phase is Phase.ANSWER:
            return Answer(_marriage(rest, view))
        case Word.DECLARE:
            return Declare(_marriage(rest, view))
        case Word.GIVE:
            return Give(bits(read_cards(rest, view.hand)))
        case Word.PLAY:
            return _one_card(rest, view)
        case Word.VOLUNTEER | Word.APPOINT | Word.ANSWER:
            return _reply(rest, names, view)
    return _reply(line, names, view)


def read_card(line: str, view: View) -> Card | None:
    """A card that is named out of turn."""
    word, rest = split(line)
    text = rest if word is Word.PLAY else line
    return _one_card(text, view).card if looks_like_cards(text) else None


def how_to_type(view: View) -> str:
    match view.deal.phase:
        case Phase.VOLUNTEER:
            return _("Type yes or no.")
        case Phase.APPOINT:
            return _("Type me or partner.")
        case Phase.AUCTION:
            return _("Type a number.") if view.deal.bidder is None else _("Type a number or pass.")
        case Phase.GIVE | Phase.GIVE_BACK:
            return _("Type four cards on one line, in the form 10h or ace of hearts.")
        case Phase.ANSWER:
            suits = callable_suits(view.hand, view.deal.open_suits)
            return _("Type {words}.").format(words=one_of([*map(suit_name, suits)] or [_("none")]))
    ways = [_("a card, such as {card}").format(card=card_name(in_order(view.playable)[0]))]
    if view.deal.bids:
        ways.insert(0, _("raise {amount}").format(amount=view.deal.bids[0]))
    if view.offered_claim():
        ways.insert(0, _("claim"))
    if worth_asking(view):
        ways.insert(0, _("ask"))
    for suit in reversed(callable_suits(view.hand, view.deal.open_suits)):
        if view.allows(Declare(suit)):
            ways.insert(0, _("declare {suit}").format(suit=suit_name(suit)))
    return _("Type {words}.").format(words=one_of(ways))


def _reply(line: str, names: Names, view: View) -> Move | None:
    """A line without a verb answers the question of the moment."""
    word, rest = split(line)
    word = None if rest else word
    match view.deal.phase:
        case Phase.VOLUNTEER if word in (Word.YES, Word.NO):
            return Volunteer(word is Word.YES)
        case Phase.APPOINT if (seat := _teammate(line, word, names, view)) is not None:
            return Appoint(seat)
        case Phase.AUCTION if line.strip(" -−").isdecimal() or fold(line) == "max":
            return Bid(_amount(line, view))
        case Phase.ANSWER if word in (Word.NO, Word.NONE):
            return Answer(None)
        case Phase.ANSWER if word is Word.YES or read_suit(line) is not None:
            return Answer(_marriage("" if word else line, view))
        case Phase.GIVE | Phase.GIVE_BACK if looks_like_cards(line):
            return Give(bits(read_cards(line, view.hand)))
        case Phase.PLAY if looks_like_cards(line):
            return _one_card(line, view)
    return None


def _teammate(line: str, word: Word | None, names: Names, view: View) -> Seat | None:
    team = view.seat, partner_of(view.seat)
    if word in (Word.ME, Word.PARTNER):
        return team[word is Word.PARTNER]
    called = meant_by(line, team, lambda seat: [names[seat]])
    return called[0] if len(called) == 1 else None


def _amount(text: str, view: View) -> int:
    digits = fold(text).removeprefix("to ").removeprefix("till ").replace("−", "-")
    if digits == "max" and view.deal.bids:
        return view.deal.bids[-1]
    if not (digits.removeprefix("-").isdecimal() and len(digits) < 9):
        raise Explained(N_("Give the amount as a number, such as 120."))
    return int(digits)


def _marriage(text: str, view: View) -> Suit:
    named, held = read_suit(text), callable_suits(view.hand, view.deal.open_suits)
    if named is not None:
        return named
    if not held:
        raise Explained(N_("You have no marriage to name."))
    if text or len(held) > 1:
        raise Explained(N_("Name the suit: {suits}."), suits=one_of(map(suit_name, held)))
    return held[0]


def _one_card(text: str, view: View) -> Play:
    cards = read_cards(text, view.hand)
    if len(cards) != 1:
        raise Explained(N_("Play one card."))
    return Play(cards[0])
