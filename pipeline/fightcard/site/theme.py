"""The theme's files, with a league's own theme/ laid over them."""

from __future__ import annotations

import traceback
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader, TemplateNotFound, TemplateSyntaxError

from fightcard.adapters.installation import PACKAGE, theme_folder
from fightcard.core.faults import Fault
from fightcard.core.text import printable, shorten
from fightcard.league.paths import is_clutter

BUILT_IN = theme_folder()
# A game keeps its own templates and scripts, under the names that they have in the whole.
_OURS = [BUILT_IN, *sorted(PACKAGE.glob("games/*/theme"))]

_REMEDY = "mend the template, or remove it to get the built-in one back"


def published_files(folder: Path) -> dict[str, Path]:
    """Return a folder's files by their path from it, in order, without dotfiles and editors' leavings."""
    found = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
    return {
        name: found[name]
        for name in sorted(found)
        if not is_clutter(name)
        and not any(part.startswith(".") or part in ("node_modules", "__MACOSX") for part in name.split("/"))
    }


@dataclass(frozen=True)
class Theme:
    root: Path

    @cached_property
    def _layers(self) -> list[Path]:
        """Return the theme's folders, with the league's own first if it has one."""
        own = self.root / "theme"
        return [own, *_OURS] if own.is_dir() and not own.samefile(BUILT_IN) else _OURS

    @cached_property
    def static(self) -> dict[str, Path]:
        return {name: file for layer in self._layers[::-1] for name, file in published_files(layer / "static").items()}

    @cached_property
    def version(self) -> str:
        """Return a text that changes whenever a script or a stylesheet does, whatever its line ends."""
        code = (file.read_bytes() for name, file in sorted(self.static.items()) if name.endswith((".js", ".css")))
        return sha256(b"\0".join(code).replace(b"\r\n", b"\n")).hexdigest()[:8]

    @cached_property
    def overrides_templates(self) -> bool:
        return self._layers != _OURS and bool(published_files(self._layers[0] / "templates"))

    def loader(self) -> BaseLoader:
        """Return the templates' loader.

        `!theme/base.html` names the built-in template, so that an override can extend it.
        """
        layered = FileSystemLoader([layer / "templates" for layer in self._layers], encoding="utf-8-sig")
        ours = FileSystemLoader([layer / "templates" for layer in _OURS])
        return ChoiceLoader([layered, PrefixLoader({"!theme": ours})])

    def faults(self) -> list[Fault]:
        """Return what is wrong with the league's theme/ before any page is rendered."""
        if self._layers == _OURS:
            return []
        faults = []
        for name, file in published_files(self._layers[0]).items():
            if not name.startswith(("templates/", "static/")):
                remedy = "move it under theme/templates/ or theme/static/"
                faults.append(Fault(f"theme/{name}", "this file is in a place where nothing reads it", remedy))
            elif name.startswith("templates/") and not _is_utf8(file):
                faults.append(Fault(f"theme/{name}", "this template is not UTF-8 text", "save it again as UTF-8"))
        return faults

    def blame(self, error: Exception, path: str) -> Fault | None:
        """Return the fault that rendering `path` ran into, or None if the league overrides no template, which makes
        it our bug.
        """
        templates = self._layers[0] / "templates"
        if not self.overrides_templates:
            return None
        places = [(frame.filename, frame.lineno or 0) for frame in traceback.extract_tb(error.__traceback__)]
        cause = str(error)
        if isinstance(error, TemplateSyntaxError):
            places.append((error.filename or "", error.lineno))
            cause = error.message or cause
        elif isinstance(error, TemplateNotFound):
            cause = f"there is no template `{error.name}`"
        elif isinstance(error, RecursionError):
            cause = 'it extends or includes itself; name the built-in one as in {% extends "!theme/base.html" %}'
        message = f"{path} cannot be made: {printable(shorten(cause, 300))}"
        for name, line in reversed(places):
            if (file := Path(name)).is_relative_to(templates):
                source = "".join(file.read_text(encoding="utf-8-sig").splitlines()[line - 1 : line]).strip()
                place = file.relative_to(self.root).as_posix()
                return Fault(place, message, _REMEDY, line, printable(shorten(source)))
        return Fault(
            "theme/templates", message, "an override lacks something that the built-in templates need: " + _REMEDY
        )


def _is_utf8(file: Path) -> bool:
    try:
        file.read_bytes().decode()
    except UnicodeDecodeError:
        return False
    return True
