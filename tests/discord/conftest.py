import pytest

from tests.standins.discord import channel


@pytest.fixture
def discord(monkeypatch):
    with channel() as found:
        monkeypatch.setenv("FIGHTCARD_DISCORD_WEBHOOK", found.url)
        yield found
