"""Changing the league's settings and a tournament's, for a host who has no editor at hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated, Any

from fightcard.actions.arguments import KeysOf, Pairs
from fightcard.actions.lateness import lateness_warnings
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.beacon.chain import PRACTICE
from fightcard.core import limits
from fightcard.core.described import About, as_written
from fightcard.core.faults import Faults, Problem, Problems, WrongCall
from fightcard.core.ids import parse_login
from fightcard.core.schema import plain_key
from fightcard.core.text import listing, shorten
from fightcard.core.times import Duration, display, zone
from fightcard.core.values import Instant, OneOf, Parsed, TimeZone, Words
from fightcard.formats.registry import FORMATS, parse_stage
from fightcard.league import toml_text
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.editing import with_keys
from fightcard.league.paths import LEAGUE_FILE, TOURNAMENTS, FileKind, filed_path
from fightcard.league.settings import stated_zone
from fightcard.league.starter import usual_dates
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState

_IMAGES = "content/images/"
DEFAULT = "default"
_NEARLY_A_YEAR = timedelta(days=330)
_SWITCH = {"on": True, "off": False}
_KEYS_HELP = f"Any key of tournament.toml: max_fighters=16, schedule.grace=2h. The value `{DEFAULT}` removes one."

Keys = Annotated[Pairs, KeysOf("tournament"), About("Settings", _KEYS_HELP, metavar="KEY=VALUE")]
LeagueKeys = Annotated[Pairs, KeysOf("league"), About("Settings", "Any key of league.toml.", metavar="KEY=VALUE")]
Name = Annotated[str | None, Words(limits.NAME_LENGTH), About("Name", "The league's name.")]
Zone = Annotated[str | None, TimeZone(), About("Time zone", "Such as Europe/London.", metavar="ZONE")]
Login = Annotated[str | None, Parsed(parse_login), About("GitHub login", "A GitHub login.", metavar="LOGIN")]
Remind = Annotated[
    str | None,
    OneOf([*_SWITCH]),
    About("Remind players", "Mention players a day before they are due.", metavar="on|off"),
]
Tell = Annotated[
    str | None, OneOf([*_SWITCH]), About("Tell the hosts", "Mention the hosts when something waits.", metavar="on|off")
]

_NOTHING_MOVES = "No deadline moves: the tournaments that exist keep their schedules, and show them in the new zone."


@dataclass(frozen=True)
class Dates:
    signups_close: Annotated[datetime | None, Instant("future"), About("Sign-ups close")] = None
    first_deadline: Annotated[
        datetime | None,
        Instant("future", after="signups-close"),
        About("First deadline", "When the first matches are due."),
    ] = None
    every: Annotated[Duration | None, About("Time between deadlines", metavar="7d|12h")] = None

    def keys(self, zone_name: str) -> dict[str, Any]:
        """Return the keys of tournament.toml that were given."""
        times = {"signups_close": self.signups_close, "schedule.first": self.first_deadline}
        keys: dict[str, Any] = {key: time.astimezone(zone(zone_name)) for key, time in times.items() if time}
        return keys | ({"schedule.every": str(self.every)} if self.every else {})


@offered(
    Offer(
        "Settings",
        "tournament",
        help="Its name, dates, stages and rules.",
        omits=["signups-close", "first-deadline", "every"],
    )
)
def configure(context: Context, tournament: TournamentState, keys: Keys = (), *, dates: Dates) -> Plan:
    changed = read_keys(keys, dates.keys(tournament.tournament.timezone))
    following = _with_pace(tournament, changed) | dict.fromkeys(_lost_with_format(tournament, changed))
    changed |= {key: value for key, value in following.items() if key not in changed}
    plan, league_state = _plan_keys(context, tournament.tournament.document.path, changed)
    after = league_state.states[tournament.id]
    old, new = tournament.tournament.config, after.tournament.config
    if tournament.tournament.is_drawn or (new.draw_time, new.schedule) == (old.draw_time, old.schedule):
        return plan
    if after.draw_is_due and not (after.tournament.chain.is_practice or tournament.draw_is_due):
        # The beacon round of such a draw is out already, so the host could also pick its lots.
        closes = display(after.tournament.config.signups_close, after.tournament.timezone)
        message = f"{closes} has passed, so the draw would be made at once, and a draw cannot be undone"
        raise Problem(message, "check the year, and choose a time that is still to come", field="signups-close")
    return with_dates_checked(plan, after.tournament.config, context)


def _lost_with_format(state: TournamentState, changed: Mapping[str, Any]) -> Iterator[str]:
    """Yield the keys that a stage has and that its new format cannot take, such as a Swiss's `pairing`."""
    for number, stage in enumerate(state.tournament.config.stages, 1):
        name = str(changed.get(f"stages.{number}.format", stage.format)).lower()
        if name != stage.format and name in FORMATS:
            for key in stage.model_fields_set - {"format"}:
                try:
                    parse_stage({"format": name, key: as_written(getattr(stage, key))})
                except (Problem, Problems):
                    yield f"stages.{number}.{key}"


def _with_pace(state: TournamentState, changed: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keys that go with a change of pace: live play loses its dates, and deadlines gain the usual ones."""
    config, zone_name = state.tournament.config, state.tournament.timezone
    if "schedule.pace" not in changed or (str(changed["schedule.pace"]).lower() == "live") == config.is_live:
        return {}
    if state.tournament.is_drawn:
        raise Problem("the pace cannot change once the draw is made", "start another tournament", field="keys")
    if not config.is_live:
        timed = sorted(config.schedule.model_fields_set - {"pace"})
        return dict.fromkeys(["signups_close", *(f"schedule.{key}" for key in timed)])
    close, first = (moment.replace(tzinfo=zone(zone_name)) for moment in usual_dates(state.now, zone_name))
    weekly = {} if "schedule.deadlines" in changed else {"schedule.first": first, "schedule.every": "7d"}
    return {"signups_close": close, **weekly}


def with_dates_checked(plan: Plan, config: Config, context: Context) -> Plan:
    """Warn of deadlines that are too close together, and have a date confirmed that looks like a wrong year."""
    slips = list(_wrong_years(config, context))
    warnings = [*plan.warnings, *lateness_warnings(config, context.league.settings), *slips]
    return replace(plan, warnings=warnings, needs_confirming=plan.needs_confirming or bool(slips))


def _wrong_years(config: Config, context: Context) -> Iterator[str]:
    if config.is_live:
        return
    close, zone_name = config.signups_close, context.league.settings.timezone
    closes = f"Sign-ups would close on {display(close, zone_name)}"
    if close <= context.now:
        yield f"{closes}, which has passed. The draw is made as soon as two have signed up."
    elif close - context.now > _NEARLY_A_YEAR:
        yield f"{closes}, which is {(close - context.now).days:,} days away. Check the year."
    first = config.schedule.first or next(iter(config.schedule.deadlines), close)
    if first - close > _NEARLY_A_YEAR:
        due = display(first, zone_name)
        yield f"The first deadline would be {due}, {(first - close).days:,} days after sign-ups close. Check the year."


def read_keys(keys: Pairs, others: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Read each KEY=VALUE, and add it to the `others` that options have set. A key to remove gets None."""
    changed = dict(others or {})
    for key, text in keys:
        if plain_key(key) in map(plain_key, changed):
            raise WrongCall(f'`{shorten(key, 60)}` is given twice: give it once, and a list as ["a", "b"]')
        changed[key] = _value(text)
    return changed


@offered(
    Offer(
        "Settings",
        "league",
        help="Its name, hosts, time zone, reminders and rankings.",
        omits=["name", "description", "timezone", "add-host", "remove-host", "remind-players", "tell-hosts"],
    )
)
def settings(
    context: Context,
    keys: LeagueKeys = (),
    *,
    name: Name = None,
    description: Annotated[str | None, "A line for the front page."] = None,
    timezone: Zone = None,
    add_host: Login = None,
    remove_host: Login = None,
    remind_players: Remind = None,
    tell_hosts: Tell = None,
) -> Plan:
    old = context.league.settings.hosts
    hosts = [host for host in dict.fromkeys((*old, add_host)) if host and host != remove_host]
    if remove_host and (remove_host not in old or not hosts):
        raise Problem(f"{remove_host} is {'the only' if remove_host in old else 'no'} host", "add another, or name one")
    given = {
        "name": name,
        "description": description,
        "timezone": timezone,
        "hosts": hosts if add_host or remove_host else None,
        "remind_players": _SWITCH.get(remind_players or ""),
        "tell_hosts": _SWITCH.get(tell_hosts or ""),
    }
    changed = read_keys(keys, {key: value for key, value in given.items() if value is not None})
    plan, league_state = _plan_keys(context, filed_path(context.snapshot.files, LEAGUE_FILE), changed)
    if old and not league_state.league.settings.hosts:
        raise Problem("this would leave the league with no host", "name at least one", field="hosts")
    return plan


@offered(
    Offer(
        "Clear the demo, and make the league your own",
        "league",
        lambda league: league.settings.demo,
        is_main=True,
        needs=["name", "timezone"],
    )
)
def clear_demo(context: Context, *, name: Name = None, timezone: Zone = None) -> Plan:
    """Remove the demo.

    The league need not be sound, and each tournament.toml goes last, so a second try ends what was cut short.
    """
    if not context.league.settings.demo:
        raise Problem("this league holds no demo", "there is nothing to do")
    files = context.snapshot.files
    ids = sorted(_practice_tournaments(files))
    starts = [f"seeds/{PRACTICE.name}/", "content/pages/about.md", "content/images/anvil.svg"]
    starts += (start for one in ids for start in (f"{TOURNAMENTS}/{one}/", f"content/news/{one}"))
    removed = sorted((path for path in files if path.startswith(tuple(starts))), key=_is_settings)
    kept = files.keys() - removed
    removed[:0] = sorted(_portraits(files, removed) - _portraits(files, kept))
    given = {key: value for key, value in {"name": name, "timezone": timezone}.items() if value}
    path = filed_path(files, LEAGUE_FILE)
    keys = dict.fromkeys(["demo", "description", "rankings"]) | given
    lines = [
        f"These go, with their news, their portraits and the About page: {listing(ids)}.",
        *_described(context, given),
    ]
    data = with_keys(path, files[path], keys)
    zones = {one: pinned for one, pinned in _zones_kept(context, path, data).items() if one in kept}
    plan = Plan(zones | {path: data}, lines, removed=removed, removes_first=True)
    context.state_with(plan.changes)
    return plan


def _is_settings(path: str) -> bool:
    return path.startswith(TOURNAMENTS) and path.count("/") == 3 and path.endswith("/tournament.toml")


def _portraits(files: Mapping[str, bytes], paths: Iterable[str]) -> set[str]:
    """Return the pictures named by the roster files among these paths."""
    entries = b"".join(files[path] for path in paths if f"/{FileKind.ROSTER}/" in path)
    images = (path for path in files if path.startswith(_IMAGES))
    return {path for path in images if f'"{path.removeprefix(_IMAGES)}"'.encode() in entries}


def _practice_tournaments(files: Mapping[str, bytes]) -> Iterator[str]:
    for path in filter(_is_settings, files):
        with suppress(Faults):
            if Document.read(path, files[path]).table.get("beacon") == PRACTICE.name:
                yield path.split("/")[2]


def _value(text: str) -> Any:
    """Read a value as TOML if it is valid TOML, or else as text."""
    with suppress(toml_text.Unreadable):
        return toml_text.parse(f"value = {text}")["value"]
    return None if text == DEFAULT else text


def _plan_keys(context: Context, path: str, keys: Mapping[str, Any]) -> tuple[Plan, LeagueState]:
    if not keys:
        raise WrongCall("give something to change")
    old = context.snapshot.files.get(path, b"")
    data = with_keys(path, old, keys)
    kept = _zones_kept(context, path, data) if path == filed_path(context.snapshot.files, LEAGUE_FILE) else {}
    lines = [*_described(context, keys), *([_NOTHING_MOVES] if kept else [])]
    return Plan(kept | {path: data} if data != old else {}, lines), context.state_with(kept | {path: data})


def _zones_kept(context: Context, path: str, settings: bytes) -> dict[str, bytes]:
    """Write the league's present time zone into its tournaments, if this league.toml gives it another.

    Their times with no offset, and their weeks across a change of the clocks, would otherwise all move.
    """
    old = context.league.settings.timezone
    with suppress(Problem):  # loading the league names a wrong zone, with its line
        if stated_zone(Document.read(path, settings)) != old:
            paths = (one.document.path for one in context.league.tournaments.values() if not one.config.timezone)
            return {one: with_keys(one, context.snapshot.files[one], {"timezone": old}) for one in paths}
    return {}


def _described(context: Context, keys: Mapping[str, Any]) -> Iterator[str]:
    def spell(value: object) -> str:
        if isinstance(value, datetime) and value.tzinfo:
            return display(value, context.league.settings.timezone)
        if isinstance(value, dict):
            return ", ".join(f"{_label(key).lower()} {spell(one)}" for key, one in value.items())
        if isinstance(value, list):
            return "; ".join(map(spell, value)) or "none"
        return ("no", "yes")[value] if isinstance(value, bool) else str(value)

    for key, value in keys.items():
        yield f"{_label(key)}: {'as by default' if value is None else spell(value)}"


def _label(key: str) -> str:
    return key.replace("_", " ").replace(".", ", ").capitalize()
