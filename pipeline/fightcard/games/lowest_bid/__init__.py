"""Lowest Bid, a game for many. It uses nothing but fightcard.api, so a copy is a game of your own."""

from fightcard.api import Fight, Fighter, Game, Number

RULES = """
Three to sixteen play at once. In secret, you each choose a whole number, from 1 up.

The lowest number that nobody else chose wins, and everyone else is level behind it. If every number was chosen twice
or more, the match is a draw. One who hands in nothing makes no bid.

A 1 cannot be beaten, unless somebody else thinks so too.
"""


def play(fight: Fight) -> dict[Fighter, int]:
    key = Number("Your bid", least=1, most=fight.house_rules["highest_bid"], default=None)
    answers = fight.ask({each: {"bid": key} for each in fight.fighters})
    bids = {each: answer["bid"] for each, answer in answers.items()}
    score = dict.fromkeys(fight.fighters, 0)
    for bid in sorted({bid for bid in bids.values() if bid is not None}):
        bidders = [each for each in fight.fighters if bids[each] == bid]
        if any(score.values()):
            fight.say(f"{names(bidders)} bid {bid}, which is too high.")
        elif len(bidders) > 1:
            fight.say(f"{names(bidders)} bid {bid}, and cancel each other out.")
        else:
            score[bidders[0]] = 1
            fight.say(f"{bidders[0]} alone bid {bid}!", by=bidders[0], score=score, big=True)
    if silent := [each for each in fight.fighters if bids[each] is None]:
        fight.say(f"{names(silent)} made no bid.")
    return score


def names(fighters: list[Fighter]) -> str:
    *most, last = map(str, fighters)
    return f"{', '.join(most)} and {last}" if most else last


GAME = Game(
    title="Lowest Bid",
    rules=RULES,
    play=play,
    house_rules={"highest_bid": Number("Highest bid", least=2, most=1000, default=100)},
    turns=1,
    sides=range(3, 17),
)
