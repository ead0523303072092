"""The members of a team, as a roster file lists them."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.schema import FileModel
from fightcard.core.values import Login, Name, each_once

_WITH_LOGIN = re.compile(r"(?P<name>.*?)[ (]*(?<![^ (])@(?P<github>[^ ()]+)\)?")


class Member(FileModel):
    name: Annotated[Name, About("Name", "It is shown beside the team's.")] = Field(examples=['"Ann"'])
    github: Annotated[Login | None, About("GitHub login", "With it, this member can hand in for the team.")] = None

    def __str__(self) -> str:
        return f"{self.name} @{self.github}" if self.github else self.name


def member_table(text: str) -> dict[str, str]:
    """Read a member as people type one: `Ann Lee`, or `Ann Lee @ann-lee`."""
    found = _WITH_LOGIN.fullmatch(text.strip()[: limits.TEXT_LENGTH])
    return {"name": found["name"] or found["github"], "github": found["github"]} if found else {"name": text}


def split_members(text: str) -> list[dict[str, str]]:
    """Read a typed list of members. Commas part them only if nothing else does, since `Lee, Ann` is one name."""
    parts = re.split(r"[;\n]| [&/+] " if re.search(r"[;\n]| [&/+] ", text) else ",", text)
    return [member_table(part) for part in parts if part.strip()]


def _listed(value: object) -> object:
    members = split_members(value) if isinstance(value, str) else value
    if not isinstance(members, list | tuple):
        return [members]
    if len(members) > limits.MEMBERS:
        raise Problem(f"this team has {len(members):,} members, and the most allowed is {limits.MEMBERS}", "list fewer")
    return [member_table(member) if isinstance(member, str) else member for member in members]


Members = Annotated[
    tuple[Member, ...],
    BeforeValidator(_listed),
    each_once(lambda member: member.github or member.name),
    AfterValidator(lambda members: members or None),
]
