"""Goofspiel, a game of several turns. It uses nothing but fightcard.api, so a copy is a game of your own."""

from fightcard.api import Fight, Fighter, Game, Number, Pick

RULES = """
Everyone holds the same cards, from 1 up. A pile of prizes has those numbers too, and each turn a die turns one over.

In secret, you each bid one card for it. The highest card takes the prize. If the highest cards are equal, nobody does.
Every card that was bid is gone, win or lose, so a prize that you take by a wide margin has cost you too much.

If you miss a turn, you bid your lowest card. When the cards run out, the most in prizes wins.
"""


def play(fight: Fight) -> dict[Fighter, int]:
    cards = range(1, fight.house_rules["cards"] + 1)
    hands = {each: list(cards) for each in fight.fighters}
    prizes, won = list(cards), dict.fromkeys(fight.fighters, 0)
    while prizes:
        fight.next_round()
        prize = prizes.pop(fight.roll(len(prizes)) - 1 if len(prizes) > 1 else 0)
        to_come = f" Still to come: {', '.join(map(str, prizes))}." if prizes else " It is the last."
        fight.say(f"The prize is {prize}.{to_come}")
        label = f"Your bid for the {prize}"
        answers = fight.ask({each: {"bid": Pick(label, hand, default=hand[0])} for each, hand in hands.items()})
        bids = {each: answer["bid"] for each, answer in answers.items()}
        for each, bid in bids.items():
            hands[each].remove(bid)
        fight.say(", ".join(f"{each} bids {bid}" for each, bid in bids.items()) + ".")
        award(fight, prize, bids, won)
    return won


def award(fight: Fight, prize: int, bids: dict[Fighter, int], won: dict[Fighter, int]) -> None:
    best, second = sorted(bids.values(), reverse=True)[:2]
    if best == second:
        fight.say(f"The highest bids are equal, so nobody takes the {prize}.", score=won)
        return
    winner = max(bids, key=bids.__getitem__)
    won[winner] += prize
    margin = " by a single point!" if best - second == 1 else "."
    fight.say(f"{winner} takes the {prize}{margin}", by=winner, score=won, big=best - second == 1)


GAME = Game(
    title="Goofspiel",
    rules=RULES,
    play=play,
    house_rules={"cards": Number("Cards", least=3, most=13, default=7)},
    turns="cards",
    sides=range(2, 7),
    throws_dice=True,
    score_name="Prizes",
)
