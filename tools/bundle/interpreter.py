"""The Python in a bundle: the parts of conda-forge's that a game in a terminal can use."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from .binaries import binaries_in, linked_by
from .targets import PYTHON, Target

_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "lib-dynload", "config-*", "ensurepip", "venv", "pydoc_data"),
    *("test", "_test*", "*_test.*", "xx*", "_xx*", "_interp*", "_pyrepl", "*.ico"),
    *("idlelib", "turtle*", "*tkinter*", "*curses*", "readline.*", "*sqlite3*", "*dbm*", "_uuid.*"),
)


def executable(target: Target) -> str:
    return "python.exe" if target.system == "win32" else "bin/python"


def copy_python(python: Path, program: Path, target: Target) -> None:
    """Leaves the standard library's source in `stdlib`. The binaries find each other by relative
    paths, so they keep their places."""
    if target.system == "win32":
        binary, source, modules = "python.exe", "Lib", "DLLs"
        settings, up = "python._pth", ""
    else:
        source = f"lib/python{PYTHON}"
        binary, modules = f"bin/python{PYTHON}", f"{source}/lib-dynload"
        settings, up = "bin/python._pth", "../"
    shutil.copytree(python / source, program / "stdlib", ignore=_UNUSED)
    shutil.copytree(python / modules, program / modules, ignore=_UNUSED)
    (program / executable(target)).parent.mkdir(exist_ok=True)
    shutil.copy(python / binary, program / executable(target))
    # With this file Python looks nowhere else, whatever the computer has installed or set. That
    # also holds for the processes that the game starts.
    paths = "".join(f"{up}{path}\n" for path in ("stdlib.zip", modules, "packages"))
    (program / settings).write_text(paths, "ascii")


def copy_libraries(packages: Sequence[Path], program: Path, target: Target) -> set[Path]:
    """Adds what the binaries link to. Returns the packages that something was taken from."""
    windows = target.system == "win32"
    on_offer = {
        path.name.lower(): (path, package)
        for package in packages
        for pattern in (("*.dll", "Library/bin/*.dll") if windows else ("lib/lib*",))
        for path in package.glob(pattern)
    }
    unread, used = binaries_in(program, target), set()
    while unread:
        for name in linked_by(unread.pop()):
            if found := on_offer.pop(name.removeprefix("@rpath/").lower(), None):
                library, package = found
                unread.append(program / ("" if windows else "lib") / library.name)
                shutil.copy(library, unread[-1])  # not as a link: a USB stick cannot hold one
                used.add(package)
    return used
