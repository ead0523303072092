"""The Jinja environment in which the site's templates are rendered."""

from __future__ import annotations

from types import CodeType

from jinja2 import BytecodeCache, Environment, StrictUndefined
from jinja2.bccache import Bucket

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


def new_environment(theme: Theme, zone_name: str) -> Environment:
    env = Environment(
        loader=theme.loader(),
        undefined=StrictUndefined,
        bytecode_cache=_COMPILED,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it ever saves
    )
    env.filters.update(filters(zone_name))
    return env
