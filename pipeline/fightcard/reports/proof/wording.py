"""A verification in plain words."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.core.text import plural, printable
from fightcard.core.times import iso
from fightcard.games.contract import Game
from fightcard.league.model import Tournament
from fightcard.league.paths import round_path
from fightcard.referee.match import Cause, Match, OrdersUsed, Played
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.proof.shell import shell_lines
from fightcard.reports.proof.verification import Verification

_MOST_LISTED = 10
_LABEL_WIDTH = 14


def caveat(tournament: Tournament) -> str | None:
    """What this tournament's beacon cannot prove."""
    if tournament.config.seed:
        return "its host chose the seed, so nothing proves that the dice or the draw were not picked"
    if tournament.chain.is_practice:
        return (
            "anyone can compute the practice beacon, so it proves nothing about the dice, and its seals are no secret"
        )
    return None


def count_seals(results: list[Played]) -> int:
    return sum(used.envelope is not None for played in results for used in played.orders or ())


def overview(verification: Verification) -> Iterator[str]:
    for state in verification.states:
        yield f"{state.id}: {_tally(verification, state)}"
        unresolved = verification.unresolved(state)
        yield from (f"  {match.id} {_why_no_result(match)}" for match in unresolved[:_MOST_LISTED])
        if len(unresolved) > _MOST_LISTED:
            yield f"  … and {len(unresolved) - _MOST_LISTED:,} more with no result"
        if state.tournament.stored_draw and (limit := caveat(state.tournament)):
            yield f"  Note: {limit}."


def _tally(verification: Verification, state: TournamentState) -> str:
    results = verification.verified(state)
    if failures := sum(failure.tournament == state.id for failure in verification.failures):
        return f"FAILED, with {plural(failures, 'fault')}"
    if state.draw is None or state.tournament.stored_draw is None:
        return "no draw yet, so nothing to verify"
    rounds = state.draw.beacon_rounds.union(*(played.beacon_rounds for played in results))
    checked = f"{plural(len(rounds), 'beacon round')} checked, {plural(count_seals(results), 'seal')} opened"
    return f"verified the draw and {plural(len(results), 'result')} ({checked})"


def _why_no_result(match: Match) -> str:
    if match.wait is None:
        return f"has no result yet: its reveal is at {iso(match.reveal)}"
    if match.wait.cause is Cause.DUE:
        return "is due, and has no result yet"
    return f"has no result yet, because {match.wait.reason}"


def chain_of_evidence(state: TournamentState, match: Match, agrees: bool) -> Iterator[str]:
    """Every value here is the replay's. `agrees` says that the stored result has the same."""
    tournament, played = state.tournament, match.played
    fighters = played.fighters if played else match.fighters
    yield f"{state.id} {match.id}: " + " v ".join(tournament.entry(one).name if one else "?" for one in fighters)
    yield ""
    yield _step("Deadline", iso(match.deadline) + (", as moved" if _has_moved(match) else ""))
    yield _step("Reveal", f"{iso(match.reveal)}: the deadline, plus {tournament.config.schedule.grace} of grace")
    if played is None:
        if agrees:
            yield ""
            yield f"It {_why_unplayed(match)}."
        return

    yield from _beacon_steps(state, match, played)
    if played.count:
        yield _step("Votes", ", ".join(map("{} {:,}".format, played.fighters, played.count.votes)))
    for fighter, used in zip(played.fighters, played.orders or (), strict=False):
        yield from _orders_steps(tournament.game, fighter, used)
    yield from _dice_steps(state, match, played)
    yield _step("Result", _result(played) + ("; a later ruling supersedes it" if match.superseded else ""))
    if limit := caveat(tournament):
        yield ""
        yield f"Note: {limit}."
    if agrees and (lines := shell_lines(state, match)):
        yield ""
        yield "To check this without fightcard, paste these lines into a Linux or macOS shell, in the league's folder:"
        yield ""
        yield from (f"    {line}" for line in lines)


def _step(label: str, text: str) -> str:
    return f"{label:<{_LABEL_WIDTH}}{text}"


def _has_moved(match: Match) -> bool:
    return bool(match.earlier_rounds) or match.deadline != match.scheduled


def _why_unplayed(match: Match) -> str:
    if match.rematch:
        return f"was never fought: a ruling replaced it with {match.rematch}"
    if match.outcome:
        return f"was settled without a fight ({match.outcome.ending}), so it has no dice, seals or result file"
    return _why_no_result(match)


def _beacon_steps(state: TournamentState, match: Match, played: Played) -> Iterator[str]:
    chain = state.tournament.chain
    if not (played.beacon_rounds or played.seed):
        yield _step("Beacon", "not needed: this match has no dice and no seals")
    for number in sorted(played.beacon_rounds):
        why = "the first at or after the reveal" if number == match.beacon_round else "that of an earlier reveal"
        yield _step("Beacon round", f"{number} of {chain.name}, due at {iso(chain.time_of(number))}: {why}")
        yield _step("Signature", (state.signature(number) or b"").hex())
        yield _step("", f"It is valid under the beacon's public key. See {round_path(chain.name, number)}")
        if chain.relays:
            yield _step("", f"Compare it with {chain.relays[0].rstrip('/')}/{chain.hash}/public/{number}")


def _orders_steps(game: Game, fighter: str, used: OrdersUsed) -> Iterator[str]:
    if used.envelope:
        yield _step("Seal", f"{fighter}'s is locked to round {used.envelope.round}, and its SHA-256 is")
        yield _step("", used.envelope.digest)
    if used.dud:
        yield _step("", f"It gave no orders: {used.dud.explanation}.")
    if used.orders is None:
        yield _step("Orders", f"{fighter} has none")
        return
    if used.repeated_from:
        source = f"{fighter} repeats those of {used.repeated_from}"
    else:
        source = f"{fighter}'s seal opened to" if used.envelope else f"{fighter}'s were open, for anyone to read"
    yield _step("Orders", f"{source}:")
    yield from (_step("", text) for text in game.describe_orders(used.orders))


def _dice_steps(state: TournamentState, match: Match, played: Played) -> Iterator[str]:
    if not (played.seed and played.fight):
        return
    chosen = state.tournament.config.seed
    source = f'the chosen seed, "{printable(chosen)}"' if chosen else "the signature's bytes"
    yield _step("Randomness", str(played.randomness))
    yield _step("", f"It is the SHA-256 of {source}.")
    yield _step("Seed", played.seed)
    yield _step("", f'It is the SHA-256 of "<randomness>:{state.id}:{match.id}".')
    yield _step("Rolls", 'Roll i comes from the first 12 hex digits of the SHA-256 of "<seed>:<i>".')
    for roll in played.fight.rolls:
        thrower = "" if roll.side is None else f", {played.fighters[roll.side]}"
        yield _step("", f"{f'roll {roll.number}':<9} {roll.die.name:>4} = {roll.face:<3} {roll.purpose}{thrower}")


def _result(played: Played) -> str:
    outcome = played.outcome
    return f"{'no winner' if outcome.winner is None else f'{played.fighters[outcome.winner]} wins'}: {outcome.ending}"
