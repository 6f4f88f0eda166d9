"""The computers that a zip is built for, under the names that each tool has for them."""

import platform
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON = "3.13"
OLDEST_MACOS = "11.0"
OLDEST_GLIBC = "2.28"
LARGEST_ZIP = 40_000_000  # bytes


@dataclass(frozen=True)
class Target:
    name: str
    system: str  # as `sys.platform`
    machine: str  # as `platform.machine()`
    conda: str
    uv: str

    @property
    def wheel_platforms(self) -> list[str]:
        """pip works out the older versions of macOS by itself, but not those of glibc."""
        if self.system == "win32":
            return [f"win_{self.machine.lower()}"]
        if self.system == "darwin":
            return [f"macosx_{OLDEST_MACOS.replace('.', '_')}_{self.machine}"]
        minors = range(int(OLDEST_GLIBC.split(".")[1]), 16, -1)
        tags = [*(f"manylinux_2_{minor}" for minor in minors), "manylinux2014"]
        return [f"{tag}_{self.machine}" for tag in tags]

    @property
    def zip_name(self) -> str:
        return f"ropjarka-{self.name}.zip"


WINDOWS = Target("windows", "win32", "AMD64", "win-64", "x86_64-pc-windows-msvc")
MAC_APPLE = Target("mac-apple-silicon", "darwin", "arm64", "osx-arm64", "aarch64-apple-darwin")
MAC_INTEL = Target("mac-intel", "darwin", "x86_64", "osx-64", "x86_64-apple-darwin")
LINUX = Target("linux", "linux", "x86_64", "linux-64", "x86_64-manylinux_2_28")
LINUX_ARM = Target("linux-arm", "linux", "aarch64", "linux-aarch64", "aarch64-manylinux_2_28")

TARGETS = {target.name: target for target in (WINDOWS, MAC_APPLE, MAC_INTEL, LINUX, LINUX_ARM)}


def this_computer() -> Target | None:
    here = sys.platform, platform.machine()
    return next((each for each in TARGETS.values() if (each.system, each.machine) == here), None)
