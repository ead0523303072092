"""The Jinja environment in which the site's templates are rendered."""

from __future__ import annotations

import re
from types import CodeType

from jinja2 import BytecodeCache, Environment, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.ext import Extension

from fightcard.site.filters import filters
from fightcard.site.theme import Theme


class _Compiled(BytecodeCache):
    """Keeps compiled templates in memory, since `serve` makes a new environment after every edit."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()
_THEME_CODE = re.compile(r'(?:src|href)="\{\{ ?root ?\}\}theme/[^"?]+(?:\.js|\.css|\}\})(?=")')


class _Versioned(Extension):
    """Adds the theme's version to the address of each script and stylesheet, in a host's templates too.

    A browser may keep such a file for ten minutes, and would run an old script on a new page.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _THEME_CODE.sub(r"\g<0>?v={{ theme_version }}", source)


def new_environment(theme: Theme, zone_name: str) -> Environment:
    env = Environment(
        loader=theme.loader(),
        extensions=[_Versioned],
        undefined=StrictUndefined,
        bytecode_cache=_COMPILED,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        cache_size=-1,
        optimized=False,  # folding constants takes longer than it ever saves
    )
    env.filters.update(filters(zone_name))
    env.globals["theme_version"] = theme.version
    return env
