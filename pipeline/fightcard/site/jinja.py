"""Jinja, with shortcuts for what a site does millions of times, and with its compiled templates kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from types import CodeType
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, StrictUndefined, Undefined, nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from fightcard import __version__
from fightcard.adapters.cores import in_background
from fightcard.adapters.installation import cache_folder
from fightcard.site.filters import filters
from fightcard.site.theme import BUILT_IN, Theme

_Render = Callable[[Context], Iterator[str]]
_FOLDER = "templates"
# For a process that makes many environments, where the cache folder cannot be written.
_COMPILED: dict[tuple[str, str, str], CodeType | None] = {}


class _Context(Context):
    def call(self, called: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja asks everything that is called whether it wants the context. Here only macros want any of it."""
        kwargs.pop("_loop_vars", None)
        kwargs.pop("_block_vars", None)
        return called(self.eval_ctx, *args, **kwargs) if type(called) is Macro else called(*args, **kwargs)


class _CodeGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.printed")
        self.writeline("root = environment.in_one_piece(root)")
        for name in self.blocks:
            self.writeline(f"blocks[{name!r}] = block_{name} = environment.in_one_piece(block_{name})")


_escaped = lru_cache(maxsize=4096)(escape)


class Jinja(Environment):
    code_generator_class = _CodeGenerator
    context_class = _Context

    def __init__(self, theme: Theme, zone_name: str) -> None:
        compiled = _Compiled(folder) if (folder := cache_folder()) else None
        super().__init__(
            loader=theme.loader(),
            undefined=StrictUndefined,
            bytecode_cache=compiled,
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            cache_size=-1,  # a plain dict, which every include looks in
            optimized=False,  # folding constants takes longer than it ever saves
        )
        self.filters.update(filters(zone_name))

    @staticmethod
    def printed(value: Any) -> str:
        """What `{{ value }}` gives. Pages print the same texts over and over, and making a Markup of one is slow."""
        if type(value) is str:
            return _escaped(value)
        if type(value) is Markup:
            return value
        # The lenient Undefined is what `x if y` gives without y.
        return str(value) if type(value) in (int, Undefined) else escape(value)

    @staticmethod
    def in_one_piece(render: _Render) -> _Render:
        """Or each of a page's thousand pieces is handed up through every block and template that it stands in."""

        def whole(context: Context) -> Iterator[str]:
            yield "".join(render(context))

        return whole

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja copies this for every include, and its own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}


class _Compiled(FileSystemBytecodeCache):
    """On disk too, since compiling is much of a small run. An edited template has another checksum."""

    def __init__(self, folder: Path) -> None:
        made_by = f"{__version__} {jinja2.__version__}".encode() + Path(__file__).read_bytes()
        super().__init__(str(folder / _FOLDER), f"{sha256(made_by).hexdigest()[:16]}-%s")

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


def compile_ahead() -> None:
    """On a machine's first run, as every run on GitHub is, another core fills the cache while the league is read."""
    with suppress(OSError):
        if (folder := cache_folder()) and not (folder / _FOLDER).exists():
            in_background(_compile_built_in)


def _compile_built_in() -> None:
    env = Jinja(Theme(BUILT_IN.parent), "UTC")
    for name in env.list_templates(filter_func=lambda name: not name.startswith("!")):
        env.get_template(name)
