"""Why a hint's move is good. The reason is what it does better than the other moves in playouts,
and anything that it states as a fact has been checked against the view.
"""

import numpy as np

from ropjarka_protocol.errors import N_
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

from .bidding import SOUND, Threat, shuts_out
from .card_counting import (
    ACES,
    HALVES,
    is_top,
    possible_cards,
    settles_trick,
    takes_over,
    uncalled_marriages,
)
from .cardplay import sensible_calls
from .move_values import BLOCK_WORLDS, Outlook, blocked_by, move_values

WORLDS = 200
SLIGHT, A_TRUMP_AT_STAKE = 1.0, 15.0  # points


def reason_for(view: View, move: Move, last_deal: bool = False) -> str:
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
            return _bid_reason(view, move, last_deal)
        case Pass():
            return _pass_reason(view, last_deal)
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
            return _card_reason(view, card, last_deal)
        case Claim():
            return N_("Your cards take every trick that is left.")


def _bid_reason(view: View, bid: Bid, last_deal: bool) -> str:
    if view.deal.bidder is None:
        return N_("Your team must open the auction, and this is a fair start.")
    match blocked_by(view, bid, last_deal):
        case Threat.WIN:
            return N_("The bid may fail, but if you pass the other team may well win the match.")
        case Threat.BORGO:
            return N_("The bid may fail, but if you pass the other team may well take a Borgo.")
    if move_values(view, 0, BLOCK_WORLDS, [bid], last_deal).outlooks[bid].bid_made < SOUND:
        return N_("The bid may fail, but leaving it to the other team looks worse.")
    if bid.amount > view.deal.bids[0] and shuts_out(view, bid.amount):
        return N_("The other team cannot bid higher than this.")
    return N_("With your partner's four cards, you will probably make this bid.")


def _pass_reason(view: View, last_deal: bool) -> str:
    outlooks = move_values(view, 0, BLOCK_WORLDS, (), last_deal).outlooks
    if outlooks[Bid(view.deal.bids[0])].bid_made < SOUND:
        return N_("Bidding higher looks too risky: a team that falls short loses its bid.")
    return N_("You might make a higher bid, but defending looks better for the match.")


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


def _card_reason(view: View, card: Card, last_deal: bool) -> str:
    if sensible_calls(view):
        return N_("You could declare or ask, but playing on without a call looks better.")
    if view.playable == 1 << card:
        return N_("This is the only card you may play.")
    others = dict(move_values(view, 0, WORLDS, [Play(card)], last_deal).outlooks)
    own = others.pop(Play(card))
    gain = Outlook(*np.subtract(own, np.mean([*others.values()] or [own], axis=0)))
    if gain.points < SLIGHT and gain.match_won < 0.01:
        return N_("It hardly matters which card you play here.")
    if aim := _aim(view, card, gain):
        return aim
    # What is as true of every other card is no reason to choose this one.
    fact = card_fact(view, card)
    if fact and any(card_fact(view, other) != fact for other in each(view.playable)):
        return fact
    return N_("This card should bring your team the most points in the end.")


def _aim(view: View, card: Card, gain: Outlook) -> str | None:
    """What the card gains most, unless that is card points."""
    deal = view.deal
    bidding = team_of(view.seat) == team_of(deal.bidder or 0)
    wins = takes_over(view, card) and settles_trick(view, card)
    halves = uncalled_marriages(view)
    own_trump = N_("This helps your team to call a trump.")
    if wins and halves and not halves >> card & 1:
        own_trump = N_("Win this trick, and you can declare your marriage.")
    no_borgo = N_("This makes a Borgo against you less likely.")
    if wins:
        no_borgo = N_("This wins your team a trick, which stops a Borgo.")
    borgo = deal.bid + 100  # about what one is worth
    by_points = {
        None: 2 * gain.our_cards,
        own_trump: gain.our_trumps,
        N_("This makes it harder for the other team to call a trump."): -gain.their_trumps,
        N_("This improves your chance of a Borgo."): borgo * gain.our_borgo,
        no_borgo: -borgo * gain.their_borgo,
    }
    if gain.our_trumps >= A_TRUMP_AT_STAKE:
        return own_trump
    aim = max(by_points, key=by_points.__getitem__)
    # A trump or a Borgo also decides the bid, and says more about how.
    if aim is None and 2 * deal.bid * gain.bid_made * (1 if bidding else -1) > by_points[None]:
        if bidding:
            return N_("This improves your chance of making the bid.")
        return N_("This makes the other team more likely to fall short of its bid.")
    return aim


def card_fact(view: View, card: Card) -> str | None:
    """What a card does for the points in this trick."""
    if takes_over(view, card) and settles_trick(view, card):
        return N_("The other team cannot beat this card.")
    return _follow_fact(view, card) if view.deal.trick.cards else _lead_fact(view, card)


def _lead_fact(view: View, card: Card) -> str | None:
    trump = view.deal.trump
    if is_top(view, card):
        return N_("Nobody else has a higher card in this suit.")
    suits = [set(map(suit_of, each(cards))) for cards in possible_cards(view)]
    if suit_of(card) == trump and trump in suits[view.seat - 1] | suits[view.seat - 3]:
        return N_("Leading trump makes the others play theirs.")
    if suit_of(card) not in suits[view.seat - 2] and trump in suits[view.seat - 2]:
        return N_("Your partner is out of this suit and may be able to trump it.")
    return None if CARD_POINTS[card] else N_("This card is worth no points, so it is a cheap lead.")


def _follow_fact(view: View, card: Card) -> str:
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
