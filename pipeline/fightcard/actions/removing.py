"""Removing what has come to nothing yet: an entry before the draw, or a tournament that has no result."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from fightcard.actions.arguments import Fighter
from fightcard.actions.offers import FINAL, Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.core.faults import Problem
from fightcard.core.remedies import Call, Way
from fightcard.core.text import listing, plural
from fightcard.league.editing import with_keys
from fightcard.league.paths import LEAGUE_FILE, RECORD_KINDS, FileKind, filed_path, place_of
from fightcard.referee.tournament_state import TournamentState


def _has_no_result(state: TournamentState) -> bool:
    """Tell whether nothing has been decided. A practice has only invented results, so it can always go."""
    is_played = any(match.is_under_way or match.award for match in state.matches)
    return state.tournament.chain.is_practice or not is_played


def _has_no_place(state: TournamentState, fighter: str) -> bool:
    if state.ladder:
        recorded = (*state.matches, *state.ladder.unagreed.values())
        return not (fighter in state.withdrawn or any(fighter in match.fighters for match in recorded))
    if fighter in state.reserves:
        return fighter not in state.tournament.brought_in
    return state.draw is None and not state.draw_is_due


@offered(
    Offer("Remove this entry", "fighter", _has_no_place, caution=FINAL),
    Offer("Remove this tournament", "tournament", _has_no_result, caution=FINAL, omits=["fighter"]),
)
def remove(
    context: Context,
    tournament: TournamentState,
    fighter: Annotated[Fighter | None, "Whose entry goes. With none, the whole tournament does."] = None,
) -> Plan:
    plan = _remove_entry(context, tournament, fighter) if fighter else _remove_tournament(context, tournament)
    context.state_with(plan.changes)
    # What people wrote is kept, so that a slip loses nothing.
    places = {path: place_of(path) for path in plan.removed}
    kept = {
        f"{place.owner}/{place.inner_path.removesuffix('.toml')}": context.snapshot.files[path]
        for path, place in places.items()
        if place and place.kind not in RECORD_KINDS
    }
    return replace(plan, replaced=kept)


def _remove_entry(context: Context, state: TournamentState, fighter: str) -> Plan:
    tournament, name = state.tournament, state.names([fighter])
    if not _has_no_place(state, fighter):
        withdraw = Call("rule withdraw").taking(tournament=state.id, fighter=fighter)
        way = Way("to take them out", withdraw.with_options(reason="They have left."))
        raise Problem(
            f"{name} {'has a record in' if state.ladder else 'is in the draw of'} {state.id}",
            "",
            field="fighter",
            ways=(way,),
        )
    if any(fighter == named for ruling in tournament.rulings for _, named in ruling.fighters):
        remedy = "with a bye they are not paired at the draw, so withdraw them after it"
        raise Problem(f"a ruling names {name}, and stays on show", remedy, field="fighter")
    files, path = {}, tournament.document.path
    if fighter in (seeding := tournament.config.top_seeds):
        files[path] = with_keys(
            path, context.snapshot.files[path], {"seeding": [one for one in seeding if one != fighter]}
        )
    return Plan(
        files, [f"{name} is no longer signed up for {state.id}."], removed=[tournament.roster[fighter].document.path]
    )


def _remove_tournament(context: Context, state: TournamentState) -> Plan:
    tournament, files = state.tournament, context.snapshot.files
    if not _has_no_result(state):
        raise Problem(f"{state.id} has results, and those are never removed", "let it stand, or withdraw who is left")
    if later := [name for name, other in context.league.tournaments.items() if other.config.follows == state.id]:
        raise Problem(f"{listing(later)} follows {state.id}", "remove that first, or have it follow none")
    # Whatever depends on another file goes before it, so that a removal which is cut short can be run again.
    last = [FileKind.RULINGS, FileKind.DRAW, FileKind.PROGRESS, FileKind.ROSTER, FileKind.TOURNAMENT]

    def order(path: str) -> int:
        place = place_of(path)
        if not place or place.kind is FileKind.RESULT:
            return -2
        return last.index(place.kind) if place.kind in last else -1

    removed = sorted((path for path in files if path.startswith(f"{tournament.folder}/")), key=order)
    path, rankings = filed_path(files, LEAGUE_FILE), context.league.settings.rankings
    keys = {
        f"rankings.{number}.tournaments": [name for name in ranking.tournaments if name != state.id]
        for number, ranking in enumerate(rankings, 1)
        if state.id in ranking.tournaments
    }
    entries = plural(len(tournament.roster), "entry", "entries")
    preview = [f"{tournament.config.name} is removed, with its {entries}."]
    return Plan({path: with_keys(path, files[path], keys)} if keys else {}, preview, removed=removed)
