"""Runs a command in this process, as a shell would."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from fightcard.cli.main import call


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)

    def ok(self):
        assert self.code == 0, self.text
        return self

    def refused(self, *phrases):
        assert self.code == 1, self.text
        for phrase in phrases:
            assert phrase in self.text, self.text
        return self


def fightcard(*arguments, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    source = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin), encoding="utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", source):
        code = call([str(argument) for argument in arguments])
    return Ran(code, out.getvalue(), err.getvalue())
