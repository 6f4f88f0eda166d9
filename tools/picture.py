"""Makes docs/table.png, a picture of the real program in the middle of a staged deal.

Run `python -m tools.picture`. It needs the font DejaVu Sans Mono.
"""

import tempfile

from ropjarka_client.i18n import set_language
from tests.support.photo import photo
from tests.support.story import play, solo
from tests.support.terminal import RIGHT, ROOT

PICTURE = ROOT / "docs" / "table.png"


def main() -> None:
    set_language("en")
    window = {"size": (148, 44), "env": {"COLORTERM": "truecolor"}}
    with tempfile.TemporaryDirectory() as home, solo(home, 0, **window) as terminal:
        play(terminal, 0, until="0 play 7D").press(RIGHT).see("[Enter")
        photo(terminal.screen).quantize(128).save(PICTURE, optimize=True)
    print(PICTURE)


if __name__ == "__main__":
    main()
