"""A fighter's roster file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from fightcard.core import limits
from fightcard.core.fields import Flag, Image, Login, Name, from_string, parse_words
from fightcard.core.schema import FileModel

# What a game needs to know of a fighter, as plain data. The draw freezes it, and results repeat it.
Build = Mapping[str, Any]


def _parse_handle(text: str) -> str:
    return parse_words(text.strip().removeprefix("@"), limits.NAME_LENGTH)


class Entry(FileModel):
    """A roster file. Each game adds its own keys."""

    name: Name = Field(examples=['"Anvil"'])
    github: Login | None = None
    # The player's name on the forum, by which a reminder calls them.
    handle: Annotated[str, from_string(_parse_handle)] | None = None
    portrait: Image | None = None
    bio: Annotated[str, from_string(lambda text: parse_words(text, limits.BIO_LENGTH))] | None = None
    public_domain: Flag = False
    # Keeps the fighter out of the draw, to wait for a ruling.
    reserve: Flag = False

    @property
    def build(self) -> Build:
        """The game's own keys."""
        return self.model_dump(mode="json", exclude=set(Entry.model_fields))
