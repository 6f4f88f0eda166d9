import sys

import pytest

from tests.support.clients import Programs
from tests.support.lan import Lan, why_no_lan
from tests.support.memo import shared_checks
from tests.support.mishaps import FrailNetwork
from tests.support.table import NAMES
from tests.support.toy_group import toy_group


@pytest.fixture(scope="module")
def cheap_cards():
    """For a module of tests about the network, in which the cards need not be secret."""
    with toy_group():
        yield


UNIX_MODULES = {"fcntl", "pty", "resource", "termios", "tty"}


class Module(pytest.Module):
    """On Windows, a file of tests is skipped if it imports a module that only Unix has."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            missing = error.__cause__
            if isinstance(missing, ModuleNotFoundError) and missing.name in UNIX_MODULES:
                pytest.skip(f"Windows has no {missing.name}")
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path) if sys.platform == "win32" else None


def pytest_make_parametrize_id(val):
    """pytest puts a test's name in the environment, which on Windows has little room."""
    return f"{len(val)} long" if isinstance(val, str | bytes) and len(val) > 500 else None


@pytest.fixture
def lobby(tmp_path):
    """Makes a simulated network whose laptops are all in the lobby."""
    with shared_checks():
        yield lambda names=NAMES: FrailNetwork(tmp_path, names=names)


@pytest.fixture
def net(lobby):
    """Four laptops that have just sat down to a match of one deal."""
    return lobby().gather(deals=1)


@pytest.fixture
def seated(lobby):
    """Makes a table of that many people, and bots. Two people are opponents."""

    def make(people, deals=1, terms=None):
        return lobby(NAMES[:people]).gather(deals, 4 - people, terms, opponents=people == 2)

    return make


@pytest.fixture
def lan():
    if reason := why_no_lan():
        pytest.skip(reason)
    with Lan() as made:
        yield made


@pytest.fixture
def start(tmp_path):
    with Programs(tmp_path) as programs:
        yield programs
