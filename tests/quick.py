"""`pytest --quick`: a slice of every test file, which is chosen as the tests run, so that a new one needs no mark.

Each file runs its first test, which pays for imports and shared fixtures, and then more until they have used its
allowance. Browsers are left out, and a test is skipped at the moment that it starts any program but git.
One that computes for seconds is marked `slow`.
"""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# Seconds of CPU, so that a busy machine runs the same tests as an idle one.
ALLOWANCE = 0.4
EXAMPLES = 10


def _cpu_time():
    return sum(os.times()[:4])


def _is_allowed(command):
    words = command.split() if isinstance(command, str) else command  # Windows gives one string
    return Path(words[0]).stem.lower() in ("git", "npm")  # which installs the tests' tools, once


class Quick:
    def __init__(self):
        self._is_testing, self._allowed_until = False, {}
        settings.register_profile("quick", settings.default, max_examples=EXAMPLES)
        settings.load_profile("quick")
        sys.addaudithook(self._skip_programs)

    def _skip_programs(self, event, arguments):
        if self._is_testing and event == "subprocess.Popen" and not _is_allowed(arguments[1]):
            self._is_testing = False
            pytest.skip("not quick")

    def pytest_configure(self, config):
        # A test that is cut short may not get to tidy up.
        config.addinivalue_line("filterwarnings", "ignore:Implicitly cleaning up:ResourceWarning")

    def pytest_ignore_collect(self, collection_path):
        return collection_path.name == "browser" or None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        if item.get_closest_marker("slow") or item.get_closest_marker("package"):
            pytest.skip("not quick")
        if _cpu_time() > self._allowed_until.get(item.path, float("inf")):
            pytest.skip("not quick")
        self._is_testing = True

    def pytest_runtest_teardown(self, item):
        if self._is_testing:
            self._allowed_until.setdefault(item.path, _cpu_time() + ALLOWANCE)
        self._is_testing = False
