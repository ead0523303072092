"""What a host may rule in a Swiss alone: a bye, a pair, and the number of matchdays. Each gives back its undoing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.formats.scorecard import sides_played
from fightcard.league.rulings import Bye, Pair, Resize, Revoke
from fightcard.referee.latecomers import current_stage, lay_out_again
from fightcard.referee.match import Match
from fightcard.referee.resizing import require_size, resizable, resize
from fightcard.referee.rounds import BY_HAND, LEFT_OVER, cards_of, expected_on, idle_now, is_being_played, present_bouts
from fightcard.referee.ruling_contract import Undo
from fightcard.referee.tournament_state import Stage, TournamentState


def current_swiss(state: TournamentState) -> Stage:
    """Return the stage that is being played, or raise Problem unless it is a Swiss."""
    stage = current_stage(state)
    if not stage.is_swiss:
        message = f"this ruling is for a Swiss, and the stage that is being played is a {stage.layout.format.noun}"
        raise Problem(message, "postpone a match, award it, or bring in a substitute instead", ("kind",))
    return stage


def _require_there(state: TournamentState, stage: Stage, matchday: int, fighters: Sequence[str]) -> None:
    days = stage.layout.matchdays
    if matchday not in days:
        raise Problem(f"the Swiss has no matchday {matchday}", f"write {days[0]} to {days[-1]}", ("matchday",))
    for fighter in fighters:
        if fighter not in stage.fighters or state.has_left(fighter, matchday):
            remedy = "let them in first" if fighter in state.reserves else "name someone who is still in"
            raise Problem(f"{fighter} is not in the Swiss on matchday {matchday}", remedy)
        if fighter not in expected_on(state, stage, matchday):
            raise Problem(f"{fighter} has been given a bye on matchday {matchday}", "revoke that ruling first")


def _require_fair(ruling: Bye, state: TournamentState) -> None:
    if ruling.points > (most := state.tournament.config.house_rules.scale.win):
        raise Problem("this bye would earn more than a win", f"give it {most} or less", ("points",))


def give_first_byes(state: TournamentState) -> None:
    """Apply the byes that were given before the draw, and not revoked before it."""
    tournament = state.tournament
    revoked = {one.ruling: one for one in tournament.rulings if isinstance(one, Revoke) and one.before_draw}
    for number, ruling in enumerate(tournament.rulings, 1):
        if not (isinstance(ruling, Bye) and ruling.before_draw):
            continue
        if number not in revoked:
            try:
                _require_first(ruling, state)
                state.first_byes.append(ruling)
            except Problem as problem:
                state.faults.append(tournament.ruling_fault(ruling, problem))
        elif state.draw is None:  # once there is a draw, the revoking takes its turn among the rulings
            state.revoked[number] = revoked[number]


def _require_first(ruling: Bye, state: TournamentState) -> None:
    config, fighter = state.tournament.config, ruling.fighter
    if not state.begins_with_swiss:
        raise Problem(f"{fighter} can have a bye only in a Swiss", "begin with a Swiss, or do without the bye")
    if ruling.matchday != 1:
        raise Problem("before the draw, a bye can only be for matchday 1", "give it after the draw", ("matchday",))
    if not config.is_live and ruling.date >= config.draw_time:
        raise Problem("this bye is dated after the draw", "award that match instead", ("date",))
    if any(bye.fighter == fighter for bye in state.first_byes):
        raise Problem(f"{fighter} has been given a bye on matchday 1", "revoke that ruling first")
    _require_fair(ruling, state)


def give_bye(ruling: Bye, state: TournamentState) -> Undo:
    if ruling.before_draw:
        byes = state.stages[0].byes
        return Undo(lambda: byes.remove(ruling) if ruling in byes else None)
    stage, fighter, matchday = current_swiss(state), ruling.fighter, ruling.matchday
    _require_there(state, stage, matchday, [fighter])
    _require_fair(ruling, state)
    if matchday <= stage.last_paired:
        match = cards_of(state, stage)[fighter][matchday - stage.layout.matchdays[0]].match
        if match:
            message = f"{fighter} is paired on matchday {matchday} already, in {match}"
            raise Problem(message, "if they cannot play, award that match to their opponent", ("matchday",))
    stage.byes.append(ruling)
    return Undo(lambda: stage.byes.remove(ruling))


def is_free_to_move(match: Match | None) -> bool:
    """Tell whether a fighter with this match, or with none, has yet to play on the present matchday."""
    return match is None or not (match.is_under_way or match.award or match.id.rematch)


def fix_pair(ruling: Pair, state: TournamentState) -> Undo:
    stage = current_swiss(state)
    _require_there(state, stage, ruling.matchday, ruling.pair)
    if ruling.matchday > stage.last_paired:
        stage.fixed_pairs.append(ruling)

        def check(_: datetime) -> None:
            if ruling.matchday <= stage.last_paired:
                raise Problem(f"matchday {ruling.matchday} has been paired since", "rule another pair instead")

        return Undo(lambda: stage.fixed_pairs.remove(ruling), check)

    bouts = present_bouts(state, stage)
    if ruling.matchday < stage.last_paired or not is_being_played(state, stage, ruling.date):
        raise Problem(f"matchday {ruling.matchday} is over", "pair them on a later one", ("matchday",))
    if busy := next((fighter for fighter in ruling.pair if not is_free_to_move(bouts.get(fighter))), None):
        raise Problem(f"{busy} has played on matchday {ruling.matchday}", "pair them on a later one", ("matchday",))
    own = sorted({bouts[fighter].id for fighter in ruling.pair if fighter in bouts})
    cards = cards_of(state, stage)
    opponents = [one for one, match in bouts.items() if match.id in own and one not in ruling.pair]
    # Whoever has had the first side less often has it now.
    opponents.sort(key=lambda one: sum(1 - 2 * side for side in sides_played(cards[one])))
    own = own or [_spare_bout(state, stage, ruling.date)]
    why = "The host’s ruling paired their opponents with each other." if len(opponents) > 1 else LEFT_OVER
    if opponents and len(own) == 1:
        own.append(_spare_bout(state, stage, ruling.date))
    seeds = [[_seed(stage, fighter) for fighter in pair] for pair in (ruling.pair, opponents)]
    return _reseat(state, stage, dict(zip(own, zip(seeds, (BY_HAND, why), strict=True), strict=False)))


def change_matchdays(ruling: Resize, state: TournamentState) -> Undo:
    stage = resizable(state)
    before = len(stage.layout.matchdays)
    resize(state, stage, ruling.matchdays)
    return Undo(lambda: resize(state, stage, before), lambda _: require_size(state, stage, before))


def seat_latecomer(state: TournamentState, stage: Stage, seed: int, matchday: int, moment: datetime) -> Undo:
    """Give a latecomer someone who is idle on the present matchday for an opponent."""
    idle = idle_now(state, stage, moment) if stage.is_swiss and matchday == stage.last_paired else []
    if not idle:
        raise Problem(f"nobody is idle on matchday {matchday}", "remove `matchday`", ("matchday",))
    match, pair = present_bouts(state, stage).get(idle[0]), [_seed(stage, idle[0]), seed]
    sides = sides_played(cards_of(state, stage)[idle[0]])
    if (sides.count(0), sides[-1:] == [0]) > (sides.count(1), False):
        pair.reverse()
    bout = match.id.original if match else _spare_bout(state, stage, moment)
    return _reseat(state, stage, {bout: (pair, "A latecomer meets one who had no opponent.")})


def _seed(stage: Stage, fighter: str) -> int:
    return (stage.entrants or []).index(fighter) + 1


def _spare_bout(state: TournamentState, stage: Stage, moment: datetime) -> MatchId:
    """Return an empty bout of the present matchday, which is added if there is none."""
    day = [fixture for fixture in stage.layout.fixtures if fixture.id.matchday == stage.last_paired]
    if spare := next((fixture for fixture in day if not stage.paired[fixture.id]), None):
        return spare.id
    added = replace(day[0], id=day[-1].id._replace(bout=day[-1].id.bout + 1))
    fixtures = sorted([*stage.layout.fixtures, added], key=lambda fixture: fixture.id)
    lay_out_again(state, stage, replace(stage.layout, fixtures=fixtures), moment)
    stage.paired[added.id], stage.reasons[added.id] = [], ""
    return added.id


def _reseat(state: TournamentState, stage: Stage, bouts: dict[MatchId, tuple[list[int], str]]) -> Undo:
    """Put other seeds in some bouts that are paired, each with its reason."""
    before = {bout: (stage.paired[bout], stage.reasons[bout]) for bout in bouts}

    def seat(seats: dict[MatchId, tuple[list[int], str]]) -> None:
        for bout, (seeds, reason) in seats.items():
            stage.paired[bout], stage.reasons[bout] = seeds, reason

    def check(_: datetime) -> None:
        for bout, (seeds, _reason) in bouts.items():
            if stage.paired.get(bout) != seeds or not is_free_to_move(state.current(bout)):
                raise Problem(f"{bout} has been played or paired again since", "let it stand")

    seat(bouts)
    return Undo(lambda: seat(before), check)
