"""Signing a fighter up: from the host's own words, a sheet's row or a player's message."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, Any

from fightcard.actions.arguments import KeysOf, Pairs
from fightcard.actions.finding import find_fighter
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Filing, Plan, plan_filings
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Fault, Faults, Problem, Problems
from fightcard.core.ids import first_free, parse_id, parse_login, slug, transliterated
from fightcard.core.remedies import Way
from fightcard.core.schema import MissingKey, plain_key
from fightcard.core.text import folded, listing, shorten
from fightcard.core.times import display
from fightcard.core.values import Words
from fightcard.league import toml_text
from fightcard.league.paths import FileKind
from fightcard.league.sheets.headers import listed_fields, own_fields
from fightcard.league.writing import to_toml
from fightcard.referee.bans import barred_at, why_barred
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Cause
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.members import split_members

Name = Annotated[str, Words(limits.NAME_LENGTH), About("Name", metavar="NAME")]
Keys = Annotated[
    Pairs,
    KeysOf("entry"),
    About(
        "Other keys",
        "The roster file's keys: github=LOGIN, handle=NAME, id=ID, and any of the game's own. "
        'A team has "member=Ann @LOGIN" for each member.',
        metavar="KEY=VALUE",
    ),
]


def takes_entries(state: TournamentState) -> bool:
    """Tell whether someone who is added now gets a place, and is not a reserve."""
    return not state.finished and (state.draw is None or state.tournament.is_open)


@offered(
    Offer("Add a fighter", "tournament", takes_entries, is_main=True, omits=["replace"]),
    Offer(
        "Add a reserve",
        "tournament",
        lambda state: not (takes_entries(state) or state.finished),
        help="They wait until you give them a place.",
        omits=["replace"],
    ),
)
def add(
    context: Context,
    tournament: TournamentState,
    name: Name,
    keys: Keys = (),
    *,
    replace: Annotated[bool, "Change these keys of a fighter who is on the roster."] = False,
) -> Plan:
    model, roster = (
        tournament.tournament.game.entry_model,
        Roster(context.league_state, tournament, "give the key `id`"),
    )
    table = entry_table(model, [("name", name), *keys])
    if replace and "id" not in table:
        with suppress(Problem):  # then the name only says whose keys these are
            table["id"] = find_fighter(tournament, name)
            del table["name"]
    fighter = parse_id(table.pop("id")) if "id" in table else roster.id_for(name, table.get("github"))
    if old := tournament.tournament.roster.get(fighter):
        table = {**old.value.model_dump(exclude_none=True), **table}
    return plan_filings(context, [roster.file(fighter, parse_entry(model, table), replace)])


def entry_table(model: type[Entry], pairs: Pairs) -> dict[str, Any]:
    """Build a roster file's table from KEY=VALUE, or raise Problem.

    A list is TOML, or items such as `combo=36: Uppercut`.
    """
    lists = {name: key for item, (key, _) in listed_fields(model).items() for name in (item, key)}
    table: dict[str, Any] = {}
    for typed, value in pairs:
        key = typed if typed in model.model_fields else plain_key(typed)
        if key in ("member", "members") and key not in own_fields(model):
            is_toml = value.startswith(("[", "{"))
            table.setdefault("members", []).extend(_items(typed, value) if is_toml else split_members(value))
        elif listed := lists.get(key.rstrip("_0123456789")):
            table.setdefault(listed, []).extend(_items(typed, value))
        elif key in table:
            raise Problem(f"`{shorten(typed, 60)}` is given twice", "give it once")
        else:
            table[key] = value
    return table


def _items(key: str, value: str) -> list[Any]:
    if value.startswith(("[", "{")):
        try:
            items = toml_text.parse_typed(f"items = {value}")["items"]
        except toml_text.Unreadable as error:
            raise Problem(f"{key}: {error.message}", error.remedy) from None
        return items if isinstance(items, list) else [items]
    parts = [text.partition(":") for text in re.split(r"[,;] ?(?=[0-9]+ ?:)", value)]
    if not all(name for _, _, name in parts):
        raise Problem(f"`{shorten(value, 60)}` is not a number and a name", f'write "{key}=36: Infernal Uppercut"')
    return [{"number": number, "name": name} for number, _, name in parts]


def parse_entry(model: type[Entry], table: dict[str, Any]) -> Entry:
    """Validate an entry, or raise Faults that name the key, since there is no line to point to."""
    try:
        return model.parse(table)
    except Problems as error:
        raise Faults(map(_key_fault, error.problems)) from None


def _key_fault(problem: Problem) -> Fault:
    remedy = f"add `{problem.key}={problem.example}`" if isinstance(problem, MissingKey) else problem.remedy
    return Fault("", ": ".join([*map(str, problem.at[:1]), problem.message]), remedy, field="keys")


class Roster:
    """One tournament's roster, as the host adds to it. Its methods raise Problem."""

    def __init__(
        self, league_state: LeagueState, state: TournamentState, hint: str, takes_reserves: bool = True
    ) -> None:
        """Start from the tournament's present roster. `hint` tells the host how to give a fighter's id."""
        self.state, self.tournament, self.hint, self.takes_reserves = state, state.tournament, hint, takes_reserves
        self.takes_reserves &= not self.tournament.is_open
        config = self.tournament.config
        is_drawn = state.is_roster_closed
        lacks_fighters = state.draw_wait is not None and state.draw_wait.cause is Cause.FIELD
        self._is_closed = is_drawn or (state.now >= state.signups_end and not (config.seed or lacks_fighters))
        followed = league_state.followed(self.tournament)
        self._barred = barred_at(followed, config.draw_time) if followed else set()
        self._barred -= set(state.field) if is_drawn else set()
        self._accounts = {filed.value.github: fighter for fighter, filed in self.tournament.roster.items()}
        # A name that the league knows keeps its id, since the id is what makes it the same fighter.
        elsewhere: dict[str, set[str]] = {}
        here: dict[str, set[str]] = {}
        self._owners: dict[str, str | None] = {}
        for tournament in sorted(league_state.league.tournaments.values(), key=lambda one: one.began):
            for fighter, filed in tournament.roster.items():
                self._owners[fighter] = filed.value.github
                known = here if tournament is self.tournament else elsewhere
                known.setdefault(folded(filed.value.name), set()).add(fighter)
        self._ids = elsewhere | here
        self._names = {fighter: name for name, ids in elsewhere.items() for fighter in ids}

    def id_for(self, name: str, login: str | None = None) -> str:
        """Choose a fighter's id.

        `login` is empty for a player who has no account, and None if nothing is said of one.
        """
        ids = sorted(self._ids.get(folded(name), ()))
        if len(ids) > 1:
            raise Problem(f"the league has several fighters called `{name}`", f"{self.hint}: {listing(ids, 'or')}")
        made = ids[0] if ids else slug(name) or self._free_id(name)
        if not made:
            raise Problem(f"no id can be made from `{name}`, and its file needs one", f"{self.hint}, in a-z, 0-9 and -")
        if not ids and made in self._names and made not in self.tournament.roster:
            message = f"`{name}` would take the id `{made}`, and with it the record of a fighter with another name"
            raise Problem(message, f"{self.hint}: `{made}` if it is the same fighter, or else a new one")
        owner = None if made in self.tournament.roster else self._owners.get(made)
        if owner and login is not None and owner != (login and parse_login(login)):
            message = f"`{name}` would take the id `{made}`, and with it the record of @{owner}'s fighter"
            raise Problem(message, f"{self.hint}: `{made}` if it is the same fighter, or else a new one")
        return made

    def _free_id(self, name: str) -> str:
        """Transliterate a name. Many names come out alike, so a number keeps each from another's record."""
        if stem := transliterated(name)[: limits.ID_LENGTH - 5].rstrip("-"):
            stem = first_free(stem, self._owners)
            self._owners[stem], self._ids[folded(name)] = None, {stem}
        return stem

    def file(
        self, fighter: str, entry: Entry, may_replace: bool, is_whole: bool = False, removed: Collection[str] = ()
    ) -> Filing:
        """Return a fighter's roster file.

        A key that `entry` omits stays as it is, but if it `is_whole` only the account and the place do,
        unless they are `removed`.
        """
        tournament = self.tournament
        if fighter in self._barred:
            raise Problem(why_barred(self.state, fighter), "leave this fighter out")
        old = tournament.roster.get(fighter)
        path = old.document.path if old else tournament.path(FileKind.ROSTER, name=fighter)
        was = old.value.model_dump(exclude_none=True) if old else {}
        # A fighter who comes back stays with their account.
        owner = {"github": self._owners[fighter]} if not old and self._owners.get(fighter) else {}
        kept = {key: value for key, value in was.items() if not is_whole or key in {"github", "reserve"} - {*removed}}
        defaults = entry.model_dump(exclude_none=True) if is_whole else {}
        table = {**defaults, **owner, **kept, **entry.model_dump(exclude_none=True, exclude_unset=True)}
        table |= {"reserve": True} if self._is_closed and not old else {}
        differing = [key for key in was | table if key not in table or not _holds(was.get(key), table[key])]
        merged = tournament.game.entry_model.parse({**table, **{key: was[key] for key in was if key not in differing}})
        facts = (
            merged.name,
            merged.github and f"@{merged.github}",
            *map(str, merged.team),
            tournament.game.describe_build(merged),
        )
        summary = f"{fighter}: {', '.join(filter(None, facts))}"
        if not differing:
            return Filing(path, None, summary)
        is_rebuilt = old and fighter not in self.state.reserves and old.value.build != merged.build
        if self._is_closed and (is_rebuilt or (old and "reserve" in differing) or not self.takes_reserves):
            raise self._why_closed(fighter)
        if old and not may_replace:
            message = f"`{fighter}` is on the roster already, and differs in {listing(differing)}"
            ways = (Way.again(f"to replace {path}", replace=True),)
            raise Problem(message, f"for another fighter, {self.hint}", ways=ways)
        if merged.github and (other := self._accounts.setdefault(merged.github, fighter)) != fighter:
            raise Problem(f"{merged.github} has a fighter here already, {other}", "an account may have only one")
        if old:
            summary += f" (replacing its {listing(differing)})"
        elif self._names.get(fighter, folded(merged.name)) != folded(merged.name):
            summary += ". A fighter with another name has had this id, and the two will share a record"
        if merged.reserve and not old:
            summary += f". {fighter} is a reserve, until a ruling lets them in"
        return Filing(path, to_toml(merged.model_dump(exclude_defaults=True)).encode(), summary)

    def _why_closed(self, fighter: str) -> Problem:
        state, tournament = self.state, self.tournament
        if state.ladder:
            return Problem(f"{state.id} is over", "to go on with it, revoke the ruling that finished it")
        if not tournament.is_drawn:
            closed = display(tournament.config.signups_close, tournament.timezone)
            remedy = f"to open it again, move `signups_close` in {tournament.document.path}"
            return Problem(f"the roster of {state.id} closed on {closed}", remedy)
        if self.takes_reserves:
            remedy = "the ruling `mend` corrects a mistyped build, and `enter` lets a reserve in"
            return Problem(f"since the draw, only a ruling can change {fighter}'s build or place", remedy)
        remedy = "delete this row. You can still add a reserve, or edit a name, one at a time"
        return Problem(f"the roster of {state.id} is closed, since its draw has been made", remedy)


def _holds(old: Any, new: Any) -> bool:
    """Tell whether `old` says all that `new` does."""
    if isinstance(new, dict):
        return isinstance(old, dict) and all(_holds(old.get(key), value) for key, value in new.items())
    if isinstance(new, tuple):
        return old is not None and len(old) == len(new) and all(map(_holds, old, new))
    return bool(old == new)
