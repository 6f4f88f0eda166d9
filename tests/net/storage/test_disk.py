import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ropjarka_net.storage import disk
from ropjarka_protocol.errors import Explained


def refusing(real, times):
    """As Windows does while another program has the file open."""
    refusals = iter(range(times))

    def call(*arguments):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Åtkomst nekad")
        return real(*arguments)

    return call


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(disk.time, "sleep", lambda seconds: None)
    (tmp_path / "settings.json").write_bytes(b"the old text")
    return tmp_path / "settings.json"


@pytest.mark.parametrize(("refusals", "in_place"), [(2, False), (99, True)])
def test_a_file_is_saved_while_another_program_has_it_open(path, monkeypatch, refusals, in_place):
    inode = path.stat().st_ino
    monkeypatch.setattr(os, "replace", refusing(os.replace, refusals))
    disk.write_private(path, b"new")
    assert path.read_bytes() == b"new" and os.listdir(path.parent) == [path.name]
    assert (path.stat().st_ino == inode) == in_place


def test_a_file_that_is_really_held_open_is_saved(path):
    with path.open("rb"):
        disk.write_private(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_locked_is_left_as_it_was(path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Explained, match="Permission denied"):
        patch.setattr(os, "replace", refusing(os.replace, 99))
        patch.setattr(Path, "open", refusing(Path.open, 99))
        disk.write_private(path, b"new")
    assert path.read_bytes() == b"the old text" and os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize(("refusals", "expected"), [(0, [(7, 51)]), (1, [(7,)])])
def test_a_mac_is_told_to_empty_the_drives_cache_where_it_can(monkeypatch, refusals, expected):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=refusing(lambda *a: calls.append(a), refusals))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda *a: calls.append(a))
    disk.sync(7)
    assert calls == expected
