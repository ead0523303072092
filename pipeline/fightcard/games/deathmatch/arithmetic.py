"""The sums behind a deathmatch's beats, so that a reader can follow each die to its effect."""

from __future__ import annotations

from collections.abc import Sequence

from fightcard.core.dice import Roll
from fightcard.core.outcome import from_quarters
from fightcard.core.text import plural
from fightcard.games.deathmatch.events import Attacked, Moved, Pair, Result
from fightcard.games.deathmatch.rules import SUPER_COMBO, SWORD_MOVE, Rules, power_from


def starting_power(votes: int, power: int) -> str:
    usual = power_from(votes)
    return f"PL {usual} from {plural(votes, 'vote')}" + (f", which the law makes {power}" if power != usual else "")


def attack(event: Attacked, rules: Rules, power: int) -> str:
    """Explain what each die of an attack meant. `power` is the attacker's PL before it."""
    thrown = 0 if event.resumed else 2 * (event.attempt.rerolls + 1)
    steps = [_attack_roll(event, event.rolls[:thrown], rules, power)] if thrown else []
    return "; ".join(steps + [_check(roll, rules) for roll in event.rolls[thrown:]])


def _attack_roll(event: Attacked, rolls: Sequence[Roll], rules: Rules, power: int) -> str:
    attempt = event.attempt
    text = "Attack Roll "
    if attempt.rerolls:
        too_high = (str(rolls[at].face + rolls[at + 1].face) for at in range(0, len(rolls) - 2, 2))
        text += f"{', '.join(too_high)} (above PL {power}), then "
    text += f"{rolls[-2].face:02} + {rolls[-1].face} = {attempt.thrown:02}"
    if attempt.move is None:
        return f"{text}, above PL {power}: fails"
    if attempt.number != attempt.thrown:
        text += f", capped at PL {power}"
    elif rules.power_limits_attacks and attempt.move is not SUPER_COMBO:
        text += f", within PL {power}"
    resisted = f"; {rules.resisted_from} or more is resisted" if event.result is Result.RESISTED else ""
    return f"{text}: {attempt.move.name}{resisted}"


def _check(roll: Roll, rules: Rules) -> str:
    match roll.purpose:
        case "Success Roll":
            meaning = "hits" if roll.face in rules.hitting_faces else "misses"
        case "Defence Roll":
            meaning = rules.defences[roll.face - 1]
        case "Time Freeze Roll":
            meaning = "freezes" if roll.face == 6 else "no freeze"
        case "Reflection Roll":
            meaning = "reflected" if roll.face == 1 else "not reflected"
        case _:
            meaning = "a move" if roll.face >= SWORD_MOVE else f"under {SWORD_MOVE}"
    return f"{roll.purpose} {roll.face:0{2 if len(roll.die.faces) == 10 else 1}}: {meaning}"


def sword_move(event: Moved, rules: Rules) -> str:
    return "; ".join([_check(roll, rules) for roll in event.rolls])


def harm(event: Attacked, victim: int, damage: Pair, power: Pair) -> str:
    """Explain how a victim's gauges moved from `damage` and `power`."""
    drop = event.attempt.move.drop if event.attempt.move else 0
    makes = "=" if power[victim] - drop == event.power[victim] else "stops at"
    before, added, after = map(from_quarters, (damage[victim], event.quarters, event.damage[victim]))
    return f"damage {before} + {added} = {after}; PL {power[victim]} − {drop} {makes} {event.power[victim]}"
