"""The sums behind a deathmatch's beats, so that a reader can follow each die to its effect.

The browser's dice check relies on three things. Every number that dice gave is written by `thrown`, every other is a
span too, and a beat's sums write each of its dice, in the order in which they fell.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from fightcard.core.dice import Roll
from fightcard.core.outcome import from_quarters
from fightcard.core.spans import Line, Span, SpanKind, line, plain
from fightcard.games.deathmatch.events import Attacked, Pair, Regenerated, Result
from fightcard.games.deathmatch.rules import SUPER_COMBO, SWORD_MOVE, Rules
from fightcard.rulebook.wording import figure


def thrown(rolls: Sequence[Roll], *places: int, digits: int = 1) -> Span:
    """Write what the dice at these places among a beat's `rolls` add up to."""
    return _roll_span(sum(rolls[place].face for place in places), places, digits)


@cache
def _roll_span(total: int, places: tuple[int, ...], digits: int) -> Span:
    return Span(SpanKind.ROLL, f"{total:0{digits}}", " ".join(str(place + 1) for place in places))


def joined(lines: Iterable[Line], separator: str) -> Line:
    between = plain(separator)
    return tuple([span for each in lines for span in (between, *each)][1:])


def in_turn(rolls: Sequence[Roll], places: Iterable[int]) -> Line:
    """Write a throw that may have been repeated, as in "Lead Roll 3, then 5"."""
    return line(f"{rolls[0].purpose} ", *joined(((thrown(rolls, place),) for place in places), ", then "))


def starting_power(votes: int, power: int, rules: Rules) -> Line:
    usual = rules.power_from(votes)
    by_law = (", which the law makes ", figure(power)) if power != usual else ()
    return line("PL ", figure(usual), " from ", figure(votes), " vote" if votes == 1 else " votes", *by_law)


def attack_number(event: Attacked) -> Span:
    """Write the number that the last Attack Roll gave."""
    tens = 2 * event.attempt.rerolls
    return thrown(event.rolls, tens, tens + 1, digits=2)


def attack(event: Attacked, rules: Rules, power: int) -> Line:
    """Explain what each die of an attack meant. `power` is the attacker's PL before it."""
    if event.resumed:
        return checks(event.rolls, rules)
    later = checks(event.rolls, rules, 2 * (event.attempt.rerolls + 1))
    return joined(filter(None, (_attack_roll(event, rules, figure(power)), later)), "; ")


def _attack_roll(event: Attacked, rules: Rules, power: Span) -> Line:
    attempt, rolls, tens = event.attempt, event.rolls, 2 * event.attempt.rerolls
    parts: list[Span | str] = ["Attack Roll "]
    if attempt.rerolls:
        parts += joined(((thrown(rolls, place, place + 1),) for place in range(0, tens, 2)), ", ")
        parts += " (inverted, above PL " if rules.inverts_attacks else " (above PL ", power, "), then "
    parts += thrown(rolls, tens, digits=2), " + ", thrown(rolls, tens + 1), " = ", attack_number(event)
    if rules.inverts_attacks:
        parts += ", inverted to ", Span(SpanKind.NUMBER, f"{attempt.thrown:02}")
    if attempt.move is None:
        return line(*parts, ", above PL ", power, ": fails")
    if attempt.number != attempt.thrown:
        parts += ", capped at PL ", power
    elif rules.power_limits_attacks and attempt.move is not SUPER_COMBO:
        parts += ", within PL ", power
    parts.append(f": {attempt.move.name}")
    if event.result is Result.RESISTED and rules.resisted_from is not None:
        parts += "; ", figure(rules.resisted_from), " or more is resisted"
    return line(*parts)


def checks(rolls: Sequence[Roll], rules: Rules, first: int = 0) -> Line:
    """Explain each die that stands alone, from the one at the place `first`."""
    return joined((_check(rolls, place, rules) for place in range(first, len(rolls))), "; ")


def _check(rolls: Sequence[Roll], place: int, rules: Rules) -> Line:
    roll = rolls[place]
    written = plain(f"{roll.purpose} "), thrown(rolls, place, digits=2 if len(roll.die.faces) == 10 else 1)
    match roll.purpose:
        case "Success Roll":
            meaning = "hits" if roll.face in rules.hitting_faces else "misses"
        case "Defence Roll":
            meaning = rules.defences[roll.face - 1]
        case "Time Freeze Roll":
            meaning = "freezes" if roll.face == 6 else "no freeze"
        case "Reflection Roll":
            meaning = "reflected" if roll.face == 1 else "not reflected"
        case _ if roll.face < SWORD_MOVE:
            return line(*written, ": under ", figure(SWORD_MOVE))
        case _:
            meaning = "a move"
    return *written, plain(f": {meaning}")


def regeneration(event: Regenerated, damage: Pair) -> Line:
    """Explain a Regeneration Roll, made with this `damage`."""
    before, healed, after = _damages(damage[event.side], event.quarters, event.damage[event.side])
    effect = ("damage ", before, " − ", healed, " = ", after) if event.quarters else ("only a ", figure(1), " heals")
    return line(*in_turn(event.rolls, [0]), ": ", *effect)


def harm(event: Attacked, victim: int, damage: Pair, power: Pair) -> Line:
    """Explain how a victim's gauges moved from `damage` and `power`."""
    drop = event.attempt.move.drop if event.attempt.move else 0
    makes = " = " if power[victim] - drop == event.power[victim] else " stops at "
    before, added, after = _damages(damage[victim], event.quarters, event.damage[victim])
    levels = figure(power[victim]), " − ", figure(drop), makes, figure(event.power[victim])
    return line("damage ", before, " + ", added, " = ", after, "; PL ", *levels)


def _damages(*quarters: int) -> list[Span]:
    return [figure(from_quarters(each)) for each in quarters]
