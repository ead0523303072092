"""A fighter's orders: read from a file as kindly as can be, and checked strictly."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fightcard.core import limits
from fightcard.core.faults import KeyPath, Problem, Problems
from fightcard.core.fields import parse_whole
from fightcard.core.schema import sort_keys
from fightcard.core.text import normalised, plural, shown
from fightcard.games.duel.models import MOST_ROUNDS_OF_ORDERS, SEGMENTS, DuelHouseRules
from fightcard.rulebook.orders import Orders

_EXAMPLE = ("A12 D8 P10", "A5 D20 P0", "A20 D5 P20")
_SEGMENTS_EXAMPLE = json.dumps(_EXAMPLE)
_FILE_KEYS = {"rounds": f"[[rounds]], and under it `segments = {_SEGMENTS_EXAMPLE}`"}
_ROUND_KEYS = {"segments": _SEGMENTS_EXAMPLE}

_VALUES = ("attack", "defence", "power")
_FORMS = 'write attack, defence and power, as in "A5 D20 P0", "05 20 00" or [5, 20, 0]'

LABEL = r"(?:attack|att|atk|a|defen[cs]e|def|d|power|pow|pwr|p)"
NUMBER = r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?"
_TOTAL = rf"(?: ?= ?({NUMBER}))?"
_BARE = re.compile(r"(?: ?[,;/|+] ?| - |(?<=[0-9])-| )".join([f"({NUMBER})"] * 3) + _TOTAL)
_LABEL_FIRST = re.compile(r"[ ,;/|+-]{0,3}".join([rf"({LABEL})\.? ?[:=]? ?({NUMBER})"] * 3) + _TOTAL)
_LABEL_LAST = re.compile(r"[ ,;/|+]{0,3}".join([rf"({NUMBER}) ?({LABEL})"] * 3) + _TOTAL)
# Nearly everyone writes this form, which is read ten times as fast as the rest.
_USUAL = re.compile("A([0-9]{1,2}) D([0-9]{1,2}) P([0-9]{1,2})")
# This is far above any legal value, so that a slip such as 53 is reported as a total, with the points to move.
_LARGEST_VALUE = 9999
_SEGMENT_KEYS = dict.fromkeys(_VALUES, "10")

# None stands for a segment that could not be read.
_Round = Sequence[tuple[int, ...] | None]


def read_orders(table: Mapping[str, Any], rules: DuelHouseRules) -> Orders:
    """Read legal orders from the table of an orders file, or raise Problems with every fault at once."""
    values, problems = sort_keys(table, _FILE_KEYS)
    orders = []
    if "rounds" in values:
        rounds = values["rounds"] if isinstance(values["rounds"], list | tuple) else [values["rounds"]]
        problems += _check_length(len(rounds))
        orders = [
            _read_round(written, index, problems, rules)
            for index, written in enumerate(rounds[: limits.FAULTS_IN_A_FILE])
        ]
    if problems:
        raise Problems(problems)
    return tuple(orders)


def check_orders(orders: Orders, rules: DuelHouseRules) -> None:
    """Raise Problems unless these rounds are legal under version 1 of the rules."""
    problems = list(_check_length(len(orders)))
    for index, segments in enumerate(orders):
        at = ("rounds", index, "segments")
        checked: list[tuple[int, ...] | None] = []
        for place, segment in enumerate(segments):
            sound = _is_triple(segment)
            checked.append(segment if sound else None)
            if not sound:
                message = f"round {index + 1}, segment {place + 1} is not three whole numbers from 0"
                problems.append(Problem(message, _FORMS, (*at, place)))
        problems += _check_round(checked, index + 1, at, rules)
    if problems:
        raise Problems(problems)


def example_round(rules: DuelHouseRules, written: Sequence[str] = _EXAMPLE) -> list[str]:
    """Return a round that was written for the usual numbers or, if these rules do not allow it, a plain one that
    they do.
    """
    if not any(_check_round([read_segment(segment, 0) for segment in written], 1, (), rules)):
        return list(written)
    totals = [(rules.round_points + place) // SEGMENTS for place in range(SEGMENTS)]
    return [f"A{total // 2} D{total // 6} P{total - total // 2 - total // 6}" for total in totals]


def _is_triple(value: Any) -> bool:
    if type(value) not in (list, tuple) or len(value) != 3:
        return False
    attack, defence, power = value
    # Past the bound, a total could be too long to print.
    return type(attack) is type(defence) is type(power) is int and min(value) >= 0 and max(value) < 10_000


def _read_round(
    written: object, index: int, problems: list[Problem], rules: DuelHouseRules
) -> tuple[tuple[int, ...], ...]:
    at: KeyPath = ("rounds", index)
    if isinstance(written, Mapping):
        values, wrong_keys = sort_keys(written, _ROUND_KEYS)
        problems += [problem.under(*at) for problem in wrong_keys]
        if "segments" not in values:
            return ()
        written, at = values["segments"], (*at, "segments")
    if not isinstance(written, list | tuple):
        message = f"round {index + 1} is {shown(written)}, and must be a list of {SEGMENTS} segments"
        problems.append(Problem(message, f"under [[rounds]], write `segments = {_SEGMENTS_EXAMPLE}`", at))
        return ()
    segments: list[tuple[int, ...] | None] = []
    for place, value in enumerate(written):
        if len(problems) > limits.FAULTS_IN_A_FILE:
            return ()
        try:
            segments.append(tuple(value) if _is_triple(value) else read_segment(value, rules.segment_points))
        except (Problem, Problems) as error:
            segments.append(None)
            where = f"round {index + 1}, segment {place + 1}"
            problems += [Problem(f"{where}: {p.message}", p.remedy, (*at, place, *p.at)) for p in error.problems]
    problems += _check_round(segments, index + 1, at, rules)
    return tuple([segment for segment in segments if segment])


def _check_length(rounds: int) -> Iterator[Problem]:
    if not rounds:
        yield Problem("these orders have no rounds", f"add {_FILE_KEYS['rounds']}", ("rounds",))
    elif rounds > MOST_ROUNDS_OF_ORDERS:
        yield Problem(
            f"these orders have {rounds} rounds, and the most allowed is {MOST_ROUNDS_OF_ORDERS}",
            f"remove {plural(rounds - MOST_ROUNDS_OF_ORDERS, 'round')}: when the list runs out, it starts again",
            ("rounds", MOST_ROUNDS_OF_ORDERS),
        )


def _check_round(segments: _Round, number: int, at: KeyPath, rules: DuelHouseRules) -> Iterator[Problem]:
    total, most = 0, rules.segment_points
    for place, segment in enumerate(segments):
        points = sum(segment or ())
        total += points
        if points > most:
            yield Problem(
                f"round {number}, segment {place + 1} totals {points}, and the most allowed is {most}",
                f"move {plural(points - most, 'point')} to another segment",
                (*at, place),
            )
    if len(segments) != SEGMENTS:
        message = f"round {number} has {plural(len(segments), 'segment')}, and must have {SEGMENTS}"
        yield Problem(message, f"give each round {SEGMENTS} segments, as in {_SEGMENTS_EXAMPLE}", at)
    elif total != rules.round_points and None not in segments:
        change = plural(abs(total - rules.round_points), "point")
        remedy = f"take away {change}" if total > rules.round_points else f"add {change}"
        yield Problem(f"round {number} totals {total}, and must total exactly {rules.round_points}", remedy, at)


# One segment, in any of the ways that players write it


def read_segment(value: object, most: int) -> tuple[int, ...]:
    """Read attack, defence and power, legal or not, or raise Problem or Problems. `most` is only for advice."""
    if isinstance(value, str):
        return _from_text(value, most)
    if isinstance(value, Mapping):
        return _from_table(value, most)
    if not isinstance(value, list | tuple):
        raise Problem(f"{shown(value)} is not a segment", _FORMS)
    if len(value) != len(_VALUES):
        raise Problem(f"a segment has 3 values, and this has {len(value)}", _FORMS)
    return _numbers({name: (value[index], (index,)) for index, name in enumerate(_VALUES)}, [], most)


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
    return tuple(numbers[name] for name in _VALUES)


def _from_table(table: Mapping[str, Any], most: int) -> tuple[int, ...]:
    values, problems = sort_keys(table, _SEGMENT_KEYS)
    return _numbers({name: (value, (name,)) for name, value in values.items()}, problems, most)


def _from_text(written: str, most: int) -> tuple[int, ...]:
    if found := _USUAL.fullmatch(written):
        return int(found[1]), int(found[2]), int(found[3])
    text = " ".join(normalised("NFKC", written).lower().replace("–", "-").split()).strip("()[]")
    if found := _BARE.fullmatch(text):
        *numbers, total = found.groups()
        labels = list(_VALUES)
    elif found := _LABEL_FIRST.fullmatch(text):
        *parts, total = found.groups()
        labels, numbers = parts[0::2], parts[1::2]
    elif found := _LABEL_LAST.fullmatch(text):
        *parts, total = found.groups()
        numbers, labels = parts[0::2], parts[1::2]
    else:
        raise Problem(f"{shown(written)} is not a segment", _FORMS)
    by_initial = {label[0]: number for label, number in zip(labels, numbers, strict=True)}
    if missing := [name for name in _VALUES if name[0] not in by_initial]:
        raise Problem(f"{shown(written)} gives one value twice, and no {missing[0]}", _FORMS)
    segment = _numbers({name: (by_initial[name[0]], ()) for name in _VALUES}, [], most)
    if total is not None and float(total) != sum(segment):
        message = f"{' + '.join(map(str, segment))} makes {sum(segment)}, and not {total}"
        raise Problem(message, "correct the number that is wrong, or leave the total out")
    return segment
