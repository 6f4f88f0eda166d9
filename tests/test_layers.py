"""Imports run one way, client → net → protocol, and the protocol package does no I/O."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROTOCOL = ROOT / "protocol" / "ropjarka_protocol"
PURE = {
    *("collections", "concurrent", "dataclasses", "enum", "functools", "hashlib", "itertools"),
    *("json", "math", "typing", "unicodedata", "cryptography", "msgpack", "msgspec", "nacl"),
}


def nodes(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    if path.name == "judge.py":  # its closing `if __name__ == "__main__"` is the command
        assert ast.unparse(tree.body.pop().test) == "__name__ == '__main__'"
    return list(ast.walk(tree))


def imports(path):
    found = set()
    for node in nodes(path):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add("." * node.level + (node.module or ""))
    return found


def packages(folder):
    """Each file with the top-level packages that it imports."""
    files = sorted(folder.rglob("*.py"))
    assert files
    return {path: {name.split(".")[0] for name in imports(path)} - {""} for path in files}


def test_the_protocol_imports_nothing_that_does_io():
    assert {path: used - PURE for path, used in packages(PROTOCOL).items() if used - PURE} == {}


def test_the_protocol_calls_no_builtin_that_does_io():
    for path in PROTOCOL.rglob("*.py"):
        names = {node.id for node in nodes(path) if isinstance(node, ast.Name)}
        assert not names & {"open", "print", "input", "__import__"}, path


def test_the_net_knows_nothing_of_the_client():
    for path, used in packages(ROOT / "ropjarka_net").items():
        assert not used & {"ropjarka_client", "prompt_toolkit"}, path


@pytest.mark.parametrize(("part", "allowed"), [("rules", {"..errors"}), ("crypto", {".."})])
def test_the_rules_and_the_cryptography_stand_alone(part, allowed):
    for path in (PROTOCOL / part).glob("*.py"):
        assert {name for name in imports(path) if name.startswith("..")} <= allowed, path


def test_one_file_imports_the_curve_library():
    folders = PROTOCOL, ROOT / "ropjarka_net", ROOT / "client"
    users = [
        path for folder in folders for path, used in packages(folder).items() if "nacl" in used
    ]
    assert users == [PROTOCOL / "crypto" / "group.py"]
