"""Imports run one way: front ends → session → net → protocol, which does no I/O."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROTOCOL = ROOT / "protocol" / "ropjarka_protocol"
CLIENT = ROOT / "client" / "ropjarka_client"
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


def module_imports():
    """Each of our modules with those that it imports anywhere: in functions and for types too."""
    files = {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts): path
        for folder in (PROTOCOL, ROOT / "ropjarka_net", CLIENT)
        for path in folder.rglob("*.py")
    }
    modules = {name.removesuffix(".__init__") for name in files}
    graph = {}
    for name, path in files.items():
        used = graph[name.removesuffix(".__init__")] = set()
        for node in nodes(path):
            if isinstance(node, ast.Import):
                used |= {alias.name for alias in node.names} & modules
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                named = (f"{base}.{alias.name}" for alias in node.names)
                used |= {each if each in modules else base for each in named} & modules
    return graph


def test_there_is_no_import_circle():
    graph = module_imports()
    assert "ropjarka_client.screens.app" in graph["ropjarka_client.cli.play"]  # inside a function
    TopologicalSorter(graph).prepare()  # raises `CycleError`, which lists the circle


def test_the_front_ends_import_nothing_from_behind_the_door():
    def behind(name):
        door = "session.session", "session.state", "session.review", "session.actions"
        name = name.removeprefix("ropjarka_client.")
        hidden = name.startswith(("ropjarka_net", "session.", "named_record", "bots."))
        return hidden and not name.startswith(door)

    for name, used in module_imports().items():
        if name.startswith(("ropjarka_client.screens", "ropjarka_client.plain")):
            assert not set(filter(behind, used)), name


def test_only_the_command_imports_the_command():
    command = "ropjarka_client.cli", "ropjarka_client.__main__"
    for name, used in module_imports().items():
        assert name.startswith(command) or not any(each.startswith(command) for each in used), name


def test_the_door_has_three_calls_and_the_front_ends_use_no_other():
    calls = set()
    for path in *(CLIENT / "screens").rglob("*.py"), *(CLIENT / "plain").rglob("*.py"):
        for node in nodes(path):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("session"):
                calls.add(node.attr)
    assert calls == {"state", "do", "changed"}
