"""One tournament as the host's screens need it: its matches, fighters and rulings, each with what can be done now."""

from __future__ import annotations

from collections.abc import Sequence

from fightcard.actions.arguments import Requires
from fightcard.core.faults import Faults, Problem
from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.referee.inputs.scores import HOST, scores_for
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.recap import standing_note
from fightcard.reports.stages import heat_title
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.wording import figure
from fightcard.site.game_pages import Data
from fightcard.site.host.declared import Offered, all_offered, controls_of, meaningless_in, plain
from fightcard.site.model import Site
from fightcard.site.play.match_forms import chain_data
from fightcard.site.tournament_view import TournamentView


def offered_in(state: TournamentState, subject: str) -> list[Offered]:
    """Return the offers on this kind of subject whose actions suit the tournament."""
    return [
        one
        for one in all_offered()
        if one.offer.on == subject and all(_meets(state, field.requires) for field in one.action.fields)
    ]


def _meets(state: TournamentState, requires: Requires | None) -> bool:
    try:
        if requires:
            requires.check(state)
    except (Problem, Faults):
        return False
    return True


def open_keys(offered: Sequence[Offered], *subject: object) -> list[str]:
    return [one.key for one in offered if one.offer.when(*subject)]


def _offers(offered: Sequence[Offered], state: TournamentState, subject: object) -> Data:
    """Say what can be done about a match or a fighter now."""
    now = [one for one in offered if one.offer.when(state, subject)]
    return {"offers": [one.key for one in now], "among": _choices(now, state, subject)}


def _choices(offered: Sequence[Offered], state: TournamentState, *subject: object) -> Data:
    """Give the choices of the fields that have only some: those that depend on a subject, or with none the others."""
    return {
        f"{one.key} {field.name}": field.among.groups(state, *subject)
        for one in offered
        for field in one.action.fields
        if field.among and field.among.is_by_subject == bool(subject)
    }


def tournament_data(site: Site, view: TournamentView) -> Data:
    state, tournament, game = view.state, view.state.tournament, view.game
    on = {subject: offered_in(state, subject) for subject in ("tournament", "match", "fighter", "ruling")}
    fighters = [
        {
            "id": fighter,
            "name": name,
            "note": "reserve"
            if fighter in tournament.left_out - state.arrivals.keys()
            else standing_note(state, fighter).strip(" ()"),
            "entry": plain(tournament.entry(fighter)),
            **_offers(on["fighter"], state, fighter),
        }
        for fighter, name in sorted(view.names.items(), key=lambda item: item[1].casefold())
    ]
    rulings = [
        {
            "id": str(number),
            "kind": ruling.kind,
            "date": iso(ruling.date),
            "reason": ruling.reason,
            "fighters": [fighter for _, fighter in ruling.fighters],
            "matches": [str(match.id) for match in touched[:3]],
            "revoked_by": view.revoked_by(ruling),
            "offers": open_keys(on["ruling"], state, number),
        }
        for number, ruling, touched in view.rulings
    ]
    matches = (
        match
        for match in (*state.current_matches, *state.unagreed)
        if match.is_needed and (any(match.fighters) or not match.is_decided)
    )
    sealing = game.orders and {
        "game": game.id,
        "chain": chain_data(tournament.chain),
        **site.games[game.id].for_rules(game.house_rules),
    }
    return {
        "id": state.id,
        "game": game.id,
        "folder": tournament.folder,
        "is_drawn": state.draw is not None,
        "is_played_elsewhere": game.is_played_elsewhere,
        "is_live": view.config.is_live,
        "is_open": tournament.is_open,
        "words": view.config.words.swaps,
        "sides": view.config.house_rules.side_names,
        "settings": plain(view.config),
        "entry": controls_of(game.entry_model),
        "build": [
            field.alias or key for key, field in game.entry_model.model_fields.items() if key not in Entry.model_fields
        ],
        "meaningless": list(meaningless_in(view.config)),
        "offers": open_keys(on["tournament"], state),
        "among": _choices([one for offered in on.values() for one in offered], state),
        "fighters": fighters,
        "matches": [_match(view, match, on["match"]) | site.games[game.id].for_host(state, match) for match in matches],
        "rulings": rulings,
        "sealing": sealing or None,
    }


def _match(view: TournamentView, match: Match, offered: Sequence[Offered]) -> Data:
    state = view.state
    title = heat_title(state, match) if len(match.fighters) > 2 and not state.ladder else state.title(match.id)
    if len(match.fighters) == 2 and not state.ladder and MatchId(match.id.matchday, 2) in state.bouts:
        title += f", bout {match.id.bout}"
    data: Data = {
        "id": str(match.id),
        "title": state.tournament.words.say(title),
        "fighters": match.fighters,
        **_offers(offered, state, match),
    }
    if match.needs_winner:
        data["needs_winner"] = True
    if match.is_decided:
        score = match.result.outcome.score if match.result and not match.superseded else None
        return data | {"result": _result(view, match), "score": score if view.game.is_played_elsewhere else None}
    if not match.is_live:
        data |= {"deadline": iso(match.deadline), "turn": match.turn}
    if view.game.orders:
        data["rounds"] = [window.beacon_round for window in match.windows]
    if view.game.is_played_elsewhere and match.contestants:
        data["reports"] = [
            f"{'You have entered' if who == HOST else f'{view.names[who]} reports'} "
            f"{_score([report.score[fighter] for fighter in match.contestants])}."
            for who, report in scores_for(state, match, match.contestants).items()
        ]
    return data


def _score(scores: Sequence[float]) -> str:
    return ("–" if len(scores) == 2 else ", ").join(figure(score).text for score in scores)


def _result(view: TournamentView, match: Match) -> str:
    if match.result and not match.superseded and view.game.is_played_elsewhere and match.result.outcome.score:
        return _score(match.result.outcome.score)
    if not match.contestants:
        return "No opponent"
    if match.winner:
        return f"{'Awarded to' if match.award else 'Won by'} {view.names[match.winner]}"
    return "Nobody won"
