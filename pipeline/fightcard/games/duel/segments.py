"""One segment of orders, in any of the ways that players write it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from fightcard.core.faults import KeyPath, Problem, Problems
from fightcard.core.fields import parse_whole, shown
from fightcard.core.schema import sort_keys
from fightcard.core.text import normalised

VALUES = ("attack", "defence", "power")
FORMS = 'write attack, defence and power, as in "A5 D20 P0", "05 20 00" or [5, 20, 0]'

LABEL = r"(?:attack|att|atk|a|defen[cs]e|def|d|power|pow|pwr|p)"
NUMBER = r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?"
_TOTAL = rf"(?: ?= ?({NUMBER}))?"
_BARE = re.compile(r"(?: ?[,;/|+] ?| - |(?<=[0-9])-| )".join([f"({NUMBER})"] * 3) + _TOTAL)
_LABEL_FIRST = re.compile(r"[ ,;/|+-]{0,3}".join([rf"({LABEL})\.? ?[:=]? ?({NUMBER})"] * 3) + _TOTAL)
_LABEL_LAST = re.compile(r"[ ,;/|+]{0,3}".join([rf"({NUMBER}) ?({LABEL})"] * 3) + _TOTAL)
# What nearly everyone writes, read ten times as fast as the rest.
_USUAL = re.compile("A([0-9]{1,2}) D([0-9]{1,2}) P([0-9]{1,2})")
# Far above any legal value, so that a slip such as 53 is told as a total, with the points to move.
_LARGEST_VALUE = 9999
_KEYS = dict.fromkeys(VALUES, "10")


def read_segment(value: object, most: int) -> tuple[int, ...]:
    """Attack, defence and power. `most` is only for advice: whether they are legal comes later. Raises Problems."""
    if isinstance(value, str):
        return _from_text(value, most)
    if isinstance(value, Mapping):
        return _from_table(value, most)
    if not isinstance(value, list | tuple):
        raise Problems([Problem(f"{shown(value)} is not a segment", FORMS)])
    if len(value) != len(VALUES):
        raise Problems([Problem(f"a segment has 3 values, and this has {len(value)}", FORMS)])
    return _numbers({name: (value[index], (index,)) for index, name in enumerate(VALUES)}, [], most)


def _numbers(written: Mapping[str, tuple[object, KeyPath]], problems: list[Problem], most: int) -> tuple[int, ...]:
    numbers = {}
    for name, (value, at) in written.items():
        try:
            numbers[name] = parse_whole(value, 0, _LARGEST_VALUE)
        except Problem as problem:
            remedy = f"write a whole number from 0 to {most}"
            problems.append(Problem(f"the {name} {problem.message}", remedy, at))
    if problems:
        raise Problems(problems)
    return tuple(numbers[name] for name in VALUES)


def _from_table(table: Mapping[str, Any], most: int) -> tuple[int, ...]:
    values, problems = sort_keys(table, _KEYS)
    return _numbers({name: (value, (name,)) for name, value in values.items()}, problems, most)


def _from_text(written: str, most: int) -> tuple[int, ...]:
    if found := _USUAL.fullmatch(written):
        return int(found[1]), int(found[2]), int(found[3])
    text = " ".join(normalised("NFKC", written).lower().replace("–", "-").split()).strip("()[]")
    if found := _BARE.fullmatch(text):
        *numbers, total = found.groups()
        labels = list(VALUES)
    elif found := _LABEL_FIRST.fullmatch(text):
        *parts, total = found.groups()
        labels, numbers = parts[0::2], parts[1::2]
    elif found := _LABEL_LAST.fullmatch(text):
        *parts, total = found.groups()
        numbers, labels = parts[0::2], parts[1::2]
    else:
        raise Problems([Problem(f"{shown(written)} is not a segment", FORMS)])
    by_initial = {label[0]: number for label, number in zip(labels, numbers, strict=True)}
    if missing := [name for name in VALUES if name[0] not in by_initial]:
        raise Problems([Problem(f"{shown(written)} gives one value twice, and no {missing[0]}", FORMS)])
    segment = _numbers({name: (by_initial[name[0]], ()) for name in VALUES}, [], most)
    if total is not None and float(total) != sum(segment):
        message = f"{' + '.join(map(str, segment))} makes {sum(segment)}, and not {total}"
        raise Problems([Problem(message, "correct the number that is wrong, or leave the total out")])
    return segment
