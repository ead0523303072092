"""The one place in shared code that names the games."""

from collections.abc import Mapping

from fightcard.games.contract import Game
from fightcard.games.deathmatch.game import Deathmatch
from fightcard.games.duel.game import Duel

GAMES: Mapping[str, Game] = {game.id: game for game in (Duel(), Deathmatch())}
