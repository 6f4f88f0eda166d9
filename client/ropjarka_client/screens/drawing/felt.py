"""The green table: four seats with what they said and played, and our hand below them."""

from collections import Counter

from ropjarka_protocol.rules.cards import SUIT_CARDS, SUITS, TRUMP_POINTS, Cards, Suit, rank_of
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import (
    Answer,
    Appoint,
    Ask,
    Bid,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Raise,
    Volunteer,
)
from ropjarka_protocol.rules.seats import SEATS, Seat

from ...i18n import _
from ...words.cards import SUIT_SYMBOLS, in_order, rank_letter
from .canvas import Area, Span, clip, width_of
from .cards import EMBLEMS, LARGE, SMALL, Size, backs, face, hand_row
from .scene import Scene

_FAN_ROWS = 4
_FRAMED_WIDTH = 64  # within a frame, thirteen cards must still show their corners


def felt(area: Area, scene: Scene, size: Size) -> None:
    area = area.filled("felt")
    if area.height >= 3 * size.height + 8 and area.width >= _FRAMED_WIDTH:
        area.inset(1).frame(style="rule")
        area = area.inset(3, 1)
    if size == LARGE and scene.deal and scene.deal.trump is not None:
        _emblem(area.part(1, 1), scene.deal.trump)
    hand_top = area.height - size.height - 1
    if scene.watching or scene.seat in scene.stood_in:
        backs(area.part(0, hand_top + 1, height=_FAN_ROWS), scene.hand_size(scene.seat))
    else:
        hand_row(area.part(0, hand_top), scene.hand, size)
    _ring(area.part(0, 0, height=hand_top), scene, size)


def plate(name: str, lit: bool, width: int) -> list[Span]:
    name = clip(name, width - 2 - 2 * lit)
    return [Span(f" ► {name} ", "lit,strong") if lit else Span(f" {name} ", "plate")]


def _ring(area: Area, scene: Scene, size: Size) -> None:
    me, left, partner, right = ((scene.seat + place) % 4 for place in SEATS)
    spare = area.height - 2 * size.height - 2
    fan = 1 if scene.open_hands else _FAN_ROWS if spare > _FAN_ROWS else 0
    gap = min(1, spare - fan)
    margin = min(1, (spare - fan - gap) // 2)
    area = area.middle(area.width, 2 * (size.height + 1 + margin) + fan + gap)
    top = 1 + fan + margin
    level = top + (size.height + gap + 1) // 2
    centre, stride = (area.width - size.width) // 2, size.width + 1 + (size != SMALL)
    spots = {
        partner: area.part(centre, top, *size),
        left: area.part(centre - stride, level, *size),
        right: area.part(centre + stride, level, *size),
        me: area.part(centre, top + size.height + gap, *size),
    }
    _end_seat(area.part(0, 0, height=1), scene, partner, with_backs=not fan)
    _end_seat(area.part(0, area.height - 1), scene, me, with_backs=False)
    if scene.open_hands:
        suits = [_suit_run(scene.open_hands[partner], suit, area.width) for suit in SUITS]
        area.centre(1, suits)
    elif fan:
        backs(area.part(0, 1, height=fan), scene.hand_size(partner))
    said = _speeches(scene.deal) if scene.deal and not scene.open_hands else {}
    wing = centre - stride - 1
    for seat, x in ((left, 0), (right, area.width - wing)):
        column = area.part(x, level + (size == SMALL) - bool(scene.open_hands), wing)
        _side_seat(column, scene, seat, said.get(seat, ""), fan or 1)
    for seat, y in ((partner, top + 1), (me, top + 2 * size.height + gap - 2)):
        if words := said.get(seat):
            if scene.deal and scene.deal.played:
                area.put(centre + size.width + 1, y, _bubble(words))
            else:
                area.centre(y, _bubble(words))
    _trick(spots, scene, size)


def _trick(spots: dict[Seat, Area], scene: Scene, size: Size) -> None:
    trick = scene.trick
    for seat, spot in spots.items():
        if trick and (card := trick.card_from(seat)) is not None:
            won = len(trick.cards) == len(SEATS) and trick.winner == seat
            drawn = face(spot, card, size, chosen=won)
            if won:
                drawn.centre(0, " * ", "chosen")
        elif trick and trick.cards:
            spot.frame("╭ ╮ ╰╯", "accent" if seat == scene.turn else "rule")


def _end_seat(row: Area, scene: Scene, seat: Seat, with_backs: bool) -> None:
    name = plate(scene.names[seat], scene.turn == seat, 22)
    start = (row.width - width_of(name)) // 2
    row.put(row.put(start, 0, name) + 1, 0, _tags(scene, seat))
    if with_backs:
        count = scene.hand_size(seat)
        backs(row.part(start - count - 1, 0, count), count)


def _side_seat(column: Area, scene: Scene, seat: Seat, words: str, fan: int) -> None:
    column.centre(0, plate(scene.names[seat], scene.turn == seat, column.width))
    if scene.open_hands:
        fan = len(SUITS)
        runs = [_suit_run(scene.open_hands[seat], suit, column.width) for suit in SUITS]
        sheet = column.part(0, 1, height=fan).middle(max(9, *(len(r.text) for r in runs)), fan)
        for suit, run in enumerate(runs):
            sheet.part(0, suit, height=1).filled("card").put(0, 0, [run])
    else:
        backs(column.part(0, 1, height=fan), scene.hand_size(seat))
    column.centre(1 + fan, _tags(scene, seat))
    if words:
        column.centre(2 + fan, _bubble(clip(words, column.width - 2)))


def _bubble(words: str) -> list[Span]:
    return [Span(_("“"), "speech,brace"), Span(words, "speech"), Span("”", "speech,brace")]


def _emblem(corner: Area, suit: Suit) -> None:
    rows = EMBLEMS[suit].split("/")
    badge = corner.part(0, 0, 11, len(rows) + 3).filled("card")
    badge.frame(style="edge")
    badge.centre(len(rows) + 1, _("Trump"), "strong")
    for y, row in enumerate(rows, 1):
        badge.centre(y, row, f"suit{suit}")


def _suit_run(hand: Cards, suit: Suit, width: int) -> Span:
    ranks = [rank_letter(rank_of(card)) for card in in_order(hand & SUIT_CARDS[suit])]
    spaced = f" {SUIT_SYMBOLS[suit]} {' '.join(ranks) or '–'}"
    packed = f" {SUIT_SYMBOLS[suit]} {''.join(ranks)}"
    text = next((run for run in (f"{spaced} ", spaced) if len(run) <= width), packed)
    return Span(text, f"card,suit{suit},strong")


def _tags(scene: Scene, seat: Seat) -> list[Span]:
    if seat in scene.stood_in:
        return [Span(_("a bot stands in"), "accent")]
    if seat in scene.away:
        return [Span(f" {_('away')} ", "alarm")]
    if seat in scene.resting:
        return [Span(_("on a break"), "accent")]
    deal, tags = scene.deal, []
    if deal and deal.dealer == seat:
        tags.append(_("dealer"))
    if deal and seat in deal.silent:
        tags.append(_("silent"))
    elif deal and deal.bidder == seat and deal.phase is not Phase.AUCTION:
        tags.append(_("bid {amount}").format(amount=deal.bid))
    if seat in scene.bots and len(tags) < 2:
        tags.append(_("bot"))
    return [Span(", ".join(tags), "quiet")]


def _speeches(deal: Deal) -> dict[Seat, str]:
    """Each seat's latest words. A finished trick clears them, and so does the next step."""
    said: dict[Seat, str] = {}
    moves: Counter[type] = Counter()
    for seat, move in deal.history:
        moves[type(move)] += 1
        count = moves[type(move)]
        opens_step = count == 1 and isinstance(move, Bid | Give | Play)
        if opens_step or (isinstance(move, Play) and count % len(SEATS) == 0):
            said.clear()
        if words := _speech(seat, move):
            said[seat] = words
    return {seat: words for seat, words in said.items() if seat not in deal.silent}


def _speech(seat: Seat, move: Move) -> str:
    match move:
        case Volunteer(willing):
            return _("I can bid") if willing else _("Rather not")
        case Appoint(chosen):
            return _("I will bid") if chosen == seat else ""
        case Bid(amount):
            return _("I bid {amount}").format(amount=amount)
        case Pass():
            return _("Pass")
        case Give():
            return _("4 cards")
        case Raise(amount):
            return _("Raise to {amount}").format(amount=amount)
        case Ask():
            return _("A marriage?")
        case Declare(suit) | Answer(suit):
            if suit is None:
                return _("No marriage")
            return f"{_('Trump')} {SUIT_SYMBOLS[suit]} {TRUMP_POINTS[suit]}"
    return ""
