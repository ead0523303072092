"""A game that uses every name and argument that fightcard.api had when it was first released."""

from fightcard.api import Choice, Fight, Fighter, Game, Number, Numbers, check_game

LEGS = ["First leg", "Second leg", "Last leg"]


def run_leg(fight: Fight, team: Fighter, leg: int) -> int:
    face = fight.roll(8 if team.orders["pace"] == "flat-out" else 4, by=team)
    return face + team.orders["effort"][leg] + (team.build["anchor"] == leg + 1) + team.orders["nerve"] % 2


def play(fight: Fight) -> tuple[float, float]:
    first, second = fight.fighters
    score = [0.0, 0.0]
    fight.say(f"{first} run in {first.build['kit']}, and {second} in {second.build['kit']}.")
    for leg, name in enumerate(LEGS):
        fight.next_round()
        mine, theirs = run_leg(fight, first, leg), run_leg(fight, second, leg)
        if mine == theirs:
            score = [each + 0.5 for each in score]
            fight.say(f"{name}: level.", score=(score[0], score[1]))
        else:
            score[mine < theirs] += 1
            ahead = fight.fighters[mine < theirs]
            fight.say(f"{name}: {ahead}!", by=ahead, score=(score[0], score[1]), big=leg == 2)
    if fight.in_bracket and score[0] == score[1]:
        score[fight.roll(2) - 1] += 1
        fight.say("The photograph decides it.")
    return score[0], score[1]


GAME = Game(
    title="Relay Race",
    rules="Share your effort among three legs.\n\nThe quicker team takes each leg.",
    play=play,
    roster={"anchor": Number("Best leg", least=1, most=3), "kit": Choice("Kit", ["red", "blue"])},
    orders={
        "effort": Numbers("Effort", LEGS, least=0, most=6, total=6),
        "pace": Choice("Pace", ["steady", "flat-out"]),
        "nerve": Number("Nerve", most=9),
    },
    throws_dice=True,
    replays=["0.9"],
)

if __name__ == "__main__":
    check_game(GAME, fights=20)
