"""Runs commands on fightcard with every sentence in its source replaced by nonsense.

Each sentence gets nonsense of its own, so code that searches for one sentence inside another finds nothing.
"""

import ast
import json
import re
import sys
from importlib.machinery import SourceFileLoader
from itertools import count

# These read what people and other programs wrote, or write a league's files, so their words are no messages.
# The commentary picks among phrases that mean the same by their length, so rewording them changes which is picked.
_NOT_MESSAGES = re.compile(
    r"fightcard\.(league\.(sheets\.headers|starter)|games\.(duel\.post|\w+\.phrases)|beacon\.envelope|"
    r"records\.receipts)"
)
_SENTENCE = re.compile(r"(?!rule [a-z]+$)[^\\|<\n]*\b[A-Za-z]{2,} [a-z]{2,}\b[^\\|<\n]*")
# The slots of a format string stay, and so does whatever is in backticks.
_WORD = re.compile(r"\{[^}]*\}|`[^`]*`|([A-Za-z]+)")
_numbers = count()


class _Reworder(ast.NodeTransformer):
    def visit_Constant(self, node):
        if isinstance(node.value, str) and _SENTENCE.fullmatch(node.value):
            nonsense = f"blah{next(_numbers)}"
            node.value = _WORD.sub(lambda found: nonsense if found[1] else found[0], node.value)
        return node


def _reword_on_import():
    plain = SourceFileLoader.get_code

    def get_code(loader, name):
        if not name.startswith("fightcard.") or _NOT_MESSAGES.match(name):
            return plain(loader, name)
        return compile(_Reworder().visit(ast.parse(loader.get_data(loader.path))), loader.path, "exec")

    SourceFileLoader.get_code = get_code


if __name__ == "__main__":
    _reword_on_import()
    from tests.support.cli import fightcard

    json.dump([fightcard(*command) for command in json.load(sys.stdin)], sys.stdout)
