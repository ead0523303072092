"""The deathmatch's commentary. {a} acts and {b} is the other fighter; at the end, {a} is the winner."""

from fightcard.core.outcome import Ending
from fightcard.games.deathmatch.events import Result, Role

LAW_ROLLED = ("The d20 has spoken: {law}.", "The Law of War is {law}.", "The die picks the law, and it is {law}.")
LAW_FIXED = ("The house has fixed the Law of War: {law}.",)
NO_LAW = ("No Law of War applies.",)
POWER = (
    "{a} starts at Power Level (PL) {power_a}, and {b} at PL {power_b}.",
    "{a} comes in at Power Level (PL) {power_a}; {b} has PL {power_b}.",
)
EQUAL_POWER = ("Both start at Power Level (PL) {power_a}.", "Nothing between them: Power Level (PL) {power_a} each.")
SHIELDED = ("{shielded} is the weaker, and has the shield.",)
LEADS_BY_VOTES = (
    "{a} won the poll {votes_a} to {votes_b}, and leads.",
    "The crowd is with {a}, {votes_a} to {votes_b}, so {a} leads.",
)
LEADS_BY_DICE = ("The poll is level at {votes_a} each, so the dice decide: {a} leads.",)

# These say how an attack comes about, when it is not simply a fighter's turn.
CUES = {
    Role.AGAIN: ("The turn goes on!", "There is more!", "No let-up!", "And again!"),
    Role.COUNTER: ("Here comes the counter!", "Now the reply!", "Straight back!"),
    Role.FREE: ("A free attack!", "The clock is stopped!"),
}
TRIES = (
    "{a} goes for {an} {move}.",
    "{a} steps in with {an} {move}.",
    "{an_opening} {move} from {a}.",
    "{a} lets fly with {an} {move}.",
    "{a} sees an opening for {an} {move}.",
    "{a} winds up {an} {move}.",
    "{a} tries {an} {move}.",
)
CHASES = (
    "{a} gives chase with {an} {move}.",
    "{a} races after the sword and tries {an} {move}.",
    "Hard on the bearer’s heels, {a} goes for {an} {move}.",
)
CAPPED = (
    "{a} reaches too high, and settles for {an} {move}.",
    "The best that {a} can muster is {an} {move}.",
)
COMBO = (
    "It’s {number}! {a} unleashes {combo}!",
    "{number}, the magic number! {a} calls down {combo}!",
    "The dice say {number}, and that means {combo} from {a}!",
)
RESUMES = ("Time thaws, and {a}’s {move} carries on.", "The clock restarts, with {a}’s {move} still on its way.")

FAILS = (
    "{a} reaches for {number}, but PL {power} is not enough.",
    "{a} overreaches: {number} is too much for PL {power}.",
    "{a} winds up something big, and it fizzles.",
    "Nothing from {a}, who lacks the power for {number}.",
    "{a} digs deep and comes up empty.",
    "The spirit is willing, but {a} has only PL {power}.",
    "{a} asks for more than PL {power} can give.",
)
TAUNTS = (
    "{a} stops to taunt {b}.",
    "{a} strikes a pose. {b} is unhurt, if a little insulted.",
    "All talk from {a}: a Taunt.",
    "{a} plays to the crowd with a Taunt.",
)
RESULTS = {
    Result.RESISTED: ("Resistance! {number} cannot touch {b}.", "It breaks harmlessly on {b}’s Resistance."),
    Result.FROZEN: ("But time freezes!", "And everything stops: Time Freeze!"),
    Result.MISSED: (
        "It goes wide.",
        "Nothing but air.",
        "It misses.",
        "Not even close.",
        "It sails past {b}.",
        "{b} need not even move.",
    ),
    Result.DODGED: ("{b} dodges.", "{b} is no longer there: a Dodge.", "On target, but {b} slips aside."),
    Result.PARRIED: ("{b} parries.", "{b} turns it away with a neat Parry.", "On target, but {b} has a Parry ready."),
    Result.COUNTERED: ("{b} saw it coming!", "{b} reads it, and turns the tables!", "But {b} was waiting for that!"),
    Result.BLOCKED: (
        "{b} blocks, but {damage} gets through.",
        "{b} gets a Block up, and takes only {damage}.",
        "A Block from {b} holds it to {damage}.",
    ),
    Result.LANDED: (
        "It lands, for {damage} damage!",
        "{b} takes it full on: {damage} damage!",
        "Right on the mark, and {b} takes {damage}!",
        "{b} has no answer, and takes {damage}!",
    ),
}
COMBO_MISSED = ("And it misses! That one is gone for good.", "All that, and it goes wide! There is no second try.")
COMBO_LANDED = ("It connects! {b} is rocked for {damage}!", "There is no defence against that: {damage} damage to {b}!")
REFLECTED = ("Reflection! {a} takes the same.", "But it rebounds, and {a} takes {damage} too!")
POWER_DROPS = ("{b} drops to PL {power_b}.", "That leaves {b} on PL {power_b}.", "{b}’s PL sinks to {power_b}.")
ON_THE_BRINK = ("One more clean hit would finish it.", "{b} cannot afford another.")

HEALS = ("{a} regenerates, and heals {damage}!", "The wounds close: {a} heals {damage}!")
NO_HEALING = ("No healing for {a}.", "{a}’s wounds stay open.", "{a} waits to heal, in vain.")

NO_MOVE = (
    "{a} eyes the sword, but finds no way in.",
    "{a} hangs back.",
    "{a} feints, and thinks better of it.",
    "No opening for {a}.",
    "{a} circles, and the sword stays where it is.",
)
NO_SECOND_MOVE = ("{a} stumbles, one move from the sword.", "So near, but {a} cannot find the second move.")
MOVE_STOPPED = (
    "{a} darts for the sword, but {b} shuts the door with a {move}.",
    "{a} makes a move, and {b}’s {move} ends it.",
    "A {move} from {b} keeps {a} off the sword.",
)
FIRST_MOVE = ("{a} slips past {b}. One more move takes the sword!", "{a} is through, and one move from the sword!")
SWORD_TAKEN = ("{a} has the sword! The chase is on.", "{a} snatches the sword and runs, with {b} in pursuit!")
CHASE_BLOCKED = ("{b} blocks, and runs on.", "A Block from {b}, so it does not count.")
CHASE_COUNTERED = ("{b} fends it off without breaking stride.",)
CHASE_HITS = (("It lands! That is one hit of three.",), ("It lands! Two hits, and one to go.",), ("The third hit!",))
CHASE_LAST_CHANCE = ("One more failure, and {b} is away.", "{a} cannot afford another failure.")
STOPPED = (
    ("{a} is stopped, and the sword goes back. Play on!",),
    ("{a} is stopped! That is the second stop of the match, so it goes to Sudden Death.",),
)

# The dice check takes each throw to be that of the fighter who was named last.
SUDDEN_DEATH = ("One throw each: {a} has {high}, and {b} has {low}!", "{a} throws {high} to {b}’s {low}!")
LEVEL_DAMAGE = ("The damage is level, so it is Sudden Death.",)
STEALS = ("{a} steals the sword, {high} to {b}’s {low}. The next throw decides the match.",)
EQUAL_THROWS = ("{a} throws {high}, and {b} matches it with {low}!",)

CLOSINGS = {
    Ending.KNOCKOUT: (
        "{b} is down and out. {a} wins by knockout!",
        "K.O.! {a} stands over {b}.",
        "That is all {b} can take. A knockout for {a}!",
    ),
    Ending.TIME: (
        "Time! {a} has taken {taken} damage to {b}’s {dealt}, and wins.",
        "There is the bell. With {taken} damage against {dealt}, {a} is the less battered, and wins.",
    ),
    Ending.SUDDEN_DEATH: ("{a} wins in Sudden Death!", "By a single throw, the match goes to {a}!"),
    Ending.DISQUALIFICATION: ("Equal throws: {a} and {b} are both disqualified.",),
    Ending.CAPTURE: ("{a} is away with the sword, and wins!", "{b} can only watch: {a} escapes with the sword!"),
}
TIME_AFTER_HEALING = ("Time! After healing, {a} is left on {taken} damage to {b}’s {dealt}, and wins.",)
BOTH_DOWN = ("Both go down! {a} has taken less, {taken} to {dealt}, and wins by knockout.",)
BARRED = (
    ("You Fail It! {b} is barred from the next tournament.",),
    ("You Fail It! Both are barred from the next tournament.",),
)
HEADLINES = {
    Ending.KNOCKOUT: "{a} knocks out {b} in round {round}",
    Ending.TIME: "{a} outlasts {b}",
    Ending.SUDDEN_DEATH: "{a} beats {b} in Sudden Death",
    Ending.DISQUALIFICATION: "{a} and {b} are both disqualified",
    Ending.CAPTURE: "{a} captures the sword from {b}",
}
