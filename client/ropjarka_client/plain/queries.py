"""What a player can ask to hear at the table, at any time and with no effect."""

from collections.abc import Callable

from ropjarka_protocol.rules.seats import SEATS, partner_of

from ..bots import LEVELS
from ..i18n import _
from ..session.state import TableState
from ..words import players, steps, table_news
from ..words.moves import trick_cards, trick_won
from ..words.phrases import level_name
from ..words.score import row_sentence, sheet_rows, standing_sentence
from ..words.terms import terms_when_asked
from .narrator import hand_sentence, position_lines
from .vocabulary import Word


def _now(status: TableState) -> str:
    """What is wanted from us, or what the table is waiting for."""
    if status.move_wanted and status.view:
        return steps.wanted(status.match.names, status.view)
    return steps.waiting(status.match)


def _hand(status: TableState) -> list[str]:
    return [
        hand_sentence(status.view)
        if status.view and status.view.hand
        else _("You hold no cards just now.")
    ]


def _table(status: TableState) -> list[str]:
    match = status.match
    position = position_lines(match.names, match.deal) if match.deal else []
    return [*position, *table_news.troubles(status), _now(status)]


def _last_trick(status: TableState) -> list[str]:
    if last := status.last_trick:
        return [_("Last trick: {cards}.").format(cards=trick_cards(*last)), trick_won(*last)]
    return [_("No trick has been taken yet.")]


def _score(status: TableState) -> list[str]:
    match = status.match
    rows = [row_sentence(match.names, row) for row in sheet_rows(match.sheet)]
    return [*rows, standing_sentence(match.names, match.standing)]


def _who(status: TableState) -> list[str]:
    match, described = status.match, []
    for seat in ((status.seat + step) % 4 for step in SEATS):
        player = match.players[seat]
        notes = (
            (seat == status.seat and not status.watching, _("you")),
            (
                seat == partner_of(status.seat) and match.has_teams and not status.watching,
                _("your partner"),
            ),
            (player.is_bot, _("bot")),
            (player.is_bot and player.level in LEVELS, level_name(player.level)),
            (
                player.is_bot and bool(status.others),
                _("run by {name}").format(name=match.names[match.seat_of(player.run_by) or 0]),
            ),
            (seat in status.resting, _("resting")),
            (seat in status.away, _("away")),
        )
        true = ", ".join(note for applies, note in notes if applies)
        described.append(f"{match.names[seat]} ({true})" if true else match.names[seat])
    code = [players.safety_sentence(match.draw)] if match.draw else []
    return [
        _("Clockwise: {names}.").format(names=", ".join(described)),
        *code,
        *[table_news.watchers_sentence(status)] * bool(status.watchers),
    ]


def _explanation(status: TableState) -> list[str]:
    return [*steps.explanation(status.match), _now(status)]


QUERIES: dict[Word | None, Callable[[TableState], list[str]]] = {
    Word.HAND: _hand,
    Word.TABLE: _table,
    Word.LAST: _last_trick,
    Word.SCORE: _score,
    Word.HOUSE_RULES: lambda status: terms_when_asked(status.match.charter.terms),
    Word.WHO: _who,
    Word.EXPLAIN: _explanation,
}
