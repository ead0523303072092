"""Finds settings that a match or the draw depends on and that the host changed after the reveal."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from fightcard.core.described import as_written, held_by
from fightcard.core.faults import Problem
from fightcard.core.text import listing
from fightcard.gate.audit.past import Occasion, Past, Setting
from fightcard.gate.audit.report import Finding, FindingKind
from fightcard.gate.audit.steps import Step, version_at
from fightcard.league.paths import FileKind


def setting_findings(past: Past, occasions: list[Occasion]) -> Iterator[Finding]:
    for old, new in pairwise(past.settings):
        if old[2:] == new[2:]:
            continue
        # With fewer than two fighters there is no draw, and a host may move the dates to wait for more.
        roster = past.of_kind(FileKind.ROSTER).values()
        had_field = sum(version_at(versions, new.step.index - 1) is not None for versions in roster) >= 2
        for occasion in occasions:
            before, after = _values(past, old, occasion, new.step), _values(past, new, occasion, new.step)
            changed = [what for what in before if before[what] != after[what]]
            if changed and _was_revealed(old, occasion, new.step) and (had_field or occasion.is_resolved(new.step)):
                today = _values(past, past.settings[-1], occasion, new.step)
                at_reveal = _values_at_reveal(past, occasion, new.step)
                if all(after[what] == at_reveal[what] for what in changed):
                    continue  # this step puts them back
                restored = all(today[what] == before[what] for what in changed)
                message = f"{listing(changed)} changed {new.step.when}, after {occasion.moment}"
                message += f" (the id was {old.id})" if old.id != new.id else ""
                yield past.finding(FindingKind.CHANGED_SETTING, message, occasion.name, new, restored)


def _values_at_reveal(past: Past, occasion: Occasion, step: Step) -> dict[str, object]:
    """Return the values of the first setting that was still in force when its own reveal came."""
    for setting, successor in pairwise(past.settings):
        if _was_revealed(setting, occasion, successor.step):
            return _values(past, setting, occasion, step)
    return _values(past, past.settings[-1], occasion, step)


def _values(past: Past, setting: Setting, occasion: Occasion, step: Step) -> dict[str, object]:
    """Collect the settings that decide the occasion, by what a finding calls each."""
    config, chain = setting.config, setting.chain
    # A result keeps who had a vote, so from then on the list of voters is free to change.
    voters = () if occasion.is_resolved(step) else config.voters
    # These count by their effect, and not by how they are written.
    effects = {
        "beacon": chain and (chain.public_key, chain.hash, chain.genesis_time, chain.period),
        "voters": {login for login in voters if past.versions(FileKind.BALLOT, occasion.id, login)},
        "stages": [stage.frozen(stage is config.stages[-1]) for stage in config.stages],
        "schedule.grace": config.schedule.grace.span,
        **dict.fromkeys(["schedule.first", "schedule.every", "schedule.deadlines"], _deadline(setting, occasion)),
    }
    values: dict[str, object] = {"the tournament's id": setting.id}
    for held in held_by(config):
        frozen = held.setting.about.frozen
        if frozen and (frozen.decides_draw if occasion.id is None else frozen.decides_matches):
            values[held.setting.called] = effects.get(held.path, as_written(held.value))
    return values


def _deadline(setting: Setting, occasion: Occasion) -> datetime | None:
    schedule, session = setting.config.schedule, occasion.session
    if session is None:
        return None
    if not (schedule.first and schedule.every):
        return schedule.deadlines[session] if session < len(schedule.deadlines) else None
    try:
        return schedule.every.after(schedule.first, setting.zone, session)
    except Problem:
        return None


def _was_revealed(setting: Setting, occasion: Occasion, step: Step) -> bool:
    """Tell whether a step came after today's reveal or that setting's.

    Moving a past deadline moves today's reveal too.
    """
    if occasion.is_past(step):
        return True
    if occasion.id is None:
        return step.time >= setting.config.draw_time
    deadline = _deadline(setting, occasion)
    is_postponed = occasion.match is not None and bool(occasion.match.windows[0].earlier_rounds)
    return deadline is not None and not is_postponed and step.time >= deadline + setting.config.schedule.grace.span
