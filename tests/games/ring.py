"""Fights for tests: short scripts of dice, and generated matchups."""

from hypothesis import settings
from hypothesis import strategies as st

from fightcard.core.dice import ScriptedDice, ScriptError, SeededDice
from fightcard.games.deathmatch.engine import Engine
from fightcard.games.deathmatch.events import Attacked
from fightcard.rulebook.fight import Corner, Setup
from fightcard.rulebook.registry import GAMES

DUEL, DEATHMATCH = GAMES["duel"], GAMES["deathmatch"]
seeded = settings(max_examples=settings.default.max_examples * 3 // 2)

ANVIL = ((12, 8, 10), (5, 20, 0), (20, 5, 20))
BRIAR = ((5, 15, 10), (20, 0, 20), (5, 20, 5))

# Faces of a d6 under the plain rules.
HIT, MISS = 4, 3
OPEN, DODGE, BLOCK, PARRY, COUNTER = 1, 2, 4, 5, 6


def n(number):
    """An Attack Roll."""
    return [number // 10 * 10, number % 10]


TAUNT = n(0)
CLEAN_PUNCH = [*n(10), HIT, OPEN]


def flat(script):
    return [face for part in script for face in (flat(part) if isinstance(part, list) else [part])]


def deathmatch_setup(votes=(7, 4), combos=((36, 99), (12, 88)), law="none", **house):
    corners = tuple(Corner({"combos": sorted(combos[side])}, votes=votes[side]) for side in (0, 1))
    return Setup(corners, DEATHMATCH.house_rules_model.parse({"law": law, **house}))


class Scene:
    """A deathmatch as far as these dice take it. By default side 0 leads with PL 75, and side 1 has PL 55.

    `wants` is the purpose and the thrower of the next die, or None once the fight is over.
    """

    def __init__(self, *script, **matchup):
        dice = ScriptedDice(flat(script))
        engine = Engine(deathmatch_setup(**matchup), dice)
        self.fight = self.wants = self.verdict = None
        try:
            self.fight = engine.play()
            self.verdict = (self.fight.outcome.ending, self.fight.outcome.winner)
        except ScriptError as error:
            assert error.face is None, str(error)
            self.wants = (error.purpose, error.side)
        assert not dice.unused
        self.events = engine.events
        self.attacks = [event for event in engine.events if isinstance(event, Attacked)]
        self.results = [attack.result for attack in self.attacks]
        self.moves = [attack.attempt.move and attack.attempt.move.name for attack in self.attacks]
        self.damage = tuple(
            next((e.damage[s] / 4 for e in engine.events[::-1] if hasattr(e, "damage")), 0) for s in (0, 1)
        )
        self.power = next(event.power for event in engine.events[::-1] if hasattr(event, "power"))


def duel(first, second, weapons=(10, 10), to_the_death=False):
    corners = tuple(
        Corner({"weapon": weapon, "armour": 20 - weapon}, tuple(orders))
        for weapon, orders in zip(weapons, (first, second), strict=True)
    )
    return DUEL.play(Setup(corners, DUEL.house_rules_model(), to_the_death), ScriptedDice(()))


def entries_for(fight, names=("Anvil", "Briar")):
    entries = []
    for name, corner in zip(names, fight.setup.corners, strict=True):
        if "combos" in corner.build:
            combos = [{"number": number, "name": f"Combo {number}"} for number in corner.build["combos"]]
            entries.append(DEATHMATCH.entry_model.parse({"name": name, "combos": combos}))
        else:
            entries.append(DUEL.entry_model.parse({"name": name, **corner.build}))
    return entries


def words(line):
    return "".join(span.text for span in line)


@st.composite
def legal_rounds(draw):
    first = draw(st.integers(0, 50))
    second = draw(st.integers(50 - first, 50))
    segments = []
    for total in (first, second, 100 - first - second):
        attack = draw(st.integers(0, total))
        defence = draw(st.integers(0, total - attack))
        segments.append((attack, defence, total - attack - defence))
    return tuple(segments)


legal_orders = st.lists(legal_rounds(), min_size=1, max_size=4).map(tuple)
duels = st.builds(duel, legal_orders, legal_orders, st.tuples(*[st.integers(0, 20)] * 2), st.booleans())
deathmatches = st.builds(
    lambda setup, seed: DEATHMATCH.play(setup, SeededDice(f"{seed:064x}")),
    st.builds(
        deathmatch_setup,
        votes=st.tuples(*[st.integers(0, 12)] * 2),
        combos=st.tuples(*[st.sets(st.integers(0, 99), max_size=2)] * 2),
        law=st.sampled_from(["roll", "none", *range(1, 21)]),
        over_power=st.sampled_from(["fail", "cap", "reroll"]),
        counter_attacks=st.sampled_from(["automatic", "rolled"]),
        super_combos=st.sampled_from(["automatic", "rolled"]),
    ),
    st.integers(0, 10**9),
)
