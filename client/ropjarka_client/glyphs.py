"""What to show where a font or an encoding lacks a character: always one for one, so that nothing
on the screen moves.

A mark that carries meaning is in WGL4, the set that every Windows console font has. Only the
ornaments below go beyond it.
"""

import unicodedata

from .i18n import _

_ORNAMENTS = str.maketrans("╭╮╰╯┏━┓┃┗┛╌╎╳▟▙▞‿◡♞♛♚", "┌┐└┘╔═╗║╚╝-¦▒██▀__♂♀☼")
_ASCII = {
    character: plain
    for characters, plain in {
        "┌┐└┘╪": "+",
        "─−–": "-",
        "│▌": "|",
        "═": "=",
        "╔╗╚╝║█▒": "#",
        "▀“”": '"',
        "▄": "m",
        "¦": ":",
        "•●": "o",
        "·…": ".",
        "←": "<",
        "→►": ">",
        "↑▲": "^",
        "↓▼": "v",
        "√": "+",
        "×": "x",
        "♂♀☼": " ",
    }.items()
    for character in characters
}


def in_console_font(text: str) -> str:
    return text.translate(_ORNAMENTS)


def showable(text: str, encoding: str) -> str:
    """Under cp1252 ♥ becomes H, and −200 does not turn into ?200."""
    return "".join(c if _has(encoding, c) else _stand_in(c, encoding) for c in text)


def _stand_in(character: str, encoding: str) -> str:
    if character in "♥♦♣♠":
        return _("HDCS")["♥♦♣♠".index(character)]
    simpler = in_console_font(character)
    if _has(encoding, simpler):
        return simpler
    letter = unicodedata.normalize("NFKD", simpler)[0]
    return _ASCII.get(simpler, letter if letter.isascii() else "?")


def _has(encoding: str, character: str) -> bool:
    return bool(character.encode(encoding, "ignore"))
