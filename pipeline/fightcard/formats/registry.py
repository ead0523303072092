"""The one place that names the formats, and how a tournament's [[stages]] are read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import parse_choice
from fightcard.core.schema import keys_of, plain_key
from fightcard.core.text import listing, shown
from fightcard.formats.contract import Format, TableFormat
from fightcard.formats.double_elimination import DoubleElimination
from fightcard.formats.heats import Heats
from fightcard.formats.knockout import Knockout
from fightcard.formats.open_play import Open
from fightcard.formats.round_robin import RoundRobin
from fightcard.formats.swiss import Swiss

FORMATS: Mapping[str, type[Format]] = {
    "round-robin": RoundRobin,
    "swiss": Swiss,
    "heats": Heats,
    "knockout": Knockout,
    "double-elimination": DoubleElimination,
    "open": Open,
}


def parse_stage(table: object) -> Format:
    """Read one [[stages]] table as its format, or raise Problem or Problems."""
    if not isinstance(table, dict):
        raise Problem(f"{shown(table)} is not a table", 'write { format = "round-robin" }')
    spelled = {plain_key(key): key for key in table}
    if "format" not in spelled:
        raise Problem("`format` is missing", 'add `format = "round-robin"`')
    try:
        name = parse_choice(table[spelled["format"]], FORMATS)
    except Problem as problem:
        raise problem.under("format") from None
    model = FORMATS[name]
    owners = {key: other for other in FORMATS.values() for key in keys_of(other)}
    misplaced = [
        Problem(f"a {model.noun} has no `{key}`", f"remove it, or move it to a {owners[key].noun}", (key,))
        for key in spelled
        if key in owners and key not in keys_of(model)
    ]
    if misplaced:
        raise Problems(misplaced)
    return model.parse({**table, spelled["format"]: name})


def order_problems(stages: Sequence[Format]) -> Iterator[Problem]:
    """Yield what is wrong with these stages, however many fighters there may be."""
    if len(stages) > limits.STAGES:
        yield Problem(f"these are {len(stages):,} stages, and the most allowed is {limits.STAGES}", "list fewer")
        return
    for index, stage in enumerate(stages):
        is_last = index == len(stages) - 1
        if stage.is_open and len(stages) > 1:
            yield Problem(
                "open play must be a tournament's only stage", "hold the rest as another tournament", (index,)
            )
        elif not isinstance(stage, TableFormat):
            if not is_last:
                models = FORMATS.items()
                tables = listing(
                    (name for name, one in models if issubclass(one, TableFormat) and not one.is_open), "or"
                )
                remedy = f"list the tables ({tables}) and at most one bracket, in that order"
                yield Problem(f"no stage can follow a {stage.noun}", remedy, (index,))
        elif is_last and stage.advance:
            remedy = 'remove `advance`, or add a stage after it, such as format = "knockout"'
            yield Problem("there is no later stage to advance to", remedy, (index, "advance"))
        elif not is_last and sum(stage.going_on(limits.FIGHTERS)) < 2:
            yield Problem("the next stage needs two fighters", "write advance = 2 or more", (index, "advance"))
