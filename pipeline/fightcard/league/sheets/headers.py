"""Which column holds what, going by the words of its heading."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, get_args

from fightcard.core.schema import FileModel, plain_key
from fightcard.games.contract import Entry

_MOST_COLUMNS = 200
_OTHER_WORDS = {
    "1": "first 1st one",
    "2": "second 2nd two",
    "number": "no num nr #",
    "image": "picture",
    "fighter": "character contestant duelist duellist option choice",
    "name": "called",
    "id": "slug",
    "day": "matchday",
    "match": "fight",
    "vote": "tally count",
    "source": "url link thread",
    "percent": "% percentage share",
}
_SYNONYMS = {other: word for word, others in _OTHER_WORDS.items() for other in others.split()}
# Words that a question wraps round what it asks for.
_FILLER = frozenset(
    {"what", "is", "your", "the", "of", "s", "please", "enter", "choose", "for", "in", "will", "be", "who", "which"}
)


class Claim(NamedTuple):
    """A heading's claim to be a key's column. A `{}` in the key stands for 1 in the first such column, and so on."""

    key: str
    strength: int


Reader = Callable[[Sequence[str]], Claim | None]


class Columns(NamedTuple):
    by_key: dict[str, int]
    # Keys that several columns claim as strongly.
    disputed: dict[str, list[int]]


def words(heading: str) -> list[str]:
    """The heading's words in one spelling, without any explanation that follows them."""
    text = unicodedata.normalize("NFKC", heading[:300])
    text = re.sub(r"(?i)git[ _-]?hub", " github ", text.partition("\n")[0] if "?" in text else text)
    text = re.sub(
        r"\((?!(?:[12ab]|name|number|image)\))[^)]*\)|\?.*", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    )
    text = re.sub(r"#\s*(?=[0-9])|[0-9]+ ?(?:-|–|to) ?[0-9]+", " ", text + " %" * ("%" in heading))
    found = (plain_key(word) for word in re.findall(r"1st|2nd|[^\W\d_]+|[0-9]+|[#%]", text) if word not in _FILLER)
    singular = (word.removesuffix("s") for word in found)
    return [_SYNONYMS.get(word, word) for word in singular]


def find_columns(headings: Sequence[str], reader: Reader, named: Mapping[str, str]) -> Columns:
    """`named` maps keys to the headings that the host has given for them."""
    claims: defaultdict[Claim, list[int]] = defaultdict(list)
    keys = {heading.casefold().strip(): key for key, heading in named.items()}
    for index, heading in enumerate(headings[:_MOST_COLUMNS]):
        key = keys.get(heading.casefold())
        if claim := Claim(key, 9) if key else reader(words(heading)):
            claims[claim].append(index)

    columns = Columns({}, {})
    for (key, _), indexes in sorted(claims.items(), key=lambda item: -item[0].strength):
        if "{}" in key:
            for number, index in enumerate(indexes, 1):
                columns.by_key.setdefault(key.format(number), index)
        elif key not in columns.by_key:
            columns.by_key[key] = indexes[0]
            if len(indexes) > 1:
                columns.disputed[key] = indexes
    return columns


def listed_fields(model: type[Entry]) -> dict[str, tuple[str, list[str]]]:
    """A roster file's lists of tables, by their singular: the list's key, and the keys of its tables."""
    items = {key: next(iter(get_args(field.annotation)), None) for key, field in model.model_fields.items()}
    return {
        key.removesuffix("s"): (key, list(item.model_fields))
        for key, item in items.items()
        if isinstance(item, type) and issubclass(item, FileModel)
    }


def own_fields(model: type[Entry]) -> list[str]:
    """The single values that a game adds to a roster file."""
    lists = [key for key, _ in listed_fields(model).values()]
    return [key for key in model.model_fields if key not in Entry.model_fields and key not in lists]


def signup_reader(model: type[Entry]) -> Reader:
    lists, fields = listed_fields(model), own_fields(model)

    def read(found: Sequence[str]) -> Claim | None:
        said = set(found)
        if "github" in said:
            return Claim("github", 1 + (said <= {"github", "user", "name", "username", "login", "account"}))
        if {"public", "domain"} <= said:
            return Claim("public_domain", 1)
        if item := next((word for word in found if word in lists), None):
            part = next((key for key in lists[item][1] if key != "name" and key in said), "name")
            plain = said <= {item, part, "super", "name", "fighter", "1", "2", "a", "b"}
            return Claim(f"{item}{_position(found)}_{part}", 1 + plain)
        if field := next((word for word in found if word in fields), None):
            return Claim(field, 1 + (said == {field}))
        if "id" in said and said <= {"id", "fighter"}:
            return Claim("id", len(said))
        if said and said <= {"fighter", "name", "full", "display"}:
            return Claim("name", 3 if "fighter" in said else 1)
        return Claim("name", 2) if {"fighter", "name"} <= said else None

    return read


def poll_reader(found: Sequence[str]) -> Claim | None:
    said = set(found)
    if "percent" in said:
        return None
    if "vote" in said:
        is_sum = "total" in said
        return Claim(f"votes{_position(found)}", 1 if is_sum else 2)
    if "source" in said:
        return Claim("source", 1)
    if said & {"match", "bout"} and said <= {"match", "bout", "id", "number"}:
        return Claim("match", len(said & {"match", "id"}) + 1)
    if said == {"day"} or said == {"match", "day"}:
        return Claim("matchday", 1)
    if said & {"fighter", "name"} and said <= {"fighter", "name", "id", "1", "2", "a", "b"}:
        return Claim(f"fighter{_position(found)}", 1 + ("fighter" in said) + ("id" in said))
    return None


def _position(found: Sequence[str]) -> str:
    digit = next((word for word in found if word.isdigit()), None)
    return digit or {"a": "1", "b": "2"}.get(found[-1]) or {"b": "2"}.get(found[0]) or "{}"
