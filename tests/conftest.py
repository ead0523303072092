from compileall import compile_dir

import pytest
from hypothesis import HealthCheck, settings

import fightcard
from fightcard.adapters.cores import collect_garbage_rarely
from tests.support.leagues import Sandbox
from tests.support.own_games import toy  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_configure(config):
    collect_garbage_rarely()  # as the command does
    if not hasattr(config, "workerinput"):
        # Where PYTHONDONTWRITEBYTECODE is set, each process that a test starts would compile the package anew.
        compile_dir(fightcard.__path__[0], quiet=2)


@pytest.fixture(autouse=True)
def no_real_service(monkeypatch):
    """A test that wants a relay or a webhook names its own. Without a scheme, nothing is contacted."""
    monkeypatch.setenv("FIGHTCARD_RELAYS", "no-relay")
    monkeypatch.delenv("FIGHTCARD_DISCORD_WEBHOOK", raising=False)


@pytest.fixture
def league(tmp_path):
    return Sandbox(tmp_path / "league")
