"""The one place that names the formats, and how a tournament's [[stages]] are read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import parse_choice
from fightcard.core.schema import keys_of, plain_key
from fightcard.core.text import shown
from fightcard.formats.contract import Format, TableFormat
from fightcard.formats.knockout import Knockout
from fightcard.formats.round_robin import RoundRobin

FORMATS: Mapping[str, type[Format]] = {
    "round-robin": RoundRobin,
    "knockout": Knockout,
}


def parse_stage(table: object) -> Format:
    """Raises Problem or Problems."""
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
    *earlier, last = stages
    if len(earlier) > 1 or (earlier and (isinstance(last, TableFormat) or not isinstance(earlier[0], TableFormat))):
        yield Problem("these stages cannot be played", "list a round-robin, a knockout, or the two in that order")
    elif isinstance(last, TableFormat) and last.advance:
        remedy = 'remove `advance`, or add a stage after it, such as format = "knockout"'
        yield Problem("there is no later stage to advance to", remedy, (len(earlier), "advance"))
