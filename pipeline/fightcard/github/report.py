"""What a run of intake did, which is told to the log as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.faults import Fault, Faults
from fightcard.gate.review import Answer, Review
from fightcard.github.api import ApiError, RateLimited

UNFINISHED = "not finished"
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
    failures: list[Fault] = field(default_factory=list)
    # Whether an answer is left for the next run to make.
    owes_answer: bool = False
    _limits: list[datetime] = field(default_factory=list)

    @property
    def as_of(self) -> datetime:
        """What was due by this time may be resolved without overtaking any hand-in, unless there are `failures`."""
        return min([self.looked_at, *self._limits])

    def conclude(self, number: int, login: str, outcome: str, faults: Sequence[Fault] = ()) -> None:
        """An outcome is told again only to head its faults."""
        if faults or self.outcomes.get(number) != outcome:
            self.tell(f"#{number} from {login or 'a deleted account'}: {outcome}")
        for fault in faults[:_MOST_FAULTS]:
            self.tell("  " + " ".join(fault.lines()[:2]))
        self.outcomes[number] = outcome

    def fail(self, number: int, login: str, cause: str | ApiError | Faults) -> None:
        """It holds up the results, as it may be a punctual hand-in."""
        why = cause.faults[0].message if isinstance(cause, Faults) else cause
        self.failures.append(Fault("", f"#{number} could not be finished: {why}", TRY_AGAIN))
        self.conclude(number, login, UNFINISHED)

    @contextmanager
    def answering(self, number: int) -> Iterator[None]:
        """One that cannot be made holds nothing up. One that GitHub forbids, as on a locked issue, is not owed."""
        try:
            yield
        except ApiError as error:
            self.tell(f"#{number} could not be answered: {error}")
            self.owes_answer |= error.may_pass or isinstance(error, RateLimited)
            if isinstance(error, RateLimited):
                raise

    def turn_down(self, review: Review) -> str:
        """Gives its outcome."""
        if review.answer is Answer.LEAGUE_BROKEN:
            self.failures += review.league_faults
        elif review.answer is Answer.TOO_EARLY and review.resolve_until:
            self._limits.append(review.resolve_until)
        return _NOT_TAKEN[review.answer]
