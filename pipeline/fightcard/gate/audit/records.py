"""What is written once and stands for ever: the draw, results and rulings."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.gate.audit.archive import Step, Version
from fightcard.gate.audit.past import Broken, Edit, Past, edits
from fightcard.gate.audit.report import DRAW, Finding, FindingKind
from fightcard.league.paths import RECORD_KINDS, FileKind, Place
from fightcard.league.rulings import MatchRuling, Ruling, RulingsFile
from fightcard.referee.compare import differences
from fightcard.referee.tournament_state import TournamentState

# A host may write a ruling or a poll in the evening, and commit it in the morning.
WELL_BEFORE = timedelta(hours=12)

# Whether a record (a match's, or with None the draw) failed to verify in the very step that wrote it.
NeverVerified = Callable[[Step, str, MatchId | None], bool]


def result_findings(past: Past, never_verified: NeverVerified) -> Iterator[Finding]:
    for place, versions in past.folder.files.items():
        if place.kind in RECORD_KINDS and len(versions) > 1:
            yield from _rewrites(past, place, versions, never_verified)


def _rewrites(past: Past, place: Place, versions: list[Version], never_verified: NeverVerified) -> Iterator[Finding]:
    match, history = place.match, list(edits(versions, lambda document, _: document.table))
    if len(history) < 2:
        return
    today = history[-1].after
    # The record to go back to. One that never verified could not be restored without halting the league for good.
    original = next(
        (
            edit
            for edit in history
            if isinstance(edit.after, dict)
            and not past.was_practice(edit.step)
            and (edit.after == today or not never_verified(edit.step, edit.path, match))
        ),
        None,
    )
    first = original or history[0]
    what = f"the record of turn {place.turn}" if place.kind is FileKind.TURN else "the result" if match else "the draw"
    for edit in history:
        if edit.before is None and (edit is history[0] or edit.after == first.after):
            continue
        is_after = edit.step.index > first.step.index
        if is_after and edit.after == first.after:
            continue
        restored = is_after and today == first.after
        stops = original is not None and is_after and not restored
        if edit.after is None:
            kind, message = FindingKind.REMOVED_RESULT, f"{what} was removed {edit.step.when}"
        else:
            kind, message = FindingKind.CHANGED_RESULT, f"{what} was changed {edit.step.when}{_how(edit, first)}"
        if restored:
            message += "; it has since been restored"
        elif stops:
            message += f". Restore it: git checkout {str(first.step.id)[:12]} -- {first.path}"
        yield Finding(kind, message, past.folder.id, str(match or DRAW), edit.path, edit.step.id, restored, stops)


def _how(edit: Edit, first: Edit) -> str:
    before = first.after if edit.before is None else edit.before
    if not (isinstance(before, dict) and isinstance(edit.after, dict)):
        return ""
    found = list(differences(before, edit.after))
    named = next((one for one in found if one.at == ("winner",)), next(iter(found), None))
    return (
        f": {named.key} {named.contrast('the edit makes it').replace('is recorded', 'was recorded')}" if named else ""
    )


def ruling_findings(past: Past, state: TournamentState | None) -> Iterator[Finding]:
    versions = past.with_zone_changes(past.folder.versions(FileKind.RULINGS))
    history = edits(versions, lambda document, step: document.model(RulingsFile, past.zone_at(step)).rulings)
    # In the order in which they apply. A version that cannot be read halts the league, and so decides nothing.
    readable = [
        (edit, sorted(edit.after or (), key=lambda ruling: ruling.date))
        for edit in history
        if not isinstance(edit.after, Broken)
    ]
    before: list[Ruling] = []
    seen: set[Ruling] = set()
    for edit, after in readable:
        gone, new = _lost(before, after), [ruling for ruling in after if ruling not in seen]
        for ruling in gone:
            successor = next((other for other in new if _is_same_matter(ruling, other)), None)
            is_changed = successor is not None or ruling in after
            restored = ruling not in after and ruling in readable[-1][1]
            message = f"{_name(ruling)} was {'changed' if is_changed else 'removed'} {edit.step.when}"
            kind = FindingKind.CHANGED_RULING if is_changed else FindingKind.REMOVED_RULING
            message += "; it has since been restored" if restored else ""
            for match in _concerned(state, successor or ruling):
                yield Finding(kind, message, past.folder.id, match, edit.path, edit.step.id, restored)
        for ruling in new:
            is_reworded = any(_is_same_matter(ruling, other) and ruling.date == other.date for other in gone)
            if not is_reworded and edit.step.index > past.folder.names[0][0].index:
                yield from _backdated(past, state, ruling, edit)
        before = after
        seen.update(after)


def _lost(before: list[Ruling], after: list[Ruling]) -> list[Ruling]:
    """Those that are gone, or that no longer apply in the same order."""
    lost, start = [], 0
    for ruling in before:
        if ruling in after[start:]:
            start = after.index(ruling, start) + 1
        else:
            lost.append(ruling)
    return lost


def _is_same_matter(one: Ruling, other: Ruling) -> bool:
    return one.date == other.date or (one.kind, one.reason) == (other.kind, other.reason)


def _name(ruling: Ruling) -> str:
    return f"the {ruling.kind} ruling dated {iso(ruling.date)}"


def _concerned(state: TournamentState | None, ruling: Ruling) -> list[str | None]:
    named = [str(ruling.match)] if isinstance(ruling, MatchRuling) else []
    named += [str(match.id) for match in (state.matches if state else ()) if ruling in match.noted]
    return [*dict.fromkeys(named)] or [None]


def _backdated(past: Past, state: TournamentState | None, ruling: Ruling, edit: Edit) -> Iterator[Finding]:
    step = edit.step
    message = f"{_name(ruling)} arrived only {step.when}"
    if step.time - ruling.date > WELL_BEFORE:
        concerned = _concerned(state, ruling)
    else:
        # However short the delay, it matters if a reveal fell within it.
        message += ", with the reveal in between"
        concerned = [match for match, reveal in _reveals(state, ruling) if ruling.date < reveal <= step.time]
    for match in dict.fromkeys(concerned):
        yield Finding(FindingKind.BACKDATED, message, past.folder.id, match, edit.path, step.id)


def _reveals(state: TournamentState | None, ruling: Ruling) -> Iterator[tuple[str, datetime]]:
    """Each reveal that a match has had, of those that the ruling bears on."""
    if state is None:
        return
    for match in state.matches:
        if ruling in match.noted:
            rounds = (number for window in match.turns for number in (*window.earlier_rounds, window.beacon_round))
            yield from ((str(match.id), state.tournament.chain.time_of(number)) for number in rounds)
