"""Which column holds what, going by the words of its heading."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, get_args

from fightcard.core.schema import FileModel, plain_key
from fightcard.core.text import normalised
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.entry import Entry

# This is the strength of a column that the host has named.
NAMED = 9
MOST_COLUMNS = 200
# A sheet can do without these keys, so a heading such as `Discord ID` is simply not read.
_HARMLESS = re.compile(r"id|handle|source|matchday|rating|club|seed|team|first_name|surname|member.*")
_OTHER_WORDS = {
    "1": "first 1st one",
    "2": "second 2nd two",
    "number": "no num nr #",
    "image": "picture",
    "fighter": "character contestant duelist duellist",
    "name": "called",
    "id": "slug",
    "surname": "lastname",
    "rating": "elo rtg",
    "seed": "seeding",
    "day": "matchday",
    "match": "fight",
    "vote": "tally count",
    "source": "url link thread",
}
_SYNONYMS = {other: word for word, others in _OTHER_WORDS.items() for other in others.split()}
# A question wraps these words around what it asks for.
_FILLER = re.compile("what|is|the|of|s|please|enter|choose|for|in|will|be|who|which")
# A remark in brackets is left out, unless it tells one column from another.
_REMARK = re.compile(
    r"\((?!(?:[12ab]|name|number|image)\)|(?:real|forum|first|last|player|yes|y/n|of|opponent)\b)[^)]*\)|\?.*"
)
# Such a heading could be a fighter's name, or a question that is answered with yes or no.
_DOUBTFUL = re.compile(r"(the|a) \w+|git ?hub (account|profile) ?\?", re.IGNORECASE)


class Column(NamedTuple):
    """How to recognise one key's column.

    A heading that has the words `needs` may be it, and plainly is if its other words are among `may`.
    """

    # A {} stands for the number that the heading gives; or for 1 in the first such column, and so on.
    key: str
    needs: str
    may: str = ""
    # Of two plain headings, the stronger wins.
    strength: int = 1


_OF_GITHUB = "your user name username login account handle id profile source"
POLL_COLUMNS = (
    Column("votes{}", "vote", "fighter option choice poll number received", 2),
    Column("votes{}", "vote total"),
    Column("source", "source", "poll forum"),
    Column("match", "match", "id number bout", 2),
    Column("match", "bout", "id number"),
    Column("matchday", "day", "match"),
    Column("fighter{}", "fighter id", "", 3),
    *(Column("fighter{}", word, "name", 2) for word in ("fighter", "option", "choice")),
    Column("fighter{}", "name"),
)


@cache
def listed_fields(model: type[Entry]) -> dict[str, tuple[str, list[str]]]:
    """Return each list of tables in a roster file, by its singular: the list's key, and the keys of its tables."""
    items = {key: next(iter(get_args(field.annotation)), None) for key, field in model.model_fields.items()}
    return {
        key.removesuffix("s"): (key, list(item.model_fields))
        for key, item in items.items()
        if isinstance(item, type) and issubclass(item, FileModel)
    }


@cache
def own_fields(model: type[Entry]) -> list[str]:
    """Return the single values that a game adds to a roster file."""
    lists = [key for key, _ in listed_fields(model).values()]
    own = {key: field for key, field in model.model_fields.items() if key not in Entry.model_fields}
    return [field.alias or key for key, field in own.items() if key not in lists]


def signup_columns(game: Rulebook) -> list[Column]:
    model = game.entry_model
    # Where a player makes up a fighter, the player's own name is not the entry's.
    people = ("player", "participant", "entrant") if game.is_played_elsewhere else ()
    return [
        Column("github", "github", _OF_GITHUB),
        Column("handle", "handle", "your forum"),
        Column("public_domain", "public domain", "your fighter"),
        *(
            Column(f"{item}{{}}_{part}", item if part == "name" else f"{item} {part}", "your fighter super name")
            for item, (_, parts) in listed_fields(model).items()
            for part in parts
        ),
        *(Column(key, " ".join(words(key)), "your fighter how many point") for key in own_fields(model)),
        Column("rating", "rating", "your fide national current standard"),
        Column("club", "club", "your name"),
        Column("seed", "seed", "number"),
        *(Column("first_name", name, "your player") for name in ("1 name", "forename", "firstname", "given name")),
        *(Column("surname", name, "your player") for name in ("surname", "last name", "family name")),
        Column("team", "team", "your name"),
        *(Column("name", word, "name full") for word in people),
        Column("members", "member", "team name"),
        *(Column("member{}_name", word, "team name") for word in ("member", *people)),
        *(Column("member{}_github", f"{word} github", _OF_GITHUB) for word in ("member", *people)),
        Column("id", "fighter id", "your", 2),
        Column("id", "id"),
        Column("name", "fighter", "your name full display a", 2),
        Column("name", "name", "display"),
        *([Column("name", "name", "your full")] if people else []),
    ]


def settle_name(found: dict[str, dict[int, int]]) -> dict[str, dict[int, int]]:
    """Decide which columns make up an entry's name: a team's, a whole name, or a first name and a surname."""
    plain = {key for key, by in found.items() if any(by.values())}
    parts, team = plain & {"first_name", "surname"}, found.pop("team", {})
    strength = max(found.get("name", {}).values(), default=0)
    if team and strength != NAMED and (plain & {"members", "member1_name"} or not (parts or strength)):
        found["name"] = team
    elif not strength and len(parts) == 2:
        found["name"] = found.pop("first_name")
    elif not strength and parts:
        # Half a name would make one player of every Ann.
        found["name"] = dict.fromkeys(found.pop(parts.pop()), 0)
    elif len(parts) == 2 or 1 < strength < NAMED:
        return {key: by for key, by in found.items() if key not in parts}
    return found


def words(heading: str) -> list[str]:
    """Return the heading's words in one spelling, without any explanation that follows them."""
    text = normalised("NFKC", heading[:300])
    text = re.sub(r"(?i)git[ _-]?hub", " github ", text.partition("\n")[0] if "?" in text else text)
    text = _REMARK.sub(" ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    text = re.sub(r"#\s*(?=[0-9])|[0-9]+ ?(?:-|–|to) ?[0-9]+", " ", text + " %" * ("%" in heading))
    found = (word for word in re.findall(r"1st|2nd|[^\W\d_]+|[0-9]+|[#%]", text) if not _FILLER.fullmatch(word))
    return [_SYNONYMS.get(word, word) for word in (plain_key(word).removesuffix("s") for word in found)]


def claims(headings: Sequence[str], columns: Sequence[Column], named: Mapping[str, str]) -> dict[str, dict[int, int]]:
    """Return the columns that may hold each key, and how strongly.

    The strength is 0 where the heading does not plainly say so.
    """
    found: defaultdict[str, dict[int, int]] = defaultdict(dict)
    given = {heading.casefold(): key for key, heading in named.items()}
    counted: Counter[Column] = Counter()
    for index, heading in enumerate(headings[:MOST_COLUMNS]):
        said = words(heading)
        fits = [column for column in columns if set(column.needs.split()) <= set(said)]
        if key := given.get(heading.casefold()):
            found[key][index] = NAMED
        elif fits:
            is_doubtful = _DOUBTFUL.fullmatch(heading)
            best = next((column for column in fits if _is_plain(column, said) and not is_doubtful), None)
            column = best or fits[0]
            counted[column] += bool(best)
            side = next((word for word in said if word.isdigit()), "2" if "b" in said else "1" if "a" in said else "")
            key = column.key.format(side or counted[column] or 1)
            if key not in named and (best or not _HARMLESS.fullmatch(key)):
                found[key][index] = column.strength if best else 0
    return found


def _is_plain(column: Column, said: Sequence[str]) -> bool:
    others = set(said).difference(column.needs.split(), column.may.split())
    return all("{}" in column.key and re.fullmatch("[0-9]{1,2}|a|b", word) for word in others)
