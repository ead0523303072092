"""Shell lines that check one match without fightcard.

They are pasted into sh, bash or zsh, on Linux or macOS. So they never call `exit`, and hold no comment, which zsh
would take for a command.
"""

from __future__ import annotations

from shlex import quote

from fightcard.beacon.chain import Chain
from fightcard.referee.match import Match, Played, Window
from fightcard.referee.tournament_state import TournamentState

_ROLLS_A_LINE = 10
_TOOLS = [
    "sha() { { sha256sum 2>/dev/null || shasum -a 256; } | cut -c1-64; }",
    'check() { if [ "$2" = "$3" ]; then echo "ok: $1"; else echo "WRONG: $1 is $2, not $3"; wrong=1; fi; }',
    "wrong=0",
]
_UNHEX = r"""unhex() { for b in $(echo "$1" | sed 's/../& /g'); do printf "\\$(printf %03o "0x$b")"; done; }"""
_UNARMOUR = (
    r"""unarmour() { LC_ALL=C tr -cd '!-~' < "$1" | sed 's/.*BEGINAGEENCRYPTEDFILE-*//; s/-*ENDAGEENCRYPTEDFILE.*//;"""
    r""" s/\\[nr]//g' | base64 --decode; }"""
)
_DICE = [
    """number() { echo $(( 0x$(printf '%s:%s' "$SEED" "$1" | sha | cut -c1-12) )); }""",
    "face() { case $1 in d10) echo $(( $2 % 10 ));; d100) echo $(( $2 % 10 * 10 ));; *) echo $(( $2 % ${1#d} + 1 ));; esac; }",  # noqa: E501
    'rolls() { for r in "$@"; do i=$((i + 1)); check "roll $i, $r" "$(face "${r%=*}" "$(number $i)")" "${r#*=}"; done; }',  # noqa: E501
    "i=0",
]


def shell_lines(state: TournamentState, match: Match) -> list[str]:
    """Return the lines that check a match, or none if it has neither dice nor seals.

    The last line fails if any check did.
    """
    played = match.latest_result
    checks = [*_seal_lines(state, match, played), *_dice_lines(state, match, played)] if played else []
    if not checks:
        return []
    if played and played.beacon_rounds:
        windows = match.windows[: len(played.later_orders) + 1]
        checks[:0] = [_round_line(state.tournament.chain, window) for window in windows]
    return [*_TOOLS, *checks, '[ $wrong = 0 ] && echo "Everything agrees."']


def _round_line(chain: Chain, window: Window) -> str:
    since_genesis = f"{int(window.reveal.timestamp())} - {chain.genesis_time}"
    first_due = f"$(( ({since_genesis} + {chain.period - 1}) / {chain.period} + 1 ))"
    return f'check "the beacon round" {first_due} {window.beacon_round}'


def _seal_lines(state: TournamentState, match: Match, played: Played) -> list[str]:
    lines = []
    for turn, both in enumerate(played.orders_by_turn, 1):
        for fighter, used in zip(played.fighters, both, strict=True):
            if envelope := used.envelope:
                read = f"unarmour {quote(state.tournament.orders_for(match.id, turn)[fighter].document.path)}"
                stanza = f"-> tlock {envelope.round} {envelope.chain_hash}"
                lines += [
                    f'check "the seal of {fighter}" "$({read} | sha)" {envelope.digest}',
                    f'check "its round and chain" "$({read} | LC_ALL=C sed -n 2p)" "{stanza}"',
                ]
    return [_UNARMOUR, *lines] if lines else []


def _dice_lines(state: TournamentState, match: Match, played: Played) -> list[str]:
    if not (played.seeds and played.fight):
        return []
    chosen, lines = state.tournament.config.seed, []
    for seed in played.seeds:
        if chosen and not chosen.isprintable():  # a tab or a line end would not survive being printed and pasted
            source = [_UNHEX, f"RANDOMNESS=$(unhex {chosen.encode().hex()} | sha)"]
        elif chosen:
            source = [f"RANDOMNESS=$(printf %s {quote(chosen)} | sha)"]
        else:
            signature = state.inquiry.signature(seed.beacon_round) or b""
            source = [_UNHEX, f"SIGNATURE={signature.hex()}", 'RANDOMNESS=$(unhex "$SIGNATURE" | sha)']
        rolls, is_first = [f"{roll.die.name}={roll.face}" for roll in seed.rolls], seed is played.seeds[0]
        lines += [
            *(line for line in source if is_first or line != _UNHEX),
            f'check "the randomness" "$RANDOMNESS" {seed.randomness}',
            f"""SEED=$(printf '%s:%s:%s' "$RANDOMNESS" {state.id} {match.id} | sha)""",
            f'check "the seed" "$SEED" {seed.seed}',
            *_DICE * is_first,
            *("rolls " + " ".join(rolls[at : at + _ROLLS_A_LINE]) for at in range(0, len(rolls), _ROLLS_A_LINE)),
        ]
    return lines
