"""Where this fightcard's own files are, whether it was installed from a wheel or runs from a checkout."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import fightcard
from fightcard.league.paths import is_clutter

PACKAGE = Path(fightcard.__file__).resolve().parent
_CHECKOUT = PACKAGE.parents[1]


def theme_folder() -> Path:
    return PACKAGE / "theme" if (PACKAGE / "theme").is_dir() else _CHECKOUT / "theme"


def cache_folder() -> Path | None:
    """Return the user's cache folder, which may not exist yet.

    With no home it is None, since a relative path could lead into a league.
    """
    from platformdirs import user_cache_path

    try:
        folder = user_cache_path("fightcard")
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None


def has_bundle() -> bool:
    """Tell whether the site's forms can seal orders."""
    return (theme_folder() / "static" / "js" / "fightcard-crypto.js").is_file()


def files_under(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not {"__pycache__", "node_modules"} & set(name.parts):
            yield name.as_posix(), path.read_bytes()


def demo_content() -> dict[str, bytes]:
    """Return the demo league's inputs, by their paths from content/."""
    folder = PACKAGE / "demo" / "content" if (PACKAGE / "demo").is_dir() else _CHECKOUT / "content"
    return {path: data for path, data in files_under(folder) if "/results/" not in path and not is_clutter(path)}


def package_files() -> dict[str, bytes]:
    """Return what a wheel holds under fightcard/."""
    files = dict(files_under(PACKAGE))
    files |= {f"theme/{path}": data for path, data in files_under(theme_folder())}
    return files | {f"demo/content/{path}": data for path, data in demo_content().items()}
