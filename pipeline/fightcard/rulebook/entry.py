"""A fighter's roster file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_words
from fightcard.core.schema import FileModel
from fightcard.core.text import shown
from fightcard.core.values import (
    Flag,
    Image,
    Login,
    Name,
    Parsed,
    Whole,
    Words,
)
from fightcard.rulebook.members import Member, Members

# A build is what a game needs to know of a fighter, as plain data. The draw freezes it, and results repeat it.
Build = Mapping[str, Any]
# FIDE's report file has four digits for a rating, and writes 0 for none.
_MOST_RATING = 9999


def _parse_handle(text: str) -> str:
    return parse_words(text.strip().removeprefix("@"), limits.NAME_LENGTH)


def _parse_discord_id(text: str) -> str:
    if not (found := re.fullmatch(r"(?:<@!?)?([0-9]{17,20})>?", text.strip())):
        remedy = "it is a number of 17 to 20 digits. In Discord turn on Developer Mode, and choose Copy User ID"
        raise Problem(f"{shown(text)} is not a Discord id", remedy)
    return found[1]


class Entry(FileModel):
    """A roster file. Each game adds its own keys."""

    name: Annotated[Name, About("Name", "Two fighters of one name are told apart on the site.")] = Field(
        examples=['"Anvil"']
    )
    github: Annotated[Login | None, About("GitHub login", "Without it, only a host can hand in for this fighter.")] = (
        None
    )
    handle: Annotated[
        str | None,
        Parsed(_parse_handle, Words(limits.NAME_LENGTH)),
        About("Name in your forum or chat", "A reminder calls them by it.", is_rare=True),
    ] = None
    members: Annotated[
        Members | None,
        About("Members", "For a team. Any member who has a GitHub login can hand in for it.", is_rare=True),
    ] = None
    rating: Annotated[
        int | None,
        Whole(0, _MOST_RATING),
        About(
            "Rating",
            "A rating from elsewhere, by which the draw may be seeded.",
            applies=lambda config: config.game_played.is_played_elsewhere,
        ),
    ] = None
    club: Annotated[Name | None, About("Club", is_rare=True)] = None
    contact: Annotated[
        str | None,
        Words(limits.BIO_LENGTH),
        About("How to reach them", "A few words or a link, for opponents. It is public.", is_rare=True),
    ] = None
    discord: Annotated[
        str | None,
        Parsed(_parse_discord_id),
        About(
            "Discord id", "With it, a reminder in the league’s Discord channel pings them. It is public.", is_rare=True
        ),
    ] = None
    portrait: Annotated[
        Image | None, About("Portrait", "A picture in `content/images/`. Without it, an emblem is drawn.", is_rare=True)
    ] = None
    bio: Annotated[
        str | None,
        Words(limits.BIO_LENGTH),
        About("About them", "It is shown on their page, and at the head of their matches.", is_rare=True),
    ] = None
    public_domain: Annotated[
        Flag,
        About(
            "Public-domain character",
            "In a deathmatch, they never wear the You Fail It! banner.",
            is_rare=True,
            applies=lambda config: config.game_played.crowd,
        ),
    ] = False
    reserve: Annotated[
        Flag, About("Reserve", "They stay out of the draw, until a ruling lets them in.", is_rare=True)
    ] = False

    @classmethod
    def common_keys(cls) -> list[str]:
        """List the keys that mean the same in any game, without one that an older game has its own use for."""
        return [key for key in Entry.model_fields if key in cls.model_fields]

    @property
    def team(self) -> tuple[Member, ...]:
        """Return the members, or none for a fighter who plays alone."""
        return self.members or ()

    @property
    def member_names(self) -> list[str]:
        return [member.name for member in self.team]

    @property
    def logins(self) -> tuple[str, ...]:
        """Return the accounts that may act for this fighter: its own, and then those of its members."""
        return tuple(dict.fromkeys(filter(None, (self.github, *(member.github for member in self.team)))))

    @property
    def login(self) -> str | None:
        """Return the first of its accounts, if it has any."""
        return next(iter(self.logins), None)

    @property
    def build(self) -> Build:
        """Return the keys that the game adds to a roster file."""
        return self.model_dump(mode="json", exclude=set(Entry.model_fields))
