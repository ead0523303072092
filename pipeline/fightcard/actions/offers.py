"""Where an action stands on the host's screens, and when. An action's function declares that with `@offered`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Subject = Literal["league", "tournament", "match", "fighter", "ruling"]
FINAL = "This cannot be undone."


@dataclass(frozen=True)
class Offer:
    """A button, and the form that it opens. The subject fills the action's first field of its kind."""

    label: str
    on: Subject
    # It is given the TournamentState, and then the Match, the fighter's id or the ruling's number, if that is the
    # subject. For the league, it is given the League.
    when: Callable[..., object] = lambda *_: True
    _: KW_ONLY
    # It is what a host most likely came for, so its form is open at once, or its button stands first.
    is_main: bool = False
    # A screen shows this warning, and asks twice.
    caution: str = ""
    # A sentence that says what it does, if the label leaves any doubt.
    help: str = ""
    # The names of the fields that the form leaves out, of those that it folds away under "More options", and of the
    # optional ones that it insists on.
    omits: Collection[str] = ()
    folds: Collection[str] = ()
    needs: Collection[str] = ()
    # Values that the form sends without asking.
    gives: Mapping[str, Sequence[str]] = field(default_factory=dict)


def offered(*offers: Offer) -> Callable[[Function], Function]:
    """Declare an action's offers. One that declares none is listed under its tournament, or else under the league."""

    def declare(function: Function) -> Function:
        vars(function)["offers"] = offers
        return function

    return declare
