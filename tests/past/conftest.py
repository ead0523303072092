from datetime import UTC, datetime

import pytest

NOW = datetime(2026, 12, 1, tzinfo=UTC)


class Importer:
    def __init__(self, league):
        self.league = league

    def __call__(self, text, *options, name="old", answer="y\n"):
        file = self.league.root.parent / "results.txt"
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        return self.league.run("import-results", name, file, *options, now=NOW, stdin=answer)

    def json(self, name="old"):
        self.league.run("verify").ok()
        return self.league.run("status", name, "--json", now=NOW).ok().json["tournaments"][0]

    def games(self, text, *options):
        """Import this, and return each match's matchday, fighters, score, winner and ending."""
        self(text, *options).ok()
        return self.stored()

    def stored(self, name="old"):
        keys = ("matchday", "fighters", "score", "winner", "ending")
        return [tuple(match.get(key) for key in keys) for match in self.json(name)["matches"]]

    def refused(self, text, *phrases, options=()):
        before = self.league.files()
        self(text, *options).refused(*phrases)
        assert self.league.files() == before


@pytest.fixture
def bring(league):
    return Importer(league)
