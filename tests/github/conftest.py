import pytest

from tests.gate.offers import WEEK_ONE
from tests.github.hosted import host  # noqa: F401 (a fixture)
from tests.support.git import ENVIRONMENT
from tests.support.leagues import after


@pytest.fixture(autouse=True)
def outside_actions(monkeypatch):
    """These tests may themselves run in Actions, and must not write to that run or use its token."""
    for name in ("ACTIONS", "OUTPUT", "STEP_SUMMARY", "TOKEN", "REPOSITORY", "API_URL", "EVENT_PATH"):
        monkeypatch.delenv(f"GITHUB_{name}", raising=False)
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def github(league, host):  # noqa: F811
    """A duel in its first week, in which only dusk has handed in."""
    league.duel().orders("day1-bout1", "dusk", 3)
    league.resolve(after(0))
    return host(WEEK_ONE)
