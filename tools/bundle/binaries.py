"""Programs and libraries in a bundle: finding them, what they link to, and making them smaller."""

import struct
import subprocess
from collections.abc import Iterable
from pathlib import Path

import lief

from .targets import Target

_UNIVERSAL = b"\xca\xfe\xba\xbe"
_MAGIC = {"win32": (b"MZ",), "linux": (b"\x7fELF",), "darwin": (b"\xcf\xfa\xed\xfe", _UNIVERSAL)}
_MAC_PROCESSORS = {"x86_64": 0x01000007, "arm64": 0x0100000C}

lief.logging.disable()


def binaries_in(folder: Path, target: Target) -> list[Path]:
    def is_binary(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4).startswith(_MAGIC[target.system])

    return sorted(path for path in folder.rglob("*") if path.is_file() and is_binary(path))


def linked_by(path: Path) -> list[str]:
    """The libraries that it needs, as it names them."""
    binary = lief.parse(path)
    if isinstance(binary, lief.MachO.Binary):
        own_name = lief.MachO.LoadCommand.TYPE.ID_DYLIB
        return [library.name for library in binary.libraries if library.command != own_name]
    if isinstance(binary, lief.PE.Binary | lief.ELF.Binary):
        return [str(name) for name in binary.libraries]
    raise SystemExit(f"{path} cannot be read as a program or a library.")


def keep_one_processor(path: Path, target: Target) -> None:
    """Each half of a universal Mac binary is a whole file, with a signature of its own."""
    data = path.read_bytes()
    if data.startswith(_UNIVERSAL):
        (count,) = struct.unpack_from(">I", data, 4)
        for processor, _, start, size, _ in struct.iter_unpack(">5I", data[8 : 8 + 20 * count]):
            if processor == _MAC_PROCESSORS[target.machine]:
                path.write_bytes(data[start : start + size])


def strip_command(target: Target) -> str:
    return f"{target.machine}-linux-gnu-strip"


def strip(paths: Iterable[Path], target: Target) -> None:
    """conda-forge's Python for Linux carries 11 MB, zipped, of data for debuggers."""
    subprocess.run([strip_command(target), "--strip-unneeded", *paths], check=True)
