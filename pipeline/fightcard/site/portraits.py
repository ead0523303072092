"""A fighter's picture: their portrait, or else a coat of arms that is drawn from their id."""

from __future__ import annotations

from collections.abc import Container
from hashlib import sha256

from fightcard.rulebook.entry import Entry
from fightcard.site import addresses as at

_SHIELD = "M6 4h52v28c0 15-12 24-26 29C18 56 6 47 6 32z"
_FIELDS = ("#b3203a", "#1659b0", "#17794a", "#6a35b5", "#b8500f", "#0c7385", "#a12478", "#474d63")
_METALS = ("#ffd23f", "#f4f2ee")
# Each is the part of the field that is darker: a half, a band, two quarters, a chevron and so on.
_DIVISIONS = (
    "M32 0h32v64H32z",
    "M0 30h64v34H0z",
    "M0 0l64 64H0z",
    "M0 0h32v30H0zM32 30h32v34H32z",
    "M0 64V52l32-30 32 30v12z",
    "M0 0l64 60V0L0 60z",
    "M21 0h22v64H21z",
    "M0 0h64v14H0z",
)
# These are a star, a bolt, a crown, a sword, a tower, a moon, a cross, a lozenge, a ring, chevrons, a flame and an
# arrow.
_CHARGES = (
    "M32 14l5 11 12 1-9 8 3 12-11-6-11 6 3-12-9-8 12-1z",
    "M36 11L20 33h10l-3 17 17-24H33z",
    "M17 41l-2-21 10 9 7-13 7 13 10-9-2 21z",
    "M32 9l4 6v21h7v4h-9v10h-4V40h-9v-4h7V15z",
    "M20 15h6v5h3v-5h6v5h3v-5h6v11l-3 3v16h-6v-9h-6v9h-6V29l-3-3z",
    "M38 15a16 16 0 1 0 8 25 14 14 0 0 1-8-25z",
    "M26 14h12l-3 13 13-3v12l-13-3 3 13H26l3-13-13 3V24l13 3z",
    "M32 12l15 19-15 19-15-19zM32 23l-6 8 6 8 6-8z",
    "M32 15a15 15 0 1 0 .1 0zM32 22a8 8 0 1 1-.1 0z",
    "M17 27l15-13 15 13v8L32 22 17 35zM17 40l15-13 15 13v7L32 35 17 47z",
    "M32 11c2 10 13 14 13 25a13 12 0 0 1-26 0c0-5 3-9 5-11 0 4 2 6 3 6-1-8 1-15 5-20z",
    "M32 11l14 17H36v20h-8V28H18z",
)


def portrait_address(images: Container[str], fighter: str, entry: Entry) -> str:
    """Return the address of a fighter's portrait, or of their emblem while the host has yet to add the picture."""
    own = f"images/{entry.portrait}"
    return own if own in images else at.emblem(fighter)


def emblem(fighter: str) -> str:
    choices = (_FIELDS, _METALS, _DIVISIONS, _CHARGES)
    lots = sha256(fighter.encode()).digest()
    field, metal, division, charge = (among[lot % len(among)] for among, lot in zip(choices, lots, strict=False))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
        f'<clipPath id="s"><path d="{_SHIELD}"/></clipPath>'
        f'<path d="{_SHIELD}" fill="{field}"/><path d="{division}" opacity=".35" clip-path="url(#s)"/>'
        f'<path d="{_SHIELD}" fill="none" stroke="{metal}" stroke-width="2.5" stroke-linejoin="round"/>'
        f'<path d="{charge}" fill="{metal}" fill-rule="evenodd"/></svg>\n'
    )
