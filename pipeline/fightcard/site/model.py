"""What every page may know of the league. Templates know it as `site`."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pkgutil import resolve_name

from markupsafe import Markup

from fightcard.gate.audit.report import AuditReport
from fightcard.rulebook.registry import GAMES
from fightcard.site import addresses as at
from fightcard.site.game_pages import GamePages, Link
from fightcard.site.league_view import LeagueView
from fightcard.site.play.moves import Move, next_moves
from fightcard.site.play.openings import Openings, openings
from fightcard.site.play.waits import Pauses

_LAST = datetime.max.replace(tzinfo=UTC)


@dataclass
class Site(LeagueView):
    preview: bool = False
    audit: AuditReport | None = None

    @cached_property
    def game_ids(self) -> list[str]:
        """Return the ids of the league's games, built-in ones first."""
        played = {tournament.game.id for tournament in self.league_state.league.tournaments.values()}
        return [*(name for name in GAMES if name in played), *sorted(played - set(GAMES))]

    @cached_property
    def open_now(self) -> list[Openings]:
        """Return what can be handed in now: the soonest deadline first, and then sign-ups and shops."""
        found = filter(None, (openings(self.league_state, state) for state in self.states))
        return sorted(found, key=lambda each: [match.deadline for match in each.due_first + each.polled][:1] or [_LAST])

    def next_moves(self, fighter: str) -> list[Move]:
        career = self.statistics.careers[fighter]
        busy = {state.id for state, _ in career.ahead}
        under_way = (state for state in career.states if not state.finished)
        pauses = [(state, one) for state in under_way for one in self._pauses[state.id].of(fighter, state.id in busy)]
        reported = [(state, one) for state in career.states for one in state.unagreed if fighter in one.fighters]
        return next_moves(fighter, [*reported, *career.ahead], self.open_now, pauses)

    @cached_property
    def _pauses(self) -> dict[str, Pauses]:
        return {state.id: Pauses(state) for state in self.states if not state.finished}

    @cached_property
    def games(self) -> dict[str, GamePages]:
        """Return the pages of the league's games, by id."""
        return {game: self.pages_of(game) for game in self.game_ids}

    def pages_of(self, game: str) -> GamePages:
        pages: GamePages = resolve_name(GAMES[game].pages)(self, GAMES[game])
        return pages

    def any_game(self, attribute: str) -> bool:
        """Say whether some game of the league has this, such as "crowd" or "throws_dice"."""
        return any(getattr(pages.game, attribute) for pages in self.games.values())

    @property
    def is_played_elsewhere(self) -> bool:
        """Tell whether every game is played elsewhere, which leaves the league nothing to seal, throw or replay."""
        return bool(self.games) and all(pages.game.is_played_elsewhere for pages in self.games.values())

    @property
    def is_live(self) -> bool:
        """Tell whether every tournament is live, which leaves the league no deadlines to speak of."""
        return bool(self.states) and all(state.tournament.config.is_live for state in self.states)

    def parts(self, place: str) -> list[str]:
        """Return the templates that the games have for this place."""
        return [pages.templates[place] for pages in self.games.values() if place in pages.templates]

    @property
    def results_title(self) -> str:
        """Name the list of every result. Only a league with fights to watch has an Arcade."""
        return "Results" if self.is_played_elsewhere else "The Arcade"

    @cached_property
    def sections(self) -> list[Link]:
        """Return the links of the masthead."""
        results = self.results_title.removeprefix("The ")
        before = [("Tournaments", at.TOURNAMENTS), (results, at.ARCADE), ("Fighters", at.FIGHTERS)]
        after = [("Records", at.RECORDS), ("Rules", at.RULES), ("Play", at.PLAY)]
        return [*before, *self.game_sections, *after]

    @cached_property
    def game_sections(self) -> list[Link]:
        return [link for pages in self.games.values() for link in pages.sections]

    def section_of(self, path: str) -> str:
        """Return the section of a page: the first page of its folder, but the records for any page of statistics."""
        is_statistic = any(path == address for _, address in self.statistics_pages)
        return at.RECORDS if is_statistic else f"{path.partition('/')[0]}/index.html"

    @cached_property
    def statistics_pages(self) -> list[Link]:
        dice = [("The dice", at.DICE)] if self.any_game("throws_dice") else []
        rankings = [("Rankings", at.RANKINGS)] if self.settings.rankings else []
        return rankings + [link for pages in self.games.values() for link in pages.statistics] + dice

    @cached_property
    def game_rules(self) -> list[Link]:
        return [(pages.game.title, at.rules(game)) for game, pages in self.games.items()]

    @property
    def game_ratings(self) -> list[Link]:
        return [(title, at.ratings(game)) for game, (title, _) in self.statistics.by_game.items()]

    def stylesheet(self, name: str) -> Markup:
        """Return one of the theme's stylesheets to put inside a page, or nothing if there is none."""
        data = self.theme.static[name].read_bytes() if self.has_static(name) else b""
        return Markup(data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("</", "<\\/"))

    def has_static(self, name: str) -> bool:
        """Tell whether the theme has this file, such as "js/fightcard-crypto.js"."""
        return name in self.theme.static

    def absolute(self, path: str) -> str | None:
        """Return a page's whole address, or None unless the league's `url` is known."""
        return f"{self.settings.url.rstrip('/')}/{path}" if self.settings.url else None
