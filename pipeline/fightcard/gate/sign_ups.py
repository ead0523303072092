"""Who may add, change or take back a roster file, and when."""

from __future__ import annotations

from fightcard.core.faults import Problem
from fightcard.core.text import plural
from fightcard.formats.layout import least_field
from fightcard.gate.submission import Case, not_this_phones
from fightcard.league.hand_ins import INPUT_FILES
from fightcard.league.model import Tournament
from fightcard.referee.bans import bans
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry


def permit(case: Case, joining: int) -> None:
    """Refuse a roster change that its author may not make now.

    `joining` counts the fighters that the submission adds.
    """
    if not case.hand_in.is_first:
        case.require_owner()
    if case.hand_in.is_taken_back:
        if case.name not in case.state.reserves or case.name in case.tournament.brought_in:
            _require_open(case, "ask the host to withdraw the fighter")
    elif case.hand_in.is_first and not _may_add_reserve(case):
        _require_open(case, "ask the host for a place as a reserve, or sign up for the next tournament")
        _require_own_id(case)
        _require_room(case, joining)
        _require_draw_unused(case)


def examine(case: Case, after: TournamentState) -> None:
    entry = after.tournament.entry(case.name)
    old = None if case.hand_in.is_first else case.tournament.entry(case.name)
    if old is None and _may_add_reserve(case) and not entry.reserve:
        _require_open(case, "write `reserve = true` in it. A ruling can then let them in")
    if old and old.build != entry.build and case.name not in case.state.reserves:
        _require_open(case, "put the build back: only names can be mended now, unless the host rules so")
    if old and old.reserve != entry.reserve:
        _require_open(case, "put `reserve` back: only a ruling by the host changes who has a place")
        if old.reserve:
            _require_room(case, 1)
    if old and old.public_domain != entry.public_domain and not case.account.is_host:
        _require_open(case, "put `public_domain` back, and ask the host to change it")
    if old and {*old.logins} != {*entry.logins} and (old.team or entry.team) and not case.account.is_host:
        _require_open(case, "put the members back, and ask the host to change them")
    if old is None or (old.github, old.logins) != (entry.github, entry.logins):
        _require_own_account(case, entry, old)
        _require_one_fighter(case, entry, after.tournament)
    if old is None:
        _require_no_ban(case, entry)


def _may_add_reserve(case: Case) -> bool:
    return case.account.is_host and case.tournament.stored_draw is not None and not case.tournament.is_open


def _require_open(case: Case, remedy: str) -> None:
    tournament = case.tournament
    when = "when the host started the tournament" if tournament.config.is_live else f"at {case.when(tournament.began)}"
    refusal = Problem(f"{tournament.id} is over" if tournament.is_open else f"sign-ups closed {when}", remedy)
    case.require_open(case.state.signups_end, case.state.is_roster_closed, refusal)


def _require_own_id(case: Case) -> None:
    """Refuse an id that another account uses elsewhere, since one id in two tournaments is one fighter with one
    record.
    """
    others = [other for other in case.league_state.league.tournaments.values() if case.name in other.roster]
    if not others:
        return
    latest = max(others, key=lambda other: other.began)
    owners = latest.entry(case.name).logins
    if not (case.account.may_act_for(*owners) or case.account.fighter == case.name):
        if case.account.is_at_desk:
            raise not_this_phones(latest.entry(case.name).name)
        whose = case.account.why_not(*owners) if owners else "a player with no GitHub account"
        remedy = "give your file another name. If that fighter is yours, ask the host to sign it up"
        raise Problem(f"the id `{case.name}` is taken: in {latest.id} it belongs to {whose}", remedy)


def _require_room(case: Case, joining: int) -> None:
    tournament, config = case.tournament, case.tournament.config
    size = len(tournament.roster) - len(case.state.reserves) + joining
    if size - len(case.state.refused) > config.max_fighters:
        message = f"the field is full: this tournament takes {plural(config.max_fighters, 'fighter')}"
        raise Problem(message, "ask the host for a place, or sign up for the next tournament")
    try:
        # Barred fighters count here, as a ruling may yet let them in.
        needed = config.lay_out(max(size, least_field(config.stages))).deadlines_needed
        fits = len(config.schedule.take(needed, tournament.schedule_zone)) >= needed
    except Problem:
        fits = False
    if not fits:
        message = f"the field is full: the schedule has no room for {size} fighters"
        raise Problem(message, "ask the host to add deadlines, or sign up for the next tournament")


def _require_draw_unused(case: Case) -> None:
    """Refuse a late sign-up once hand-ins rely on the draw.

    A draw that is due can be worked out before it is written, and one more fighter changes every pairing.
    """
    tournament = case.tournament
    if case.missed and any(INPUT_FILES[kind].decides_match for kind in tournament.inputs):
        message = "sign-ups have closed, and orders or votes are in for the draw as it stands"
        raise Problem(message, "sign up for the next tournament")


def _require_own_account(case: Case, entry: Entry, old: Entry | None) -> None:
    account = case.account
    if account.is_at_desk and not account.is_host:
        _require_own_phone(case, entry, old)
        return
    if _may_set_accounts(case, entry, old):
        return
    own = account.login if account.login in account.logins else min(account.logins, default=None)
    line = f'write github = "{own}"' if own else "ask the host to remove that login from content/accounts.toml"
    if old:
        remedy = "put the accounts back as they were. A member who leaves removes only their own"
        raise Problem("only a host can give a fighter to another account", remedy if old.team else line, ("github",))
    if not entry.logins:
        raise Problem("this names no GitHub account, so you could not hand in for your fighter", line)
    named = [entry.github] if entry.github else entry.logins
    raise Problem(f"this signs up {account.why_not(*named)}", line, ("github" if entry.github else "members",))


def _may_set_accounts(case: Case, entry: Entry, old: Entry | None) -> bool:
    """Tell whether the author stays in the entry or only leaves it, and changes its `github` only if theirs."""
    is_theirs, was = case.account.may_act_for, old.github if old else None
    if was != entry.github and not all(is_theirs(login) for login in (was, entry.github) if login):
        return False
    changed = {*entry.logins} ^ {*old.logins} if old and old.team else ()
    return is_theirs(*entry.logins) or (bool(changed) and all(map(is_theirs, changed)))


def _require_own_phone(case: Case, entry: Entry, old: Entry | None) -> None:
    """Refuse a second fighter from one phone, and a GitHub account that the fighter did not have before."""
    if old is None and (held := case.account.fighter) in case.tournament.roster:
        message = f"this phone has signed up {case.tournament.entry(held).name} already"
        raise Problem(message, "use another phone, or ask the host to add you")
    earlier = (one.entry(case.name) for one in case.league_state.league.tournaments.values() if case.name in one.roster)
    if not any({*entry.logins} == {*one.logins} for one in earlier) and (old or entry.logins):
        raise Problem("only the host can set a GitHub account at the desk", "leave it as it was", ("github",))


def _every_login(case: Case, entry: Entry) -> dict[str, str]:
    """Map each login that the entry's accounts have had to the one that the entry gives."""
    return {known: login for login in entry.logins for known in (login, *case.account_of(login).logins)}


def _require_one_fighter(case: Case, entry: Entry, after: Tournament) -> None:
    logins = _every_login(case, entry)
    for fighter, filed in after.roster.items():
        if fighter != case.name and (shared := logins.keys() & set(filed.value.logins)):
            login = logins[min(shared)]
            message = f"{login} already has a fighter in this tournament, {fighter}, and an account may have one"
            raise Problem(message, f"edit {filed.document.path} instead, or take it back first", ("github",))


def _require_no_ban(case: Case, entry: Entry) -> None:
    followed = case.league_state.followed(case.tournament)
    if followed is None:
        return
    logins = _every_login(case, entry).keys()
    for ban in bans(followed):
        if ban.fighter == case.name or not logins.isdisjoint(followed.tournament.entry(ban.fighter).logins):
            message = f"You Fail It! {ban.fighter} lost {followed.id} {ban.match.id} under that law, and sits this out"
            raise Problem(message, "sign up for the tournament after this one: the bar is on the player, too")
