"""What every page may know of the league. Templates know it as `site`."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from markupsafe import Markup

from fightcard.gate.audit.report import Report
from fightcard.league.settings import Settings
from fightcard.referee.season import Season
from fightcard.referee.verdict import Verdict
from fightcard.reports.statistics.league import Statistics
from fightcard.site.posts import Posts
from fightcard.site.programme import Programme
from fightcard.site.theme import Theme


@dataclass
class Site:
    verdict: Verdict
    theme: Theme
    posts: Posts
    preview: bool = False
    audit: Report | None = None

    @property
    def settings(self) -> Settings:
        return self.verdict.league.settings

    @property
    def now(self) -> datetime:
        """For deciding what is open. No page prints it."""
        return self.verdict.now

    @cached_property
    def seasons(self) -> list[Season]:
        """The latest first."""
        seasons = sorted(self.verdict.seasons.values(), key=lambda season: season.id)
        return sorted(seasons, key=lambda season: season.tournament.config.signups_close, reverse=True)

    @cached_property
    def cups(self) -> dict[str, Programme]:
        """By id, the latest first."""
        return {season.id: Programme(season) for season in self.seasons}

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics(self.seasons)

    def stylesheet(self, name: str) -> Markup:
        """One of the theme's, to put inside a page. Empty if there is none."""
        data = self.theme.static[name].read_bytes() if self.has_static(name) else b""
        return Markup(data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("</", "<\\/"))

    def has_static(self, name: str) -> bool:
        """Whether the theme has this file, such as "js/fightcard-crypto.js"."""
        return name in self.theme.static

    def absolute(self, path: str) -> str | None:
        """None unless the league's `url` is known."""
        return f"{self.settings.url.rstrip('/')}/{path}" if self.settings.url else None
