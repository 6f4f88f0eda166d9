"""The zips in dist/, unpacked as a player would."""

import os
import time
import zipfile

from tests.support.terminal import ENTER
from tools.bundle.targets import ROOT

AWKWARD_FOLDER = "Spel på kvällen (2)"
PATIENCE = 300  # seconds; only a failing test waits this long

# The bots think in a second process, which has only the interpreter's path to go by.
NUMPY_IN_A_SECOND_PROCESS = """
import concurrent.futures as futures, multiprocessing, numpy
with futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    table = numpy.random.default_rng(1).permutation(9).reshape(3, 3) / 2
    print("sum", pool.submit(numpy.matmul, table, numpy.eye(3)).result().sum())
"""


def zip_of(target):
    path = ROOT / "dist" / target.zip_name
    assert path.exists(), "First build the zips: python -m tools.bundle"
    return zipfile.ZipFile(path)


def unpack(target, parent):
    with zip_of(target) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, parent / AWKWARD_FOLDER), entry.external_attr >> 16)
    return parent / AWKWARD_FOLDER / "Ropjarka"


def watch(terminal, holds):
    """Unlike `Terminal.until`, it looks at any time: a Windows console marks no frames."""
    deadline = time.monotonic() + PATIENCE
    while not holds(terminal.text):
        assert terminal.read(1) and time.monotonic() < deadline, terminal.text


def reach_the_table(terminal):
    """Past the draw, which has four cards side by side, to a hand."""
    deadline = time.monotonic() + PATIENCE
    while (suits := max(sum(map(line.count, "♠♥♦♣")) for line in terminal.lines)) < 7:
        before = terminal.output
        assert terminal.read(5) and time.monotonic() < deadline, terminal.text
        if suits and terminal.output == before:
            terminal.press(ENTER)
