"""What is wanted now, and the explanation of each step that `?` gives."""

from ropjarka_protocol.match import Match, Step
from ropjarka_protocol.rules.auction import limit
from ropjarka_protocol.rules.cards import SUIT_CARDS, TRUMP_POINTS
from ropjarka_protocol.rules.claiming import cards_out, may_hold_marriage
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import Ask, Volunteer
from ropjarka_protocol.rules.seats import partner_of, team_of
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from ..i18n import _
from .cards import suit_name
from .house_rules import rules_explained
from .phrases import Names, one_of


def wanted(names: Names, view: View) -> str:
    """The question to the seat on turn. `offers` has what it may do besides."""
    deal, partner = view.deal, names[partner_of(view.seat)]
    top = limit(deal.standing, team_of(view.seat))
    match deal.phase:
        case Phase.VOLUNTEER:
            question = _("Do you want to bid for your team?")
        case Phase.APPOINT if (partner_of(view.seat), Volunteer(True)) in deal.history:
            question = _("{partner} wants to bid. Who bids for your team?")
        case Phase.APPOINT:
            question = _("{partner} would rather not bid. Who bids for your team?")
        case Phase.AUCTION if deal.bidder is None:
            question = _("Open the auction: bid from 0 to your limit of {limit}.")
        case Phase.AUCTION if len(deal.bids) == 1:
            question = _("Bid your limit of {limit}, or pass.")
        case Phase.AUCTION:
            question = _("Bid from {lowest} to your limit of {limit}, or pass.")
        case Phase.GIVE:
            question = _("Give {partner} four cards.")
        case Phase.GIVE_BACK:
            question = _("Give {partner} four cards back.")
        case Phase.ANSWER if callable_suits(view.hand, deal.open_suits):
            question = _("{partner} asks for a marriage, and you must name one.")
        case Phase.ANSWER:
            question = _("{partner} asks for a marriage, and you have none.")
        case _:
            return _card_wanted(view)
    return question.format(partner=partner, limit=top, lowest=deal.bids[0] if deal.bids else 0)


def offers(names: Names, view: View) -> list[str]:
    """What the seat on turn may do before it leads."""
    deal, lines = view.deal, []
    if deal.phase is Phase.PLAY and deal.bids:
        lines.append(_("You may first raise the bid, up to {limit}.").format(limit=deal.bids[-1]))
    if deal.may_call and (suits := callable_suits(view.hand, deal.open_suits)):
        choice = one_of(f"{suit_name(suit)} ({TRUMP_POINTS[suit]})" for suit in suits)
        lines.append(_("You may first declare {suits} trump.").format(suits=choice))
    if worth_asking(view):
        ask = _("You may first ask {partner} for a marriage.")
        lines.append(ask.format(partner=names[partner_of(view.seat)]))
    if view.offered_claim():
        lines.append(_("Your cards take every trick that is left, so you may claim the rest."))
    return lines


def worth_asking(view: View) -> bool:
    """Not once the partner has said no, or shown by their cards that they have no marriage."""
    deal, partner = view.deal, partner_of(view.seat)
    return view.allows(Ask()) and may_hold_marriage(deal, partner, cards_out(deal, 0))


def waiting(match: Match) -> str:
    turn = match.turn
    if turn is None or match.result:
        return _("The match is over.")
    match turn.step:
        case Step.COMMIT | Step.OPEN:
            return _("Drawing cards for the seats.")
        case Step.SHUFFLE | Step.SPLIT | Step.UNMASK:
            return _("Shuffling and dealing.")
        case Step.SHARE:
            return _("The cards are being handed to the bot that stands in.")
        case Step.REVEAL:
            return _("Opening the hands.")
        case Step.MOVE if match.deal:
            return _awaited(match.deal).format(name=match.names[turn.seat])
    return _("The cards are changing hands.")


def explanation(match: Match) -> list[str]:
    """The present step, for someone who has never played: a few short paragraphs."""
    deal = match.deal
    if match.result or deal is None or deal.phase is Phase.OVER:
        return [
            _(
                "Two teams of two take tricks for points. The first to {target} points, or to"
                " three Borgos (all nine tricks of a deal), wins the match."
            ).format(target=match.rules.target),
            _("A team adds its points to its score, but one that misses its bid loses the bid."),
            *rules_explained(match.rules),
        ]
    return _explained(deal) + rules_explained(deal.rules)


def _card_wanted(view: View) -> str:
    led = view.deal.trick.led
    if led is None:
        return _("Lead a card.")
    if view.hand & SUIT_CARDS[led] and view.deal.free_trump not in (None, led):
        return _("Play a card: follow {suit}, or trump.").format(suit=suit_name(led))
    if view.hand & SUIT_CARDS[led]:
        return _("Play a card: you must follow {suit}.").format(suit=suit_name(led))
    return _("Play any card: you have no {suit}.").format(suit=suit_name(led))


def _awaited(deal: Deal) -> str:
    match deal.phase:
        case Phase.VOLUNTEER | Phase.APPOINT:
            return _("Waiting for {name} to say who bids.")
        case Phase.AUCTION:
            return _("Waiting for {name} to bid.")
        case Phase.GIVE | Phase.GIVE_BACK:
            return _("Waiting for {name} to give four cards.")
        case Phase.ANSWER:
            return _("Waiting for {name} to answer.")
    return _("Waiting for {name} to play.")


def _explained(deal: Deal) -> list[str]:
    values = _("From high to low: ace (15 points), ten (10), king, queen, jack (5 each), 9 8 7 6.")
    marriages = _(
        "A marriage is the king and queen of one suit in one hand. Calling it makes that suit"
        " trump and scores: hearts 100, diamonds 80, clubs 60, spades 40."
    )
    match deal.phase:
        case Phase.VOLUNTEER | Phase.APPOINT:
            who = _(
                "One player bids for each team, while the partner stays silent. The first of you"
                " says whether they want to, and the second decides. Aces and marriages make a"
                " good hand to bid on."
            )
            return [who, marriages]
        case Phase.AUCTION:
            promise = _(
                "A bid is a promise that your team will take that many points: the cards hold 160,"
                " and marriages add more. Fall short, and you lose the bid from your score."
            )
            prize = _(
                "The highest bidder swaps four cards with their partner and leads first. Bids go in"
                " steps of 5, up to your score plus 300 (440 at most). The first pass ends it."
            )
            return [promise, prize, marriages]
        case Phase.GIVE:
            gift = _(
                "The bidder's partner gives the bidder any four cards, and gets four back. Aces win"
                " tricks, and a king or queen may complete the bidder's marriage."
            )
            return [gift, marriages]
        case Phase.GIVE_BACK:
            gift = _(
                "The bidder gives any four of thirteen cards back. Keep your marriages, and an ace"
                " to win a trick with: only a trick's winner may declare."
            )
            return [gift, marriages]
        case Phase.ANSWER:
            duty = _("A player who is asked and holds a marriage must name one, and chooses which.")
            return [duty, marriages]
    if deal.may_call:
        call = _(
            "Whoever has just won a trick may declare a marriage, or ask their partner for one,"
            " before leading. The bidder may ask only after declaring one of their own."
        )
        return [call, marriages, values]
    follow = (
        _("Follow suit or trump; if you cannot follow, play any card.")
        if deal.rules.trump_freely
        else _("Follow suit if you can; otherwise play any card.")
    )
    trick = f"{follow} " + _(
        "The highest trump takes the trick, or else the highest card of the suit led. No suit is"
        " trump until a marriage is called."
    )
    lift = _(
        "Before the first lead the bidder may raise the bid once. That is a risk, but if you take"
        " all nine tricks, a Borgo, it costs the other team more."
    )
    return [lift, trick, values] if deal.bids else [trick, values]
