from tests.support.history import cup, history  # noqa: F401 (fixtures)
