"""The duel's numbers that no house rule changes. The others are in DuelHouseRules."""

SEGMENTS = 3
MOST_ROUNDS_OF_ORDERS = 10
ROUNDS_TO_THE_DEATH = 100
