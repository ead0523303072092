"""Ids of tournaments, fighters and matches, and GitHub logins."""

from __future__ import annotations

import re
from collections.abc import Container
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.text import normalised, shorten

_ID = re.compile(r"[a-z0-9][a-z0-9-]*")
_LOGIN = re.compile(r"[a-z0-9][a-z0-9_-]{0,38}")
_MATCH = re.compile(r"day([1-9][0-9]{0,4})-bout([1-9][0-9]{0,4})(?:-rematch([1-9][0-9]{0,2}))?")
RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")
# Unicode does not take these Latin letters apart into a letter and a mark.
_LETTERS = str.maketrans(
    dict(zip("ßæœøłđðþħŋə\u0131", ("ss", "ae", "oe", "o", "l", "d", "d", "th", "h", "ng", "e", "i"), strict=True))
)


@lru_cache(maxsize=4096)
def parse_id(text: str) -> str:
    """Return the id that `text` means, which is safe as a file name on every system."""
    name = text.strip().lower()
    if not (text.strip().isascii() and _ID.fullmatch(name)):
        example = slug(text) or "iron-anvil"
        raise Problem(
            f"`{shorten(text, 60)}` cannot be an id",
            f"use only a-z, 0-9 and -, and start with a letter or a digit, as in `{example}`",
        )
    if len(name) > limits.ID_LENGTH:
        raise Problem(f"this id has {len(name)} characters, and the most allowed is {limits.ID_LENGTH}", "shorten it")
    if RESERVED_BY_WINDOWS.fullmatch(name):
        raise Problem(f"Windows reserves the name `{name}`", f"choose another id, such as `{name}-1`")
    return name


def slug(name: str) -> str:
    """Make an id from a name. It is empty if too little of the name is in Latin letters for the id to be recognised."""
    plain = re.sub("[\u0300-\u036f'’\u02bb\u02bc\xad]", "", normalised("NFKD", name).lower()).translate(_LETTERS)
    letters = [character for character in plain if character.isalpha()]
    if 2 * sum(map(str.isascii, letters)) < len(letters):
        return ""
    made = re.sub(r"[^a-z0-9]+", "-", plain).strip("-")[: limits.ID_LENGTH].rstrip("-")
    return f"{made}-1" if RESERVED_BY_WINDOWS.fullmatch(made) else made


def transliterated(name: str) -> str:
    """Make an id from a name in any script. It is empty only for a name with no letter, digit or symbol."""
    from anyascii import anyascii

    return slug(anyascii(name[: limits.NAME_LENGTH]))


def parse_login(text: str) -> str:
    login = text.strip().removeprefix("@").lower()
    if not (text.strip().isascii() and _LOGIN.fullmatch(login)):
        raise Problem(
            f"`{shorten(text, 60)}` is not a GitHub login",
            "write the name that follows github.com/ in the address of the profile",
        )
    return login


class MatchId(NamedTuple):
    matchday: int
    bout: int
    rematch: int = 0

    @classmethod
    @lru_cache(maxsize=4096)
    def parse(cls, text: str) -> MatchId:
        found = _MATCH.fullmatch(text.strip().lower())
        if not found:
            raise Problem(
                f"`{shorten(text, 60)}` is not a match id",
                "write it as the schedule does, such as `day1-bout2` or `day1-bout2-rematch1`",
            )
        return cls(int(found[1]), int(found[2]), int(found[3] or 0))

    @property
    def original(self) -> MatchId:
        """Return the id of this bout's first match, which also stands for the bout."""
        return MatchId(self.matchday, self.bout) if self.rematch else self

    def __str__(self) -> str:
        return f"day{self.matchday}-bout{self.bout}" + (f"-rematch{self.rematch}" if self.rematch else "")


def first_free(stem: str, taken: Container[str]) -> str:
    """Return the first of `stem`, `stem-2`, `stem-3` and so on that is not taken."""
    numbered = (f"{stem.rstrip('-')}-{number}" for number in count(2))
    return next(made for made in chain([stem], numbered) if made not in taken)
