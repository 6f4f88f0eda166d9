"""An error as a sentence in the player's language."""

from ropjarka_protocol.errors import Explained

from ..i18n import _


def explain(error: Explained) -> str:
    values = {name: _translated(name, value) for name, value in error.values.items()}
    sentence = _(error.template).format(**values)
    return sentence[:1].upper() + sentence[1:] if error.template.startswith("{card}") else sentence


def _translated(name: str, value: object) -> object:
    if isinstance(value, Explained):
        return explain(value)
    if name == "cause":
        return _(str(value))
    if name in ("suit", "card"):
        # Not at the top: `--help` speaks through this module, and should not load the rules.
        from ropjarka_protocol.rules.cards import SUIT_NAMES
        from ropjarka_protocol.rules.notation import parse_card

        from .cards import card_name, suit_name

        text = str(value)
        return card_name(parse_card(text)) if name == "card" else suit_name(SUIT_NAMES.index(text))
    return value
