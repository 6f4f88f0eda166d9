"""A bot's move, with a reason that has been checked against the view."""

import random
from dataclasses import dataclass

from ropjarka_protocol.errors import N_
from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import CARD_POINTS, Card, Cards, each, marriages, suit_of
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
from ropjarka_protocol.rules.seats import partner_of, team_of
from ropjarka_protocol.rules.view import View

from .card_counting import (
    ACES,
    HALVES,
    is_top,
    possible_cards,
    settles_trick,
    takes_over,
    uncalled_marriages,
)
from .levels import choose


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str  # in English; the screen translates it


def hint(level: str, view: View, rng: random.Random, last_deal: bool = False) -> Hint:
    move = choose(level, view, rng, last_deal)
    return Hint(move, reason_for(view, move))


def reason_for(view: View, move: Move) -> str:
    match move:
        case Volunteer(True):
            return N_("Your hand looks strong enough to bid on.")
        case Volunteer():
            return N_("Your partner may well have a better hand to bid on.")
        case Appoint(seat) if seat == view.seat:
            return N_("Your hand is probably the better one to bid on.")
        case Appoint():
            return N_("Your partner may well have a better hand to bid on.")
        case Bid():
            return _bid_reason(view, move)
        case Pass():
            return N_("Bidding higher looks too risky: a team that falls short loses its bid.")
        case Raise():
            return N_("A higher bid costs the other team more if you take every trick.")
        case Give(cards):
            return _gift_reason(view, cards or 0)
        case Declare():
            return N_("A marriage scores points and makes its suit trump.")
        case Ask():
            return N_("If your partner has a marriage, your team scores it.")
        case Answer(None):
            return N_("You have no marriage to name.")
        case Answer():
            return N_("You must name a marriage, and your team scores it.")
        case Play(card):
            return _card_reason(view, card)
        case Claim():
            return N_("Your cards take every trick that is left.")


def _bid_reason(view: View, bid: Bid) -> str:
    if apply(view.deal, view.seat, bid).phase is not Phase.AUCTION:
        return N_("The other team cannot bid higher than this.")
    if view.deal.bidder is None:
        return N_("Your team must open the auction, and this is a fair start.")
    if marriages(view.hand):
        return N_("Your marriage can help you make the bid.")
    return N_("The bidder gets four cards and the first lead, which looks worth this bid.")


def _gift_reason(view: View, gift: Cards) -> str:
    kept = view.hand & ~gift
    if view.deal.phase is Phase.GIVE:
        if marriages(gift):
            return N_("The bidder can declare this marriage after winning a trick.")
        if gift & ACES and gift & HALVES:
            return N_("Aces win tricks, and a king or queen may complete the bidder's marriage.")
        if gift & ACES:
            return N_("An ace wins the bidder a trick.")
        if gift & HALVES:
            return N_("A king or queen may complete the bidder's marriage.")
        return N_("These look like the cards that the bidder can use best.")
    if marriages(kept) and marriages(gift):
        return N_("Declare the marriage you keep, then ask your partner for the other.")
    if marriages(kept) and kept & ACES:
        return N_("Keep a marriage, and an ace to win a trick so that you can declare it.")
    if marriages(kept):
        return N_("Keep your marriage: you can declare it once you win a trick.")
    return N_("Keep the cards most likely to win tricks.")


def _card_reason(view: View, card: Card) -> str:
    if view.playable == 1 << card:
        return N_("This is the only card you may play.")
    wins = takes_over(view, card) and settles_trick(view, card)
    if wins and uncalled_marriages(view) and not uncalled_marriages(view) >> card & 1:
        return N_("Win this trick, and you can declare your marriage.")
    if wins and view.deal.tricks_won[team_of(view.seat)] == 0 < len(view.deal.tricks):
        return N_("This wins your team a trick, which stops a Borgo.")
    if wins:
        return N_("The other team cannot beat this card.")
    return _follow_reason(view, card) if view.deal.trick.cards else _lead_reason(view, card)


def _lead_reason(view: View, card: Card) -> str:
    trump = view.deal.trump
    if is_top(view, card):
        return N_("Nobody else has a higher card in this suit.")
    if suit_of(card) == trump:
        return N_("Leading trump makes the others play theirs.")
    partner_suits = set(map(suit_of, each(possible_cards(view)[partner_of(view.seat)])))
    if suit_of(card) not in partner_suits and trump in partner_suits:
        return N_("Your partner is out of this suit and may be able to trump it.")
    if not CARD_POINTS[card]:
        return N_("This card is worth no points, so it is a cheap lead.")
    return N_("This card may lose the trick, but it looks best for the rest of the deal.")


def _follow_reason(view: View, card: Card) -> str:
    trick = view.deal.trick
    if takes_over(view, card):
        if suit_of(card) != trick.led:
            return N_("You cannot follow suit, so you may trump the trick.")
        return N_("This beats the cards played so far.")
    ours = trick.winner == partner_of(view.seat)
    if ours and CARD_POINTS[card] and settles_trick(view, card):
        return N_("Your partner is sure to win this trick, so add points to it.")
    if ours and CARD_POINTS[card]:
        return N_("Your partner is winning the trick so far, so add points to it.")
    if ours:
        return N_("Your partner is winning the trick so far, so save your better cards.")
    if not CARD_POINTS[card]:
        return N_("This card gives the other team no points.")
    if not settles_trick(view, card):
        return N_("Your partner plays after you and may still win these points.")
    return N_("This gives away points, but it looks like the smallest loss.")
