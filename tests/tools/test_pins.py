import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from tools.bundle import pins
from tools.bundle.targets import PYTHON, ROOT, TARGETS, WINDOWS


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_pins_meet_the_dependencies(target):
    """If not: python -m tools.bundle --update-pins"""
    versions = dict(parse_wheel_filename(name)[:2] for name in pins.pinned(target, "wheels"))
    there = {"sys_platform": target.system, "platform_machine": target.machine}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        if not needed.marker or needed.marker.evaluate(there | {"python_version": PYTHON}):
            assert versions[canonicalize_name(needed.name)] in needed.specifier


def test_a_download_that_is_not_the_pinned_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "DOWNLOADS", tmp_path)
    (tmp_path / "windows" / "wheels").mkdir(parents=True)
    for name in pins.pinned(WINDOWS, "wheels"):
        (tmp_path / "windows" / "wheels" / name).write_bytes(b"something else")
    with pytest.raises(SystemExit, match="is not the file that was pinned"):
        pins.wheels(WINDOWS)
