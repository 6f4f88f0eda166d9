"""Builds the zips for computers without Python, into dist/."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import assemble, binaries, interpreter, pins
from .targets import LARGEST_ZIP, LINUX_ARM, ROOT, TARGETS, Target, this_computer


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.bundle", description=__doc__)
    parser.add_argument("--only", action="append", choices=TARGETS, help="build just this one")
    parser.add_argument("--update-pins", action="store_true", help="pin the newest releases first")
    arguments = parser.parse_args()
    here = this_computer()
    if not here or here.system != "linux":
        raise SystemExit("The zips are built on Linux, on x86-64 or 64-bit Arm.")
    usual = [target for target in TARGETS.values() if target != LINUX_ARM or target == here]
    targets = [TARGETS[name] for name in arguments.only] if arguments.only else usual
    _need_programs([here, *targets])
    if arguments.update_pins:
        pins.update()
    with tempfile.TemporaryDirectory() as scratch:
        game, compiler = _game_wheel(Path(scratch)), _compiler(Path(scratch, "compiler"), here)
        for target in targets:
            _build(target, game, compiler)


def _need_programs(targets: Iterable[Target]) -> None:
    needed = {"micromamba": "the conda client that fetches Python"}
    for target in targets:
        if target.system == "linux":
            package = f"binutils-{target.machine.replace('_', '-')}-linux-gnu"
            needed[binaries.strip_command(target)] = f"from the Debian package {package}"
    if missing := [f"{name} ({what})" for name, what in needed.items() if not shutil.which(name)]:
        raise SystemExit(f"To build the zips, first install {' and '.join(missing)}.")


def _game_wheel(folder: Path) -> Path:
    command = [sys.executable, "-m", "pip", "wheel", "-qq", "--no-deps"]
    subprocess.run([*command, "--wheel-dir", str(folder), str(ROOT)], check=True)
    return next(folder.glob("*.whl"))


def _compiler(folder: Path, here: Target) -> Path:
    """Bytecode suits every system, but only the release of Python that made it."""
    assemble.add_python(folder, here, wheels=())
    (folder / "program" / "stdlib").rename(folder / "program" / "packages")
    return folder / "program" / interpreter.executable(here)


def _build(target: Target, game: Path, compiler: Path) -> None:
    destination = ROOT / "dist" / target.zip_name
    destination.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "Ropjarka")
        assemble.add_python(folder, target, [*pins.wheels(target), game])
        assemble.compile_bytecode(folder, compiler)
        assemble.add_launchers(folder, target)
        assemble.pack(folder, destination)
    size = destination.stat().st_size
    print(f"{destination.relative_to(ROOT)}: {size / 1e6:.1f} MB", flush=True)
    if size > LARGEST_ZIP:
        raise SystemExit(f"A zip may be at most {LARGEST_ZIP / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
