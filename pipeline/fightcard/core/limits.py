"""Every limit on input. docs/limits.md states them for users."""

PLAYER_FILE_BYTES = 64 * 1024
HOST_FILE_BYTES = 1024 * 1024
NESTING = 16
OPEN_BRACKETS = 500
LIST_LENGTH = 20_000
FAULTS_IN_A_FILE = 100
ID_LENGTH = 48
NAME_LENGTH = 80
BIO_LENGTH = 280
TEXT_LENGTH = 2000
VOTES = 1_000_000
RANKING_POINTS = 1_000_000
PRICE = 1_000_000_000
MATCH_POINTS = 100
HIT_POINTS = 100_000
SEGMENT_POINTS = 1000
POWER_TABLE = 101
DAMAGE_TO_LOSE = 20
ROUNDS = 100
SCORE = 1_000_000
# These limit a host's own game: any number in its files, the boxes of a form, a die, and the dice or lines of one
# fight.
GAME_NUMBER = 1_000_000
GAME_BOXES = 64
GAME_CHOICES = 256
DIE_SIDES = 100
GAME_STEPS = 2000
# A form knows what a game's `check` refuses only if a question has at most this many answers.
CHECKED_AHEAD = 1000
TURNS = 100
# These limit the host's own dice in one fight, and the highest face.
FACES = 10_000
FACE = 100
FIGHTERS = 1024
MEMBERS = 32
MATCHES = 20_000
STAGES = 8
SIDES = 16
LEGS = 8
BEST_OF = 15
SWISS_FIGHTERS = 256
HEATS_MATCHDAYS = 100
# In open play, this many of one fighter's reports may wait for another side to agree.
UNAGREED_REPORTS = 20
PULL_REQUEST_FILES = 20
ISSUE_BYTES = 64 * 1024
# These limit the issues from one player or host, those from anyone else, and the strangers that one run answers.
ISSUES_A_DAY = 100
STRANGERS_ISSUES_A_DAY = 5
STRANGERS_ANSWERED = 10
MESSAGES = 1024
FIRST_YEAR = 2000
LAST_YEAR = 2999
# These limit the desk: the acts from one player's key, those without a key from one address, and the wait for a
# request's body or for a command that holds the league.
DESK_ACTS_A_MINUTE = 60
DESK_KEYLESS_ACTS_A_MINUTE = 200
DESK_PATIENCE_SECONDS = 30
