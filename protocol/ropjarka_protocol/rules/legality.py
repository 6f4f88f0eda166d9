"""Whether a move is legal, as far as public state can tell. `conditions` covers the rest."""

from ..errors import N_, IllegalMove
from .auction import BID_STEP, limit
from .cards import SUIT_NAMES, Cards, Suit
from .claiming import check_takes_the_rest
from .deal import Deal, Phase
from .moves import (
    GIFT_SIZE,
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
from .notation import card_text
from .seats import Seat, partner_of, team_of

_GIVING = (Give,), N_("Now you must give your partner four cards.")
_EXPECTED: dict[Phase, tuple[tuple[type, ...], str]] = {
    Phase.VOLUNTEER: ((Volunteer,), N_("Now you must say whether you want to bid for your team.")),
    Phase.APPOINT: ((Appoint,), N_("Now you must choose who bids for your team.")),
    Phase.AUCTION: ((Bid, Pass), N_("Now you must bid or pass.")),
    Phase.GIVE: _GIVING,
    Phase.GIVE_BACK: _GIVING,
    Phase.PLAY: ((Raise, Play, Declare, Ask, Claim), N_("Now you must play a card.")),
    Phase.ANSWER: ((Answer,), N_("Now you must answer whether you have a marriage.")),
}


def check_public(deal: Deal, seat: Seat, move: Move) -> None:
    """Raise `IllegalMove`, saying why, unless the table would let this move be made."""
    if deal.phase is Phase.OVER:
        raise IllegalMove(N_("The deal is over."))
    if seat != deal.turn:
        raise IllegalMove(N_("It is not your turn."))
    kinds, reminder = _EXPECTED[deal.phase]
    if not isinstance(move, kinds):
        raise IllegalMove(reminder)
    match move:
        case Appoint(chosen) if chosen not in (seat, partner_of(seat)):
            raise IllegalMove(N_("You can only choose yourself or your partner."))
        case Pass() if deal.bidder is None:
            raise IllegalMove(N_("The team that did not deal must open, but 0 is a bid."))
        case Raise() if deal.played or deal.raised:
            raise IllegalMove(N_("The bid can only be raised once, before the first lead."))
        case Bid(amount) | Raise(amount):
            _check_amount(deal, amount)
        case Give(cards) if cards is not None and cards.bit_count() != GIFT_SIZE:
            raise IllegalMove(N_("You must give exactly four cards."))
        case Play(card) if deal.played >> card & 1:
            raise IllegalMove(N_("{card} has already been played."), card=card_text(card))
        case Declare(suit):
            _check_just_won(deal)
            _check_open(deal, suit)
        case Answer(suit) if suit is not None:
            _check_open(deal, suit)
        case Ask():
            _check_just_won(deal)
            _check_question(deal)
        case Claim(cards):
            _check_claim(deal, cards)


def _check_amount(deal: Deal, amount: int) -> None:
    if amount in deal.bids:
        return
    top = limit(deal.standing, team_of(deal.turn))
    if amount % BID_STEP:
        raise IllegalMove(N_("Bids go in steps of 5."))
    if amount > top or not deal.bids:
        raise IllegalMove(N_("Your team's limit is {limit}."), limit=top)
    raise IllegalMove(N_("You must bid at least {amount}."), amount=deal.bids[0])


def _check_just_won(deal: Deal) -> None:
    if not deal.may_call and deal.rules.many_calls:
        raise IllegalMove(
            N_("You may declare or ask right after winning a trick, until you get an answer.")
        )
    if not deal.may_call:
        raise IllegalMove(N_("You may declare or ask once, right after winning a trick."))


def _check_open(deal: Deal, suit: Suit) -> None:
    if suit not in deal.open_suits:
        raise IllegalMove(
            N_("The marriage in {suit} is already called, or its king or queen is played."),
            suit=SUIT_NAMES[suit],
        )


def _check_question(deal: Deal) -> None:
    if deal.turn == deal.bidder:
        _check_bidder_has_declared(deal)
    # An open suit is two unplayed cards, but they may lie in two hands of one card each.
    if deal.hand_size(partner_of(deal.turn)) < 2:
        raise IllegalMove(N_("Your partner has too few cards for a marriage."))
    if not deal.open_suits:
        raise IllegalMove(N_("No marriage is left to ask for."))


def _check_bidder_has_declared(deal: Deal) -> None:
    calls = [m for seat, m in deal.history if seat == deal.turn and isinstance(m, Declare | Ask)]
    if not calls:
        raise IllegalMove(N_("The bidder may ask only after declaring a marriage of their own."))
    if deal.rules.own_trump_each_ask and calls[-1] == Ask():
        raise IllegalMove(N_("The bidder may ask again only after declaring another marriage."))


def _check_claim(deal: Deal, hand: Cards | None) -> None:
    if deal.trick.cards:
        raise IllegalMove(N_("Only the player on lead may claim the rest."))
    size = deal.hand_size(deal.turn)
    if size < 2:
        raise IllegalMove(N_("With one card left there is nothing to claim: play it."))
    if hand is None:
        return
    if hand & deal.played or hand.bit_count() != size:
        raise IllegalMove(N_("A claim must show the whole hand, and nothing else."))
    check_takes_the_rest(deal, hand)
