"""Ctrl-C never prints a traceback, whenever it comes."""

import subprocess
import sys

import pytest

START = """
import atexit, runpy, signal, sys
def ctrl_c(*_): signal.raise_signal(signal.SIGINT)
{}
sys.argv = ["ropjarka", "--help"]
runpy.run_module("ropjarka_client", run_name="__main__")
"""
ON_IMPORT = "sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'msgspec' and {})"


@pytest.mark.parametrize(
    ("moment", "code"),
    [
        (ON_IMPORT.format("ctrl_c()"), 130),
        (ON_IMPORT.format("type('Dying', (), {'__del__': ctrl_c})()"), 0),
        ("atexit.register(ctrl_c)", 0),
    ],
    ids=["loading", "finalizer", "exiting"],
)
def test_ctrl_c_outside_the_game(moment, code):
    ran = subprocess.run([sys.executable, "-c", START.format(moment)], capture_output=True)
    assert (ran.returncode, ran.stderr) == (code, b"")
