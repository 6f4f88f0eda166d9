"""The `easy` level: rules of thumb, with no look-ahead."""

from ropjarka_protocol.rules.cards import (
    ACE,
    CARD_POINTS,
    KING,
    MARRIAGES,
    QUEEN,
    SUIT_CARDS,
    SUITS,
    TEN,
    TRUMP_POINTS,
    Card,
    Cards,
    bits,
    card_of,
    each,
    marriages,
    rank_of,
    suit_of,
)
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import (
    GIFT_SIZE,
    Answer,
    Appoint,
    Ask,
    Bid,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Volunteer,
)
from ropjarka_protocol.rules.seats import partner_of, team_of
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from .card_counting import (
    best_card,
    can_spare,
    is_top,
    marriages_worth_keeping,
    partner_may_answer,
    possible_cards,
    settles_trick,
    takes_over,
)

FAIR_HAND = 125
OPENING_BID = 100


def choose(view: View) -> Move:
    deal = view.deal
    held = callable_suits(view.hand, deal.open_suits)
    match deal.phase:
        case Phase.VOLUNTEER:
            return Volunteer(_worth(view.hand) >= FAIR_HAND)
        case Phase.APPOINT:
            partner = partner_of(view.seat)
            needed = FAIR_HAND + (20 if (partner, Volunteer(True)) in deal.history else -20)
            return Appoint(view.seat if _worth(view.hand) >= needed else partner)
        case Phase.AUCTION:
            return _bid(view)
        case Phase.GIVE:
            best_first = sorted(each(view.hand), key=lambda card: -_use_to_bidder(view.hand, card))
            return Give(bits(best_first[:GIFT_SIZE]))
        case Phase.GIVE_BACK:
            worst_first = sorted(each(view.hand), key=lambda card: _use_in_hand(view.hand, card))
            return Give(bits(worst_first[:GIFT_SIZE]))
        case Phase.ANSWER:
            return Answer(held[0] if held else None)
    if deal.may_call and held:
        return Declare(held[0])
    if deal.may_call and view.allows(Ask()) and partner_may_answer(view):
        return Ask()
    return Play(_follow(view) if deal.trick.cards else _lead(view))


def _worth(hand: Cards) -> int:
    """Roughly the points that a hand can count on as bidder, with a partner's help."""
    total = 80
    for suit in SUITS:
        ace, ten = (hand >> card_of(suit, rank) & 1 for rank in (ACE, TEN))
        halves = (hand & MARRIAGES[suit]).bit_count()
        total += (
            15 * ace + 5 * ten + (0, TRUMP_POINTS[suit] // 8, TRUMP_POINTS[suit] * 3 // 4)[halves]
        )
    return total


def _bid(view: View) -> Move:
    bids = [amount for amount in view.deal.bids if amount <= _worth(view.hand)]
    if not bids:
        return Pass()
    return Bid(next((amount for amount in bids if amount >= OPENING_BID), bids[-1]))


def _use_to_bidder(hand: Cards, card: Card) -> int:
    suit, rank = suit_of(card), rank_of(card)
    if rank in (KING, QUEEN):
        return (100 if suit in marriages(hand) else 20) - suit
    return 50 if rank == ACE else rank


def _use_in_hand(hand: Cards, card: Card) -> int:
    suit, rank = suit_of(card), rank_of(card)
    married = suit in marriages(hand)
    if rank == ACE or (married and rank in (KING, QUEEN)):
        return 100 - suit
    if rank == TEN and hand >> card_of(suit, ACE) & 1:
        return 80
    return 30 * married + 4 * (hand & SUIT_CARDS[suit]).bit_count() + rank


def _cost(view: View, card: Card) -> int:
    """How much it hurts to part with a card."""
    married = marriages_worth_keeping(view) >> card & 1
    trump = suit_of(card) == view.deal.trump
    return 200 * married + 60 * trump + 30 * is_top(view, card) + 5 * CARD_POINTS[card] + card % 9


def _by_cost(view: View) -> list[Card]:
    """The legal cards, cheapest first. A marriage is broken only for want of another card."""
    cards = view.playable & ~marriages_worth_keeping(view) or view.playable
    return sorted(each(cards), key=lambda card: _cost(view, card))


def _lead(view: View) -> Card:
    cards, trump = _by_cost(view), view.deal.trump
    rivals = possible_cards(view)[1 - team_of(view.seat) :: 2]
    trumping = [held for held in rivals if trump is not None and held & SUIT_CARDS[trump]]
    followed = [c for c in cards if all(held & SUIT_CARDS[suit_of(c)] for held in trumping)]
    tops = [card for card in followed if is_top(view, card)]
    if not trumping:  # there are no trumps to draw, and ours can wait
        tops = [card for card in tops if suit_of(card) != trump] or tops
    return tops[-1] if tops else cards[0]


def _follow(view: View) -> Card:
    deal, cards = view.deal, _by_cost(view)
    losers = [card for card in cards if not takes_over(view, card)]
    if deal.trick.winner == partner_of(view.seat) and losers:
        if settles_trick(view, losers[0]):
            return _most_points(view, losers)
        if is_top(view, best_card(deal)):
            return losers[0]
    for card in cards:
        safe = is_top(view, card) or suit_of(card) != deal.trick.led or settles_trick(view, card)
        if safe and card not in losers:
            return card
    return cards[0]


def _most_points(view: View, cards: list[Card]) -> Card:
    spare = [card for card in cards if can_spare(view, card)]
    return max(spare or cards[:1], key=lambda card: CARD_POINTS[card])
