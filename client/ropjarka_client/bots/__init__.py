"""Computer players. A bot sees one seat's view and nothing else; `levels.choose` gives its move."""

LEVELS = ("easy", "normal", "strong")
DEFAULT_LEVEL = "normal"
