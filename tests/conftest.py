import pytest
from hypothesis import HealthCheck, settings

from tests.support.leagues import Sandbox

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_relay(monkeypatch):
    """A test that wants a relay sets this to its own. Without a scheme, nothing is contacted."""
    monkeypatch.setenv("FIGHTCARD_RELAYS", "no-relay")


@pytest.fixture
def league(tmp_path):
    return Sandbox(tmp_path / "league")
