"""The duel's commentary. {a} strikes and {b} is struck; at the end, {a} is the winner."""

OPENING = (
    "{a} brings weapon {weapon_a} and armour {armour_a}; {b} answers with weapon {weapon_b} and armour {armour_b}.",
    "In one corner, {a}: weapon {weapon_a}, armour {armour_a}. In the other, {b}: weapon {weapon_b}, armour "
    "{armour_b}.",
    "{a} steps up with weapon {weapon_a} and armour {armour_a}, to face {b} with weapon {weapon_b} and armour "
    "{armour_b}.",
)
TWO_ROUNDS = ("Two rounds, and every point counts.", "They have two rounds to settle it.")
SOME_ROUNDS = ("They have {rounds} to settle it.", "Just {rounds}, and every point counts.")
TO_THE_DEATH = ("This one is to the death.", "No bell will save anyone: it is to the death.")

BOTH_MISS = (
    "Both guards hold.",
    "They circle, and neither finds a way in.",
    "Steel meets steel, and nothing gets through.",
    "Two attacks, two answers, no damage.",
    "Neither gives an inch.",
    "Each reads the other perfectly.",
    "A cagey exchange, and no harm done.",
)
BOTH_HIT = (
    "They trade blows: {a} deals {dealt} and takes {taken}.",
    "Both get through! {a} lands {dealt}, and {b} lands {taken}.",
    "{a} cuts in for {dealt}, but pays for it as {b} deals {taken}.",
    "Neither guard holds: {dealt} from {a}, {taken} from {b}.",
    "{a} strikes for {dealt} just as {b} strikes for {taken}.",
)
EVEN_TRADE = (
    "Blow for blow: {a} and {b} each deal {dealt}.",
    "Both get through, for {dealt} apiece.",
    "Nothing to choose between them: {dealt} each way.",
)
LIGHT_HIT = (
    "{a} nicks {b} for {dealt}.",
    "{a} sneaks a jab through, for {dealt}.",
    "{a} gets past the guard, but only for {dealt}.",
)
HIT = (
    "{a} finds a gap and deals {dealt}.",
    "{a} beats the guard for {dealt}.",
    "{a} lands a clean blow, worth {dealt}.",
    "{a} gets inside and hits for {dealt}.",
    "{a} catches {b} for {dealt}.",
)
HEAVY_HIT = (
    "{a} crashes through for {dealt}!",
    "What a blow from {a}: {dealt} damage!",
    "{a} hammers {b} for {dealt}!",
    "{a} lets fly, and {b} reels from {dealt}!",
)
TIE = (
    "{a}’s attack exactly meets the guard, so half gets through: {dealt}.",
    "Attack and defence are dead level, and {a} grazes {b} for {dealt}.",
)
HARMLESS = (
    "{a} reaches {b}, but with too little power to hurt.",
    "{a} makes contact, and it does nothing at all.",
    "A touch from {a}, with no weight behind it.",
)
MISS = (
    "{a}’s own attack is turned aside.",
    "{a} cannot find a way through.",
    "{a} hits nothing but guard.",
    "Nothing comes back from {a}.",
    "{a}’s swing is shut out.",
)

# Near misses, by the halves with which the attack beat the defence. A tie lets half through, so to stop a blow
# takes half a point more than to meet it.
NEAR_MISSES = {
    -2: ("One more point of attack from {a} would have tied, for {half}.",),
    -1: (
        "{a} was half a point short: one more point of attack would have landed {power}.",
        "So close for {a}: one more point of attack would have dealt {power}.",
    ),
    0: ("Half a point more defence from {b} would have stopped all {dealt}.",),
    1: (
        "{a} made it by half a point: one more point of defence would have stopped {dealt}.",
        "One more point of defence from {b} would have stopped all {dealt}.",
        "Half a point more defence from {b} would have cut that {dealt} to {half}.",
    ),
    2: ("One more point of defence from {b} would have cut that {dealt} to {half}.",),
}
TAKES_LEAD = ("The lead changes hands: {a} is ahead.", "That puts {a} in front.", "{a} has turned it round.")
ON_THE_BRINK = ("{b} is down to {hp} HP.", "{b} is hanging on, with {hp} HP.", "Only {hp} HP left for {b}.")

KNOCKOUT = (
    "{b} goes down, and stays down. {a} wins by knockout, with {hp} HP to spare!",
    "It is all over! {b} is incapacitated, and {a} walks away with {hp} HP.",
    "{b} can take no more. A knockout for {a}, who still has {hp} HP!",
)
DOUBLE_KNOCKOUT = (
    "Both fall in the same instant. A double knockout!",
    "{a} and {b} hit the floor together: a double knockout!",
)
DECISION = (
    "Time! Both are standing, and {a} takes the decision, {dealt} damage to {taken}.",
    "There is the bell. {a} dealt {dealt} and {b} dealt {taken}, so the decision goes to {a}.",
    "It goes the distance, and {a} has done more: {dealt} damage to {taken}.",
)
DRAW = (
    "Time, and nothing separates them: {dealt} damage each. A draw.",
    "There is the bell, with {dealt} damage dealt on each side. It is a draw.",
)
