"""All that retells the fights, which is most of a site. Other cores write their share while this makes the rest."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from fightcard.adapters.cores import shared
from fightcard.core.progress import track
from fightcard.site.exports.forum import match_post, matchday_post, standings_post
from fightcard.site.model import Site
from fightcard.site.page import File, Page
from fightcard.site.reading.matches import match_page
from fightcard.site.tournament_view import Matchday, TournamentView
from fightcard.site.writer import SiteWriter

# Matches. For fewer, a helper saves less time than it takes to start.
WORTH_SHARING = 50
_LEAST_BATCH = 128


class _Batch(NamedTuple):
    """Whole matchdays, so that the posts which sum them up need no fight narrated a second time."""

    view: TournamentView
    days: list[Matchday]


@contextmanager
def writing_match_pages(site: Site, out: SiteWriter) -> Iterator[None]:
    """They are all written, and listed in `out.written`, when the block ends."""
    batches = [batch for view in site.views.values() for batch in _batches(view)]
    is_worth_it = sum(len(state.bouts) for state in site.states) >= WORTH_SHARING
    with shared(partial(_write, site, out), batches, is_worth_it, by_forking=True) as sharing:
        yield
        for index in track(range(len(batches))[::-1], "Writing match pages"):
            out.written += sharing.answer(index)


def _batches(view: TournamentView) -> Iterator[_Batch]:
    days, size = [], 0
    for day in view.matchdays:
        days.append(day)
        size += sum(len(matches) for _, matches in day.sessions)
        if size >= _LEAST_BATCH or day is view.matchdays[-1]:
            yield _Batch(view, days)
            days, size = [], 0


def _write(site: Site, out: SiteWriter, batch: _Batch) -> list[str]:
    return [out.write_unlisted(item) for item in _contents(site, *batch)]


def _contents(site: Site, view: TournamentView, days: list[Matchday]) -> Iterator[Page | File]:
    for day in days:
        for match in (match for _, matches in day.sessions for match in matches):
            yield match_page(view, match)
            if match.pair or match.played:
                yield match_post(site, view.state, match)
        yield matchday_post(site, view.state, day.number)
    if days[-1] is view.matchdays[-1]:
        yield standings_post(site, view.state)
