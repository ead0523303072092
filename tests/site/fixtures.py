"""Built sites, for tests that only read them. Each is built once in a process."""

import pytest

from tests.site.leagues import MID_SEASON, SECOND_WEEK, build, demo, eventful, messy
from tests.support.leagues import END, Sandbox

_built = {}


def _once(factory, name, make, now):
    if name not in _built:
        _built[name] = build(make(factory.mktemp(name)), now)
    return _built[name]


@pytest.fixture
def demo_site(tmp_path_factory):
    return _once(tmp_path_factory, "demo", demo, END.replace(year=2027))


@pytest.fixture
def messy_site(tmp_path_factory):
    return _once(tmp_path_factory, "messy", messy, MID_SEASON)


@pytest.fixture
def empty_site(tmp_path_factory):
    return _once(tmp_path_factory, "empty", Sandbox, END)


@pytest.fixture
def eventful_site(tmp_path_factory):
    return _once(tmp_path_factory, "eventful", eventful, SECOND_WEEK)
