"""Turns pages into bytes, and gives every template what it may use."""

from __future__ import annotations

from functools import cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from fightcard.core.faults import Faults
from fightcard.core.vocabulary import USUAL, Vocabulary, verbatim
from fightcard.league.words import texts_in
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.claims import what_follows
from fightcard.site import addresses
from fightcard.site.cards import card
from fightcard.site.jinja import new_environment
from fightcard.site.model import Site
from fightcard.site.page import Deferred, Item, Page
from fightcard.site.pictures import png
from fightcard.site.play.match_forms import MatchForms
from fightcard.site.play.moves import rival_of, status_of, vote_of
from fightcard.site.play.openings import is_polled
from fightcard.site.portraits import portrait_address


class Renderer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._env = environment(site)
        self._words = cache(self._words_of)

    def content(self, item: Item) -> bytes:
        """Return the bytes of a page or file, or raise Faults for what is wrong in the host's own templates."""
        made = item.make() if isinstance(item, Deferred) else item
        content = self._render(made) if isinstance(made, Page) else made.content
        if isinstance(content, str) and made.path.endswith(".png"):
            return png(content)
        return content.encode() if isinstance(content, str) else content

    def _render(self, page: Page) -> str:
        # Hosts' own templates may know the tournament by these names.
        older = {"cup": view, "season": view.state} if (view := page.context.get("view")) else {}
        try:
            text = self._env.get_template(page.template).render(page.context, page=page, root=page.root, **older)
        except Exception as error:
            if fault := self._site.theme.blame(error, page.path):
                raise Faults([fault]) from None
            raise
        if not page.path.endswith((".html", ".svg", ".png")):
            return USUAL.page(text)
        return self._words(view.id if view else addresses.tournament_at(page.path)).page(text)

    def _words_of(self, name: str | None) -> Vocabulary:
        """Return the words of one tournament's pages, or else of the league's."""
        league, posts = self._site.league_state.league, self._site.posts
        words = league.tournaments[name].words if name in league.tournaments else league.words
        titles = ((post.title, post.summary) for post in (*posts.pages, *posts.news))
        return words.keeping(texts_in([league.settings, titles]))

    def has_template(self, name: str) -> bool:
        return name in self._env.list_templates()


def environment(site: Site) -> Environment:
    """Make our own Jinja environment, since Pelican's falls back to a bundled theme without a word."""
    env = new_environment(site.theme, site.settings.timezone)
    env.globals.update(site=site, at=addresses, forms=MatchForms(site), bout_row=_Rows(site, env).row)
    env.filters["league_words"] = lambda markup: Markup(site.league_state.league.words.page(markup))
    env.filters["own_words"] = _own_words
    env.globals.update(status_of=status_of, asked_of_fighters=asked_of_fighters, is_polled=is_polled)
    env.globals.update(rival_of=rival_of, vote_of=vote_of, what_follows=what_follows)
    env.globals.update(portrait_of=lambda fighter, entry: portrait_address(site.posts.files, fighter, entry))
    return env


class _Rows:
    """Renders a match's row once, for the seven or so lists that it is in."""

    # This stands for the way to the site's root, which differs between pages. No user's text may hold it.
    _ROOT = "\0"

    def __init__(self, site: Site, env: Environment) -> None:
        self._site, self._env = site, env
        self._rendered: dict[Match, str] = {}

    def row(self, state: TournamentState, match: Match, root: str) -> Markup:
        if match not in self._rendered:
            macros: Any = self._env.get_template("parts/row.html").module
            view = self._site.views[state.id]
            self._rendered[match] = str(_own_words(macros.row(view, match, card(view, match), self._ROOT), state))
        return Markup(self._rendered[match].replace(self._ROOT, root))


def _own_words(markup: str, state: TournamentState) -> Markup:
    """Put a part of a page into one tournament's words, whatever the page around it says."""
    words = state.tournament.words
    return Markup(verbatim(words.page(markup)) if words.swaps else markup)
