"""Plays a deathmatch, by version 1 of the rules. The dice are thrown in the order in which they are written."""

from __future__ import annotations

from typing import cast

from fightcard.core.dice import D6, D10, D20, D100, Dice, Roll
from fightcard.core.outcome import Ending, Outcome, from_quarters
from fightcard.games.deathmatch import rules as table
from fightcard.games.deathmatch.events import (
    Attacked,
    Attempt,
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
from fightcard.games.deathmatch.models import DeathmatchHouseRules, law_and_rules
from fightcard.games.deathmatch.rules import SUPER_COMBO, TAUNT, Defence, Move, Rules
from fightcard.rulebook.fight import FightLog, Setup

_Finish = tuple[Ending, int | None]
_AFTER_DEFENCE = {
    Defence.NONE: Result.LANDED,
    Defence.DODGE: Result.DODGED,
    Defence.BLOCK: Result.BLOCKED,
    Defence.PARRY: Result.PARRIED,
    Defence.COUNTER: Result.COUNTERED,
}
_ONE_DAMAGE = 4


class Engine:
    """The engine of one fight. If the dice run out, `events` holds what has happened so far."""

    def __init__(self, setup: Setup, dice: Dice) -> None:
        self.events: list[Event] = []
        self._setup = setup
        self._dice = dice
        self._rolls_told = 0
        self._rules = Rules()
        self._order = (0, 1)
        self._round = 0
        self._damage = [0, 0]
        self._power = [0, 0]
        self._unused_combos = [set(corner.build["combos"]) for corner in setup.corners]
        self._shielded: int | None = None
        self._knocked_out = False

    def play(self) -> FightLog:
        self._pick_law()
        self._pick_leader()
        ending, winner = self._capture_the_sword() if self._rules.capture_the_sword else self._fight()
        barred = tuple(side for side in (0, 1) if side != winner) if self._rules.bars_loser else ()
        damage = _pair(self._damage)
        self.events.append(Ended(ending, winner, damage, _pair(self._power), barred))
        points = (table.WIN_POINTS if winner == 0 else 0, table.WIN_POINTS if winner == 1 else 0)
        outcome = Outcome.between_two(ending, winner, points, [from_quarters(each) for each in damage])
        return FightLog(self._setup, outcome, self._round, self.events, self._dice.rolls, barred)

    # Before the fight

    def _pick_law(self) -> None:
        house = cast(DeathmatchHouseRules, self._setup.house_rules)
        law = house.law if isinstance(house.law, int) else 0
        while house.law == "roll" and law not in house.laws:
            law = self._dice.throw(D20, "Law of War").face
        _, self._rules = law_and_rules(house, law)
        first, second = self._power = [self._rules.starting_power(corner.votes) for corner in self._setup.corners]
        if self._rules.resisted_from is not None and first != second:
            self._shielded = 0 if first < second else 1
        self.events.append(Began(law, (first, second), self._shielded, self._new_rolls()))

    def _pick_leader(self) -> None:
        first, second = (corner.votes for corner in self._setup.corners)
        while first == second:
            first = self._dice.throw(D6, "Lead Roll", 0).face
            second = self._dice.throw(D6, "Lead Roll", 1).face
        self._order = (0, 1) if first > second else (1, 0)
        self.events.append(Led(self._order[0], self._new_rolls()))

    # Rounds and turns

    def _fight(self) -> _Finish:
        while self._round < self._rules.rounds:
            self._begin_round()
            for side in self._order:
                self._take_turn(side)
                if self._knocked_out:
                    return self._judge(Ending.KNOCKOUT)
            if self._rules.regeneration:
                self._regenerate()
        return self._judge(Ending.TIME)

    def _begin_round(self) -> None:
        self._round += 1
        self.events.append(RoundBegan(self._round))

    def _take_turn(self, side: int) -> None:
        result = self._attack(side, Role.TURN)
        while self._rules.turns_go_on and result in (Result.TAUNTED, Result.LANDED) and not self._knocked_out:
            result = self._attack(side, Role.AGAIN)
        # Only a Counter-Attack that is rolled can itself be countered.
        while result is Result.COUNTERED:
            side = 1 - side
            result = self._attack(side, Role.COUNTER)

    def _regenerate(self) -> None:
        for side in self._order:
            if self._damage[side]:
                heals = self._dice.throw(D6, "Regeneration Roll", side).face == 1
                quarters = min(_ONE_DAMAGE, self._damage[side]) if heals else 0
                self._damage[side] -= quarters
                self.events.append(Regenerated(side, quarters, _pair(self._damage), self._new_rolls()))

    # An attack

    def _attack(self, side: int, role: Role) -> Result:
        rules, throw, foe = self._rules, self._dice.throw, 1 - side

        # Step 1: the Attack Roll.
        attempt = self._attack_roll(side, role)
        move = attempt.move
        if move is None:
            return self._tell(attempt, Result.FAILED)
        if foe == self._shielded and attempt.number >= (rules.resisted_from or 0):
            return self._tell(attempt, Result.RESISTED)
        if move is TAUNT:
            return self._tell(attempt, Result.TAUNTED)
        automatic = role is Role.COUNTER and not rules.counters_are_rolled

        # Step 2: the Success Roll.
        resumed = False
        if not automatic and (move is not SUPER_COMBO or rules.combos_are_rolled):
            if rules.time_freeze and role is not Role.FREE and throw(D6, "Time Freeze Roll", side).face == 6:
                self._tell(attempt, Result.FROZEN)
                self._attack(foe, Role.FREE)
                if self._knocked_out:
                    return Result.FROZEN
                resumed = True
            if throw(D6, "Success Roll", side).face not in rules.hitting_faces:
                return self._tell(attempt, Result.MISSED, resumed)

        # Step 3: the Defence Roll.
        result, reflected = Result.LANDED, False
        if rules.defences and not automatic and move is not SUPER_COMBO and role is not Role.FREE:
            result = self._defence_roll(foe)
            if result not in (Result.LANDED, Result.BLOCKED):
                return self._tell(attempt, result, resumed)
            reflected = rules.reflection and throw(D6, "Reflection Roll", foe).face == 1

        # Step 4: damage lands. The chase stops short of it.
        if role is Role.CHASE:
            return self._tell(attempt, result)
        quarters = self._land(side, move, result is Result.BLOCKED, reflected)
        return self._tell(attempt, result, resumed, quarters, reflected)

    def _attack_roll(self, side: int, role: Role) -> Attempt:
        rules, throw, power = self._rules, self._dice.throw, self._power[side]
        rerolls = 0
        while True:
            number = rules.number_from(throw(D100, "Attack Roll", side).face + throw(D10, "Attack Roll", side).face)
            if number in self._unused_combos[side]:
                self._unused_combos[side].remove(number)
                return Attempt(side, role, number, number, SUPER_COMBO, rerolls)
            if number <= power or not rules.power_limits_attacks:
                return Attempt(side, role, number, number, rules.move_for(number), rerolls)
            if rules.over_power == "fail":
                return Attempt(side, role, number, number, None, rerolls)
            if rules.over_power == "cap":
                return Attempt(side, role, number, power, rules.move_for(power), rerolls)
            rerolls += 1

    def _defence_roll(self, side: int) -> Result:
        return _AFTER_DEFENCE[self._rules.defences[self._dice.throw(D6, "Defence Roll", side).face - 1]]

    def _land(self, side: int, move: Move, blocked: bool, reflected: bool) -> int:
        quarters = self._rules.combo_quarters if move is SUPER_COMBO else self._rules.attack_quarters
        if blocked:
            quarters = min(table.BLOCK_QUARTERS, quarters // 2)
        for victim in (0, 1) if reflected else (1 - side,):
            self._damage[victim] += quarters
            self._power[victim] = max(table.LEAST_POWER, self._power[victim] - move.drop)
        self._knocked_out = max(self._damage) >= self._rules.knockout_quarters
        return quarters

    # The end

    def _judge(self, ending: Ending) -> _Finish:
        first, second = self._damage
        if first == second:
            return self._sudden_death()
        return ending, 0 if first < second else 1

    def _sudden_death(self, for_sword: bool = False) -> _Finish:
        faces = {side: self._dice.throw(D100, "Sudden Death", side).face for side in self._order}
        winner = None if faces[0] == faces[1] else int(faces[1] > faces[0])
        self.events.append(SuddenDeath((faces[0], faces[1]), winner, for_sword, self._new_rolls()))
        return Ending.DISQUALIFICATION if winner is None else Ending.SUDDEN_DEATH, winner

    # Capture the Sword

    def _capture_the_sword(self) -> _Finish:
        stops = 0
        while True:
            self._begin_round()
            for side in self._order:
                if not self._take_sword(side):
                    continue
                if not self._stop_bearer(1 - side):
                    return Ending.CAPTURE, side
                stops += 1
                self.events.append(Stopped(side, stops))
                if stops == table.SWORD_STOPS:
                    ending, thief = self._sudden_death(for_sword=True)
                    return (ending, None) if thief is None else self._sudden_death()

    def _take_sword(self, side: int) -> bool:
        for step in range(1, table.SWORD_MOVES + 1):
            moves = self._dice.throw(D100, "Sword Roll", side).face >= table.SWORD_MOVE
            result = self._defence_roll(1 - side) if moves else Result.FAILED
            self.events.append(Moved(side, step, result, self._new_rolls()))
            if result is not Result.LANDED:
                return False
        return True

    def _stop_bearer(self, chaser: int) -> bool:
        hits = failures = 0
        while hits < table.CHASE_HITS and failures < table.CHASE_FAILURES:
            if self._attack(chaser, Role.CHASE) is Result.LANDED:
                hits += 1
            else:
                failures += 1
        return hits == table.CHASE_HITS

    # Events

    def _new_rolls(self) -> tuple[Roll, ...]:
        rolls = tuple(self._dice.rolls[self._rolls_told :])
        self._rolls_told += len(rolls)
        return rolls

    def _tell(
        self, attempt: Attempt, result: Result, resumed: bool = False, quarters: int = 0, reflected: bool = False
    ) -> Result:
        damage, power = _pair(self._damage), _pair(self._power)
        self.events.append(Attacked(attempt, result, quarters, reflected, resumed, damage, power, self._new_rolls()))
        return result


def _pair(values: list[int]) -> Pair:
    return values[0], values[1]
