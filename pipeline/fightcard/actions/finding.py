"""Finding the tournament, match or fighter that someone names. Where there is none, that is a Problem."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.ids import MatchId, slug
from fightcard.core.text import folded, listing, shorten
from fightcard.league.model import Tournament
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.status import versus
from fightcard.rulebook.entry import Entry

Value = TypeVar("Value")


class Signing(NamedTuple):
    """A fighter on one tournament's roster."""

    tournament: Tournament
    fighter: str

    @property
    def entry(self) -> Entry:
        return self.tournament.entry(self.fighter)


def pick_tournament(known: Mapping[str, Value], name: str) -> Value:
    if found := known.get(name.strip().lower()):
        return found
    remedy = did_you_mean(name, known, f"the league has {listing(sorted(known)) or 'none yet'}")
    raise Problem(f"there is no tournament `{shorten(name, 60)}`", remedy)


def latest_first(known: Mapping[str, Tournament]) -> list[Tournament]:
    return sorted(known.values(), key=lambda one: (one.began, one.id), reverse=True)


def pick_match(state: TournamentState, name: str) -> Match:
    if match := state.match(MatchId.parse(name)):
        return match
    remedy = "the schedule gives the ids" if state.draw else "its matches exist once the draw is made"
    raise Problem(f"{state.id} has no match {name}", remedy)


def require_standing(state: TournamentState, match: Match, remedy: str = "") -> None:
    """Refuse a match that a ruling or a bye has done away with. The usual remedies are for the host."""
    if match.rematch:
        raise Problem(f"{match.id} has given way to a rematch", remedy or f"name {state.current(match.id).id} instead")
    if match.is_decided and not match.result:
        raise Problem(f"{match.id} was settled without a fight", remedy or "to have it fought, rule a rematch")


def require_contestants(match: Match) -> tuple[str, ...]:
    """Return a match's fighters, or raise Problem if they are not all known."""
    if match.contestants is None:
        remedy = "enter this once " + ("it is paired" if match.is_live else "the matches before it are resolved")
        raise Problem(f"the fighters of {match.id} are not known yet: it is {versus(match)}", remedy)
    return match.contestants


def find_fighter(state: TournamentState, text: str) -> str:
    return find_signings([state.tournament], text)[0].fighter


def find_signings(tournaments: Sequence[Tournament], text: str) -> list[Signing]:
    """Find one fighter, by id or else by name, in each of these tournaments that has them."""
    found = [Signing(tournament, fighter) for tournament in tournaments for fighter in called(tournament, text)]
    found = [signing for signing in found if signing.fighter == folded(text)] or found
    if len(ids := sorted({signing.fighter for signing in found})) > 1:
        raise Problem(f"more than one fighter is called `{text}`", f"write {listing(ids, 'or')}")
    if not found:
        known = {fighter for tournament in tournaments for fighter in tournament.roster}
        remedy = did_you_mean(slug(text), known, "write the name as the roster has it")
        where = tournaments[0].id if len(tournaments) == 1 else "any tournament"
        raise Problem(f"`{shorten(text, 60)}` is not on the roster of {where}", remedy)
    return found


def called(tournament: Tournament, text: str) -> list[str]:
    """Return the fighters whom this text may mean. A name with the id after it, as namesakes are shown, will do too."""
    wanted = folded(text)
    if wanted in tournament.roster:
        return [wanted]
    names = {
        fighter: {filed.value.name, tournament.entry(fighter).name} for fighter, filed in tournament.roster.items()
    }
    return [fighter for fighter in names if wanted in map(folded, names[fighter])]
