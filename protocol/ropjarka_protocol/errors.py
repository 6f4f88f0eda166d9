"""Errors that a player may get to read."""


def N_(template: str) -> str:
    """Mark a sentence for the translation catalogue. The client translates it when shown."""
    return template


OWN_FAULT = N_("Ropjärka met a fault of its own. Nothing is lost: start it again to go on.")


class Explained(Exception):
    """One clear sentence, kept as a template and its values so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class IllegalMove(Explained):
    """The rules refuse a move. A value named `suit` or `card` is in English, or in notation."""
