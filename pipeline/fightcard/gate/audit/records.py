"""Audits the files that are written once and never change: the draw, results and rulings."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from fightcard.core.times import NEVER, iso
from fightcard.gate.audit.past import Past
from fightcard.gate.audit.report import DRAW, Finding, FindingKind
from fightcard.gate.audit.steps import Broken, Edit, edits
from fightcard.league.paths import RECORD_KINDS, FileKind, Place
from fightcard.league.rulings import MatchRuling, Ruling, RulingsFile
from fightcard.referee.compare import differences
from fightcard.referee.tournament_state import TournamentState

# A host may write a ruling or a poll in the evening, and commit it in the morning.
WELL_BEFORE = timedelta(hours=12)


def result_findings(past: Past, never_verified: Callable[[Edit], bool]) -> Iterator[Finding]:
    """Report records that were changed or removed.

    `never_verified` tells whether one failed in the step that wrote it.
    """
    # A draw that was removed with its tournament is reported as that, and need not be restored.
    for place, versions in () if past.came_to_nothing else past.files.items():
        if place.kind in RECORD_KINDS and len(versions) > 1:
            history = list(edits(versions, lambda document, _: document.table))
            if len(history) > 1:
                yield from _rewrites(past, place, history, never_verified)


def _rewrites(
    past: Past, place: Place, history: list[Edit], never_verified: Callable[[Edit], bool]
) -> Iterator[Finding]:
    match, today = place.match, history[-1].after
    real = (edit for edit in history if isinstance(edit.after, dict) and not past.was_practice(edit.step))
    # Find the record to go back to. Restoring one that never verified would halt the league for good.
    original = next((edit for edit in real if edit.after == today or not never_verified(edit)), None)
    first = original or history[0]
    what = f"the record of turn {place.turn}" if place.kind is FileKind.TURN else "the result" if match else "the draw"
    what = f"the pairing of matchday {place.turn}" if place.kind is FileKind.PAIRS else what
    for edit in history[1:]:
        is_after = edit.step.index > first.step.index
        if edit.after == first.after and (is_after or edit.before is None):
            continue
        restored = is_after and today == first.after
        stops = original is not None and is_after and not restored
        if edit.after is None:
            kind, message = FindingKind.REMOVED_RESULT, f"{what} was removed {edit.step.when}"
        else:
            kind, message = FindingKind.CHANGED_RESULT, f"{what} was changed {edit.step.when}{_how(edit, first)}"
        if stops:
            message += f". Restore it: git checkout {str(first.step.id)[:12]} -- {first.path}"
        yield replace(past.finding(kind, message, str(match or DRAW), edit, restored), stops=stops)


def _how(edit: Edit, first: Edit) -> str:
    before = first.after if edit.before is None else edit.before
    if not (isinstance(before, dict) and isinstance(edit.after, dict)):
        return ""
    found = list(differences(before, edit.after))
    named = next((one for one in found if one.at == ("winner",)), next(iter(found), None))
    if named is None:
        return ""
    return f": {named.key} {named.contrast('the edit makes it', 'was')}"


def ruling_findings(past: Past) -> Iterator[Finding]:
    versions = past.with_zone_changes(past.versions(FileKind.RULINGS))
    is_live = past.was_only_live  # its rulings apply in the file's order, and their dates decide nothing
    history = edits(versions, lambda document, step: document.model(RulingsFile, past.zone_at(step)).rulings)
    # Rulings are listed in the order in which they apply. An unreadable version halts the league, so it decides
    # nothing.
    readable = [
        (edit, sorted(edit.after or (), key=lambda ruling: NEVER if is_live else ruling.date))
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
            for match in _concerned(past.state, successor or ruling):
                yield past.finding(kind, message, match, edit, restored)
        for ruling in new:
            is_reworded = any(_is_same_matter(ruling, other) and ruling.date == other.date for other in gone)
            if not (is_reworded or is_live or edit.step is past.first):
                yield from _backdated(past, ruling, edit)
        before = after
        seen.update(after)


def _lost(before: list[Ruling], after: list[Ruling]) -> list[Ruling]:
    """Return the rulings that are gone, or that no longer apply in the same order."""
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
    named += [str(match.id) for match in (state.matches if state else ()) if ruling in match.ruling_set]
    return [*dict.fromkeys(named)] or [None]


def _backdated(past: Past, ruling: Ruling, edit: Edit) -> Iterator[Finding]:
    step = edit.step
    message = f"{_name(ruling)} arrived only {step.when}"
    if step.time - ruling.date > WELL_BEFORE:
        concerned = _concerned(past.state, ruling)
    else:
        # However short the delay, it matters if a reveal fell within it.
        message += ", with the reveal in between"
        concerned = [match for match, reveal in _reveals(past.state, ruling) if ruling.date < reveal <= step.time]
    for match in dict.fromkeys(concerned):
        yield past.finding(FindingKind.BACKDATED, message, match, edit)


def _reveals(state: TournamentState | None, ruling: Ruling) -> Iterator[tuple[str, datetime]]:
    """Yield every reveal time that the matches affected by this ruling have had."""
    if state is None:
        return
    for match in state.matches:
        if ruling in match.ruling_set:
            rounds = (number for window in match.turns for number in (*window.earlier_rounds, window.beacon_round))
            yield from ((str(match.id), state.tournament.chain.time_of(number)) for number in rounds)
