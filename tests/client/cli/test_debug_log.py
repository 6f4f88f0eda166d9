"""In processes of their own: the log takes over all logging, and could complain on exit."""

import subprocess
import sys
from pathlib import Path

import pytest

from ropjarka_client.cli.debug_log import LARGEST_LOG

START = """
import asyncio, logging, pathlib, sys
from ropjarka_client.cli import debug_log
from ropjarka_net.storage.home import Home
debug_log.start(Home(pathlib.Path(sys.argv[1])))
"""


def run(folder, code):
    command = [sys.executable, "-X", "dev", "-c", START + code, folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_it_keeps_the_newest_lines_within_its_size(tmp_path):
    run(tmp_path, "for n in range(2000): logging.info('x' * 900 + f' line {n}')")
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * LARGEST_LOG
    assert "line 1999" in (tmp_path / "debug.log").read_text()


def test_a_fault_is_logged_without_its_values(tmp_path):
    code = """
def stumble(hand): raise ValueError(hand)
async def fall(hand): stumble(hand)
async def main(hand):
    asyncio.get_running_loop().call_soon(stumble, hand)
    asyncio.create_task(fall(hand))
    await asyncio.sleep(0.01)
asyncio.run(main("KH" + " QH"))
"""
    run(tmp_path, code)
    text = (tmp_path / "debug.log").read_text()
    assert text.splitlines().count("ValueError") == 2 and "in stumble" in text
    assert "KH QH" not in text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_silent(tmp_path):
    (tmp_path / "debug.log").symlink_to("/dev/full")
    run(tmp_path, "logging.error('one'); logging.error('two')")


def test_a_missing_folder_is_silent(tmp_path):
    run(tmp_path / "not" / "there", "logging.error('one')")
