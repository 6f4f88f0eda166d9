"""Starts the game in a bundle. After a double-click, it first makes the window large enough."""

import os
import sys

COLUMNS, ROWS = 120, 30  # what a new window has on Windows


def make_room() -> None:
    size = os.get_terminal_size()
    wanted = max(size.columns, COLUMNS), max(size.lines, ROWS)
    if wanted == size:
        return
    if sys.platform == "win32":
        os.system("mode con cols={} lines={} >nul 2>&1".format(*wanted))
    else:
        print("\x1b[8;{1};{0}t".format(*wanted), end="", flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 1 and os.isatty(1):
        make_room()

    from ropjarka_client.__main__ import main

    sys.exit(main())
