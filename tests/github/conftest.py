import pytest

from tests.github.hosted import host  # noqa: F401 (a fixture)
from tests.support.git import ENVIRONMENT


@pytest.fixture(autouse=True)
def outside_actions(monkeypatch):
    """These tests may themselves run in Actions, and must not write to that run or use its token."""
    for name in ("ACTIONS", "OUTPUT", "STEP_SUMMARY", "TOKEN", "REPOSITORY", "API_URL", "EVENT_PATH"):
        monkeypatch.delenv(f"GITHUB_{name}", raising=False)
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
