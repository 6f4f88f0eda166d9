"""How a move changes the public state of a deal."""

from typing import assert_never

from msgspec.structs import replace

from .cards import HAND_SIZE, Card
from .deal import Call, Deal, Phase
from .legality import check_public
from .moves import (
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
from .scoring import Outcome, borgo_by_tricks, penalty, settle
from .seats import Seat, left_of, partner_of, team_of
from .tricks import Trick


def apply(deal: Deal, seat: Seat, move: Move) -> Deal:
    """The deal after a move, or `IllegalMove`. The caller answers for the hidden hand."""
    check_public(deal, seat, move)
    seen = Give(None) if isinstance(move, Give) else move
    history = (*deal.history, (seat, seen))
    if isinstance(move, Play):  # most moves are, so it gets by with one copy of the deal
        return _play(deal, move.card, history)
    deal = replace(deal, history=history)
    match move:
        case Volunteer():
            phase = Phase.APPOINT if len(deal.history) == 2 else Phase.VOLUNTEER
            return replace(deal, phase=phase, turn=left_of(seat))
        case Appoint(chosen) if not deal.appointed:
            return replace(deal, appointed=(chosen,), turn=left_of(seat))
        case Appoint(chosen):
            opener = deal.appointed[0]
            return replace(deal, appointed=(opener, chosen), phase=Phase.AUCTION, turn=opener)
        case Bid(amount):
            deal = replace(deal, bidder=seat, bid=amount, turn=_rival(deal, seat))
            return deal if deal.bids else _end_auction(deal, seat)
        case Pass():
            return _end_auction(deal, _rival(deal, seat))
        case Give() if deal.phase is Phase.GIVE:
            return replace(deal, phase=Phase.GIVE_BACK, turn=partner_of(seat))
        case Give():
            return replace(deal, phase=Phase.PLAY, trick=Trick(seat))
        case Raise(amount):
            return replace(deal, bid=amount, raised=True)
        case Declare(suit):
            calls = (*deal.calls, Call(seat, suit, False))
            return replace(deal, calls=calls, may_call=deal.rules.many_calls)
        case Ask():
            return replace(deal, phase=Phase.ANSWER, turn=partner_of(seat), may_call=False)
        case Answer(named):
            calls = deal.calls if named is None else (*deal.calls, Call(seat, named, True))
            return replace(deal, phase=Phase.PLAY, turn=partner_of(seat), calls=calls)
        case Claim(cards):
            return _scored(replace(deal, claimer=seat, shown=cards or 0, may_call=False))
        case _:
            assert_never(move)


def miscount(deal: Deal) -> Deal:
    """The deal after the seat on turn gave the wrong number of cards."""
    outcome = penalty(deal.standing, team_of(deal.turn), deal.bid, deal.rules)
    return replace(deal, phase=Phase.OVER, outcome=outcome)


def _rival(deal: Deal, seat: Seat) -> Seat:
    first, second = deal.appointed
    return second if seat == first else first


def _end_auction(deal: Deal, bidder: Seat) -> Deal:
    return replace(deal, phase=Phase.GIVE, turn=partner_of(bidder))


def _play(deal: Deal, card: Card, history: tuple[tuple[Seat, Move], ...]) -> Deal:
    trick = Trick(deal.trick.leader, (*deal.trick.cards, card), deal.trump)
    tricks, turn, won = deal.tricks, left_of(deal.turn), len(trick.cards) == 4
    if won:
        tricks, turn = (*tricks, trick), trick.winner
    last = len(tricks) == HAND_SIZE
    deal = replace(
        deal,
        trick=Trick(turn) if won else trick,
        tricks=tricks,
        turn=turn,
        played=deal.played | 1 << card,
        may_call=won and not last,
        history=history,
    )
    return _scored(deal) if last else deal


def _scored(deal: Deal) -> Deal:
    bidders = team_of((deal.tricks[0] if deal.tricks else deal.trick).leader)
    cards, trumps = deal.card_points, deal.trump_points
    borgo = borgo_by_tricks(deal.tricks_won)
    after = settle(deal.standing, bidders, deal.bid, deal.points, borgo, deal.rules)
    outcome = Outcome(
        deal.standing, after, bidders, deal.bid, cards, trumps, borgo, rules=deal.rules
    )
    return replace(deal, phase=Phase.OVER, outcome=outcome)
