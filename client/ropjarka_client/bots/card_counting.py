"""What a player can tell for certain from their view, by counting cards."""

from collections.abc import Iterator

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import (
    ACE,
    ALL_CARDS,
    DECK,
    MARRIAGES,
    SUIT_CARDS,
    SUITS,
    Card,
    Cards,
    Suit,
    bits,
    card_of,
    each,
    rank_of,
    suit_of,
)
from ropjarka_protocol.rules.deal import Deal
from ropjarka_protocol.rules.moves import Answer, Move, Play
from ropjarka_protocol.rules.seats import SEATS, Seat, partner_of, team_of
from ropjarka_protocol.rules.tricks import beats, callable_suits
from ropjarka_protocol.rules.view import View

ACES = bits(card_of(suit, ACE) for suit in SUITS)
HALVES = sum(MARRIAGES)
HONOURS = ACES | HALVES
# BEATERS[trump][card] is the set of cards that would take a trick from that card.
BEATERS: dict[Suit | None, tuple[Cards, ...]] = {
    trump: tuple(bits(card for card in DECK if beats(card, best, trump)) for best in DECK)
    for trump in (None, *SUITS)
}


def replay(deal: Deal) -> Iterator[tuple[Deal, Seat, Move]]:
    """Each move so far, with the public state in which it was made."""
    before = deal.start
    for seat, move in deal.history:
        yield before, seat, move
        before = apply(before, seat, move)


def unseen(view: View) -> Cards:
    """The cards in the other three hands."""
    return ALL_CARDS & ~view.deal.played & ~view.hand


def voids(deal: Deal) -> list[Cards]:
    """For each seat, all the cards of the suits that it has failed to follow."""
    lacks = [0] * 4
    for trick in (*deal.tricks, deal.trick):
        free_trump = trick.trump if deal.rules.trump_freely else None
        for place, card in enumerate(trick.cards):
            if suit_of(card) not in (trick.led, free_trump):
                lacks[(trick.leader + place) % 4] |= SUIT_CARDS[suit_of(trick.cards[0])]
    return lacks


def played_by(deal: Deal, seat: Seat) -> Cards:
    return bits(move.card for who, move in deal.history if who == seat and isinstance(move, Play))


def denied_marriages(deal: Deal) -> list[Cards]:
    """For each seat, the marriages that it has said it does not hold."""
    denied = [0] * 4
    if any(move == Answer(None) for _, move in deal.history):
        for before, seat, move in replay(deal):
            if move == Answer(None):
                denied[seat] |= sum(MARRIAGES[suit] for suit in before.open_suits)
    return denied


def partner_may_answer(view: View) -> bool:
    """Whether the partner could have a marriage to name."""
    partner = partner_of(view.seat)
    possible = possible_cards(view)[partner] & ~denied_marriages(view.deal)[partner]
    return bool(callable_suits(possible, view.deal.open_suits))


def possible_cards(view: View) -> list[Cards]:
    """For each seat, the cards that it may hold, going by voids, gifts and called marriages."""
    placed = [0] * 4
    placed[partner_of(view.seat)] = view.gave & ~view.hand
    for call in view.deal.calls:
        placed[call.seat] |= MARRIAGES[call.suit]
    free = unseen(view) & ~(placed[0] | placed[1] | placed[2] | placed[3])
    lacks = voids(view.deal)
    return [
        view.hand if seat == view.seat else (free | placed[seat]) & unseen(view) & ~lacks[seat]
        for seat in SEATS
    ]


def uncalled_marriages(view: View) -> Cards:
    """The kings and queens in hand that could still be called."""
    return sum(MARRIAGES[suit] for suit in callable_suits(view.hand, view.deal.open_suits))


def is_top(view: View, card: Card) -> bool:
    """Whether no other hand holds a higher card of the suit."""
    return not unseen(view) & BEATERS[None][card]


def best_card(deal: Deal) -> Card:
    """The card that holds the trick in progress."""
    return deal.trick.cards[(deal.trick.winner - deal.trick.leader) % 4]


def takes_over(view: View, card: Card) -> bool:
    """Whether the card would hold the trick, for now."""
    deal = view.deal
    return not deal.trick.cards or beats(card, best_card(deal), deal.trump)


def holder_after(view: View, card: Card) -> Seat:
    return view.seat if takes_over(view, card) else view.deal.trick.winner


def settles_trick(view: View, card: Card) -> bool:
    """Whether the team that holds the trick after this card is certain to take it."""
    deal = view.deal
    best = card if takes_over(view, card) else best_card(deal)
    team = team_of(holder_after(view, card))
    possible = possible_cards(view)
    later = [(view.seat + step) % 4 for step in range(1, 4 - len(deal.trick.cards))]
    threats = BEATERS[deal.trump][best]
    return not any(possible[seat] & threats for seat in later if team_of(seat) != team)


def can_spare(view: View, card: Card) -> bool:
    """Whether a card is better added to a partner's trick than kept to win one of its own."""
    deal = view.deal
    if suit_of(card) == deal.trump:
        return deal.trick.led == deal.trump and not is_top(view, card)
    defending = team_of(view.seat) != team_of(deal.bidder or 0)
    return not is_top(view, card) or (defending and rank_of(card) < ACE)


def marriages_worth_keeping(view: View) -> Cards:
    """With three cards left, a marriage can be called only if our team wins this very trick."""
    halves = uncalled_marriages(view)
    if not halves or view.hand.bit_count() != 3:
        return halves
    (spare,) = each(view.hand & ~halves)
    lost = team_of(holder_after(view, spare)) != team_of(view.seat) and settles_trick(view, spare)
    return 0 if lost else halves
