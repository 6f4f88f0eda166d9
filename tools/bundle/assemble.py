"""Puts one bundle together, and zips it."""

import shutil
import stat
import subprocess
import zipfile
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from . import binaries, interpreter, pins
from .targets import Target

FILES = Path(__file__).with_name("files")
_LAUNCHERS = {
    "win32": ("launcher.bat", ".bat"),
    "darwin": ("launcher.sh", ".command"),
    "linux": ("launcher.sh", ".sh"),
}
_FOR_DEVELOPERS = (
    *("*/tests/*", "numpy/f2py/*", "numpy/_pyinstaller/*", "numpy/random/_examples/*"),
    *("numpy/_core/_simd.*", "numpy/_core/*_tests.*"),
    *("*.pyi", "*.pyx", "*.pxd", "*.c", "*.h", "*.a", "*.lib", "*.po"),
)
# The game can be read, and zeroconf's licence asks for its source. The rest is bytecode only.
_WITH_SOURCE = "ropjarka_*", "zeroconf"


def add_python(folder: Path, target: Target, wheels: Sequence[Path]) -> None:
    """Makes `program`, with the wheels in it, and `licences`."""
    program, packages = folder / "program", pins.conda_packages(target)
    (python,) = (package for package in packages if package.name.startswith("python-"))
    interpreter.copy_python(python, program, target)
    for wheel in wheels:
        _unpack(wheel, program / "packages")
    if target.system == "darwin":
        for path in binaries.binaries_in(program, target):
            binaries.keep_one_processor(path, target)
    for package in {python} | interpreter.copy_libraries(packages, program, target):
        name = package.name.rsplit("-", 1)[0]
        shutil.copytree(package / "info" / "licenses", folder / "licences" / name)
    if target.system == "linux":
        for part in "bin", "lib":
            binaries.strip(binaries.binaries_in(program / part, target), target)
    for about in program.glob("packages/*.dist-info"):
        _move_licences(about, folder / "licences" / about.stem)


def compile_bytecode(folder: Path, compiler: Path) -> None:
    """Unzipping changes file times, so the bytecode must not depend on them. The standard library
    becomes one file, since Windows takes long over many small ones."""
    program = folder / "program"
    command: list[str | Path] = [compiler, "-I", "-B", "-m", "compileall", "-q", "-s", program]
    command += ["--invalidation-mode", "unchecked-hash"]
    readable = [path for name in _WITH_SOURCE for path in program.glob(f"packages/{name}")]
    subprocess.run([*command, *readable], check=True)
    stdlib = program / "stdlib"
    others = [stdlib, *(path for path in program.glob("packages/*") if path not in readable)]
    subprocess.run([*command, "-b", *others], check=True)
    for source in [source for path in others for source in path.rglob("*.py")]:
        source.unlink()
    with zipfile.ZipFile(program / "stdlib.zip", "w") as archive:
        for path in sorted(stdlib.rglob("*.pyc")):
            archive.writestr(_entry(path.relative_to(stdlib)), path.read_bytes())
    shutil.rmtree(stdlib)


def add_launchers(folder: Path, target: Target) -> None:
    source, suffix = _LAUNCHERS[target.system]
    line_end = "\r\n" if target.system == "win32" else "\n"
    for name in "Ropjarka", "Doctor":
        launcher = folder / f"{name}{suffix}"
        launcher.write_text((FILES / source).read_text("utf-8"), "utf-8", newline=line_end)
        launcher.chmod(0o755)
    shutil.copyfile(FILES / "start.py", folder / "program" / "start.py")
    shutil.copyfile(FILES / "README.html", folder / "README.html")


def pack(folder: Path, destination: Path) -> None:
    with zipfile.ZipFile(destination, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            mode = 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644
            entry = _entry(path.relative_to(folder.parent), mode)
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def _entry(path: Path, mode: int = 0o644) -> zipfile.ZipInfo:
    """It has no time of its own, so that a zip depends only on what is in it."""
    entry = zipfile.ZipInfo(path.as_posix())
    entry.external_attr = (stat.S_IFREG | mode) << 16
    return entry


def _unpack(wheel: Path, packages: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if not any(fnmatch(name, pattern) for pattern in _FOR_DEVELOPERS):
                archive.extract(name, packages)


def _move_licences(about: Path, destination: Path) -> None:
    """Moved, not copied: NumPy's lie so deep that Windows could find their paths too long."""
    if (about / "licenses").exists():
        shutil.move(about / "licenses", destination)
    for path in about.glob("LICEN[CS]E*"):
        destination.mkdir(exist_ok=True)
        shutil.move(path, destination)
