"""Puts a duel into words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from fightcard.core.outcome import QUARTERS, Ending
from fightcard.core.spans import Line, Span, SpanKind, plain
from fightcard.core.text import plural
from fightcard.games.duel import phrases
from fightcard.games.duel.events import FIRST_EXCHANGE_BEAT, Exchange, biggest_hit
from fightcard.games.duel.models import SEGMENTS, DuelHouseRules
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.transcript import Beat, Gauge, Readings, Round, Transcript, Weight
from fightcard.rulebook.wording import Phrases, Voice, fighters, figure, fill, trimmed

# These are in per cent of the hit points.
_LIGHT, _HEAVY, _BRINK = 6, 25, 20
_ENDINGS = {
    Ending.KNOCKOUT: (phrases.KNOCKOUT, "{a} knocks out {b} in round {round}"),
    Ending.DOUBLE_KNOCKOUT: (phrases.DOUBLE_KNOCKOUT, "{a} and {b} knock each other out in round {round}"),
    Ending.DECISION: (phrases.DECISION, "{a} beats {b} by decision"),
    Ending.DRAW: (phrases.DRAW, "{a} and {b} fight to a draw"),
}


def narrate(fight: FightLog, entries: Sequence[Entry]) -> Transcript:
    return _Narrator(fight, (entries[0].name, entries[1].name)).tell()


def _halves(halves: int) -> str:
    return f"{halves // 2}.5" if halves % 2 else f"{halves // 2}"


class _Narrator:
    def __init__(self, fight: FightLog, names: tuple[str, str]) -> None:
        self._fight = fight
        self._names = names
        self._rules = cast(DuelHouseRules, fight.setup.house_rules)
        self._hp = self._rules.hit_points
        self._light, self._heavy, self._brink = (share * self._hp / 100 for share in (_LIGHT, _HEAVY, _BRINK))
        self._fighters = fighters(names)
        self._builds = [(corner.build["weapon"], corner.build["armour"]) for corner in fight.setup.corners]
        # A round that has been shown keeps its words, so in a fight by turns they cannot depend on how it ends.
        is_by_turns = self._rules.most_turns(to_the_death=True) > 1
        quarters = tuple(taken * QUARTERS for taken in fight.outcome.damage_taken)
        self._voice = Voice(f"{self._builds}{fight.events[0] if is_by_turns else quarters}")
        self._ahead: int | None = None

    def tell(self) -> Transcript:
        events: Sequence[Exchange] = self._fight.events
        start = self._readings((0, 0))
        rounds = [Round(0, "Before the fight", [Beat(1, self._opening(), (), (), start, Weight.ORDINARY)])]
        for number, exchange in enumerate(events, FIRST_EXCHANGE_BEAT):
            if exchange.segment == 1:
                rounds.append(Round(exchange.round, f"Round {exchange.round}", []))
            rounds[-1].beats.append(self._beat(number, exchange))
        gauges = (Gauge("hp", "HP", self._hp),)
        if self._fight.is_paused:
            return Transcript(self._names, self._tally(events[-1]), (), gauges, start, rounds)
        last, outcome = rounds[-1].beats[-1], self._fight.outcome
        closing, headline = _ENDINGS[outcome.ending]
        slots = self._final_slots(events[-1].damage_taken)
        line = fill(self._voice.pick(closing), slots)
        end = Beat(last.number + 1, line, (), (), last.gauges, Weight.BIG, outcome.winner)
        rounds.append(Round(0, "The result", [end]))
        return Transcript(self._names, fill(headline, slots), self._summary(slots), gauges, start, rounds)

    def _readings(self, taken: tuple[int, int]) -> Readings:
        return (max(0, self._hp - taken[0]),), (max(0, self._hp - taken[1]),)

    def _opening(self) -> Line:
        slots = {"a": self._fighters[0], "b": self._fighters[1]}
        for letter, (weapon, armour) in zip("ab", self._builds, strict=True):
            slots |= {f"weapon_{letter}": figure(weapon), f"armour_{letter}": figure(armour)}
        slots["rounds"] = plain(plural(self._rules.rounds, "round"))
        timed = phrases.TWO_ROUNDS if self._rules.rounds == 2 else phrases.SOME_ROUNDS
        stakes = phrases.TO_THE_DEATH if self._fight.setup.knockout_stage else timed
        return trimmed(self._voice.say(phrases.OPENING, slots) + self._voice.say(stakes, slots))

    def _beat(self, number: int, exchange: Exchange) -> Beat:
        first, second = exchange.strikes
        star = int(second.dealt > first.dealt)
        slots = [self._slots(exchange, 0), self._slots(exchange, 1)]
        line = self._blows(exchange, star, slots)
        near_miss = self._near_miss(exchange, star, slots)
        line += near_miss + self._state_of_play(exchange)
        most = exchange.strikes[star].dealt
        if most >= self._heavy or max(exchange.damage_taken) >= self._hp:
            weight = Weight.BIG
        else:
            weight = Weight.ORDINARY if most or near_miss else Weight.DULL
        sums: tuple[Line, ...] = (self._arithmetic(exchange, 0), self._arithmetic(exchange, 1))
        if exchange.segment == SEGMENTS:
            sums += (self._tally(exchange),)
        side = None if first.dealt == second.dealt else star
        return Beat(number, trimmed(line), (), sums, self._readings(exchange.damage_taken), weight, side)

    def _slots(self, exchange: Exchange, side: int) -> dict[str, Span]:
        strike = exchange.strikes[side]
        return {
            "a": self._fighters[side],
            "b": self._fighters[1 - side],
            "dealt": figure(strike.dealt),
            "taken": figure(exchange.strikes[1 - side].dealt),
            "power": figure(strike.power),
            "half": figure(strike.power // 2),
        }

    def _blows(self, exchange: Exchange, star: int, slots: list[dict[str, Span]]) -> Line:
        say = self._voice.say
        margins = exchange.margin(0), exchange.margin(1)
        most, least = exchange.strikes[star].dealt, exchange.strikes[1 - star].dealt
        if max(margins) < 0:
            return say(phrases.BOTH_MISS, slots[0])
        if min(margins) > 0 and least:
            return say(phrases.EVEN_TRADE if most == least else phrases.BOTH_HIT, slots[star])
        first = star if margins[star] >= 0 else 1 - star
        opening = say(self._phrases_for(exchange, first), slots[first])
        return opening + say(self._phrases_for(exchange, 1 - first), slots[1 - first])

    def _near_miss(self, exchange: Exchange, star: int, slots: list[dict[str, Span]]) -> Line:
        for side in (star, 1 - star):
            near = phrases.NEAR_MISSES.get(exchange.margin(side))
            if near and exchange.strikes[side].power > self._light:
                return self._voice.say(near, slots[side])
        return ()

    def _state_of_play(self, exchange: Exchange) -> Line:
        taken = exchange.damage_taken
        if max(taken) >= self._hp or taken[0] == taken[1]:
            return ()
        ahead = int(taken[1] < taken[0])
        was_ahead, self._ahead = self._ahead, ahead
        left = self._hp - taken[1 - ahead]
        if left <= self._brink and exchange.strikes[ahead].dealt:
            return self._voice.say(phrases.ON_THE_BRINK, {"b": self._fighters[1 - ahead], "hp": figure(left)})
        if was_ahead == 1 - ahead:
            return self._voice.say(phrases.TAKES_LEAD, {"a": self._fighters[ahead]})
        return ()

    def _arithmetic(self, exchange: Exchange, side: int) -> Line:
        strike, guard = exchange.strikes[side], exchange.strikes[1 - side]
        weapon, armour = self._builds[side][0], self._builds[1 - side][1]
        margin = strike.attack_halves - guard.defence_halves
        verb = "beats" if margin > 0 else "falls short of" if margin else "ties with"
        power = strike.ordered[2]
        makes = "stops at" if power + weapon < armour else "="
        return (
            self._fighters[side],
            Span(
                SpanKind.TEXT,
                f": attack {strike.ordered[0]} + {_halves(weapon)} = {_halves(strike.attack_halves)} {verb} "
                f"defence {guard.ordered[1]} + {_halves(armour)} = {_halves(guard.defence_halves)}; "
                f"power {power} + {weapon} − {armour} {makes} {strike.power}"
                f"{'' if margin else ', halved'}; deals {strike.dealt}",
            ),
        )

    def _tally(self, exchange: Exchange) -> Line:
        first, second = map(figure, exchange.damage_taken)
        slots = {"a": self._fighters[0], "b": self._fighters[1], "first": first, "second": second}
        return fill(f"After round {exchange.round}, " + "{a} is down {first} and {b} is down {second}", slots)

    def _final_slots(self, taken: tuple[int, int]) -> dict[str, Span]:
        side = self._fight.outcome.winner or 0
        return {
            "a": self._fighters[side],
            "b": self._fighters[1 - side],
            "dealt": figure(taken[1 - side]),
            "taken": figure(taken[side]),
            "hp": figure(self._hp - taken[side]),
            "round": plain(str(self._fight.rounds)),
        }

    def _summary(self, slots: dict[str, Span]) -> Line:
        hit = biggest_hit(self._fight)
        if hit is None:
            return fill("Neither {a} nor {b} dealt any damage.", slots)
        phrase = "{a} dealt {dealt} and {b} dealt {taken}; the biggest blow was {most}, from {hitter}."
        return fill(phrase, {**slots, "most": figure(hit.damage), "hitter": self._fighters[hit.side]})

    def _phrases_for(self, exchange: Exchange, side: int) -> Phrases:
        margin, dealt = exchange.margin(side), exchange.strikes[side].dealt
        if margin < 0:
            return phrases.MISS
        if not dealt:
            return phrases.HARMLESS
        if not margin:
            return phrases.TIE
        return phrases.LIGHT_HIT if dealt <= self._light else phrases.HIT if dealt < self._heavy else phrases.HEAVY_HIT
