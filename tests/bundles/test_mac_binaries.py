"""What a Mac's loader would check, checked without a Mac."""

import hashlib
import struct
from pathlib import Path

import lief
import pytest

from tests.support.bundles import unpack
from tools.bundle.binaries import binaries_in, linked_by
from tools.bundle.targets import MAC_APPLE, MAC_INTEL, OLDEST_MACOS

CODE_DIRECTORY = 0xFADE0C02
HASHES = {1: hashlib.sha1, 2: hashlib.sha256}


@pytest.fixture(scope="module", params=[MAC_APPLE, MAC_INTEL], ids=lambda target: target.name)
def target(request):
    return request.param


@pytest.fixture(scope="module")
def program(target, tmp_path_factory):
    return unpack(target, tmp_path_factory.mktemp(target.name)) / "program"


@pytest.fixture(scope="module")
def binaries(target, program):
    paths = binaries_in(program, target)
    libraries = {path for path in program.rglob("*") if path.suffix in (".so", ".dylib")}
    assert set(paths) == libraries | {program / "bin" / "python"}
    assert all(len(lief.MachO.parse(path)) == 1 for path in paths)
    return {path: lief.parse(path) for path in paths}


def is_intact(data, start):
    """The signature at `start` holds the right hash for every page that comes before it."""
    (count,) = struct.unpack_from(">I", data, start + 8)
    parts = struct.iter_unpack(">2I", data[start + 12 : start + 12 + 8 * count])
    directories = [
        data[start + offset :]
        for _, offset in parts
        if struct.unpack_from(">I", data, start + offset) == (CODE_DIRECTORY,)
    ]

    def matches(directory):
        first, pages, end, size, kind, shift = struct.unpack_from(">16xI8xIIBBxB", directory)
        page = 1 << shift
        found = (data[at : min(at + page, end)] for at in range(0, end, page))
        hashes = b"".join(HASHES[kind](each).digest() for each in found)
        return end == start and hashes == directory[first : first + pages * size]

    return bool(directories) and all(map(matches, directories))


def test_each_is_for_this_processor(target, binaries):
    assert {each.header.cpu_type.name.lower() for each in binaries.values()} == {target.machine}


def test_none_needs_a_newer_macos_than_the_docs_say(binaries):
    for path, binary in binaries.items():
        needs = binary.build_version.minos if binary.build_version else binary.version_min.version
        assert list(needs[:2]) <= [int(part) for part in OLDEST_MACOS.split(".")], path


def test_signatures_are_intact_and_on_apple_silicon_all_have_one(target, binaries):
    for path, binary in binaries.items():
        if binary.has_code_signature:
            assert is_intact(path.read_bytes(), binary.code_signature.data_offset), path
        else:
            assert target == MAC_INTEL, path


@pytest.mark.parametrize("target", [MAC_APPLE], indirect=True, ids=lambda target: target.name)
def test_one_changed_bit_breaks_a_signature(program, binaries):
    python = program / "bin" / "python"
    data, start = bytearray(python.read_bytes()), binaries[python].code_signature.data_offset
    data[start // 2] ^= 1
    assert not is_intact(bytes(data), start)


def test_every_library_is_in_the_zip_or_in_macos(program, binaries):
    for path, binary in binaries.items():
        for name in linked_by(path):
            if not name.startswith(("/usr/lib/", "/System/Library/Frameworks/")):
                spellings = [name, *(name.replace("@rpath", each.path) for each in binary.rpaths)]
                places = {
                    Path(each.replace("@loader_path", str(path.parent))).resolve()
                    for each in spellings
                }
                assert places & binaries.keys(), f"{path.relative_to(program)} needs {name}"
