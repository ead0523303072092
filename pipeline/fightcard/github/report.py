"""This module records what a run of intake did, and writes it to the log as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.faults import Fault, Faults
from fightcard.gate.review import Answer, Review
from fightcard.github.api import ApiError, RateLimited

TRY_AGAIN = "nothing is resolved until intake finishes: mend that, or wait for the next run"
_MOST_FAULTS = 3
_NOT_TAKEN = {
    Answer.REFUSED: "refused",
    Answer.TOO_EARLY: "too early",
    Answer.LEAGUE_BROKEN: "held, as the league itself is broken",
}


@dataclass
class IntakeReport:
    tell: Callable[[str], None]
    # When it last listed the hand-ins.
    looked_at: datetime
    outcomes: dict[int, str] = field(default_factory=dict)
    # The numbers in `outcomes` that are not pull requests.
    issues: set[int] = field(default_factory=set)
    merged: set[int] = field(default_factory=set)
    # These could be neither taken nor refused.
    unfinished: set[int] = field(default_factory=set)
    # Whether a hand-in may be left unread. A league whose own files are broken has `failures` without this.
    is_cut_short: bool = False
    failures: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    # Whether an answer is left for the next run to make.
    owes_answer: bool = False
    _limits: list[datetime] = field(default_factory=list)

    @property
    def as_of(self) -> datetime:
        """What was due by this time may be resolved without overtaking any hand-in, unless there are `failures`."""
        return min([self.looked_at, *self._limits])

    def conclude(self, number: int, login: str, outcome: str, faults: Sequence[Fault] = ()) -> None:
        """Record a hand-in's outcome. The log repeats an outcome only as a heading for its faults."""
        if faults or self.outcomes.get(number) != outcome:
            self.tell(f"#{number} from {login or 'a deleted account'}: {outcome}")
        for fault in faults[:_MOST_FAULTS]:
            self.tell("  " + " ".join(fault.lines()[:2]))
        self.outcomes[number] = outcome
        self.unfinished.discard(number)

    def fail(self, number: int, login: str, cause: str | ApiError | Faults) -> None:
        """Record that a hand-in could not be handled. That holds up the results, since it may be a punctual one."""
        why = cause.faults[0].message if isinstance(cause, Faults) else cause
        self.cut_short(f"#{number} could not be finished: {why}")
        self.conclude(number, login, "not finished")
        self.unfinished.add(number)

    def warn(self, fault: Fault) -> None:
        self.warnings.append(fault)
        self.tell(str(fault))

    def cut_short(self, why: str) -> None:
        self.failures.append(Fault("", why, TRY_AGAIN))
        self.is_cut_short = True

    @contextmanager
    def answering(self, number: int) -> Iterator[None]:
        """Let an answer fail without holding anything up. The next run owes it, unless GitHub forbids it."""
        try:
            yield
        except ApiError as error:
            self.tell(f"#{number} could not be answered: {error}")
            self.owes_answer |= error.may_pass or isinstance(error, RateLimited)
            if isinstance(error, RateLimited):
                raise

    def turn_down(self, review: Review) -> str:
        """Record what follows from a hand-in that was not taken, and return its outcome for the log."""
        if review.answer is Answer.LEAGUE_BROKEN:
            self.failures += review.league_faults
        elif review.answer is Answer.TOO_EARLY and review.resolve_until:
            self._limits.append(review.resolve_until)
        return _NOT_TAKEN[review.answer]
