"""The match pages, which are most of a large site. Other cores write their share while this one makes the rest."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from fightcard.adapters.cores import shared
from fightcard.core.ids import MatchId
from fightcard.core.progress import track
from fightcard.referee.judge import judge
from fightcard.referee.season import Season
from fightcard.referee.verdict import Verdict
from fightcard.site import addresses
from fightcard.site.model import Site
from fightcard.site.posts import Posts
from fightcard.site.reading.matches import match_page
from fightcard.site.writer import SiteWriter

# A helper takes about as long to start as this many pages take to write.
WORTH_SHARING = 800
_LEAST_BATCH = 150
_MOST_BATCHES_A_SEASON = 16


class _Batch(NamedTuple):
    season: Season
    matches: Sequence[MatchId]


class _Errand(NamedTuple):
    """A batch, for a helper. It is sent the tournament and replays it, which is quicker than sending the fights."""

    folder: Path
    site: bytes
    tournament: bytes
    matches: Sequence[MatchId]


@contextmanager
def writing_match_pages(site: Site, out: SiteWriter) -> Iterator[None]:
    """They are all written, and listed in `out.written`, when the block ends."""
    batches = [batch for season in site.seasons for batch in _batches(season)]
    apart = [batch for batch in batches if _stands_alone(site, batch)]
    if sum(len(batch.matches) for batch in apart) < WORTH_SHARING:
        apart = []
    # Helpers take from the front of this list, and we from the back.
    sent = {id(batch) for batch in apart}
    batches = apart + [batch for batch in batches if id(batch) not in sent]
    with shared(_run_errand, _errands(site, out.folder, apart)) as sharing:
        yield
        for index in track(range(len(batches))[::-1], "Writing match pages"):
            sharing.answer(index, partial(_write, out, site, batches[index]))
    out.written += [addresses.match(season.id, match.id) for season in site.seasons for match in season.matches]


def _batches(season: Season) -> Iterator[_Batch]:
    for is_decided in (True, False):
        matches = [match.id for match in season.matches if match.is_decided is is_decided]
        size = max(_LEAST_BATCH, len(matches) // _MOST_BATCHES_A_SEASON)
        yield from (_Batch(season, matches[start : start + size]) for start in range(0, len(matches), size))


def _stands_alone(site: Site, batch: _Batch) -> bool:
    """Whether these pages need nothing of any other tournament, as a form or a host's own template may."""
    first = batch.season.match(batch.matches[0])
    return bool(first and first.is_decided) and not batch.season.refused and not site.theme.overrides_templates


def _errands(site: Site, folder: Path, batches: Sequence[_Batch]) -> list[_Errand]:
    if not batches:
        return []
    verdict = site.verdict
    bare = Verdict(replace(verdict.league, tournaments={}, rounds={}), verdict.now)
    # Metadata holds Pelican's own objects, which cannot be sent. Only a host's template reads it.
    pages, news = ([replace(post, metadata={}) for post in posts] for posts in (site.posts.pages, site.posts.news))
    packed_site = pickle.dumps((replace(site, verdict=bare, posts=Posts(pages, news)), batches[0].season.evidence))
    seasons = {batch.season.id: batch.season for batch in batches}
    # All of these wait in memory until a helper takes them.
    packed = {name: zlib.compress(pickle.dumps((one.tournament, one.plays_new)), 1) for name, one in seasons.items()}
    return [_Errand(folder, packed_site, packed[batch.season.id], batch.matches) for batch in batches]


def _write(out: SiteWriter, site: Site, batch: _Batch) -> None:
    cup = site.cups[batch.season.id]
    for match in filter(None, map(batch.season.match, batch.matches)):
        out.write_unlisted(match_page(cup, match))


def _run_errand(errand: _Errand) -> None:
    _helper(errand.folder, errand.site, errand.tournament)(errand.matches)


@lru_cache(maxsize=1)
def _helper(folder: Path, packed_site: bytes, packed_tournament: bytes) -> Callable[[Sequence[MatchId]], None]:
    bare, evidence = pickle.loads(packed_site)
    tournament, plays_new = pickle.loads(zlib.decompress(packed_tournament))
    season = judge(tournament, evidence, bare.now, plays_new=plays_new)
    site = replace(bare, verdict=replace(bare.verdict, seasons={season.id: season}))
    out = SiteWriter(site, folder)
    return lambda matches: _write(out, site, _Batch(season, matches))
