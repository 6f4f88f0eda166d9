"""What every zip must hold."""

import re
from pathlib import PurePosixPath

import pytest

from tests.support.bundles import unpack, zip_of
from tools.bundle import pins
from tools.bundle.binaries import binaries_in, linked_by
from tools.bundle.targets import LINUX, LINUX_ARM, TARGETS, WINDOWS, this_computer

BUILT = [each for each in TARGETS.values() if each != LINUX_ARM or each == this_computer()]
IN_THE_SYSTEM = {
    # Windows 10 has the C runtime, but not Visual C++'s.
    WINDOWS: r"api-ms-win-.*|(advapi32|bcrypt|bcryptprimitives|crypt32|iphlpapi|kernel32|ntdll"
    r"|ole32|oleaut32|propsys|rpcrt4|user32|version|winmm|ws2_32)\.dll",
    # What the manylinux standard lets a wheel expect.
    LINUX: r"(ld-linux-x86-64|lib(c|dl|gcc_s|m|pthread|rt|stdc\+\+|util|z))\.so\.\d",
}


@pytest.fixture(params=BUILT, ids=lambda target: target.name)
def target(request):
    return request.param


@pytest.fixture
def names(target):
    with zip_of(target) as archive:
        return [name.removeprefix("Ropjarka/") for name in archive.namelist()]


def test_it_is_at_most_40_mb(target):
    with zip_of(target) as archive:
        assert archive.fp.seek(0, 2) <= 40_000_000


def test_the_folder_shows_only_what_a_player_needs(target, names):
    suffix = {"win32": "bat", "darwin": "command", "linux": "sh"}[target.system]
    top = {name.split("/")[0] for name in names}
    assert top == {f"Ropjarka.{suffix}", f"Doctor.{suffix}", "README.html", "licences", "program"}


def test_it_fits_a_usb_stick_and_a_deep_folder_on_windows(names):
    assert len({name.lower() for name in names}) == len(names)
    assert all(re.fullmatch(r"[\w./+ -]{1,140}", name, re.ASCII) for name in names)


def test_all_that_is_pinned_comes_with_its_licence(target, names):
    licensed = {name.split("/")[1].lower() for name in names if name.startswith("licences/")}
    held = {"-".join(name.split("-")[:2]).lower() for name in pins.pinned(target, "wheels")}
    held |= {name.rsplit("-", 1)[0] for name in pins.pinned(target, "conda")}
    assert licensed == held


def test_nothing_is_left_to_compile(target, names):
    sources = [PurePosixPath(name) for name in names if re.match(r"program/.*/.*\.py$", name)]
    assert len(sources) > 100
    with zip_of(target) as archive:
        for path in sources:
            bytecode = archive.read(
                f"Ropjarka/{path.parent}/__pycache__/{path.stem}.cpython-313.pyc"
            )
            assert bytecode[4] == 1, "it must be valid whatever time the file is given"


@pytest.mark.parametrize("target", IN_THE_SYSTEM, ids=lambda target: target.name)
def test_every_library_is_in_the_zip_or_in_the_system(target, tmp_path):
    binaries = binaries_in(unpack(target, tmp_path), target)
    needed = {name.lower() for path in binaries for name in linked_by(path)}
    outside = needed - {path.name.lower() for path in binaries}
    assert outside and not {
        name for name in outside if not re.fullmatch(IN_THE_SYSTEM[target], name)
    }
