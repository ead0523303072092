"""All that a host's own game may import, and all that stays the same from one version of fightcard to the next.

docs/own-game.md is the tutorial, and fightcard/games/castles/ the model to copy.
"""

from fightcard.api._game import Fight, Fighter, Game, check_game
from fightcard.api._keys import Choice, Number, Numbers

__all__ = ["Choice", "Fight", "Fighter", "Game", "Number", "Numbers", "check_game"]
