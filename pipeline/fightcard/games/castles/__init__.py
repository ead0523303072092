"""Castles, or Colonel Blotto. It uses nothing but fightcard.api, so a copy of this file is a game of your own."""

from fightcard.api import Fight, Game, Numbers

SOLDIERS = 100
# This is what each castle is worth.
CASTLES = range(1, 11)
LABELS = [f"Castle {worth}" for worth in CASTLES]

RULES = f"""
There are {len(CASTLES)} castles, worth {CASTLES[0]} to {CASTLES[-1]}. You have {SOLDIERS} soldiers, and so has your
opponent. In secret, you each send all of yours to the castles, as many to each as you like.

At each castle the larger force takes its worth, however small the margin. Equal forces share it, even none against
none. There is {sum(CASTLES)} to be had in all, so {sum(CASTLES) // 2 + 1} is enough.

No plan is safe. Whatever you send, some other plan beats it, so you win by guessing your opponent.
"""

# The phrases go by the margin of victory: one soldier, a few, or many.
NARROWLY = ("{winner} takes it by a single soldier!", "One soldier decides it, for {winner}!")
FIRMLY = ("{winner} takes it.", "It falls to {winner}.", "{loser} is driven off, and {winner} holds it.")
WASTEFULLY = ("{winner} overruns it, with {spare} to spare.", "{winner} takes it, and {spare} soldiers stand idle.")
UNOPPOSED = ("{winner} walks in unopposed.", "{loser} has left it empty, and {winner} moves in.")
MANY = 10


def play(fight: Fight) -> tuple[float, float]:
    first, second = fight.fighters
    fight.say(f"{first} and {second} each march out with {SOLDIERS} soldiers.")
    score = [0.0, 0.0]
    for worth, *forces in zip(CASTLES, first.orders["soldiers"], second.orders["soldiers"], strict=True):
        scene = f"Castle {worth}, worth {worth}: {forces[0]} against {forces[1]}."
        if forces[0] == forces[1]:
            score = [each + worth / 2 for each in score]
            why = "The forces are equal" if forces[0] else "Nobody comes"
            fight.say(f"{scene} {why}, so they share it.", score=(score[0], score[1]))
            continue
        side = 0 if forces[0] > forces[1] else 1
        winner, loser, margin = fight.fighters[side], fight.fighters[1 - side], max(forces) - min(forces)
        clinches = score[side] <= sum(CASTLES) / 2 < score[side] + worth
        score[side] += worth
        phrases = phrases_for(margin, min(forces))
        told = phrases[worth % len(phrases)].format(winner=winner, loser=loser, spare=margin - 1)
        told += " That is more than half, and the war is won." if clinches else ""
        fight.say(f"{scene} {told}", by=winner, score=(score[0], score[1]), big=clinches)
    return score[0], score[1]


def phrases_for(margin: int, defenders: int) -> tuple[str, ...]:
    if not defenders:
        return UNOPPOSED
    return NARROWLY if margin == 1 else FIRMLY if margin <= MANY else WASTEFULLY


GAME = Game(
    title="Castles",
    rules=RULES,
    orders={"soldiers": Numbers("Soldiers (a castle is worth its number)", LABELS, most=SOLDIERS, total=SOLDIERS)},
    play=play,
)
