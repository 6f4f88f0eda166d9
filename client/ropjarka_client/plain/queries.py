"""What a player can ask to hear at the table, at any time and with no effect."""

from collections.abc import Callable

from ropjarka_net.status import TableStatus
from ropjarka_protocol.rules.seats import SEATS, partner_of

from ..bots import LEVELS
from ..i18n import _
from ..replay import moments
from ..words import company, steps
from ..words.moves import trick_cards, trick_won
from ..words.phrases import level_name
from ..words.score import row_sentence, sheet_rows, standing_sentence
from .narrator import hand_sentence, position_lines
from .vocabulary import Word


def _hand(status: TableStatus) -> list[str]:
    return [hand_sentence(status.view) if status.view else _("You hold no cards just now.")]


def _table(status: TableStatus) -> list[str]:
    match = status.match
    position = position_lines(match.names, match.deal) if match.deal else []
    return [*position, *company.troubles(status), steps.now(status)]


def _last_trick(status: TableStatus) -> list[str]:
    """Until the first trick of a deal is taken, it is the ninth of the deal before."""
    match = status.match
    deals = [(line.names, line.deal) for line in match.sheet[-1:]]
    for names, deal in [(match.names, match.deal), *deals]:
        if deal and deal.tricks:
            cards = _("Last trick: {cards}.").format(cards=trick_cards(names, deal.tricks[-1]))
            return [cards, trick_won(names, deal.tricks[-1])]
    return [_("No trick has been taken yet.")]


def _score(status: TableStatus) -> list[str]:
    match = status.match
    rows = [row_sentence(match.names, row) for row in sheet_rows(match.sheet)]
    return [*rows, standing_sentence(match.names, match.standing)]


def _review(status: TableStatus) -> list[str]:
    sheet = status.match.sheet
    if not sheet:
        return [_("No deal has been played to its end yet.")]
    return [line for moment in moments(len(sheet), sheet[-1]) for line in moment.lines]


def _who(status: TableStatus) -> list[str]:
    match, described = status.match, []
    for seat in ((status.seat + step) % 4 for step in SEATS):
        player = match.players[seat]
        notes = (
            (seat == status.seat, _("you")),
            (seat == partner_of(status.seat) and match.has_teams, _("your partner")),
            (player.is_bot, _("bot")),
            (player.is_bot and player.level in LEVELS, level_name(player.level)),
            (seat in status.resting, _("resting")),
            (seat in status.away, _("away")),
        )
        true = ", ".join(note for applies, note in notes if applies)
        described.append(f"{match.names[seat]} ({true})" if true else match.names[seat])
    code = [company.safety_sentence(match.draw)] if match.draw else []
    return [_("Clockwise: {names}.").format(names=", ".join(described)), *code]


def _explanation(status: TableStatus) -> list[str]:
    return [*steps.explanation(status.match), steps.now(status)]


QUERIES: dict[Word | None, Callable[[TableStatus], list[str]]] = {
    Word.HAND: _hand,
    Word.TABLE: _table,
    Word.LAST: _last_trick,
    Word.SCORE: _score,
    Word.REVIEW: _review,
    Word.WHO: _who,
    Word.EXPLAIN: _explanation,
}
