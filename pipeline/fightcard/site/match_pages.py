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
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.site import addresses
from fightcard.site.exports.forum import match_post
from fightcard.site.model import Site
from fightcard.site.posts import Posts
from fightcard.site.reading.matches import match_page
from fightcard.site.writer import SiteWriter

# A helper takes about as long to start as this many pages take to write.
WORTH_SHARING = 800
_LEAST_BATCH = 150
_MOST_BATCHES_A_TOURNAMENT = 16


class _Batch(NamedTuple):
    state: TournamentState
    matches: Sequence[MatchId]


class _HelperTask(NamedTuple):
    """A batch, for a helper. It is sent the tournament and replays it, which is quicker than sending the fights."""

    folder: Path
    site: bytes
    tournament: bytes
    matches: Sequence[MatchId]


@contextmanager
def writing_match_pages(site: Site, out: SiteWriter) -> Iterator[None]:
    """They are all written, and listed in `out.written`, when the block ends."""
    batches = [batch for state in site.states for batch in _batches(state)]
    apart = [batch for batch in batches if _stands_alone(site, batch)]
    if sum(len(batch.matches) for batch in apart) < WORTH_SHARING:
        apart = []
    # Helpers take from the front of this list, and we from the back.
    sent = {id(batch) for batch in apart}
    batches = apart + [batch for batch in batches if id(batch) not in sent]
    with shared(_do_helper_task, _helper_tasks(site, out.folder, apart)) as sharing:
        yield
        for index in track(range(len(batches))[::-1], "Writing match pages"):
            sharing.answer(index, partial(_write, out, site, batches[index]))
    out.written += [addresses.match(state.id, match.id) for state in site.states for match in state.matches]


def _batches(state: TournamentState) -> Iterator[_Batch]:
    for is_decided in (True, False):
        matches = [match.id for match in state.matches if match.is_decided is is_decided]
        size = max(_LEAST_BATCH, len(matches) // _MOST_BATCHES_A_TOURNAMENT)
        yield from (_Batch(state, matches[start : start + size]) for start in range(0, len(matches), size))


def _stands_alone(site: Site, batch: _Batch) -> bool:
    """Whether these pages need nothing of any other tournament, as a form or a host's own template may."""
    first = batch.state.match(batch.matches[0])
    return bool(first and first.is_decided) and not batch.state.refused and not site.theme.overrides_templates


def _helper_tasks(site: Site, folder: Path, batches: Sequence[_Batch]) -> list[_HelperTask]:
    if not batches:
        return []
    league_state = site.league_state
    bare = LeagueState(replace(league_state.league, tournaments={}, rounds={}), league_state.now)
    # Metadata holds Pelican's own objects, which cannot be sent. Only a host's template reads it.
    pages, news = ([replace(post, metadata={}) for post in posts] for posts in (site.posts.pages, site.posts.news))
    packed_site = pickle.dumps(
        (replace(site, league_state=bare, posts=Posts(pages, news, site.posts.files)), batches[0].state.evidence)
    )
    states = {batch.state.id: batch.state for batch in batches}
    # All of these wait in memory until a helper takes them.
    packed = {name: zlib.compress(pickle.dumps((one.tournament, one.plays_new)), 1) for name, one in states.items()}
    return [_HelperTask(folder, packed_site, packed[batch.state.id], batch.matches) for batch in batches]


def _write(out: SiteWriter, site: Site, batch: _Batch) -> None:
    view = site.views[batch.state.id]
    for match in filter(None, map(batch.state.match, batch.matches)):
        out.write_unlisted(match_page(view, match))
        if match.pair or match.played:
            out.write_unlisted(match_post(site, batch.state, match))


def _do_helper_task(task: _HelperTask) -> None:
    _helper(task.folder, task.site, task.tournament)(task.matches)


@lru_cache(maxsize=1)
def _helper(folder: Path, packed_site: bytes, packed_tournament: bytes) -> Callable[[Sequence[MatchId]], None]:
    bare, evidence = pickle.loads(packed_site)
    tournament, plays_new = pickle.loads(zlib.decompress(packed_tournament))
    state = judge(tournament, evidence, bare.now, plays_new=plays_new)
    site = replace(bare, league_state=replace(bare.league_state, states={state.id: state}))
    out = SiteWriter(site, folder)
    return lambda matches: _write(out, site, _Batch(state, matches))
