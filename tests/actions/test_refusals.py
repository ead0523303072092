"""An action's words reach a page and an issue, where nobody types a command. Only a Way may spell one."""

import ast
import re

import pytest

from tests.support.docs import ROOT

SOURCE = ROOT / "pipeline" / "fightcard"
OF_A_TERMINAL = re.compile(r"(?<![\w-])--[a-z]|`fightcard |FIGHTER=")
# These hold the comments in a new tournament's file, and advice to someone who is using git.
FOR_OTHER_READERS = ("league/editing.py", "league/progress.py", "league/starter.py", "gate/pull_request.py")


def texts(node):
    """Yield the texts in some code, but for docstrings, metavars and the arguments of a Way."""
    is_way = isinstance(node, ast.Call) and ast.unparse(node.func) == "Way"
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (is_way or is_docstring or (isinstance(node, ast.keyword) and node.arg == "metavar")):
        for child in ast.iter_child_nodes(node):
            yield from texts(child)


@pytest.mark.parametrize(
    "package", ["actions", "formats", "gate", "league", "league/sheets", "league/past", "referee", "referee/inputs"]
)
def test_no_message_speaks_of_a_flag_or_a_command(package):
    paths = (path for path in (SOURCE / package).glob("*.py") if not path.as_posix().endswith(FOR_OTHER_READERS))
    trees = {path.name: ast.parse(path.read_text(encoding="utf-8")) for path in paths}
    assert trees
    assert not [(name, text) for name, tree in trees.items() for text in texts(tree) if OF_A_TERMINAL.search(text)]
