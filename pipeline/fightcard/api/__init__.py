"""All that a host's own game may import, and all that stays the same from one version of fightcard to the next.

docs/own-game.md is the tutorial, and fightcard/games/castles/ the model to copy.
"""

from fightcard.api._checking import check_game
from fightcard.api._fight import Fight
from fightcard.api._fighter import Fighter
from fightcard.api._game import Game
from fightcard.api._keys import Choice, Number, Numbers, Order, Pick, Text

__all__ = ["Choice", "Fight", "Fighter", "Game", "Number", "Numbers", "Order", "Pick", "Text", "check_game"]
