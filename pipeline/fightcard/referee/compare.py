"""Compares what the pipeline has stored with the replay."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import zip_longest
from typing import Any, NamedTuple

from fightcard.core.described import held_by
from fightcard.core.faults import Fault, KeyPath
from fightcard.core.ids import MatchId
from fightcard.core.remedies import Call, Way
from fightcard.core.text import shorten
from fightcard.core.times import iso
from fightcard.league.document import Document
from fightcard.league.paths import FileKind
from fightcard.referee.library_pairs import faults_in_pairs
from fightcard.referee.match import Cause, Match, Played
from fightcard.referee.tournament_state import TournamentState

_RESTORE = "put back whichever file was edited. Only a ruling corrects a result"
# One edit changes several keys of the draw. The lots are a cause of the others, and the format a mere echo.
_ECHOES: dict[str | int, int] = {"lots": -1, "format": 1}


class Mismatch(NamedTuple):
    """A stored record that differs from the replay. `match` is None for the draw."""

    match: MatchId | None
    fault: Fault


def mismatches(state: TournamentState, pairs_again: bool = False) -> list[Mismatch]:
    found = [Mismatch(None, fault) for fault in _draw_faults(state)]
    if state.draw and not found:
        found += (Mismatch(None, fault) for fault in faults_in_pairs(state, pairs_again))
    tournament = state.tournament
    results = [(match_id, 0, stored) for match_id, stored in sorted(tournament.stored_results.items())]
    turns = [
        (match_id, *item) for match_id, stored in sorted(tournament.stored_turns.items()) for item in stored.items()
    ]
    for match_id, turn, stored in (*turns, *results):
        match = state.match(match_id)
        played = match.result_after(turn) if match else None
        if match is None or played is None:
            if state.draw:
                found.append(Mismatch(match_id, _unplayable(state, match_id, match, stored)))
        elif stored.table != played.record:
            found.append(Mismatch(match_id, _result_fault(state, match, played, stored)))
    return found


def _draw_faults(state: TournamentState) -> Iterator[Fault]:
    tournament, stored = state.tournament, state.tournament.stored_draw
    if stored is None:
        if (tournament.stored_results or tournament.stored_turns) and not (state.draw and state.plays_new):
            yield Fault(tournament.path(FileKind.DRAW), "the draw is missing, although there are results", "restore it")
        return
    if state.draw and stored.table == state.draw.record:
        return
    if roster_faults := list(_roster_faults(state, stored)):
        yield from roster_faults
    elif state.draw is None and tournament.config.is_live and not tournament.progress:
        yield Fault(tournament.path(FileKind.PROGRESS), "this file is missing, although there is a draw", "restore it")
    elif state.draw is None:
        why = state.draw_wait.reason if state.draw_wait else "its settings are faulty"
        yield Fault(stored.path, f"the draw cannot be checked, because {why}", _missing_remedy(state))
    else:
        # One edit to the settings changes several keys, so only the first is named. The format is a mere echo.
        first_of: dict[object, Difference] = {}
        found = differences(stored.table, state.draw.record)
        for difference in sorted(found, key=lambda one: _ECHOES.get(one.at[0], 0)):
            first_of.setdefault(difference.at[:2] if difference.at[0] == "builds" else "settings", difference)
        yield from (_frozen_fault(state, stored, difference) for difference in first_of.values())


def _roster_faults(state: TournamentState, stored: Document) -> Iterator[Fault]:
    tournament, drawn = state.tournament, state.tournament.drawn_fighters

    def withdrawing(fighter: str) -> tuple[Way]:
        return (Way("to take them out", Call("rule withdraw").taking(tournament=state.id, fighter=fighter), "…"),)

    for fighter in sorted(tournament.left_out & drawn):
        message, document = f"{fighter} is in the draw, and no reserve", tournament.roster[fighter].document
        yield document.fault(message, "remove this line", "reserve", ways=withdrawing(fighter))
    for fighter in sorted(drawn - tournament.roster.keys()):
        message = f"{fighter} is in the draw, but has no roster file"
        remedy = f"restore {tournament.path(FileKind.ROSTER, name=fighter)}"
        yield stored.fault(message, remedy, "fighters", ways=withdrawing(fighter))


def _frozen_fault(state: TournamentState, stored: Document, difference: Difference) -> Fault:
    tournament, (key, *rest) = state.tournament, difference.at
    contrast = f"in {stored.path}, {difference.key} {difference.contrast('the files now give')}"
    if key == "builds" and rest and rest[0] in tournament.roster:
        fighter = str(rest[0])
        message, document = f"the draw froze {fighter}'s build: {contrast}", tournament.roster[fighter].document
        return document.fault(message, "put it back", *rest[1:2], ways=(mending(state, fighter),))
    if key == "tournament":
        remedy = "give the folder its old name: the id is part of every seed"
        return tournament.document.fault(f"the draw froze the tournament's id: {contrast}", remedy, "")
    for held in held_by(tournament.config):
        frozen = held.setting.about.frozen
        if frozen and held.is_frozen_by_draw and key in (held.setting.key, *frozen.recorded_as):
            what, table = frozen.recorded_as.get(str(key), held.setting.called), held.path.partition(".")[0]
            ways = (_in_tournament(frozen.way, state),) if frozen.way else ()
            return tournament.document.fault(f"the draw froze {what}: {contrast}", frozen.remedy, table, ways=ways)
    return stored.fault(f"the draw has been edited: {contrast}", "restore it", *difference.at)


def _in_tournament(way: Way, state: TournamentState) -> Way:
    """Name the tournament in a way that is a ruling, so that a page can open its form."""
    return way._replace(call=way.call.taking(tournament=state.id)) if way.call.is_ruling else way


def mending(state: TournamentState, fighter: str) -> Way:
    call = Call("rule mend").taking(tournament=state.id, fighter=fighter)
    return Way("to change a build before the fighter's first reveal", call, "…")


def _missing_remedy(state: TournamentState) -> str:
    return f"restore seeds/{state.tournament.chain.name}/, or run the league where a relay can be reached"


def _unplayable(state: TournamentState, match_id: MatchId, match: Match | None, stored: Document) -> Fault:
    remedy, what = _RESTORE, "a result" if "ending" in stored.table else "a turn on record"
    if match is None:
        why = "the tournament has no such match"
    elif match.result:
        why = f"the replay ends with turn {match.turn}"
    elif match.wait:
        why = f"it cannot be replayed, because {match.wait.reason}"
        remedy = _missing_remedy(state) if match.wait.cause is Cause.BEACON else "restore the file that is missing"
    elif match.rulings and match.is_decided:
        why = f"the {match.rulings[-1].kind} ruling prevents it from being played"
        remedy = "date the ruling when it was made, after the match's reveal, so that the result stays on show"
    else:
        why = "it cannot be replayed, because the matches before it do not lead to it"
    return Fault(stored.path, f"{state.id} {match_id} has {what}, but {why}", remedy)


def _result_fault(state: TournamentState, match: Match, played: Played, stored: Document) -> Fault:
    difference = next(differences(stored.table, played.record))
    match difference.at:
        case ("rolls", int(index)):
            rolls = played.fight.rolls if played.fight else ()
            die = f" ({rolls[index].die.name}, {rolls[index].purpose})" if index < len(rolls) else ""
            what = f"roll {index + 1}{die} {difference.contrast('the seed gives')}"
        case ("inputs", str(fighter), "orders", int(round_index), int(segment), *_):
            where = f"{fighter}'s orders differ in round {round_index + 1}, segment {segment + 1}"
            what = f"{where}: a value {difference.contrast(f'{_source(state, match, fighter)} gives')}"
        case ("inputs", str(fighter), "orders" | "sealed" | "dud" | "repeated_from" as key, *_):
            where = f"{fighter}'s orders differ: {'the digest of the seal' if key == 'sealed' else key}"
            what = f"{where} {difference.contrast(f'{_source(state, match, fighter)} gives')}"
        case ("inputs", str(fighter), str(key), *_) if found := re.match("turn([0-9]{1,3})_", key):
            source = state.tournament.path(FileKind.ORDERS, match.id, fighter, int(found[1]))
            what = f"{fighter}'s orders differ: {difference.key} {difference.contrast(f'{source} gives')}"
        case ("inputs" | "ballots" | "hosts_score" | "house_rules" | "deadline" | "fighters", *_):
            what = f"{difference.key} {difference.contrast('the files now give')}"
        case _:
            what = f"{difference.key} {difference.contrast('the replay gives')}"
    return stored.fault(f"{state.id} {match.id}: {what}", _RESTORE, *difference.at)


def _source(state: TournamentState, match: Match, fighter: str) -> str:
    played = match.result
    used = played.orders[played.fighters.index(fighter)] if played and played.orders else None
    return state.tournament.path(FileKind.ORDERS, (used and used.repeated_from) or match.id, fighter)


class Difference(NamedTuple):
    """One value that differs between a record and the replay. An absent value is None."""

    at: KeyPath
    stored: Any
    replayed: Any

    @property
    def key(self) -> str:
        return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.at).lstrip(".")

    def contrast(self, source: str, verb: str = "is") -> str:
        return f"{verb} recorded as {_shown(self.stored)}, but {source} {_shown(self.replayed)}"


def differences(stored: Any, replayed: Any, at: KeyPath = ()) -> Iterator[Difference]:
    """Yield the values that differ, in the order of the replayed record."""
    if isinstance(stored, Mapping) and isinstance(replayed, Mapping):
        for key in {**replayed, **stored}:
            yield from differences(stored.get(key), replayed.get(key), (*at, key))
    elif isinstance(stored, list) and isinstance(replayed, list):
        for index, (one, other) in enumerate(zip_longest(stored, replayed)):
            yield from differences(one, other, (*at, index))
    elif stored != replayed:
        yield Difference(at, stored, replayed)


def _shown(value: Any) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, datetime) and value.tzinfo and 1 < value.year < 9999:
        return iso(value)
    return shorten(str(value).lower() if isinstance(value, bool) else str(value), 70)
