"""Random stages, and what must hold of any finished tournament."""

from collections import Counter
from dataclasses import replace

from fightcard.formats.contract import LoserOf, Seed, WinnerOf
from fightcard.formats.table import BY_WITHDRAWAL
from fightcard.formats.tiebreaks import TIEBREAKS


def any_stages(chance, field, most_in_a_table=8):
    stages = []
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        if stages:
            stages[-1]["advance"] = chance.randint(2, 5)
            field = min(field, stages[-1]["advance"] * stages[-1].get("groups", 1))
        table = {"tiebreaks": chance.sample(sorted(TIEBREAKS), chance.randint(0, 2))}
        if chance.random() < 0.4:
            table |= {"format": "swiss"}
        else:
            groups = max(-(-field // most_in_a_table), chance.choice([1, 1, 2]) if field > 3 else 1)
            table |= {"format": "round-robin", "groups": groups, "legs": chance.choice([1, 1, 1, 2])}
            table |= {"early_dropouts": chance.choice(["stand", "stand", "void"])}
        stages.append(table)
    if stages and chance.random() < 0.3:
        return stages
    if stages:
        stages[-1]["advance"] = chance.randint(2, 5)
    series = chance.choice([{}, {}, {"best_of": 3}, {"final_best_of": 3}])
    knockout = {"format": "knockout", "third_place": chance.random() < 0.3}
    double = {"format": "double-elimination", "reset": chance.random() < 0.8}
    return [*stages, chance.choice([knockout, double]) | series]


def assert_sound(state):
    assert state.finished
    counting = [bout[-1] for bout in state.bouts.values() if bout[-1].is_needed]
    assert all(match.state == "played" and match.outcome for match in counting)
    days = Counter((match.id.matchday, fighter) for match in counting for fighter in match.fighters if fighter)
    assert set(days.values()) <= {1}
    for stage in state.stages:
        matches = [match for match in counting if match.id.matchday in stage.layout.matchdays]
        assert {fighter for match in matches for fighter in state.holders(match)} <= {*stage.fighters, None}
        (assert_table if stage.is_table else assert_bracket)(state, stage, matches)

    places = list(state.placings.values())
    assert places == [1 + sum(other < place for other in places) for place in places] == sorted(places)
    assert len(places) >= len(state.field) - len(state.replaced)
    if state.champion:
        assert [fighter for fighter, place in state.placings.items() if place == 1] == [state.champion]


def assert_table(state, stage, matches):
    settings, points = stage.layout.format, Counter()
    for match in matches:
        if stage.voided.isdisjoint(state.holders(match)):
            points.update(dict(zip(state.holders(match), match.outcome.points, strict=True)))
    for table in stage.tables:
        assert [row.tally.points for row in table] == [points[row.fighter] for row in table]
        # Only those who withdrew may stand below someone with fewer points, and then below all who finished.
        foot = next((index for index, row in enumerate(table) if row.placed_by == BY_WITHDRAWAL), len(table))
        assert {row.fighter for row in table[foot:]} <= state.withdrawn.keys()
        for part in (table[:foot], table[foot:]):
            assert part == sorted(part, key=lambda row: -row.tally.points)
    met = Counter(frozenset(state.holders(match)) for match in matches if match.contestants)
    if settings.format == "round-robin":
        late = {state.holder(fighter) for fighter in stage.latecomers.values()}
        on_time = [sum(row.fighter not in late for row in table) for table in stage.tables]
        times = [count for pair, count in met.items() if late.isdisjoint(pair)]
        assert times == [settings.legs] * sum(size * (size - 1) // 2 for size in on_time)
        assert max(met.values(), default=0) <= settings.legs
    elif not (state.withdrawn or state.revoked):
        byes = [state.holders(match)[0] for match in matches if not match.contestants]
        assert len(byes) == len(set(byes))


def assert_bracket(state, stage, matches):
    series, losses = {}, Counter()
    matches = [as_held(state, match) for match in matches]
    for match in matches:
        series.setdefault(state.fixture(match.id).games[0], []).append(match)
    for first, games in series.items():
        *earlier, last = games
        assert not any(game.advances for game in earlier)
        assert last.advances in (*last.fighters, None)
        assert all(set(game.fighters) == set(last.fighters) for game in earlier)
        wins = Counter(game.winner for game in games if game.winner)
        if last.advances and last.outcome.ending != "walkover":
            assert wins[last.advances] == max(wins.values(), default=0)
        assert max(wins.values(), default=0) <= len(state.fixture(first).games) // 2 + 1
        losses.update(fighter for fighter in last.fighters if fighter and fighter != last.advances)
        if stage.layout.format.format == "knockout":
            assert set(last.fighters) == {source(side, stage, series) for side in state.fixture(first).sides}

    if stage.layout.format.format == "double-elimination":
        assert max(losses.values(), default=0) <= 2
        finalists = {fighter for match in matches if state.fixture(match.id).is_final for fighter in match.fighters}
        spared = {*state.withdrawn, state.champion, *(() if stage.layout.format.reset else finalists)}
        spared |= {fighter for match in matches if match.award and not match.contestants for fighter in match.fighters}
        assert {losses[fighter] for fighter in stage.fighters if fighter not in spared} <= {2}
        assert losses[state.champion] <= 1


def as_held(state, match):
    """With each substitute in the matches of the fighter whose place they took."""
    return replace(match, pairing=tuple(map(state.holder, match.pairing)), advances=state.holder(match.advances))


def source(side, stage, series):
    if isinstance(side, Seed):
        return next((slot for slot in stage.entrants[side.place - 1 : side.place] if isinstance(slot, str)), None)
    last = series[side.bout][-1]
    if isinstance(side, WinnerOf) or not last.advances:
        return last.advances
    assert isinstance(side, LoserOf)
    return next(fighter for fighter in last.fighters if fighter != last.advances)
