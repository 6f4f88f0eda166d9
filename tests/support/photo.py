"""An emulated terminal as an image. Lines and blocks are drawn to fill their cells, as terminals
draw them; the rest is DejaVu Sans Mono."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

DARK, LIGHT = ("#d0d0d0", "#101010"), ("#101010", "#ffffff")
_WIDTH, _HEIGHT = 12, 24
_BLOCKS = {  # left, top, right, bottom, in eighths
    "█": [(0, 0, 8, 8)],
    "▀": [(0, 0, 8, 4)],
    "▄": [(0, 4, 8, 8)],
    "▆": [(0, 2, 8, 8)],
    "▌": [(0, 0, 4, 8)],
    "▐": [(4, 0, 8, 8)],
    "▟": [(4, 0, 8, 4), (0, 4, 8, 8)],
    "▙": [(0, 0, 4, 4), (0, 4, 8, 8)],
    "▞": [(4, 0, 8, 4), (0, 4, 4, 8)],
}


def photo(screen, terminal=DARK):
    """`terminal` is the ink and the background of a cell that names none."""
    image = Image.new("RGB", (screen.columns * _WIDTH, screen.lines * _HEIGHT))
    for y in range(screen.lines):
        for x in reversed(range(screen.columns)):  # a wide character covers the next cell
            cell = screen.buffer[y][x]
            colours = zip((cell.fg, cell.bg), terminal, strict=True)
            ink, ground = (own if given == "default" else f"#{given}" for given, own in colours)
            ink, ground = (ground, ink) if cell.reverse else (ink, ground)
            image.paste(_tile(cell.data, ink, ground, cell.bold), (x * _WIDTH, y * _HEIGHT))
    return image


@cache
def _tile(character, ink, ground, bold):
    tile = Image.new("RGB", (_WIDTH, _HEIGHT), ground)
    pen = ImageDraw.Draw(tile)
    for left, top, right, bottom in _BLOCKS.get(character, ()):
        x, y = _WIDTH / 8, _HEIGHT / 8
        pen.rectangle((left * x, top * y, right * x - 1, bottom * y - 1), ink)
    if character not in _BLOCKS:
        lined = "─" <= character <= "╳"
        pen.text((0, 19), character, ink, _font(bold and not lined), anchor="ls")
    return tile


@cache
def _font(bold):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 20)
