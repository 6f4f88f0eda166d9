"""A choice in the making, as the hand and the rows below it show it."""

from ropjarka_protocol.rules.cards import ALL_CARDS, Card, Cards
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import (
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
from ropjarka_protocol.rules.seats import Seat, partner_of
from ropjarka_protocol.rules.view import View

from ..i18n import _
from ..session.state import TableState
from ..words.cards import SUIT_SYMBOLS, card_face, hand_faces
from ..words.moves import forced_sentence, limit_reached
from ..words.phrases import Names
from ..words.steps import offers, waiting, wanted
from .card_keys import card_keys
from .drawing.cards import RECEIVED, Hand
from .drawing.table import Prompt
from .drawing.widgets import Button
from .move_choice import CLAIM, LEAP, Choice


def hand_of(
    view: View, choice: Choice | None, early: Cards = 0, chosen: Card | None = None
) -> Hand:
    """Out of turn, a card may be `chosen` among the `early` ones."""
    playable, cursor = (view.playable, choice.card) if choice else (early, chosen)
    giving = choice is not None and choice.giving
    lifted = choice.picked if choice and giving else 0 if cursor is None else 1 << cursor
    keys = tuple(card_keys(view).items()) if playable or giving else ()
    return Hand(view.hand, playable or ALL_CARDS, view.received, lifted, cursor, keys)


def prompt_for(names: Names, choice: Choice) -> Prompt:
    view, move = choice.view, choice.move
    buttons = [
        Button(
            f"move:{place}",
            _label(names, view.seat, option),
            option == choice.cursor,
            shortcut=choice.key_of(option),
        )
        for place, option in enumerate(choice.spoken)
    ]
    if len(view.deal.bids) > 1:
        buttons[:1] = Button("-", ""), buttons[0], Button("+", ""), Button(LEAP, "+50")
    if choice.claim:
        buttons.append(Button(CLAIM, _("Claim the rest")))
    named = isinstance(move, Play | Give | Claim)
    label = _label(names, view.seat, move) if move and named else _("Confirm")
    remark = next(iter(offers(names, view)), gift_remark(names, view))
    if isinstance(move, Play) and choice.marriages:
        # Not a question: the time that it took to answer would tell the others of the marriage.
        label = _("Play {card} without declaring").format(card=card_face(move.card))
        remark = _("You get no new chance to declare until you win a trick.")
    return Prompt(
        wanted(names, view),
        urgent=True,
        buttons=tuple(buttons),
        guide=_guide(choice),
        confirm=Button("enter", label, lit=True) if move else None,
        remark=remark,
    )


def waiting_prompt(table: TableState, remark: str) -> Prompt:
    if table.forced:
        return Prompt(forced_sentence(table.forced, card_face), remark=remark)
    guide = _("Any key skips the pause") if table.alone and table.attended else ""
    if table.preselectable:
        guide = _("1–9 choose your next card")
    if table.preselected is not None:
        line = _("{card} is chosen. When it is your turn, Enter plays it.")
        guide = line.format(card=card_face(table.preselected))
    return Prompt(waiting(table.match), guide=guide, remark=remark)


def gift_remark(names: Names, view: View) -> str:
    """Until the first trick is over."""
    parts = []
    if view.received & view.hand:
        line = _("{mark} from {partner}.")
        parts.append(line.format(mark=RECEIVED, partner=names[partner_of(view.seat)]))
    if view.gave:
        parts.append(_("You gave {cards}.").format(cards=hand_faces(view.gave)))
    return "" if view.deal.tricks else "  ".join(parts) or limit_reached(names, view.deal)


def _guide(choice: Choice) -> str:
    deal = choice.view.deal
    if choice.giving:
        line = _("A card's key picks it or puts it back: {count} of {size}")
        return line.format(count=choice.picked.bit_count(), size=GIFT_SIZE)
    if deal.phase is Phase.AUCTION and len(deal.bids) > 1:
        return _("↑ ↓ or digits set the bid")
    if not choice.view.playable:
        return ""
    guide = _("1–9 plays") if choice.one_key else _("1–9 or ← → choose")
    return f"{guide}, {_('↑ raises')}" if deal.bids else guide


def _label(names: Names, seat: Seat, move: Move) -> str:
    match move:
        case Volunteer(willing):
            return _("Yes") if willing else _("No")
        case Appoint(chosen):
            return _("I do") if chosen == seat else names[chosen]
        case Bid(amount):
            return _("Bid {amount}").format(amount=amount)
        case Pass():
            return _("Pass")
        case Give(cards):
            return _("Give {cards}").format(cards=hand_faces(cards or 0))
        case Raise(amount):
            return _("Raise the bid to {amount}").format(amount=amount)
        case Play(card):
            return _("Play {card}").format(card=card_face(card))
        case Declare(suit):
            return _("Declare {suit}").format(suit=SUIT_SYMBOLS[suit])
        case Ask():
            return _("Ask partner")
        case Claim():
            return _("Claim the rest")
        case Answer(named):
            return _("No marriage") if named is None else f"{_('Trump')} {SUIT_SYMBOLS[named]}"
