"""A verification in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fightcard.core.dice import Roll
from fightcard.core.spans import raw_text
from fightcard.core.text import listing, plural, printable
from fightcard.core.times import iso
from fightcard.formats.dutch import LIBRARY, library_version
from fightcard.league.model import Tournament
from fightcard.league.paths import FileKind, round_path
from fightcard.referee.inputs.scores import scores_for, spelled
from fightcard.referee.library_pairs import is_of_this_version
from fightcard.referee.match import Cause, Match, OrdersUsed, Played, Window
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.narration import narrate
from fightcard.reports.proof.shell import shell_lines
from fightcard.reports.proof.verification import Verification
from fightcard.rulebook.contract import Rulebook

_MOST_LISTED = 10
_LABEL_WIDTH = 14


def caveat(tournament: Tournament) -> str | None:
    """Say what a replay of this tournament cannot prove, if anything."""
    config, is_reported, limits = tournament.config, tournament.game.is_played_elsewhere, []
    unvouched = "but fightcard cannot vouch for them"
    if config.has_hosts_dice:
        limits.append(f"its host threw the dice: each fight follows from the recorded faces, {unvouched}")
    if is_reported:
        limits.append(f"it is played elsewhere: each result follows from the scores on file, {unvouched}")
    if is_reported and tournament.chain.is_practice:
        limits.append("it is a practice, so nothing proves that the draw was not picked")
    elif config.is_live and not config.is_open:
        limits.append("its lots were thrown on the host's machine, so nothing proves that the draw was not picked")
    elif config.seed:
        limits.append("its host chose the seed, so nothing proves that the dice or the draw were not picked")
    elif tournament.chain.is_practice:
        limits.append(
            "anyone can compute the practice beacon, so it proves nothing about the dice, and its seals are no secret"
        )
    return "; and ".join(limits) or None


def count_seals(results: list[Played]) -> int:
    return sum(used.envelope is not None for played in results for both in played.orders_by_turn for used in both)


def count_results(results: list[Played]) -> list[str]:
    paused = sum(played.is_paused for played in results)
    return [plural(len(results) - paused, "result"), *[f"{plural(paused, 'fight')} so far"] * bool(paused)]


def overview(verification: Verification) -> Iterator[str]:
    for state in verification.states:
        yield f"{state.id}: {_tally(verification, state)}"
        unresolved = verification.unresolved(state)
        yield from (f"  {match.id} {_why_no_result(match)}" for match in unresolved[:_MOST_LISTED])
        if len(unresolved) > _MOST_LISTED:
            yield f"  … and {len(unresolved) - _MOST_LISTED:,} more with no result"
        if state.tournament.stored_draw and (limit := caveat(state.tournament)):
            yield f"  Note: {limit}."
        if note := pairs_note(state):
            yield f"  {state.tournament.words.say(note)}."


def pairs_note(state: TournamentState) -> str | None:
    """Say how the pairs that a library made were checked, if the tournament has any."""
    records = {matchday: filed.value for matchday, filed in sorted(state.tournament.stored_pairs.items())}
    taken = {matchday: record for matchday, record in records.items() if not is_of_this_version(record)}
    here = f"{LIBRARY} {library_version()}" if records else ""
    if not taken:
        return f"The pairs of {plural(len(records), 'matchday')} were made again, with {here}" if records else None
    makers = listing(dict.fromkeys(f"{record.library} {record.version}" for record in taken.values()))
    return (
        f"The pairs of matchday {listing(map(str, taken))} were taken from the record, since {makers} made them and "
        f"this is {here}. They were checked only for repeats, second byes and colours"
    )


def _tally(verification: Verification, state: TournamentState) -> str:
    results = verification.verified(state)
    if failures := sum(failure.tournament == state.id for failure in verification.failures):
        return f"FAILED, with {plural(failures, 'fault')}"
    if state.draw is None or state.tournament.stored_draw is None:
        return "no draw yet, so nothing to verify"
    if state.tournament.config.is_live:
        return f"verified {listing(['the draw', *count_results(results)])}"
    rounds = state.draw.beacon_rounds.union(*(played.beacon_rounds for played in results))
    checked = f"{plural(len(rounds), 'beacon round')} checked"
    checked += "" if state.tournament.game.is_played_elsewhere else f", {plural(count_seals(results), 'seal')} opened"
    return f"verified {listing(['the draw', *count_results(results)])} ({checked})"


def _why_no_result(match: Match) -> str:
    if match.wait is None and match.is_live:
        return "has no score yet"
    if match.wait is None:
        return f"has no result yet: its {'next ' * bool(match.turn_results)}reveal is at {iso(match.reveal)}"
    if match.wait.cause is Cause.DUE:
        return "is due, and has no result yet"
    return f"has no result yet, because {match.wait.reason}"


def chain_of_evidence(state: TournamentState, match: Match, agrees: bool) -> Iterator[str]:
    """Yield the lines that explain one match from the replay's values.

    `agrees` says that the stored result has the same.
    """
    tournament, played = state.tournament, match.latest_result
    fighters = played.fighters if played else match.fighters
    yield f"{state.id} {match.id}: " + " v ".join(tournament.entry(one).name if one else "?" for one in fighters)
    yield ""
    if match.is_live:
        yield _step("Pace", "live, so it has no deadline")
    else:
        yield from _window_steps(tournament, match.windows[0])
    if played is None:
        if agrees:
            yield ""
            yield f"It {_why_unplayed(match)}."
        return

    if tournament.game.is_played_elsewhere:
        for name, report in scores_for(state, match, played.fighters).items():
            who = f"{name} reports" if name else "the host enters"
            yield _step("Score", f"{who} {spelled(report.score, played.fighters)}")
        for ruling, _ in match.corrections:
            yield _step(
                "Corrected", f"by ruling {tournament.number_of(ruling)}, to {spelled(ruling.score, played.fighters)}"
            )
    else:
        yield from _beacon_steps(state, match, played)
    if played.count:
        yield _step("Votes", ", ".join(map("{} {:,}".format, played.fighters, played.count.votes)))
    for window, both in zip(match.windows, played.orders_by_turn, strict=False):
        if window.turn > 1:
            yield ""
            yield f"Turn {window.turn}"
            yield from _window_steps(tournament, window)
        for fighter, used in zip(played.fighters, both, strict=True):
            yield from _orders_steps(tournament.game, fighter, used, window.turn)
    yield from _dice_steps(state, match, played)
    if played.is_paused:
        yield _step("So far", f"{raw_text(narrate(state, played).headline)}. It {_why_unplayed(match)}")
    else:
        result = f"{f'{played.winner} wins' if played.winner else 'no winner'}: {played.outcome.ending}"
        yield _step("Result", result + ("; a later ruling supersedes it" if match.superseded else ""))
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


def _window_steps(tournament: Tournament, window: Window) -> Iterator[str]:
    has_moved = window.earlier_rounds or window.deadline != window.scheduled
    yield _step("Deadline", iso(window.deadline) + (", as moved" if has_moved else ""))
    yield _step("Reveal", f"{iso(window.reveal)}: the deadline, plus {tournament.config.schedule.grace} of grace")


def _why_unplayed(match: Match) -> str:
    if match.rematch:
        return f"was never {'finished' if match.turn_results else 'fought'}: a ruling replaced it with {match.rematch}"
    if match.outcome and match.turn_results:
        return f"was then settled by a ruling ({match.outcome.ending})"
    if match.outcome:
        return f"was settled without a fight ({match.outcome.ending}), so it has no result file"
    return _why_no_result(match)


def _beacon_steps(state: TournamentState, match: Match, played: Played) -> Iterator[str]:
    chain = state.tournament.chain
    if not (played.beacon_rounds or played.seed):
        dice = "the host's dice" if state.tournament.config.has_hosts_dice else "no dice"
        yield _step("Beacon", f"not needed: this match has {dice} and no seals")
    reveals = {window.beacon_round for window in match.windows}
    for number in sorted(played.beacon_rounds):
        why = "the first at or after the reveal" if number in reveals else "that of an earlier reveal"
        why = "that of the draw" if any(not seed.turn and seed.beacon_round == number for seed in played.seeds) else why
        yield _step("Beacon round", f"{number} of {chain.name}, due at {iso(chain.time_of(number))}: {why}")
        yield _step("Signature", (state.inquiry.signature(number) or b"").hex())
        yield _step("", f"It is valid under the beacon's public key. See {round_path(chain.name, number)}")
        if chain.relays:
            yield _step("", f"Compare it with {chain.relays[0].rstrip('/')}/{chain.hash}/public/{number}")


def _orders_steps(game: Rulebook, fighter: str, used: OrdersUsed, turn: int) -> Iterator[str]:
    if used.envelope:
        yield _step("Seal", f"{fighter}'s is locked to round {used.envelope.round}, and its SHA-256 is")
        yield _step("", used.envelope.digest)
    if used.dud:
        yield _step("", f"It gave no orders: {used.dud.explanation}.")
    if used.orders is None:
        is_plan = turn > 1 and not game.asks
        yield _step("Orders", f"{fighter} has no new ones, so the plan goes on" if is_plan else f"{fighter} has none")
        return
    if used.repeated_from:
        source = f"{fighter} repeats those of {used.repeated_from}"
    else:
        source = f"{fighter}'s seal opened to" if used.envelope else f"{fighter}'s were open, for anyone to read"
    yield _step("Orders", f"{source}:")
    yield from (_step("", text) for text in game.orders_format.describe(used.orders, turn))


def _dice_steps(state: TournamentState, match: Match, played: Played) -> Iterator[str]:
    if played.fight is None:
        return
    chosen = state.tournament.config.seed
    for seed in played.seeds:
        signature = "the signature's bytes" + f", for round {seed.beacon_round}" * (len(played.seeds) > 1)
        source = f'the chosen seed, "{printable(chosen)}"' if chosen else signature
        if len(played.seeds) > 1:
            yield _step(
                "Dice", f"after turn {seed.turn}" if seed.turn else "before the first turn, from the draw's round"
            )
        yield _step("Randomness", seed.randomness)
        yield _step("", f"It is the SHA-256 of {source}.")
        yield _step("Seed", seed.seed)
        yield _step("", f'It is the SHA-256 of "<randomness>:{state.id}:{match.id}".')
        yield _step("Rolls", 'Roll i comes from the first 12 hex digits of the SHA-256 of "<seed>:<i>".')
        yield from _roll_steps(played, seed.rolls)
    if state.tournament.config.has_hosts_dice:
        yield _step(
            "Rolls", f"The host threw them, and recorded them in {state.tournament.path(FileKind.ROLLS, match.id)}"
        )
        yield from _roll_steps(played, played.fight.rolls)


def _roll_steps(played: Played, rolls: Sequence[Roll]) -> Iterator[str]:
    for roll in rolls:
        thrower = "" if roll.side is None else f", {played.fighters[roll.side]}"
        yield _step("", f"{f'roll {roll.number}':<9} {roll.die.name:>4} = {roll.face:<3} {roll.purpose}{thrower}")
