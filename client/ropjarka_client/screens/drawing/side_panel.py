"""The panel beside the felt: the score, the deal so far, and what was done and said."""

from collections.abc import Sequence

from ropjarka_protocol.rules.cards import SUITS, TRUMP_POINTS
from ropjarka_protocol.rules.deal import Deal
from ropjarka_protocol.rules.scoring import BORGOS_TO_WIN
from ropjarka_protocol.rules.seats import SEATS

from ...i18n import _
from ...session.state import Line
from ...words.cards import SUIT_SYMBOLS, card_face, suit_name
from ...words.moves import story
from ...words.phrases import number
from ...words.score import SheetRow, points_needed
from .canvas import Area, Span, Text, clip, wrap
from .cards import SMALL, named_cards, named_trick
from .scene import Scene
from .score_sheet import sheet_lines

_COLUMN = 7
_LABEL = 9


def side_panel(area: Area, scene: Scene, rows: Sequence[SheetRow], chat: Sequence[Line]) -> None:
    """The last trick and the score sheet come out when the window has room for them."""
    tall = area.height >= 40
    area = area.inset(1, tall)
    roomy = area.height >= 26 and area.width >= 4 * SMALL.width
    y = _scores(area.part(0, 0, _LABEL + 3 * _COLUMN), scene)
    y = _deal(area, _heading(area, y), scene)
    if roomy:
        y = _heading(area, y + tall, _("Last trick"))
        _last_trick(area.part(0, y), scene)
        y += SMALL.height + 1 + tall
    if roomy and tall:
        y = _heading(area, y, _("Score sheet"))
        lines = sheet_lines(scene.names, scene.teams, rows[-5:], area.width - 2, blanks=5)
        paper = area.part(0, y, height=len(lines)).filled("paper")
        for row, line in enumerate(lines):
            paper.centre(row, line)
        y += len(lines) + 1
    y = _heading(area, y)
    if scene.watchers:
        y = area.paragraph(y, clip(scene.watchers, 2 * area.width - 8), "accent")
    _talk(area.part(0, y), scene, chat)


def _last_trick(area: Area, scene: Scene) -> None:
    if scene.deal and scene.deal.tricks:
        named_cards(area, named_trick(scene.names, scene.deal.tricks[-1]))
        return
    width = area.width // len(SEATS)
    for place in SEATS:
        spot = area.part(place * width, 0, width, SMALL.height).middle(*SMALL)
        spot.frame("╭ ╮ ╰╯", "rule")


def _heading(area: Area, y: int, title: str = "") -> int:
    area.put(0, y, "─" * area.width, "rule")
    area.put(0, y, title and f"{title} ", "quiet")
    return y + 1


def _scores(area: Area, scene: Scene) -> int:
    deal, standing = scene.deal, scene.standing
    tricks = deal.tricks_won if deal else (0, 0)
    points = deal.points if deal else None
    needed = deal and points_needed(deal)
    for place, team in enumerate(scene.teams):
        column = area.part(area.width - (2 - place) * _COLUMN, 0, _COLUMN)
        side = _("They") if place else _("We")
        column.right(0, clip(scene.names[team], _COLUMN - 1) if scene.watching else side, "strong")
        column.right(1, number(standing.score[team]), "accent")
        taken = standing.borgos[team]
        column.right(2, (Span("●" * taken, "accent"), Span("·" * (BORGOS_TO_WIN - taken), "quiet")))
        column.right(3, str(tricks[team]))
        column.right(4, str(points[team] if points else 0))
        if needed and needed[0] == team:
            column.right(5, *((str(needed[1]), "accent") if needed[1] else (_("made"), "good")))
    labels = _("Score"), _("Borgos won"), _("Tricks"), _("Points"), _("Needs")
    for y, label in enumerate(labels, 1):
        area.put(0, y, label, "quiet")
    return 1 + len(labels)


def _deal(area: Area, top: int, scene: Scene) -> int:
    deal, names = scene.deal, scene.names
    bid: Text = "–"
    if deal and deal.bidder is not None:
        bid = Span(str(deal.bid), "accent"), Span(f" {names[deal.bidder]}")
    facts = {
        _("Trump"): _trump(deal),
        _("Called"): _called(deal, area.width - _LABEL),
        _("Bid"): bid,
        _("Dealer"): names[deal.dealer] if deal else "–",
    }
    for y, (label, fact) in enumerate(facts.items(), top):
        area.put(0, y, label, "quiet")
        area.put(_LABEL, y, fact)
    return top + len(facts)


def _trump(deal: Deal | None) -> Text:
    if deal is None or deal.trump is None:
        return _("none yet")
    suit = deal.trump
    return [Span(f" {SUIT_SYMBOLS[suit]} {suit_name(suit)} ", f"card,suit{suit},strong")]


def _called(deal: Deal | None, width: int) -> Text:
    suits = [call.suit for call in deal.calls] if deal else []
    spans = []
    for suit in suits:
        worth = TRUMP_POINTS[suit] if len(suits) < len(SUITS) or width > 4 * len(suits) else ""
        spans += [Span(f"{SUIT_SYMBOLS[suit]}{worth}", f"card,suit{suit}"), Span(" ")]
    return spans or "–"


def _talk(area: Area, scene: Scene, chat: Sequence[Line]) -> None:
    """Chat takes half of the rows, or as many as its newest line needs."""
    said = [_chat_rows(line, area.width) for line in chat[-area.height :]]
    room = min(area.height, max(area.height // 2, len(said[-1]))) if said else 0
    chat_rows = [row for rows in said for row in rows][-room:]
    room = area.height - len(chat_rows)
    for y, row in enumerate(chat_rows, room):
        area.put(0, y, row)
    if scene.deal and room:
        since = max(0, len(scene.deal.history) - room)
        done = story(scene.names, scene.deal, since, card_face)
        shown: list[str] = []
        while done and len(shown) + len(wrap(done[-1], area.width)) <= room:
            shown[:0] = wrap(done.pop(), area.width)
        for y, text in enumerate(shown):
            area.put(0, y, text, "quiet")


def _chat_rows(line: Line, width: int) -> list[Text]:
    first, *rest = wrap(f"{line.name}: {line.text}", width)
    split = len(line.name) + 1
    return [(Span(first[:split], "accent"), Span(first[split:])), *rest]
