"""What happened in a deal, move by move."""

from collections.abc import Callable
from typing import assert_never

from ropjarka_protocol.rules.auction import limit
from ropjarka_protocol.rules.cards import TRUMP_POINTS, Card, bits, points
from ropjarka_protocol.rules.deal import Deal, Phase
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
from ropjarka_protocol.rules.seats import Seat, partner_of, team_of
from ropjarka_protocol.rules.tricks import Trick

from ..i18n import _
from .cards import card_name, in_order, suit_name
from .house_rules import why_claim_wins
from .phrases import Names, all_of

Spelling = Callable[[Card], str]  # `card_name` or `card_face`


def narrate(names: Names, seat: Seat, move: Move, spell: Spelling = card_name) -> str:
    return _deed(seat, move).format(
        name=names[seat], partner=names[partner_of(seat)], **_details(move, spell)
    )


def advise(names: Names, seat: Seat, move: Move, spell: Spelling = card_name) -> str:
    """A move as an instruction, for a hint."""
    return _advice(seat, move).format(partner=names[partner_of(seat)], **_details(move, spell))


def forced_sentence(move: Move, spell: Spelling = card_name) -> str:
    """Of a move that is about to be made for the player."""
    if isinstance(move, Play):
        return _("You can only play {card}.").format(card=spell(move.card))
    return _("You have no marriage to name.")


def consequence(names: Names, deal: Deal, index: int = -1) -> str | None:
    """What one of a deal's moves settled, by default the latest: the auction, or tricks."""
    moves = [move for _seat, move in deal.history]
    move, later = moves[index], moves[index:][1:]
    if isinstance(move, Play):
        tricks, lying = divmod(deal.played.bit_count() - sum(isinstance(m, Play) for m in later), 4)
        return None if lying else trick_won(names, deal.tricks[tricks - 1])
    if isinstance(move, Claim):
        return why_claim_wins(deal)
    closed = isinstance(later[0], Give) if later else deal.phase is not Phase.AUCTION
    if isinstance(move, Bid | Pass) and closed and deal.bidder is not None:
        bid = max(each.amount for each in moves if isinstance(each, Bid))  # before any raise
        won = _("{name} wins the auction at {bid}.").format(name=names[deal.bidder], bid=bid)
        return f"{limit_reached(names, deal)} {won}".lstrip()
    return None


def limit_reached(names: Names, deal: Deal) -> str:
    """Why the auction is over, if nobody passed."""
    passed = any(isinstance(move, Pass) for _seat, move in deal.history)
    if passed or deal.bidder is None or deal.phase is Phase.AUCTION:
        return ""
    other = next(seat for seat in deal.appointed if seat != deal.bidder)
    return _("{name} cannot bid higher: the team's limit is {limit}.").format(
        name=names[other], limit=limit(deal.standing, team_of(other))
    )


def story(names: Names, deal: Deal, since: int = 0, spell: Spelling = card_name) -> list[str]:
    """The deal's moves from the one numbered `since`, each followed by what it settled."""
    lines: list[str | None] = []
    for index, (seat, move) in enumerate(deal.history[since:], since):
        lines += narrate(names, seat, move, spell), consequence(names, deal, index)
    return list(filter(None, lines))


def trick_won(names: Names, trick: Trick) -> str:
    return _("{name} takes the trick, with {points} points.").format(
        name=names[trick.winner], points=points(bits(trick.cards))
    )


def trick_cards(names: Names, trick: Trick, spell: Spelling = card_name) -> str:
    """Each player's name and card, from the lead on."""
    return "; ".join(
        f"{names[(trick.leader + place) % 4]}: {spell(card)}"
        for place, card in enumerate(trick.cards)
    )


def _details(move: Move, spell: Spelling) -> dict[str, object]:
    match move:
        case Bid(amount) | Raise(amount):
            return {"amount": amount}
        case Give(cards) | Claim(cards) if cards:
            return {"cards": all_of(map(spell, in_order(cards)))}
        case Give():
            return {"cards": _("4 cards")}
        case Play(card):
            return {"card": spell(card)}
        case Declare(suit) | Answer(suit) if suit is not None:
            return {"suit": suit_name(suit), "points": TRUMP_POINTS[suit]}
    return {}


def _deed(seat: Seat, move: Move) -> str:
    match move:
        case Volunteer(True):
            return _("{name} wants to bid.")
        case Volunteer():
            return _("{name} would rather not bid.")
        case Appoint(chosen) if chosen == seat:
            return _("{name} will bid for the team.")
        case Appoint():
            return _("{name} lets {partner} bid for the team.")
        case Bid():
            return _("{name} bids {amount}.")
        case Pass():
            return _("{name} passes.")
        case Give():
            return _("{name} gives {partner} {cards}.")
        case Raise():
            return _("{name} raises the bid to {amount}.")
        case Play():
            return _("{name} plays {card}.")
        case Declare():
            return _("{name} declares {suit} trump, for {points} points.")
        case Ask():
            return _("{name} asks {partner} for a marriage.")
        case Answer(None):
            return _("{name} has no marriage.")
        case Answer():
            return _("{name} has one, and makes {suit} trump, for {points} points.")
        case Claim():
            return _("{name} claims the rest with {cards}.")
        case _:
            assert_never(move)


def _advice(seat: Seat, move: Move) -> str:
    match move:
        case Volunteer(True):
            return _("Say that you want to bid.")
        case Volunteer():
            return _("Say that you would rather not bid.")
        case Appoint(chosen) if chosen == seat:
            return _("Bid for the team yourself.")
        case Appoint():
            return _("Let {partner} bid for the team.")
        case Bid():
            return _("Bid {amount}.")
        case Pass():
            return _("Pass.")
        case Give():
            return _("Give {cards}.")
        case Raise():
            return _("Raise the bid to {amount}.")
        case Play():
            return _("Play {card}.")
        case Declare():
            return _("Declare {suit}.")
        case Ask():
            return _("Ask {partner} for a marriage.")
        case Answer(None):
            return _("Answer that you have no marriage.")
        case Answer():
            return _("Name {suit}.")
        case Claim():
            return _("Claim the rest.")
        case _:
            assert_never(move)
