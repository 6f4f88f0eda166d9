"""Why one move was better than another: the largest difference in what they lead to, and a fact
that the player could have seen. A fact is given only if the playouts agree that it mattered.
"""

from ropjarka_protocol.rules.cards import CARD_POINTS, Card, Cards, marriages
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Declare, Give, Move, Play, Raise
from ropjarka_protocol.rules.seats import partner_of, team_of
from ropjarka_protocol.rules.view import View

from ..bots.card_counting import (
    ACES,
    holder_after,
    is_top,
    settles_trick,
    takes_over,
    uncalled_marriages,
)
from ..bots.move_values import Outlook
from .notes import Effect, Fact, Measure

MATTERS = 3.0  # points, on average


def main_effect(view: View, move: Move, played: Outlook, better: Outlook) -> Effect:
    deal = view.deal
    bidding = team_of(view.seat) == team_of(deal.bidder or 0)
    bid = move.amount if isinstance(move, Raise) else deal.bid
    worth = {  # in points on the score sheet, roughly
        Measure.OUR_CARDS: 2,
        Measure.OUR_TRUMPS: 2,  # counted double, since it also explains a bid that is made
        Measure.THEIR_TRUMPS: -2,
        Measure.BID_MADE: 2 * bid if bidding else -2 * bid,
        Measure.OUR_BORGO: bid + max(0, deal.standing.score[1 - team_of(view.seat)]),
        Measure.THEIR_BORGO: -bid - max(0, deal.standing.score[team_of(view.seat)]),
    }
    effects = (Effect(m, getattr(played, m.value), getattr(better, m.value)) for m in Measure)
    return max(effects, key=lambda each: worth[each.measure] * (each.better - each.played))


def fact_for(
    view: View, played: Move, better: Move, outlook: Outlook, better_outlook: Outlook
) -> Fact | None:
    more_trumps = better_outlook.our_trumps - outlook.our_trumps >= MATTERS
    more_cards = better_outlook.our_cards - outlook.our_cards >= MATTERS / 2
    match played, better:
        case Play(), Declare():
            return Fact.UNDECLARED
        case Give(given), Give(instead) if given and instead:
            return _gift_fact(view, given, instead, more_trumps)
        case Play(card), Play(instead):
            halves = uncalled_marriages(view)
            if more_trumps and halves >> card & 1 and not halves >> instead & 1:
                return Fact.BROKE_MARRIAGE
            return _trick_fact(view, card, instead, more_cards)
    return None


def _gift_fact(view: View, given: Cards, instead: Cards, more_trumps: bool) -> Fact | None:
    def whole(gift: Cards) -> set[int]:
        return {*marriages(gift), *marriages(view.hand & ~gift)}

    if more_trumps and whole(instead) > whole(given):
        return Fact.SPLIT_MARRIAGE
    if view.deal.phase is Phase.GIVE_BACK:
        return None
    if more_trumps and set(marriages(instead)) & set(marriages(view.hand & ~given)):
        return Fact.KEPT_MARRIAGE
    return Fact.KEPT_ACE if (instead & ACES).bit_count() > (given & ACES).bit_count() else None


def _trick_fact(view: View, card: Card, instead: Card, more_cards: bool) -> Fact | None:
    def ours(choice: Card) -> bool:
        return team_of(holder_after(view, choice)) == team_of(view.seat)

    def sure_for_partner(choice: Card) -> bool:
        return holder_after(view, choice) == partner_of(view.seat) and settles_trick(view, choice)

    extra = CARD_POINTS[card] - CARD_POINTS[instead]
    if not ours(card) and takes_over(view, instead) and settles_trick(view, instead):
        return Fact.SURE_TRICK
    if sure_for_partner(instead) and takes_over(view, card):
        return Fact.OVERTOOK
    if not more_cards:
        return None
    if sure_for_partner(card) and sure_for_partner(instead) and extra < 0:
        return Fact.FED_TOO_LITTLE
    if not ours(card) and not ours(instead) and settles_trick(view, card) and extra > 0:
        return Fact.GAVE_POINTS
    if not view.deal.trick.cards and is_top(view, instead) and not is_top(view, card):
        return Fact.UNSAFE_LEAD
    if CARD_POINTS[card] >= 10 and extra > 0 and not settles_trick(view, card):
        return Fact.RISKED_POINTS
    return None
