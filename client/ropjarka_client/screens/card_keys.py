"""The key of each card in the hand."""

from ropjarka_protocol.rules.cards import Card, bits
from ropjarka_protocol.rules.moves import Play
from ropjarka_protocol.rules.view import View

from ..words.cards import in_order

_KEYS = "1234567890abc"  # the bidder has thirteen cards before giving four back


def card_keys(view: View) -> dict[str, Card]:
    """From left to right. A card keeps its key for the whole deal, so a key that is pressed twice
    cannot play the card next to it."""
    history = view.deal.history
    played = bits(m.card for seat, m in history if seat == view.seat and isinstance(m, Play))
    keys = zip(_KEYS, in_order(view.hand | played), strict=False)
    return {key: card for key, card in keys if view.hand >> card & 1}


def card_meant(key: str, view: View) -> Card | None:
    """By its own key, or by a click on it."""
    kind, _colon, which = key.partition(":")
    return int(which) if kind == "card" else card_keys(view).get(key)
