"""The laws of every format, over every size of field, with a host who meddles."""

import random
from datetime import timedelta

import pytest

from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.core.faults import Faults
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import to_toml
from tests.formats.laws import any_stages, assert_sound
from tests.support.leagues import END, SIGNUPS_CLOSE, deadline

FOLDER = "content/tournaments/cup"

pytestmark = pytest.mark.slow


def judged(files, rulings, now=END):
    tables = {**files, f"{FOLDER}/rulings.toml": {"rulings": rulings}}
    snapshot = Snapshot({path: to_toml(table).encode() for path, table in tables.items()})
    return settle_snapshot(snapshot, now, Mode.RESOLVE).states["cup"]


def meddling(chance, state):
    match = chance.choice([match for match in state.matches if match.contestants])
    if chance.random() < 0.4:
        return {"kind": "withdraw", "fighter": chance.choice(match.contestants), "from_matchday": match.id.matchday}
    return {"kind": "award", "match": str(match.id)} | chance.choice([{}, {"winner": chance.choice(match.contestants)}])


@pytest.mark.parametrize("field", range(2, 71))
def test_it_ends_soundly_and_no_ruling_re_pairs_a_swiss(field):
    """A deathmatch by ballot needs no files but the roster."""
    chance = random.Random(field)
    config = {"name": "Cup", "game": "deathmatch", "voting": "ballots", "seed": "s", "signups_close": SIGNUPS_CLOSE}
    config |= {"schedule": {"first": deadline(1), "every": "7d"}, "stages": any_stages(chance, field, 4)}
    files = {"content/league.toml": {"name": "L"}, f"{FOLDER}/tournament.toml": config}
    files |= {f"{FOLDER}/roster/f{number}.toml": {"name": f"F{number}"} for number in range(field)}
    rulings, now = [], SIGNUPS_CLOSE + timedelta(days=1)

    for _ in range(3):
        now += timedelta(weeks=chance.randint(0, 2), minutes=1)
        before = judged(files, rulings, now)
        ruling = meddling(chance, before) | {"date": now, "reason": "r"}
        try:
            after = judged(files, [*rulings, ruling], now)
        except Faults:
            continue
        rulings.append(ruling)
        for bout in before.stages[0].reasons.keys() & before.bouts.keys():
            assert after.match(bout).fighters == before.match(bout).fighters

    while not (state := judged(files, rulings)).finished:
        stuck = next(match for match in state.matches if match.wait and match.wait.is_for_host)
        if state.tie:
            ruling = {"kind": "tiebreak", "order": list(state.tie), "date": stuck.deadline - timedelta(days=1)}
        else:
            ruling = {"kind": "award", "match": str(stuck.id), "winner": stuck.contestants[0], "date": stuck.reveal}
        ruling["reason"] = "r"
        assert ruling not in rulings
        rulings.append(ruling)
    assert_sound(state)
