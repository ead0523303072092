"""Write the tables of docs/settings.md from the settings' declarations: `python -m tools.settings_page`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from pydantic import BaseModel

from fightcard.core.described import ListOf, Setting, as_written, settings_of
from fightcard.core.text import listing
from fightcard.core.values import OneOf
from fightcard.formats.registry import FORMATS
from fightcard.league.config import Config
from fightcard.league.settings import Settings
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.registry import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "settings.md"
# A longer list of choices or of defaults is left to the form.
_MOST_LISTED = 6


def _walk(model: type[BaseModel], prefix: str = "", skipped: Collection[str] = ()) -> Iterator[tuple[str, Setting]]:
    for key, setting in settings_of(model).items():
        if key in skipped:
            continue
        if isinstance(setting.shape, type):
            yield from _walk(setting.shape, f"{prefix}{key}.")
        else:
            yield prefix + key, setting


def _default(setting: Setting) -> str:
    value = as_written(setting.default)
    if setting.is_required or value in (None, []) or (isinstance(value, list) and len(value) > _MOST_LISTED):
        return " (required)" * setting.is_required
    items = value if isinstance(value, list) else [value]
    return f" (`{', '.join(str(one).lower() if isinstance(one, bool) else str(one) for one in items)}`)"


def _meaning(setting: Setting) -> str:
    about, shape = setting.about, setting.shape
    item = shape.item if isinstance(shape, ListOf) else shape
    parts = [f"{about.label}." * (about.label.lower() != setting.key.replace("_", " ")), about.help]
    if isinstance(item, type):
        parts.append(f"Each has {listing(f'`{key}`' for key in settings_of(item))}.")
    elif isinstance(item, OneOf) and len(item.choices) <= _MOST_LISTED:
        parts.append(f"It may also be {listing((f'`{one}`' for one in item.choices if one != setting.default), 'or')}.")
    elif about.instead:
        parts.append(f"It may also be `{about.instead[0]}`.")
    return " ".join(filter(None, parts))


def _table(models: Mapping[str, type[BaseModel]], skipped: Collection[str] = ()) -> str:
    """List the keys of these models. With several, a row says which of them have the keys below it."""
    owners: dict[str, list[str]] = {}
    for name, model in models.items():
        for key, setting in _walk(model, skipped=skipped):
            frozen = setting.about.frozen and not setting.about.frozen.is_only_audited
            row = f"| `{key}`{' ❄' * bool(frozen)}{_default(setting)} | {_meaning(setting)} |"
            owners.setdefault(row, []).append(name)
    groups: dict[str, list[str]] = {}
    for row, names in owners.items():
        groups.setdefault(", ".join(names), []).append(row)
    lines = ["| key (default) | meaning |", "| --- | --- |"]
    for group, rows in groups.items():
        lines += [f"| **{group}** | |"] * (len(models) > 1) + rows
    return "\n".join(lines)


def tables() -> dict[str, str]:
    return {
        "tournament": _table({"": Config}, ["stages", "house_rules"]),
        "stages": _table(FORMATS, ["format"]),
        "house rules": _table({name: GAMES[name].house_rules_model for name in GAMES}),
        "fighter": _table({"": Entry}),
        "builds": _table({name: GAMES[name].entry_model for name in GAMES}, settings_of(Entry)),
        "league": _table({"": Settings}),
    }


def renewed(page: str) -> str:
    """Return the page with a fresh table under each comment that names one."""
    made = tables()
    return re.sub(r"(<!-- table: (.*?) -->\n)(?:\|.*\n)*", lambda found: f"{found[1]}{made[found[2]]}\n", page)


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
