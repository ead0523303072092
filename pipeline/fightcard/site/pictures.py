"""Turns SVG into PNG, for the places that take no SVG, such as a link's preview in a chat.

resvg calls no library of the system's, and is given one font, so the bytes do not depend on the machine.
"""

from __future__ import annotations

import re
import unicodedata
from importlib import resources

# The font has Latin, Greek and Cyrillic letters, with their marks and the usual punctuation.
_NOT_IN_FONT = re.compile("[^\x20-\x7e\xa0-\u03e1\u03f0-\u052f\u1e00-\u2064\u20a0-\u20bf\u2116\u2122\u2212]")


def png(svg: str) -> bytes:
    """Render an image. Its text must name no font, and must have been through `drawable`."""
    from resvg_py import svg_to_bytes

    font = resources.files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
    return svg_to_bytes(svg, skip_system_fonts=True, font_files=[str(font)], font_family="Noto Sans")


def drawable(name: str) -> str:
    """Return a name without the symbols that the font lacks, or in Latin letters if it lacks some of the letters."""
    from anyascii import anyascii

    lacks_letters = any(unicodedata.category(lacking).startswith("L") for lacking in _NOT_IN_FONT.findall(name))
    kept = "" if lacks_letters else _NOT_IN_FONT.sub("", name)
    return " ".join((kept.strip() or anyascii(name)).split())
