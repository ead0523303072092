"""The base of every file model: forgiving about how a key is typed, exact about which keys exist."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from fightcard.core import limits
from fightcard.core.faults import KeyPath, Problem, Problems, closest
from fightcard.core.text import listing, shorten, shown

_SPELLINGS = {"defense": "defence", "armor": "armour", "time_zone": "timezone", "tie_breaks": "tiebreaks"}


class UnknownKey(Problem):
    """A table has a key that its model does not."""


class MissingKey(Problem):
    """A table lacks a key that its model requires."""

    key: str
    example: str

    @classmethod
    def of(cls, key: str, example: str) -> MissingKey:
        missing = cls(
            f"`{key}` is missing", f"add {example}" if example.startswith("[[") else f"add `{key} = {example}`"
        )
        missing.key, missing.example = key, example
        return missing


def plain_key(key: str) -> str:
    """Return a key with its case, its spacing and its American spelling undone."""
    plain = re.sub(r"[\s-]+", "_", key.strip().lower())
    return _SPELLINGS.get(plain, plain)


def sort_keys(table: Mapping[str, Any], known: Mapping[str, str | None]) -> tuple[dict[str, Any], list[Problem]]:
    """Return a table's values under their proper keys, and what is wrong with its keys.

    `known` maps each key to an example of its value if the key is required, and to None if not.
    """
    values: dict[str, Any] = {}
    spelled: dict[str, str] = {}
    problems, suggested = [], set()
    for key, value in table.items():
        plain = key if key in known else plain_key(key)
        if plain in values:
            message = f"`{spelled[plain]}` and `{key}` are two spellings of one key"
            problems.append(Problem(message, "keep one of them", (key,)))
        elif plain in known:
            values[plain], spelled[plain] = value, key
        elif len(problems) <= limits.FAULTS_IN_A_FILE:
            meant = closest(plain, known)
            suggested.add(meant)
            keys = listing(f"`{name}`" for name in known)
            otherwise = f"remove it, or move it: the keys here are {keys}" if known else "remove it"
            remedy = f"did you mean `{meant}`?" if meant else otherwise
            problems.append(UnknownKey(f"`{shorten(key, 60)}` is not a key here", remedy, (key,)))
    problems += [
        MissingKey.of(key, example)
        for key, example in known.items()
        if example is not None and key not in values and key not in suggested
    ]
    return values, problems


@cache
def keys_of(model: type[BaseModel]) -> dict[str, str | None]:
    return {
        field.alias or name: str((field.examples or ["…"])[0]) if field.is_required() else None
        for name, field in model.model_fields.items()
    }


class FileModel(BaseModel):
    """The base of a file's model.

    Validators raise Problem or Problems. A required field's first `examples` entry shows how to write it. A check
    across fields belongs in a field validator that reads `info.data`: pydantic skips a model's own validators as soon
    as any field fails, and users should see every fault at once.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def keys_for(cls, table: Mapping[str, Any]) -> Mapping[str, str | None]:
        """Return the model's keys, each with an example if this table must have it."""
        return keys_of(cls)

    @model_validator(mode="before")
    @classmethod
    def _sort_keys(cls, table: object) -> object:
        if isinstance(table, cls):
            return table
        if not isinstance(table, dict):
            keys = listing(f"`{key}`" for key in keys_of(cls))
            raise Problem(f"{shown(table)} is not a table", f"write {{ key = value }}, with the keys {keys}")
        values, problems = sort_keys(table, cls.keys_for(table))
        # Raising here would hide the faults in the values, so these ride along as a forbidden extra key.
        return {**values, "": Problems(problems)} if problems else values

    @classmethod
    def parse(cls, table: object, timezone: str = "UTC") -> Self:
        """Validate a table as this model, or raise Problems."""
        try:
            return cls.model_validate(table, context={"timezone": timezone})
        except ValidationError as error:
            raise Problems(_problems(error)) from None


def _problems(error: ValidationError) -> Iterator[Problem]:
    for detail in error.errors(include_url=False):
        at: KeyPath = detail["loc"]
        cause = detail.get("ctx", {}).get("error")
        if detail["type"] == "missing":
            continue  # sort_keys has said so, with an example
        if detail["type"] == "extra_forbidden":
            at, cause = at[:-1], detail["input"]
        if isinstance(cause, Problem | Problems):
            yield from (problem.under(*at) for problem in cause.problems)
        else:
            kind = "a table, with a key = value on each line" if "dict" in detail["type"] else "a [list]"
            yield Problem(f"{shown(detail['input'])} does not fit here", f"write {kind}", at)
