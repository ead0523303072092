"""The data behind the forms on a match's page. Templates know it as `forms`."""

from __future__ import annotations

import json
from functools import cached_property

from fightcard.beacon.chain import Chain
from fightcard.beacon.envelope import Envelope
from fightcard.core.text import printable
from fightcard.league.hand_ins import PURCHASES
from fightcard.league.paths import FileKind
from fightcard.referee.inputs.orders import FightersOrders
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site.game_pages import Data
from fightcard.site.league_view import LeagueView
from fightcard.site.model import Site
from fightcard.site.play.openings import Shop, is_open, open_shops

BUNDLE = "js/fightcard-crypto.js"


class MatchForms:
    """The forms of a match's page.

    Each method gives plain data for one form's script, or None where the match has no such form now.
    """

    def __init__(self, site: Site) -> None:
        self._site = site
        self.has_crypto = site.has_static(BUNDLE)

    def orders(self, state: TournamentState, match: Match) -> Data | None:
        if not (state.tournament.game.orders and match.contestants and is_open(state, match)):
            return None
        return league_data(self._site, state) | {
            **self._site.games[state.tournament.game.id].for_rules(state.tournament.config.house_rules),
            "match": str(match.id),
            "turn": match.turn,
            "damage_taken": match.turn_results[-1].outcome.damage_taken if match.turn_results else (0, 0),
            "to_the_death": match.in_bracket,
            "chain": chain_data(state.tournament.chain),
            "round": match.beacon_round,
            "can_seal": self.has_crypto,
            "fighters": [self._fighter(state, match, fighter) for fighter in match.contestants],
        }

    def ballot(self, state: TournamentState, match: Match) -> Data | None:
        tournament = state.tournament
        if not (tournament.game.crowd and is_open(state, match)):
            return None
        # This maps the name on each ballot to the fighter whose it is, if any.
        voters = dict.fromkeys(tournament.config.voters, "") | {
            voter: each for each in state.field for voter in tournament.voters_of(each)
        }
        playing = tournament.voters_in(match.contestants or ())
        cast = tournament.ballots.get(match.id, {})
        return league_data(self._site, state) | {
            "folder": f"{tournament.folder}/{FileKind.BALLOT}/{match.id}",
            "voters": {
                voter: {"fighter": fighter, "by_message": voter not in tournament.logins}
                for voter, fighter in sorted(voters.items())
                if voter not in playing
            },
            "cast": {login: {"path": filed.document.path} for login, filed in cast.items()},
        }

    def purchase(self, state: TournamentState, match: Match) -> Data | None:
        if (shop := self._shops.get(match)) is None:
            return None
        tournament, fighter = state.tournament, shop.fighter
        filed = tournament.file_of(PURCHASES, match.id, fighter)
        if filed and any(notice.path == filed.document.path for notice in state.void):
            return None  # it is more than the fighter can afford, and a purchase can only be added to
        return league_data(self._site, state) | {
            "path": tournament.path_of(PURCHASES, match.id, fighter),
            "login": " or ".join(tournament.entry(fighter).logins) or None,
            "replaces": filed is not None,
            "balance": state.balance(fighter),
            "items": [item.model_dump() for item in tournament.config.items],
            "bought": [item.model_dump() for item in filed.value.items] if filed else [],
        }

    def shop(self, match: Match) -> Shop:
        return self._shops[match]

    def dice(self, state: TournamentState, match: Match) -> Data:
        """Return the evidence to show for a match's dice.

        The script is given only the rest, so that it checks what the reader sees.
        """
        tournament, chain = state.tournament, state.tournament.chain
        seeds = match.latest_result.seeds if match.latest_result else ()
        timing = {"name": chain.name, "genesis_time": chain.genesis_time, "period": chain.period}
        return {
            "chosen": tournament.config.seed,
            "beacon": chain,
            "seeds": [
                {
                    "turn": seed.turn,
                    "reveal": match.windows[seed.turn - 1].reveal if seed.turn else tournament.config.draw_time,
                    "round": seed.beacon_round,
                    "signature": (state.inquiry.signature(seed.beacon_round) or b"").hex(),
                    "seed": seed.seed,
                    "rolls": " ".join([f"{roll.die.name}:{roll.face}" for roll in seed.rolls]),
                }
                for seed in seeds
                if seed.rolls or len(seeds) == 1
            ],
            "script": {
                "grace": tournament.config.schedule.grace.span.total_seconds(),
                "chain": chain_data(chain) | timing,
                "is_practice": chain.is_practice,
                "is_chosen": bool(tournament.config.seed),
            },
        }

    @staticmethod
    def quoted(text: str) -> str:
        """Quote text as a string that both TOML and JSON read back exactly."""
        return printable(json.dumps(text, ensure_ascii=False))

    def _fighter(self, state: TournamentState, match: Match, fighter: str) -> Data:
        tournament = state.tournament
        entry, filed = tournament.entry(fighter), tournament.orders_for(match.id, match.turn).get(fighter)
        return {
            **entry.build,
            "id": fighter,
            "login": " or ".join(entry.logins) or None,
            "path": filed.document.path if filed else tournament.path(FileKind.ORDERS, match.id, fighter, match.turn),
            "handed_in": filed is not None,
            "digest": filed.value.digest if filed and isinstance(filed.value, Envelope) else None,
            "standing": FightersOrders().handed_in(state, match, fighter),
            **self._site.games[tournament.game.id].for_orders(state, match, fighter),
        }

    @cached_property
    def _shops(self) -> dict[Match, Shop]:
        return {match: shop for state in self._site.states for match, shop in open_shops(state).items()}


def chain_data(chain: Chain) -> Data:
    return {"public_key": chain.public_key.hex(), "hash": chain.hash}


def league_data(site: LeagueView, state: TournamentState) -> Data:
    """Return what every form's script needs to know of the league."""
    settings = site.settings
    return {
        "league": site.storage_name,
        "repository": settings.repository,
        "branch": settings.branch,
        "tournament": state.id,
    }
