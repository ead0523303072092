"""A picture for a Super Combo, drawn from its name and number.

A word in the name may choose the colours and the motif, and a hash chooses the rest. Shapes are placed by whole
numbers and SVG's own rotations, with no trigonometry here, so the bytes are the same on every machine.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from hashlib import shake_128
from typing import NamedTuple

from markupsafe import Markup


class Colours(NamedTuple):
    night: str
    glow: str
    body: str
    core: str


class _Luck:
    def __init__(self, text: str) -> None:
        self._bytes = iter(shake_128(text.encode()).digest(512))

    def __call__(self, least: int, most: int) -> int:
        return least + next(self._bytes) * (most - least + 1) // 256


# Each motif is drawn round the origin, in about 200 units either way.
Motif = Callable[[_Luck, Colours], Iterator[str]]


def _layers(shape: str, colours: Colours, *scales: str) -> Iterator[str]:
    for colour, scale in zip(colours[1:], scales, strict=True):
        yield f'<path d="{shape}" fill="{colour}" transform="scale({scale})"/>'


def _impact(luck: _Luck, colours: Colours) -> Iterator[str]:
    ring = [(10, 0), (9, 4), (7, 7), (4, 9)]
    for _ in range(3):
        ring += [(-y, x) for x, y in ring[-4:]]
    reach = [luck(6, 11) if index % 2 else luck(3, 4) for index in range(16)]
    star = "M" + " ".join(f"{x * far} {y * far}" for (x, y), far in zip(ring, reach, strict=True)) + "z"
    yield from _layers(star, colours, "1.4", ".95", ".5")


def _flames(luck: _Luck, colours: Colours) -> Iterator[str]:
    tall, left, right = luck(70, 88), luck(15, 45), luck(25, 55)
    flame = (
        f"M0 62C-60 62-66 6-42-{left}C-40-8-30 0-24 0C-32-40-4-56 {luck(-8, 14)}-{tall}"
        f"C14-44 30-34 28-8C36-12 40-22 42-{right}C70 6 58 62 0 62z"
    )
    yield '<g transform="translate(0 66)">'
    for colour, scale in zip(colours[1:], ("1.3 1.08", "-.95 .9", ".5"), strict=True):
        yield f'<path d="{flame}" fill="{colour}" transform="scale({scale}) translate(0 -62)"/>'
    yield "</g>"


def _slashes(luck: _Luck, colours: Colours) -> Iterator[str]:
    crossed = luck(0, 1)
    for index in range(3):
        turn, bend = (-38 + 72 * (index % 2) + luck(-9, 9) if crossed else -34), luck(34, 52)
        yield f'<g transform="rotate({turn}) translate({luck(-14, 14)} {index * 28 - 12})">'
        for colour, depth in ((colours.body, 32), (colours.core, 13)):
            yield f'<path d="M-135 0Q0-{bend} 135 0Q0 {depth - bend}-135 0" fill="{colour}"/>'
        yield "</g>"


def _lightning(luck: _Luck, colours: Colours) -> Iterator[str]:
    for shift, colour, scale in ((-62, colours.glow, ".8"), (66, colours.body, ".55"), (0, colours.core, "1.05")):
        bolt = f"M{luck(10, 30)}-90L-{luck(28, 40)} 10h30L-{luck(14, 30)} 90L{luck(32, 44)}-18H10L48-90z"
        place = f"translate({shift} {luck(-8, 8)}) rotate({luck(-14, 22)}) scale({scale})"
        yield f'<path d="{bolt}" fill="{colour}" stroke="{colours.body}" stroke-width="5" transform="{place}"/>'


def _vortex(luck: _Luck, colours: Colours) -> Iterator[str]:
    arms, reach, start = luck(5, 8), luck(84, 120), luck(0, 90)
    for arm in range(arms * 2):
        colour, scale = (colours.glow, "1.5") if arm < arms else ((colours.body, colours.core)[arm % 2], ".8")
        blade = f"M8 0C24-50 {reach - 24}-56 {reach} 8C{reach - 34}-30 36-26 8 0"
        yield f'<path d="{blade}" fill="{colour}" transform="rotate({start + arm * 360 // arms}) scale({scale})"/>'
    yield f'<circle r="7" fill="{colours.core}"/>'


def _shards(luck: _Luck, colours: Colours) -> Iterator[str]:
    for turn in (-72, 70, -46, 44, -20, 22, 0):
        long, wide = luck(112, 146) - abs(turn) // 3, luck(11, 18)
        yield (
            f'<g transform="translate(0 70) rotate({turn + luck(-6, 6)})">'
            f'<path d="M0 0L-{wide}-{long - 30} 0-{long} {wide}-{long - 30}z" fill="{colours.body}"/>'
            f'<path d="M0 0V-{long}L{wide}-{long - 30}z" fill="{colours.core}"/></g>'
        )


def _beam(luck: _Luck, colours: Colours) -> Iterator[str]:
    turn, size, rings = luck(-60, 50), luck(26, 48), luck(0, 3)
    yield f'<g transform="rotate({turn}) translate(26 0)">'
    for colour, radius in zip(colours[1:], (size + 14, size, size * 3 // 5), strict=True):
        tail = f"M0-{radius}L-300-{radius // 6}V{radius // 6}L0 {radius}A1 1 0 0 0 0-{radius}"
        yield f'<path d="{tail}" fill="{colour}"/>'
    hoops = "".join(f"M-{44 + 40 * ring}-{(tall := size + 30 - 9 * ring)}a9 {tall} 0 1 0 1 0" for ring in range(rings))
    streaks = "".join(f"M-{luck(30, 150)} {luck(-70, 70)}h-{luck(30, 90)}" for _ in range(9 - 3 * rings))
    yield f'<path d="{hoops}{streaks}" fill="none" stroke="{colours.core}" stroke-width="3"/></g>'


def _volley(luck: _Luck, colours: Colours) -> Iterator[str]:
    turn = luck(20, 65)
    for place in (-130, 90, -78, 48, -14):
        size = luck(5, 9) if place != -14 else 13
        yield f'<g transform="translate({place} {luck(-20, 48)}) rotate({turn}) scale({size / 10})">'
        yield f'<path d="M-6-19L-190 0-6 19a20 20 0 1 0 0-38" fill="{colours.body}"/>'
        yield f'<circle r="13" fill="{colours.core}"/></g>'


def _sigil(luck: _Luck, colours: Colours) -> Iterator[str]:
    shape, symmetry = (("M0-62L54 31H-54z", 120), ("M0-62L62 0 0 62-62 0z", 90))[luck(0, 1)]
    copies, rim = luck(3, 4), f'stroke="{colours.glow}" stroke-width="9" stroke-dasharray="{luck(4, 26)}"'
    yield f'<circle r="78" fill="{colours.night}" {rim}/>'
    yield f'<g fill="none" stroke="{colours.body}" stroke-width="3" transform="rotate({luck(0, 40)})"><circle r="64"/>'
    for copy in range(copies):
        yield f'<path d="{shape}" transform="rotate({copy * symmetry // copies})"/>'
    yield f'</g><path d="M0-26Q3-3 26 0 3 3 0 26-3 3-26 0-3-3 0-26" fill="{colours.core}"/>'


def _orbits(luck: _Luck, colours: Colours) -> Iterator[str]:
    size, turn = luck(34, 46), luck(0, 60)
    yield f'<circle r="{size + 20}" fill="{colours.glow}"/><circle r="{size}" fill="{colours.core}"/>'
    yield f'<circle cx="{luck(5, 12)}" cy="-{luck(3, 9)}" r="{size - 7}" fill="{colours.night}"/>'
    for ring in range(luck(2, 3)):
        reach = luck(84, 112)
        yield (
            f'<g transform="rotate({turn + ring * 62})"><ellipse rx="{reach}" ry="{luck(20, 30)}" fill="none" '
            f'stroke="{colours.body}" stroke-width="3"/><circle cx="{reach}" r="6" fill="{colours.core}"/></g>'
        )


def _waves(luck: _Luck, colours: Colours) -> Iterator[str]:
    yield f'<circle cy="-22" r="{luck(32, 44)}" fill="{colours.core}"/>'
    for row, colour in enumerate((colours.body, colours.glow, colours.night)):
        crest = f"c30 0 34-{(high := luck(30, 42))} 72-{high}c-20 12-14 {high} 14 {high}"
        wave = f"M-{luck(220, 290)} {24 + row * 26}{crest * 6}v90H-290z"
        yield f'<path d="{wave}" fill="{colour}" stroke="{colours.core}" stroke-width="2"/>'


def _rising(luck: _Luck, colours: Colours) -> Iterator[str]:
    wide, turn = luck(48, 68), luck(-30, 50)
    for step, colour in enumerate((colours.glow, colours.glow, colours.body, colours.body, colours.core)):
        place = f"rotate({turn}) translate(0 {84 - step * 31}) scale({(6 + step) / 10})"
        yield f'<path d="M0-34L{wide} 22v24L0-2-{wide} 46V22z" fill="{colour}" transform="{place}"/>'


_PALETTES = {
    "fire|flam|burn|infern|hell|blaz|heat|ember|magma|rage": Colours("#260606", "#b3230f", "#ff8a1e", "#fff0a8"),
    "ice|frost|freez|snow|cold|crystal|diamond": Colours("#06182e", "#17609e", "#62c9f7", "#effcff"),
    "thunder|lightn|volt|shock|electr|storm|spark": Colours("#120c33", "#4b34b5", "#ffc933", "#fffbe0"),
    "dark|shadow|void|night|doom|demon|black|soul": Colours("#0e0618", "#55198a", "#b95cf5", "#f6e3ff"),
    "blood|death|kill|crimson|fatal|devil": Colours("#1a040b", "#8a0f2e", "#f5385c", "#ffe3e3"),
    "poison|acid|toxic|venom|thorn|root|atom|nuc": Colours("#06190f", "#16703a", "#8fe03a", "#f4ffd6"),
    "water|wave|tid|sea|ocean|rain|wind": Colours("#041a22", "#0b6b78", "#2fd6c3", "#e6fff9"),
    "sun|gold|holy|divine|heaven|king|light": Colours("#241402", "#96560a", "#f7bd36", "#fffbe6"),
    "love|heart|star|dream|magic|psy": Colours("#210624", "#9c1a77", "#ff6fb5", "#fff0d9"),
    "steel|iron|metal|gun|mech|silver": Colours("#0d1119", "#35476b", "#93aed9", "#ffffff"),
}
_MOTIFS: dict[str, Motif] = {
    "slash|claw|blade|sword|cut|fang|slice|edge": _slashes,
    "upper|ris|kick|jump|dive|rush|charge": _rising,
    "beam|ray|laser|cannon|ball|shot|breath|comet": _beam,
    "thunder|lightn|volt|shock|electr|spark": _lightning,
    "spin|torn|whirl|vortex|cyclon|storm|wind": _vortex,
    "fire|flam|burn|infern|hell|blaz": _flames,
    "ice|frost|crystal|spike|thorn|quake": _shards,
    "water|wave|tid|sea|ocean|flood": _waves,
    "moon|star|cosm|void|eclips|atom|planet|dark": _orbits,
    "rain|meteor|barrage|swarm|missile|volley|multi": _volley,
    "holy|unholy|magic|curse|spell|soul|ghost|spirit": _sigil,
    "punch|smash|crush|fist|bomb|blast|slam": _impact,
}


def combo_art(name: str, number: int) -> Markup:
    """Draw a combo as inline SVG, which holds nothing of the name itself."""
    luck = _Luck(f"{number}:{name}")
    colours, motif = _PALETTES[_theme(name, list(_PALETTES), luck)], _MOTIFS[_theme(name, list(_MOTIFS), luck)]
    ray = luck(14, 40)
    spokes = f'stroke="{colours.glow}" stroke-width="240" stroke-dasharray="{ray}"'
    rays = f'<circle r="120" fill="none" {spokes} opacity=".22"/>'
    sparks = "".join(f"M{luck(-190, 120)} {luck(-76, 76)}h.1" for _ in range(14))
    dust = f'<path d="{sparks}" stroke="{colours.core}" stroke-width="3" stroke-linecap="round" opacity=".6"/>'
    sky = f"radial-gradient(circle at 62% 50%,{colours.glow} -30%,{colours.night} 75%)"
    return Markup(
        f'<svg viewBox="-198 -90 320 180" aria-hidden="true" style="background:{sky}">'
        f"{rays}{dust}{''.join(motif(luck, colours))}</svg>"
    )


def _theme(name: str, themes: list[str], luck: _Luck) -> str:
    """Choose the first theme with a stem that starts a word of the name, or else any."""
    anyone = themes[luck(0, len(themes) - 1)]
    return next((stems for stems in themes if re.search(rf"\b(?:{stems})", name.lower())), anyone)
