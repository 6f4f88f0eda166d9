"""What every page has: the bars at the top and bottom, buttons, a note, and a line to type in."""

from collections.abc import Sequence
from typing import NamedTuple

from ...i18n import _
from .canvas import Area, Span, width_of, wrap

SMALLEST = 80, 24


class Button(NamedTuple):
    key: str
    label: str
    lit: bool = False
    detail: str = ""  # in a list, a quieter line below the label
    shortcut: str = ""  # shown in place of a key that only a click can press


def key_name(key: str) -> str:
    """As on the keyboard. What only a click or the arrows can reach has a colon, and no name."""
    names = {"enter": "Enter", "escape": "Esc", " ": _("Space"), "left": "←", "right": "→"}
    return "" if ":" in key else (names | {"up": "↑", "down": "↓"}).get(key, key)


def button_spans(buttons: Sequence[Button]) -> list[Span]:
    spans = []
    for key, label, lit, _detail, shortcut in buttons:
        style = "button" if not lit else "go" if key == "enter" else "lit"
        name = shortcut or key_name(key)
        name += " " if name and label else ""
        spans += [
            Span("[", f"{style},brace", key),
            Span(name, f"{style},key", key),
            Span(label, style, key),
            Span("]", f"{style},brace", key),
            Span(" "),
        ]
    return spans[:-1]


def button_rows(buttons: Sequence[Button], width: int) -> list[list[Span]]:
    """Side by side, on as many rows as they need."""
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and width_of(button_spans([*rows[-1], button])) <= width:
            rows[-1].append(button)
        else:
            rows.append([button])
    return list(map(button_spans, rows))


def list_rows(buttons: Sequence[Button], width: int) -> list[tuple[Button, str]]:
    """For each button a row with no detail, and then the rows of its detail."""
    return [
        (button, detail)
        for button in buttons
        for detail in ("", *(wrap(button.detail, width - 6) if button.detail else ()))
    ]


def button_list(area: Area, buttons: Sequence[Button]) -> None:
    """One below the other, scrolled so that the lit one shows. One with no key is a caption."""
    rows = list_rows(buttons, area.width)
    last_lit = max((y for y, (button, _detail) in enumerate(rows) if button.lit), default=0)
    first = max(0, min(last_lit + 2, len(rows)) - area.height)
    for y, (button, detail) in enumerate(rows[first : first + area.height]):
        row = area.part(0, y, height=1)
        if detail or not button.key:
            row.put(5, 0, detail or button.label, "quiet")
        else:
            row = row.filled("lit") if button.lit else row
            name = key_name(button.key)
            row.put(0, 0, name.center(5), "" if button.lit else "accent")
            row.put(5, 0, button.label)
        row.target(button.key)
    if first + area.height < len(rows):
        area.right(area.height - 1, " ▼ ", "accent")


def header(screen: Area, left: str, right: str = "") -> None:
    bar = screen.part(0, 0, height=1).filled("bar").inset(1)
    bar.put(0, 0, (Span("Ropjärka", "accent"), Span(f"   {left}")))
    bar.right(0, right, "quiet")


def key_bar(screen: Area, keys: Sequence[Button], call: str = "") -> None:
    """The last two always show. Of the rest, as many as fit beside the badge of a `call`."""
    bar = screen.part(0, screen.height - 1).filled("bar")

    def spans(shown: Sequence[Button]) -> list[Span]:
        return [
            span
            for key, label, *_rest in shown
            for span in (Span(f" {key_name(key)} ", "accent", key), Span(f"{label} ", "", key))
        ]

    shown, room = list(keys), bar.width + 1 - width_of(call and _badge(call))
    while len(shown) > 2 and width_of(spans(shown)) > room:
        del shown[-3]
    bar.put(0, 0, spans(shown))


def indent(screen: Area) -> int:
    """Brings a prompt in under the cards. It is fixed, so that no button moves under the mouse."""
    return max(0, screen.width - SMALLEST[0]) // 4


def note(screen: Area, text: str, over_keys: bool) -> None:
    """On the row above the key bar, and on the bar itself if one row is not enough."""
    rows = len(wrap(text, screen.width - indent(screen) - 2))
    top = screen.height - (rows if over_keys else max(2, rows))
    band = screen.part(0, top, height=rows).filled("panel")
    band.part(indent(screen), 0).inset(1).paragraph(0, text, "accent")


def shield(screen: Area) -> None:
    """Nothing that was drawn before can be clicked, and its keys are no longer shown."""
    screen.target("")
    key_bar(screen, [Button("escape", _("back"))])


def call_badge(screen: Area, call: str) -> None:
    screen.right(screen.height - 1, _badge(call), "lit,strong")


def _badge(call: str) -> str:
    return f" ► {call} "


def alarm(screen: Area, text: str, key: str = "") -> None:
    """Over the header, and as far down as it needs."""
    band = screen.part(0, 0, height=len(wrap(text, screen.width - 2))).filled("alarm")
    band.inset(1).paragraph(0, text)
    band.target(key)


def typing_line(row: Area, text: str, position: int) -> None:
    field = row.filled("field")
    start = max(0, position - 2 * field.width)
    while width_of(text[start:position]) > field.width - 3:
        start += 1
    field.put(1, 0, text[start:])
    field.canvas.cursor = field.x + 1 + width_of(text[start:position]), field.y


def fits(screen: Area) -> bool:
    """One column may be missing: on Windows, prompt_toolkit keeps the last one for itself."""
    return screen.width >= SMALLEST[0] - 1 and screen.height >= SMALLEST[1]


def too_small(screen: Area) -> None:
    text = _("The window is too small: {width}×{height}. Make it at least {least}.").format(
        width=screen.width, height=screen.height, least="{}×{}".format(*SMALLEST)
    )
    lines = wrap(text, screen.width)
    for y, line in enumerate(lines, max(0, (screen.height - len(lines)) // 2)):
        screen.centre(y, line, "accent")
