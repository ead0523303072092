import pytest

from tests.audit.history import History


@pytest.fixture
def history(league):
    return History(league)


@pytest.fixture
def cup(history):
    """A duel of four on a real beacon, with its first matchday honestly played."""
    cup = history.start()
    history.play(cup, 1)
    return cup
