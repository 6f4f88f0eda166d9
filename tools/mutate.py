"""Run mutmut on a copy of the protocol package: `python -m tools.mutate FOLDER [MUTANT...]`.

mutmut skips properties and never removes a check, so the copy spells both in a way that it does
change: a property as a plain method, and each condition, and each of its parts, behind a constant.
"""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parent.parent
# mutmut forks, and a forked process would wait for ever for its parent's thread.
CONFTEST = """
import os
from ropjarka_protocol.crypto import group
def new_thread():
    group._second_core = group.ThreadPoolExecutor(1)
os.register_at_fork(after_in_child=new_thread)
"""


def removable(condition, needed=False):
    """The same value, until mutmut flips the constant. A `needed` condition then always holds."""
    return ast.BoolOp(ast.Or() if needed else ast.And(), [ast.Constant(not needed), condition])


class Respelling(ast.NodeTransformer):
    def visit_If(self, node):
        self.generic_visit(node)
        node.test = removable(node.test)
        return node

    def visit_match_case(self, node):
        self.generic_visit(node)
        node.guard = node.guard and removable(node.guard, needed=True)
        return node

    def visit_BoolOp(self, node):
        self.generic_visit(node)
        node.values = [removable(part, isinstance(node.op, ast.And)) for part in node.values]
        return node

    def visit_FunctionDef(self, node):
        self.generic_visit(node)
        if list(map(ast.unparse, node.decorator_list)) != ["property"]:
            return node
        node.decorator_list = []
        return [node, *ast.parse(f"{node.name} = property({node.name})").body]


def main(folder, *mutants):
    folder = Path(folder)
    for source, copy in ("protocol/ropjarka_protocol", "src/ropjarka_protocol"), ("tests", "tests"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(PROJECT / source, folder / copy, ignore=ignore, dirs_exist_ok=True)
    shutil.copy(PROJECT / "pyproject.toml", folder)
    (folder / "tests/protocol/conftest.py").write_text(CONFTEST)
    for path in (folder / "src").rglob("*.py"):
        tree = Respelling().visit(ast.parse(path.read_text("utf-8")))
        path.write_text(ast.unparse(tree), "utf-8")
    for command in ["run", "--max-children", "1", *mutants], ["results"]:
        subprocess.run([sys.executable, "-m", "mutmut", *command], cwd=folder, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
