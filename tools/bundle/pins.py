"""Every file that goes into a zip is named in pins.json, with its SHA-256.

The pins name no registry: micromamba and pip fetch from wherever they are set to.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .targets import OLDEST_GLIBC, OLDEST_MACOS, PYTHON, ROOT, TARGETS, Target

PINS = Path(__file__).with_name("pins.json")
DOWNLOADS = ROOT / "build" / "downloads"
PYTHON_RELEASE = f"{PYTHON}.13"

# Of what conda-forge's Python depends on, these hold libraries that the zips need.
CONDA_PACKAGES = {
    *("python", "openssl", "libffi", "libzlib", "bzip2", "liblzma", "libexpat", "libmpdec"),
    "vc14_runtime",
}

Pinned = dict[str, str]  # from a file's name to its hash


def pinned(target: Target, kind: str) -> Pinned:
    files: Pinned = json.loads(PINS.read_text("utf-8"))[target.name][kind]
    return files


def conda_packages(target: Target) -> list[Path]:
    """The unpacked packages. Installing them would rewrite paths, which breaks signatures."""
    files, cache = pinned(target, "conda"), DOWNLOADS / target.name / "conda"
    if not all(any(cache.glob(f"**/{_stem(name)}/info/repodata_record.json")) for name in files):
        exact = ["=".join(_stem(name).rsplit("-", 2)) for name in files]
        _micromamba(target, "--download-only", "--no-deps", *exact)
    return [archive.with_name(_stem(archive.name)) for archive in _checked(cache, files)]


def wheels(target: Target) -> list[Path]:
    files, cache = pinned(target, "wheels"), DOWNLOADS / target.name / "wheels"
    if not all((cache / name).exists() for name in files):
        exact = ["{}=={} --hash=sha256:{}".format(*n.split("-")[:2], h) for n, h in files.items()]
        _download_wheels(target, exact, cache)
    return _checked(cache, files)


def update() -> None:
    """Pins the newest releases that pyproject.toml and PYTHON_RELEASE allow."""
    pins = {
        target.name: {"conda": _newest_conda_packages(target), "wheels": _newest_wheels(target)}
        for target in TARGETS.values()
    }
    PINS.write_text(json.dumps(pins, indent=2, sort_keys=True) + "\n", "utf-8")


def _newest_conda_packages(target: Target) -> Pinned:
    python = f"python={PYTHON_RELEASE}=*_cp{PYTHON.replace('.', '')}"  # not the free-threaded one
    plan = json.loads(_micromamba(target, "--dry-run", python))["actions"]["LINK"]
    return {each["fn"]: each["sha256"] for each in plan if each["name"] in CONDA_PACKAGES}


def _newest_wheels(target: Target) -> Pinned:
    """uv chooses the releases, since pip would read the markers as if for this computer."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(ROOT / "pyproject.toml"), "-q"]
    command += ["--python-version", PYTHON, "--python-platform", target.uv, "--only-binary=:all:"]
    releases = subprocess.check_output(
        command, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}, text=True
    )
    with tempfile.TemporaryDirectory() as scratch:
        _download_wheels(target, releases.splitlines(), Path(scratch))
        return {wheel.name: _hash(wheel) for wheel in Path(scratch).iterdir()}


def _micromamba(target: Target, *arguments: str) -> bytes:
    variables = {
        "CONDA_PKGS_DIRS": str(DOWNLOADS / target.name / "conda"),
        "CONDA_OVERRIDE_OSX": OLDEST_MACOS,
        "CONDA_OVERRIDE_GLIBC": OLDEST_GLIBC,
    }
    with tempfile.TemporaryDirectory() as scratch:
        command = ["micromamba", "create", "--yes", "--json", "--prefix", f"{scratch}/unused"]
        command += ["--platform", target.conda, "--override-channels", "--channel", "conda-forge"]
        return subprocess.check_output([*command, *arguments], env=os.environ | variables)


def _download_wheels(target: Target, requirements: Iterable[str], folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--only-binary=:all:"]
    command += ["--python-version", PYTHON, "--dest", str(folder)]
    command += [f"--platform={tag}" for tag in target.wheel_platforms]
    with tempfile.TemporaryDirectory() as scratch:
        listed = Path(scratch, "requirements.txt")
        listed.write_text("\n".join(requirements), "utf-8")
        subprocess.run([*command, "-r", str(listed)], check=True)


def _checked(folder: Path, files: Pinned) -> list[Path]:
    found = [next(folder.rglob(name)) for name in files]
    for path in found:
        if _hash(path) != files[path.name]:
            raise SystemExit(f"{path} is not the file that was pinned. Delete it, and try again.")
    return found


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _stem(name: str) -> str:
    return name.removesuffix(".conda").removesuffix(".tar.bz2")
