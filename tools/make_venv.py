"""`python3 -m venv .venv`, without its two traps.

With an old Python, pip goes on to blame a library. After an upgrade, or when the folder has been
moved, the old .venv stays and goes on failing. Old Pythons must be able to read this file.
"""

import os
import subprocess
import sys

NEEDED = (3, 11)
FOLDER = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), ".venv")
TOO_OLD = """\
Ropjärka behöver Python {0}.{1} eller senare, men det här är {2}.{3}.
Installera en nyare från python.org och kör kommandot igen i ett nytt fönster,
eller starta från en zip-fil: se README.sv.md.

Ropjärka needs Python {0}.{1} or later, but this is {2}.{3}.
Install a newer one from python.org and run the command again in a new window,
or start from a zip: see README.md."""


def is_usable() -> bool:
    """pip says where it lies and which Python runs it."""
    pip = os.path.join(FOLDER, "Scripts" if os.name == "nt" else "bin", "pip")
    try:
        said = os.fsdecode(subprocess.check_output([pip, "--version"], stderr=subprocess.DEVNULL))
    except (OSError, subprocess.CalledProcessError):
        return False
    return FOLDER in said and "(python {}.{})".format(*sys.version_info) in said


def main() -> int:
    if sys.version_info[:2] < NEEDED:
        print(TOO_OLD.format(*(NEEDED + sys.version_info[:2])), file=sys.stderr)
        return 1
    if is_usable():
        return 0
    return subprocess.call([sys.executable, "-m", "venv", "--clear", FOLDER])


if __name__ == "__main__":
    sys.exit(main())
