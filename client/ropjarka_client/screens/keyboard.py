"""Turns what a terminal sends into whole keys.

prompt_toolkit hands over a sequence that it does not know as Escape and some letters, and each of
those would be a command. Here they are put together again, and dropped if they mean nothing to us.
"""

import asyncio
import re
from collections.abc import Callable

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

from ropjarka_protocol.text import without_surrogates

ESCAPE_SECONDS = 0.05  # prompt_toolkit waits this long for what follows Escape, and then so do we

_ESC = "\x1b"
_LONGEST = 4000  # of a longer sequence only the two ends are kept
# OSC, DCS and the like, up to their end mark. Enter straight after Alt+P is still Enter.
_TEXT = r"[\]PX^_](?:[^\x00-\x1f\x9c][^\x03\x07\x1b\x9c]*)?"
_UNFINISHED = re.compile(
    rf"""[\ud800-\udbff]  # Windows sends an emoji in two halves
    | \x1b+ (?: \[200~.*(?<!\x1b\[201~) | \[M.{{0,2}} | \[\[ | \[(?!\d+\$)[0-?]*[ -/]*
              | O[\d;]* | {_TEXT}\x1b? )?""",
    re.VERBOSE | re.DOTALL,
)
_WHOLE = re.compile(
    rf"""[\ud800-\udbff][\udc00-\udfff]
    | \x1b+ (?: \[200~.* | \[M... | \[\[?[ -~]+ | O[ -~]+ | {_TEXT}(?:\x07|\x9c|\x1b\\)
              | [^\x03\x1b] )""",
    re.VERBOSE | re.DOTALL,
)
_PASTE = re.compile(r"\x1b\[200~(.*)\x1b\[201~", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[(?:(<?)(\d{1,5});(\d{1,5});(\d{1,5})([mM])|M(...))", re.DOTALL)
_WHEEL = {64: "up", 65: "down"}

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_WITH_ALT = {
    **dict.fromkeys(("b", "left"), "c-left"),
    **dict.fromkeys(("f", "right"), "c-right"),
    **dict.fromkeys(("d", "delete"), "c-delete"),
    "backspace": "c-backspace",
}


class Keyboard:
    def __init__(self, press: Callable[[str], None], click: Callable[[int, int], None]) -> None:
        """`press` gets a character, a name such as `enter`, or `paste:` and a text."""
        self._press, self._click = press, click
        self._held = ""
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, text: str) -> None:
        for character in text:
            self._take(character)
        if self._timer:
            self._timer.cancel()
        if self._held:
            # Two characters may be all there is, as with Alt+[. A longer start has more to come.
            seconds = (ESCAPE_SECONDS, 0.25, 1.0)[min(2, len(self._held.lstrip(_ESC)))]
            self._timer = asyncio.get_running_loop().call_later(seconds, self.flush)

    def flush(self) -> None:
        """Nothing more has come."""
        held, self._held = self._held, ""
        if set(held) == {_ESC}:
            self._press("escape")

    def paste(self, text: str) -> None:
        self.flush()
        self._press(f"paste:{without_surrogates(text)}")

    def windows_mouse(self, report: str) -> None:
        """From a console that does not speak vt100."""
        _button, event, x, y = report.split(";")
        if event == "MOUSE_UP":
            self._click(int(x), int(y))
        elif event.startswith("SCROLL_"):
            self._press(event.removeprefix("SCROLL_").lower())

    def _take(self, character: str) -> None:
        held, text, self._held = self._held, self._held + character, ""
        if _UNFINISHED.fullmatch(text):
            self._held = text if len(text) < _LONGEST else text[: _LONGEST // 2] + text[-10:]
        elif not held or _WHOLE.fullmatch(text):
            self._deliver(text)
        else:  # the sequence was broken off, by a key or by the next sequence
            self._held = _ESC if held.endswith(_ESC) and character != "\x03" else ""
            self._take(character)

    def _deliver(self, text: str) -> None:
        sequence = re.sub("^\x1b+", _ESC, text)
        doubled = sequence != text  # some terminals send Alt+Left as Escape and Left
        if paste := _PASTE.fullmatch(sequence):
            self.paste(paste[1])
        elif mouse := _MOUSE.fullmatch(sequence):
            if doubled:  # Escape was pressed while the mouse moved
                self._press("escape")
            self._mouse(*mouse.groups())
        elif key := _WITH_ALT.get(_name(sequence), "") if doubled else _name(sequence):
            self._press(key)

    def _mouse(self, sgr: str, code: str, column: str, row: str, end: str, x10: str) -> None:
        """The two older forms add 32 to the code, and do not say which button was released."""
        if x10:
            button, x, y = ((ord(each) & 0xFF) - 32 for each in x10)
        else:
            button, x, y = int(code) - (0 if sgr else 32), int(column), int(row)
        button &= ~0b11100  # Shift, Alt and Ctrl
        if button in _WHEEL and end != "m":
            self._press(_WHEEL[button])
        elif (end == "m" and button < 2) if sgr else button == 3:
            self._click(x - 1, y - 1)


def _name(sequence: str) -> str:
    """Empty for what is no key of ours."""
    match ANSI_SEQUENCES.get(sequence):
        case Keys.Ignore:
            return ""
        case Keys() as key:
            return _NAMES.get(key.value, key.value)
        case (Keys.Escape, Keys() as key):
            return _WITH_ALT.get(key.value, "")
    if sequence.startswith(_ESC):
        return _WITH_ALT.get(_name(sequence[1:]), "") if len(sequence) == 2 else ""
    return without_surrogates(sequence)
