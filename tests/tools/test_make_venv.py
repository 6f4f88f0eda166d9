"""The first step of the README's commands."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.clients import ROOT
from tools import make_venv

PRETEND = "import runpy, sys; sys.version_info = {}; runpy.run_path(sys.argv[1], {{}}, '__main__')"
unix = pytest.mark.skipif(os.name != "posix", reason="it edits the links and scripts of a venv")


@pytest.fixture
def script(tmp_path):
    (tmp_path / "game" / "tools").mkdir(parents=True)
    return Path(shutil.copy(make_venv.__file__, tmp_path / "game" / "tools"))


def test_it_asks_for_the_python_that_the_project_needs_in_words_that_old_ones_read():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == ">={}.{}".format(*make_venv.NEEDED)
    ast.parse(Path(make_venv.__file__).read_bytes(), feature_version=(3, 6))


@pytest.mark.parametrize("minor", [6, 9, 10])
def test_an_old_python_is_told_what_is_needed_and_leaves_nothing(script, minor):
    command = [sys.executable, "-X", "utf8", "-c", PRETEND.format((3, minor, 0)), script]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert ran.returncode == 1
    assert f"needs Python 3.11 or later, but this is 3.{minor}." in ran.stderr
    assert f"behöver Python 3.11 eller senare, men det här är 3.{minor}." in ran.stderr
    assert os.listdir(script.parents[1]) == ["tools"]


@unix
@pytest.mark.slow
@pytest.mark.parametrize("mishap", [None, "old Python", "Python removed", "copied"])
def test_a_venv_is_made_anew_only_if_it_is_stale(script, mishap):
    subprocess.run([sys.executable, script], check=True)
    game = script.parents[1]
    (game / ".venv" / "mark").touch()
    if mishap == "old Python":
        said = f"pip 21.2.4 from {game}/.venv/lib/python3.9/site-packages/pip (python 3.9)"
        (game / ".venv/bin/pip").write_text(f"#!/bin/sh\necho '{said}'\n")
    elif mishap == "Python removed":
        for link in game.glob(".venv/bin/python*"):
            link.unlink()
            link.symlink_to(game / "gone")
    elif mishap == "copied":
        game = shutil.copytree(game, game.with_name("spel på kvällen"), symlinks=True)
    subprocess.run([sys.executable, game / "tools" / script.name], check=True)
    assert (game / ".venv" / "mark").exists() == (mishap is None)
    said = subprocess.check_output([game / ".venv/bin/pip", "--version"], text=True)
    assert f"{game}/.venv/lib/python3.{sys.version_info.minor}/" in said
