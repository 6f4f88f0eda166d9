"""The colours. Every cell gets its own background, so a dark and a light terminal look alike."""

from functools import cache

from prompt_toolkit.styles import Style

_RED, _BLACK, _GOLD = "#d70000", "#121212", "#ffd75f"
_INKS = {False: (_RED, _RED, _BLACK, _BLACK), True: (_RED, "#005fd7", "#008700", _BLACK)}

_COLOURS = {
    "panel": "bg:#1c1c1c #e4e4e4",
    "bar": "bg:#303030 #e4e4e4",
    "felt": "bg:#0c5c2c #ffffff",
    "paper": "bg:#ffffd7 #303030",
    "card": "bg:#ffffff #121212",
    "idle": "bg:#b2b2b2",
    "back": "bg:#870000 #d78787",
    "edge": "#9e9e9e",
    "idle edge": "#808080",
    "chosen": "#d78700 bold",
    "picked": "bg:#ffffaf",
    "gilt": "#d78700",
    "skin": "bg:#ffd7af #121212",
    "skin brace": "#ffd7af",
    "hair": "#875f00",
    "mark": "#005fd7 bold",
    "shortcut": "bg:#303030 #ffd75f bold",
    "strong": "bold",
    "accent": f"{_GOLD} bold",
    "paper accent": "#870000",
    "quiet": "#9e9e9e",
    "felt quiet": "#afd7af",
    "paper quiet": "#6c6c6c",
    "rule": "#4e4e4e",
    "felt rule": "#3c8a54",
    "paper rule": "#afaf87",
    "good": "#87d787 bold",
    "paper good": "#005f00",
    "bad": "#ff8787 bold",
    "paper bad": _RED,
    "plate": "bg:#1c1c1c #ffffff bold",
    "speech": "bg:#ffffd7 #303030",
    "speech brace": "#ffffd7",  # quotes and brackets show only where colour cannot do their job
    "field": "bg:#444444 #ffffff",
    "button": "bg:#444444 #ffffff",
    "button brace": "#444444",
    "button key": _GOLD,
    "paper button": "bg:#d7d7af #121212",
    "paper button brace": "#d7d7af",
    "paper button key": "#870000",
    "key": "bold",
    "lit": f"bg:{_GOLD} #121212",
    "lit brace": _GOLD,
    "go": "bg:#87d787 #121212",
    "go brace": "#87d787",
    "alarm": "bg:#af0000 #ffffff bold",
}
_WITHOUT_COLOUR = {
    **dict.fromkeys(
        ("strong", "accent", "chosen", "good", "bad", "mark", "key", "shortcut"), "bold"
    ),
    **dict.fromkeys(("lit", "go", "alarm"), "reverse"),
    "field": "underline",
}


@cache
def theme(coloured: bool, four_colours: bool) -> Style:
    inks = {f"suit{suit}": ink for suit, ink in enumerate(_INKS[four_colours])}
    return Style.from_dict(_COLOURS | inks if coloured else _WITHOUT_COLOUR)
