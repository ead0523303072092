"""The Jinja environment, and what it gives to every template."""

from __future__ import annotations

from collections.abc import MutableMapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from types import CodeType
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from fightcard import __version__
from fightcard.adapters.installation import cache_folder
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site import addresses
from fightcard.site.cards import card
from fightcard.site.filters import filters
from fightcard.site.model import Site
from fightcard.site.play.match_forms import MatchForms
from fightcard.site.play.moves import status_of
from fightcard.site.play.openings import is_polled
from fightcard.site.portraits import portrait_address

# No name can hold a control code, so this can only be where the template put it.
_ROOT = "\0"


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja copies this for every include, and its own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}


_OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "keep_trailing_newline": True,
    "auto_reload": False,
    "cache_size": -1,  # a plain dict, which every include looks in
    "optimized": False,  # folding constants takes longer than it ever saves
}
# For a process that makes many environments, where the cache folder cannot be written.
_COMPILED: dict[tuple[str, str, str], CodeType | None] = {}


class _Compiled(FileSystemBytecodeCache):
    """On disk too, since compiling is a quarter of a small run. An edited template has another checksum."""

    def __init__(self, folder: Path, zone_name: str) -> None:
        # Whatever else the code depends on. A filter of a constant, such as `times`, is applied when compiling.
        made_by = f"{__version__} {jinja2.__version__} {_OPTIONS} {zone_name}"
        super().__init__(str(folder / "templates"), f"{sha256(made_by.encode()).hexdigest()[:16]}-%s")

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _COMPILED.get((self.pattern, bucket.key, bucket.checksum))
        if bucket.code is None:
            with suppress(OSError, EOFError, UnpicklingError):
                super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        _COMPILED[self.pattern, bucket.key, bucket.checksum] = bucket.code
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def environment(site: Site) -> Environment:
    """Ours rather than Pelican's, which falls back to a bundled theme without a word."""
    compiled = _Compiled(folder, site.settings.timezone) if (folder := cache_folder()) else None
    env = _Environment(loader=site.theme.loader(), undefined=StrictUndefined, bytecode_cache=compiled, **_OPTIONS)
    env.globals.update(site=site, at=addresses, forms=MatchForms(site), bout_row=_Rows(site, env).row)
    env.globals.update(status_of=status_of, asked_of_fighters=asked_of_fighters, is_polled=is_polled)
    env.globals.update(portrait_of=lambda fighter, entry: portrait_address(site.posts.files, fighter, entry))
    env.filters.update(filters(site.settings.timezone))
    return env


class _Rows:
    """A match is listed in half a dozen places, and its row is rendered for only the first."""

    def __init__(self, site: Site, env: Environment) -> None:
        self._site = site
        self._env = env
        self._rendered: dict[Match, str] = {}

    def row(self, state: TournamentState, match: Match, root: str) -> Markup:
        if match not in self._rendered:
            macros: Any = self._env.get_template("parts/row.html").module
            view = self._site.views[state.id]
            self._rendered[match] = str(macros.row(view, match, card(view, match), _ROOT))
        return Markup(self._rendered[match].replace(_ROOT, root))
