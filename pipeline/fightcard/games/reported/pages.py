"""The rules of reporting, the form, and who reported what."""

from __future__ import annotations

from typing import ClassVar

from fightcard.core import limits
from fightcard.league.hand_ins import REPORTS
from fightcard.referee.inputs.scores import HOST, awaits_reports, scores_for
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.claims import claimed, what_follows
from fightcard.site.game_pages import Data, GamePages
from fightcard.site.play.match_forms import league_data
from fightcard.site.play.moves import rival_of, usual_scores
from fightcard.site.play.openings import is_open


class ReportedPages(GamePages):
    templates: ClassVar = {"rules": "reported/rules.html", "score": "reported/score.html"}
    about = "Chess, a video game, a card game: play it where you like, and report the score here."

    def for_score(self, state: TournamentState, match: Match) -> Data:
        """Return the score form's data.

        `claims` are by fighter, and the host's has an empty name. `form` is None once reports have closed.
        """
        pair = match.result.fighters if match.result else match.contestants
        claims = scores_for(state, match, pair) if pair else {}
        is_asked = is_open(state, match) and HOST not in claims
        return {
            "pair": pair,
            "claims": claims,
            "claimed": claimed(state, match),
            "follows": what_follows(state, match),
            "usual": list(usual_scores(self.site.views[state.id], match)),
            "form": self._form(state, match) if pair and is_asked else None,
        }

    def _form(self, state: TournamentState, match: Match) -> Data:
        tournament = state.tournament
        filed = tournament.filed(REPORTS).get(match.id, {})
        fighters = [
            {
                "id": fighter,
                "name": tournament.entry(fighter).name,
                "login": " or ".join(tournament.entry(fighter).logins) or None,
                "path": tournament.path_of(REPORTS, match.id, fighter),
                "replaces": fighter in filed,
                "rival": rival_of(state, match, fighter),
            }
            for fighter in match.contestants or ()
        ]
        limit = {"most": limits.SCORE, "longest_source": limits.TEXT_LENGTH, "needs_winner": match.needs_winner}
        limit["lowest_wins"] = tournament.config.house_rules.scale.is_lowest_best
        is_late = awaits_reports(match) and state.now >= match.closes
        return league_data(self.site, state) | limit | {"fighters": fighters, "is_late": is_late}
