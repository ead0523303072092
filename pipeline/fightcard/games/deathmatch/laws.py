"""The Laws of War. Each is a row: its words, with slots for the house's numbers, and its changes to the rules."""

from __future__ import annotations

from collections.abc import Mapping

from fightcard.games.deathmatch.rules import DEFENCES, KICK, MOST_POWER, MOVES, PUNCH
from fightcard.rulebook.law import Law

NO_LAW = Law(0, "No law", "The plain rules apply.", {})

_ROWS = (
    Law(
        1,
        "Terminator",
        "One hit wins.",
        {"knockout_quarters": 4},
        "1 damage loses, in place of {damage_to_lose}, so one Block does not end it.",
    ),
    Law(2, "Hey, Not Too Rough", "Attacks deal 0.5, and Super Combos 1.", {"attack_quarters": 2, "combo_quarters": 4}),
    Law(3, "Turbo", "3 rounds, in place of {rounds}.", {"rounds": 3}),
    Law(
        4,
        "Combo",
        "A turn goes on until an attack misses or is defended.",
        {"turns_go_on": True},
        "The fighter whose turn it is goes again after a Taunt or an attack that lands in full. A Block, or a number "
        "that fails for PL, ends the turn. Counter-Attacks do not repeat.",
    ),
    Law(
        5,
        "Drain",
        "Starting PL is halved, except at the lowest PL.",
        {"power_divisor": 2},
        "Rounded down, and never below 20. The original says 15 here, and 20 everywhere else.",
    ),
    Law(6, "Rage", "Both start at PL 95.", {"power_bonus": MOST_POWER}, "It drops as usual."),
    Law(7, "Prosperity", "Starting PL is 25 higher.", {"power_bonus": 25}, "At most 95."),
    Law(
        8,
        "Berserk",
        "Punch and Kick drop PL by 10.",
        {"moves": tuple(move._replace(drop=10) if move in (PUNCH, KICK) else move for move in MOVES)},
    ),
    Law(
        9,
        "Resistance",
        "Numbers above 70 cannot touch the weaker fighter.",
        {"resisted_from": 71},
        "The weaker has the lower starting PL; if they are equal, nobody is. A number of 71 or more against that "
        "fighter ends the attack after the Attack Roll. So does a Super Combo's, which is used up.",
    ),
    Law(
        10,
        "Turtle",
        "Defence Rolls are inverted: 1 Counter-Attack, 2 Parry, 3 Block, 4 cannot defend, 5 Dodge, 6 cannot defend.",
        {"defences": DEFENCES[::-1]},
    ),
    Law(
        11,
        "Spread",
        "Attacks deal 2, and Super Combos still 2.",
        {"attack_quarters": 8},
        "A Block still lets through 0.5.",
    ),
    Law(12, "Llama", "No Defence Rolls.", {"defences": ()}, "A hit lands in full."),
    Law(
        13,
        "You Fail It!",
        "The loser is barred from the next tournament, and wears a title or banner for about six weeks unless a "
        "public-domain character.",
        {"bars_loser": True},
        "42 days from the reveal. The fight is unchanged. After a disqualification it falls on both.",
    ),
    Law(14, "Partial Invisibility", "Success Rolls are inverted: 1 to 3 hits.", {"hitting_faces": (1, 2, 3)}),
    Law(15, "Body Armour", "Super Combos deal 1.", {"combo_quarters": 4}),
    Law(
        16,
        "Regeneration",
        "After each round a 1 heals 1 damage, and leaves PL alone.",
        {"regeneration": True},
        "Each fighter who has damage throws a d6, and never goes below 0. That holds after round {rounds} too, "
        "before it is judged.",
    ),
    Law(
        17,
        "Reflection",
        "A 1 after the Defence Roll hurts the attacker too.",
        {"reflection": True},
        "When a Defence Roll gives “cannot defend” or Block, a d6 follows before damage lands. On a 1 the attacker "
        "takes the same damage and PL drop at the same moment. If both then have {damage_to_lose} or more, "
        "less damage wins, and equal damage goes to Sudden Death.",
    ),
    Law(
        18,
        "Time Freeze",
        "A 6 before the Success Roll gives the foe a free attack.",
        {"time_freeze": True},
        "A d6 comes before every Success Roll. On a 6 the defender makes a free attack, with no Defence Roll and no "
        "freeze die. Unless that ends the match, the interrupted attack goes on to its Success Roll, whatever its "
        "maker’s PL is now.",
    ),
    Law(
        19,
        "Fisting!",
        "Nothing but Punches.",
        {"moves": (PUNCH,) * len(MOVES), "power_limits_attacks": False},
        "Every number that is not a Super Combo is a Punch: no Taunts, and none fails for PL.",
    ),
    Law(
        20,
        "Capture the Sword",
        "A different game: take the sword with two moves of 50 or more, then survive the chase.",
        {"capture_the_sword": True, "power_limits_attacks": False},
        "PL plays no part, and there is no round limit. The robbed fighter has up to 4 attacks: the third hit stops "
        "the bearer, and the second failure loses. When bearers have been stopped twice, two Sudden Deaths follow.",
    ),
)
LAWS: Mapping[int, Law] = {law.number: law for law in _ROWS}
