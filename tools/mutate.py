"""Run mutmut on a copy of the protocol package: `python -m tools.mutate FOLDER [MUTANT...]`.

mutmut skips properties and never removes a check, so the copy spells both in a way that it does
change: a property as a plain method, and each condition as `condition and True`.
"""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parent.parent


class Respelling(ast.NodeTransformer):
    def visit_If(self, node):
        node.test = ast.BoolOp(ast.And(), [node.test, ast.Constant(True)])
        return self.generic_visit(node)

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
    for path in (folder / "src").rglob("*.py"):
        tree = Respelling().visit(ast.parse(path.read_text("utf-8")))
        path.write_text(ast.unparse(tree), "utf-8")
    for command in ["run", "--max-children", "1", *mutants], ["results"]:
        subprocess.run([sys.executable, "-m", "mutmut", *command], cwd=folder, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
