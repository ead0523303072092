"""Puts a deathmatch into words. No beat depends on a later one, so a fight can be told as it happens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, cast

from fightcard.core.dice import Roll
from fightcard.core.outcome import QUARTERS, Ending, from_quarters
from fightcard.core.spans import Line, Span, SpanKind, plain
from fightcard.games.deathmatch import arithmetic, phrases
from fightcard.games.deathmatch.events import (
    Attacked,
    Began,
    Ended,
    Event,
    Led,
    Moved,
    Pair,
    Regenerated,
    Result,
    Role,
    RoundBegan,
    Stopped,
    SuddenDeath,
)
from fightcard.games.deathmatch.models import DeathmatchEntry, DeathmatchHouseRules, law_and_rules
from fightcard.games.deathmatch.moments import numbered
from fightcard.games.deathmatch.rules import MOST_POWER, SUPER_COMBO, SWORD_MOVES, SWORD_STOPS
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import Setup
from fightcard.rulebook.transcript import Beat, Gauge, Readings, Round, Transcript, Weight
from fightcard.rulebook.wording import Phrases, Voice, fighters, figure, fill, trimmed

_Slots = dict[str, Span]
_ARTICLES = {word: {"an": plain(word), "an_opening": plain(word.title())} for word in ("a", "an")}
_QUIET = (Result.FAILED, Result.TAUNTED, Result.MISSED, Result.DODGED, Result.PARRIED)
_CHASE_RESULTS = {Result.BLOCKED: phrases.CHASE_BLOCKED, Result.COUNTERED: phrases.CHASE_COUNTERED}


class _Told(NamedTuple):
    line: Line
    weight: Weight
    side: int | None = None
    rolls: Sequence[Roll] = ()
    arithmetic: tuple[Line, ...] = ()


def narrate(setup: Setup, events: Sequence[Event], entries: Sequence[Entry]) -> Transcript:
    """Put a fight into words. `events` may stop short of its end, but must include its start."""
    return _Narrator(setup, cast(Began, events[0]), cast(Sequence[DeathmatchEntry], entries)).tell(events)


def _text(text: str) -> Line:
    return (plain(text),)


def _damage(quarters: int) -> Span:
    return figure(from_quarters(quarters))


class _Narrator:
    def __init__(self, setup: Setup, began: Began, entries: Sequence[DeathmatchEntry]) -> None:
        house = cast(DeathmatchHouseRules, setup.house_rules)
        self._entries = entries
        self._fighters = fighters((entries[0].name, entries[1].name))
        self._votes = [corner.votes for corner in setup.corners]
        self._law, self._rules = law_and_rules(house, began.law)
        self._voice = Voice(f"{began.law}{self._votes}{[corner.build['combos'] for corner in setup.corners]}")
        self._damage: Pair = (0, 0)
        self._power = began.power
        self._healed = [0, 0]
        # In Capture the Sword, these count each side's moves towards it, and hits on its bearer.
        self._sword = [(0, 0), (0, 0)]
        self._gauges = self._readings()
        self._round = 0
        self._chase_hits = self._chase_failures = 0
        self._best_combo: _Slots = {}

    def tell(self, events: Sequence[Event]) -> Transcript:
        start = self._gauges
        rounds = [Round(0, "Before the fight", [])]
        for number, event in numbered(events):
            if isinstance(event, RoundBegan):
                self._round = event.number
                rounds.append(Round(event.number, f"Round {event.number}", []))
                continue
            if isinstance(event, SuddenDeath) and rounds[-1].number:
                rounds.append(Round(0, "Sudden Death", []))
            elif isinstance(event, Ended):
                rounds.append(Round(0, "The result", []))
            line, weight, side, rolls, sums = self._tell(event)
            rounds[-1].beats.append(Beat(number, trimmed(line), rolls, sums, self._gauges, weight, side))
        headline, summary = self._in_short(events[-1]) if isinstance(events[-1], Ended) else ((), ())
        gauges = (Gauge("damage", "Damage", self._rules.knockout_quarters // QUARTERS), Gauge("pl", "PL", MOST_POWER))
        if self._rules.capture_the_sword:
            gauges = (Gauge("sword", "Sword", SWORD_MOVES), Gauge("chase", "Hits", len(phrases.CHASE_HITS)))
        return Transcript((self._entries[0].name, self._entries[1].name), headline, summary, gauges, start, rounds)

    def _tell(self, event: Event) -> _Told:
        match event:
            case Attacked():
                return self._attack(event)
            case Moved():
                return self._sword_move(event)
            case Regenerated():
                return self._regeneration(event)
            case Began():
                return self._opening(event)
            case Led():
                return self._lead(event)
            case Stopped():
                self._set_sword(event.bearer, 0)
                line = self._voice.say(phrases.STOPPED[event.stops == SWORD_STOPS], self._slots(event.bearer))
                return _Told(line, Weight.BIG, 1 - event.bearer)
            case SuddenDeath():
                return self._sudden_death(event)
        return self._closing(cast(Ended, event))

    def _set_sword(self, side: int, moves: int, foes_hits: int = 0) -> None:
        self._sword[side], self._sword[1 - side] = (moves, 0), (0, foes_hits)
        self._gauges = self._readings()

    def _readings(self) -> Readings:
        if self._rules.capture_the_sword:
            return self._sword[0], self._sword[1]
        return (from_quarters(self._damage[0]), self._power[0]), (from_quarters(self._damage[1]), self._power[1])

    def _set_gauges(self, damage: Pair, power: Pair) -> None:
        self._damage, self._power = damage, power
        self._gauges = self._readings()

    def _slots(self, side: int) -> _Slots:
        return {"a": self._fighters[side], "b": self._fighters[1 - side]}

    def _about(self, side: int, sums: Line) -> Line:
        return self._fighters[side], plain(": "), *sums

    def _law_span(self) -> Span:
        return Span(SpanKind.LAW, self._law.name, str(self._law.number))

    # Before the fight

    def _opening(self, event: Began) -> _Told:
        say = self._voice.say
        slots = self._slots(0) | {"power_a": figure(event.power[0]), "power_b": figure(event.power[1])}
        if event.law:
            phrase = self._voice.pick(phrases.LAW_ROLLED if event.rolls else phrases.LAW_FIXED)
            phrase = phrase.removesuffix(".") if self._law.name.endswith("!") else phrase
            line = fill(phrase, {"law": self._law_span()}) + _text(f" {self._law.description} ")
            if passed := [(arithmetic.thrown(event.rolls, place),) for place in range(len(event.rolls) - 1)]:
                line = _text("The house has no use for ") + arithmetic.joined(passed, " or ") + _text(". ") + line
        else:
            line = say(phrases.NO_LAW, slots)
        sums: tuple[Line, ...] = (arithmetic.in_turn(event.rolls, range(len(event.rolls))),) if event.rolls else ()
        if self._rules.capture_the_sword:
            return _Told(line, Weight.ORDINARY, None, event.rolls, sums)
        # Rage gives the Power Levels in its own words.
        if self._law.is_own or self._law.changes.get("power_bonus") != MOST_POWER:
            line += say(phrases.EQUAL_POWER if event.power[0] == event.power[1] else phrases.POWER, slots)
        if event.shielded is not None:
            line += say(phrases.SHIELDED, {"shielded": self._fighters[event.shielded]})
        sums += tuple(
            self._about(s, arithmetic.starting_power(self._votes[s], event.power[s], self._rules)) for s in (0, 1)
        )
        return _Told(line, Weight.ORDINARY, None, event.rolls, sums)

    def _lead(self, event: Led) -> _Told:
        side = event.side
        slots = self._slots(side) | {"votes_a": figure(self._votes[side]), "votes_b": figure(self._votes[1 - side])}
        line = self._voice.say(phrases.LEADS_BY_DICE if event.rolls else phrases.LEADS_BY_VOTES, slots)
        throws = [range(first, len(event.rolls), 2) for first in (0, 1)]
        sums = tuple(self._about(s, arithmetic.in_turn(event.rolls, throws[s])) for s in (0, 1) if throws[s])
        return _Told(line, Weight.ORDINARY, side, event.rolls, sums)

    # Attacks

    def _attack(self, event: Attacked) -> _Told:
        side, move = event.attempt.side, event.attempt.move
        slots = self._attack_slots(event)
        line: Line = ()
        for choice in self._attack_phrases(event):
            line += self._voice.say(choice, slots)
        sums = [arithmetic.attack(event, self._rules, self._power[side])]
        if event.quarters:
            for victim in (1 - side, side) if event.reflected else (1 - side,):
                sums.append(self._about(victim, arithmetic.harm(event, victim, self._damage, self._power)))
            self._set_gauges(event.damage, event.power)
        if move is SUPER_COMBO and event.result is Result.LANDED:
            self._best_combo = {"thrower": slots["a"], "combo": slots["combo"]}
        if move is SUPER_COMBO or event.reflected or max(event.damage) >= self._rules.knockout_quarters:
            weight = Weight.BIG
        else:
            weight = Weight.DULL if event.result in _QUIET and event.attempt.role is Role.TURN else Weight.ORDINARY
        return _Told(line, weight, side, event.rolls, tuple(sums))

    def _attack_slots(self, event: Attacked) -> _Slots:
        side, _, _, number, move, _ = event.attempt
        slots = self._slots(side)
        is_as_thrown = number == event.attempt.thrown and not (event.resumed or self._rules.inverts_attacks)
        slots["number"] = arithmetic.attack_number(event) if is_as_thrown else Span(SpanKind.NUMBER, f"{number:02}")
        slots["power"] = figure(self._power[side])
        if move is SUPER_COMBO:
            names = {combo.number: combo.name for combo in self._entries[side].combos}
            name = names.get(number, f"Super Combo {number:02}")
            slots["move"] = slots["combo"] = Span(SpanKind.COMBO, name, str(side))
        elif move:
            slots["move"] = Span(SpanKind.MOVE, move.name)
            slots |= _ARTICLES["an" if move.name[0] in "AEIOU" else "a"]
        if event.quarters:
            slots["damage"], slots["power_b"] = _damage(event.quarters), figure(event.power[1 - side])
        return slots

    def _attack_phrases(self, event: Attacked) -> list[Phrases]:
        """Choose what to say of an attack, sentence by sentence."""
        attempt, result = event.attempt, event.result
        said = [phrases.CUES[attempt.role]] if attempt.role in phrases.CUES and not event.resumed else []
        if result is Result.FAILED:
            said.append(phrases.FAILS)
        elif result is Result.TAUNTED:
            said.append(phrases.TAUNTS)
        else:
            said += [_launch(event), self._effect(event)]
        if attempt.role is Role.CHASE and result is not Result.LANDED:
            self._chase_failures += 1
            said += [phrases.CHASE_LAST_CHANCE] if self._chase_failures == 1 else []
        return said + self._aftermath(event) if event.quarters else said

    def _effect(self, event: Attacked) -> Phrases:
        result, combo = event.result, event.attempt.move is SUPER_COMBO
        if event.attempt.role is Role.CHASE:
            if result is Result.LANDED:
                self._chase_hits += 1
                self._set_sword(1 - event.attempt.side, SWORD_MOVES, self._chase_hits)
                return phrases.CHASE_HITS[self._chase_hits - 1]
            if result in _CHASE_RESULTS:
                return _CHASE_RESULTS[result]
        if combo and result is Result.LANDED:
            return phrases.COMBO_LANDED
        return phrases.COMBO_MISSED if combo and result is Result.MISSED else phrases.RESULTS[result]

    def _aftermath(self, event: Attacked) -> list[Phrases]:
        foe, limit = 1 - event.attempt.side, self._rules.knockout_quarters
        said: list[Phrases] = [phrases.REFLECTED] if event.reflected else []
        if max(event.damage) >= limit:
            return said
        if event.power[foe] < self._power[foe]:
            said.append(phrases.POWER_DROPS)
        if self._damage[foe] < limit - self._rules.attack_quarters <= event.damage[foe]:
            said.append(phrases.ON_THE_BRINK)
        return said

    def _regeneration(self, event: Regenerated) -> _Told:
        side, heals = event.side, bool(event.quarters)
        slots = self._slots(side) | {"damage": _damage(event.quarters)}
        line = self._voice.say(phrases.HEALS if heals else phrases.NO_HEALING, slots)
        sums = arithmetic.regeneration(event, self._damage)
        self._set_gauges(event.damage, self._power)
        self._healed[side] += event.quarters
        return _Told(line, Weight.ORDINARY if heals else Weight.DULL, side, event.rolls, (sums,))

    def _sword_move(self, event: Moved) -> _Told:
        slots, last = self._slots(event.side), event.step == SWORD_MOVES
        choice: Phrases
        weight = Weight.ORDINARY if last else Weight.DULL
        if event.result is Result.LANDED:
            choice, weight = (phrases.SWORD_TAKEN, Weight.BIG) if last else (phrases.FIRST_MOVE, Weight.ORDINARY)
            self._chase_hits = self._chase_failures = 0
        elif event.result is Result.FAILED:
            choice = phrases.NO_SECOND_MOVE if last else phrases.NO_MOVE
        else:
            choice = phrases.MOVE_STOPPED
            slots["move"] = Span(SpanKind.MOVE, self._rules.defences[event.rolls[-1].face - 1].value)
        self._set_sword(event.side, event.step if event.result is Result.LANDED else 0)
        sums = arithmetic.checks(event.rolls, self._rules)
        return _Told(self._voice.say(choice, slots), weight, event.side, event.rolls, (sums,))

    # The end

    def _sudden_death(self, event: SuddenDeath) -> _Told:
        first = event.winner or 0
        throws = {roll.side: arithmetic.thrown(event.rolls, place, digits=2) for place, roll in enumerate(event.rolls)}
        slots = self._slots(first) | {"high": throws[first], "low": throws[1 - first]}
        line = () if self._rules.capture_the_sword else self._voice.say(phrases.LEVEL_DAMAGE, slots)
        if event.winner is None:
            line += self._voice.say(phrases.EQUAL_THROWS, slots)
        else:
            line += self._voice.say(phrases.STEALS if event.for_sword else phrases.SUDDEN_DEATH, slots)
            if self._rules.capture_the_sword:
                self._set_sword(event.winner, SWORD_MOVES)
        return _Told(line, Weight.BIG, event.winner, event.rolls)

    def _final_slots(self, event: Ended) -> _Slots:
        side = event.winner or 0
        damage = {"taken": _damage(event.damage[side]), "dealt": _damage(event.damage[1 - side])}
        return self._slots(side) | damage | {"round": plain(str(self._round))}

    def _closing(self, event: Ended) -> _Told:
        slots = self._final_slots(event)
        both_down = event.ending is Ending.KNOCKOUT and min(event.damage) >= self._rules.knockout_quarters
        closing: Phrases = phrases.BOTH_DOWN if both_down else phrases.CLOSINGS[event.ending]
        was_healed = event.ending is Ending.TIME and any(self._healed)
        line = self._voice.say(phrases.TIME_AFTER_HEALING if was_healed else closing, slots)
        if event.barred:
            line += self._voice.say(phrases.BARRED[len(event.barred) - 1], slots)
        return _Told(line, Weight.BIG, event.winner)

    def _in_short(self, event: Ended) -> tuple[Line, Line]:
        """Return the fight's headline and summary."""
        slots = self._final_slots(event) | self._best_combo | {"law": self._law_span()}
        if self._rules.capture_the_sword:
            summary = "{law} was settled in round {round}"
        elif any(self._healed):
            summary = "After healing, {a} was left on {taken} damage and {b} on {dealt} under {law}"
        else:
            summary = "{a} took {taken} damage and {b} took {dealt}" + (" under {law}" if self._law.number else "")
        if self._best_combo:
            summary += "; {thrower} landed {combo}"
        line = fill(summary, slots)
        stop = () if line[-1].text.endswith(("!", "?", ".")) else _text(".")
        return fill(phrases.HEADLINES[event.ending], slots), line + stop


def _launch(event: Attacked) -> Phrases:
    attempt = event.attempt
    if event.resumed:
        return phrases.RESUMES
    if attempt.move is SUPER_COMBO:
        return phrases.COMBO
    if attempt.number != attempt.thrown:
        return phrases.CAPPED
    return phrases.CHASES if attempt.role is Role.CHASE else phrases.TRIES
