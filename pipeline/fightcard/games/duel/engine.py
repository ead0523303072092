"""Plays a duel, by version 1 of the rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from fightcard.core.outcome import Ending, Outcome
from fightcard.games.duel.events import Exchange, Strike
from fightcard.games.duel.models import DuelHouseRules
from fightcard.rulebook.fight import Corner, FightLog, Setup
from fightcard.rulebook.orders import Orders


def play(setup: Setup) -> FightLog:
    rules = cast(DuelHouseRules, setup.house_rules)
    events = list(_exchanges(setup, rules))
    last = events[-1]
    is_over = max(last.damage_taken) >= rules.hit_points or last.round == rules.most_rounds(setup.knockout_stage)
    return FightLog(setup, _judge(last.damage_taken, rules), last.round, events, is_paused=not is_over)


def plan_from(corner: Corner, number: int) -> Orders:
    """Return the latest orders that had begun by this round, rotated so that they start with it.

    They repeat for ever.
    """
    start, plan = 1, corner.orders
    for change in corner.changes:
        if change[0] <= number:
            start, plan = change
    spent = (number - start) % len(plan)
    return (*plan[spent:], *plan[:spent])


def _exchanges(setup: Setup, rules: DuelHouseRules) -> Iterator[Exchange]:
    a, b = setup.corners
    weapon_a, armour_a = a.build["weapon"], a.build["armour"]
    weapon_b, armour_b = b.build["weapon"], b.build["armour"]
    taken_a = taken_b = 0
    for number in range(1, (setup.pause_after or rules.most_rounds(setup.knockout_stage)) + 1):
        segments = zip(plan_from(a, number)[0], plan_from(b, number)[0], strict=True)
        for segment, (ordered_a, ordered_b) in enumerate(segments, 1):
            attack_a, defence_a, power_a = _modify(ordered_a, weapon_a, armour_a, armour_b)
            attack_b, defence_b, power_b = _modify(ordered_b, weapon_b, armour_b, armour_a)
            strike_a = Strike(ordered_a, attack_a, defence_a, power_a, _damage(attack_a, defence_b, power_a))
            strike_b = Strike(ordered_b, attack_b, defence_b, power_b, _damage(attack_b, defence_a, power_b))
            taken_a += strike_b.dealt
            taken_b += strike_a.dealt
            yield Exchange(number, segment, (strike_a, strike_b), (taken_a, taken_b))
            if taken_a >= rules.hit_points or taken_b >= rules.hit_points:
                return


def _modify(ordered: tuple[int, ...], weapon: int, armour: int, foes_armour: int) -> tuple[int, int, int]:
    """Return attack and defence, both in halves, and power, after weapons and armour."""
    attack, defence, power = ordered
    return 2 * attack + weapon, 2 * defence + armour, max(0, power + weapon - foes_armour)


def _damage(attack: int, defence: int, power: int) -> int:
    if attack == defence:
        return power // 2
    return power if attack > defence else 0


def _judge(taken: tuple[int, int], rules: DuelHouseRules) -> Outcome:
    points = rules.points
    if min(taken) >= rules.hit_points:
        return Outcome.between_two(Ending.DOUBLE_KNOCKOUT, None, (points.draw, points.draw), taken)
    if taken[0] == taken[1]:
        return Outcome.between_two(Ending.DRAW, None, (points.draw, points.draw), taken)
    knockout = max(taken) >= rules.hit_points
    ending, worth = (Ending.KNOCKOUT, points.knockout) if knockout else (Ending.DECISION, points.decision)
    if taken[0] < taken[1]:
        return Outcome.between_two(ending, 0, (worth, 0), taken)
    return Outcome.between_two(ending, 1, (0, worth), taken)
