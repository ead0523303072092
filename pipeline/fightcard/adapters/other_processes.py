"""Plays `check_game`'s fights again in other processes, in each of which a set of texts has another order."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Iterator

import cloudpickle  # unlike pickle, it carries a lambda, and a game that is made in a test or a script

from fightcard.api import Game

# Even a set of two words is in another order under at least one of these, 255 times in 256.
_HASH_SEEDS = "12345678"
_PROGRAM = """
import pickle, sys
out, sys.stdout = sys.stdout, sys.stderr
sys.path[:] = pickle.load(sys.stdin.buffer)
from fightcard.api._checking import digests
game, fights = pickle.load(sys.stdin.buffer)
print("loaded", file=out)
for digest in digests(game, fights):
    print(digest, file=out)
"""


def digests_elsewhere(game: Game, fights: int) -> Iterator[list[str]]:
    """Yield each process's digests. A game that cannot be carried there may yet be sound, so that is only a warning."""
    try:
        message = pickle.dumps(sys.path) + cloudpickle.dumps((game, fights))
    except (TypeError, pickle.PicklingError) as error:
        warnings.warn(f"{game.title} could not be checked in another process: {error}", stacklevel=3)
        return
    for seed in _HASH_SEEDS:
        environment = os.environ | {"PYTHONHASHSEED": seed}
        ran = subprocess.run([sys.executable, "-c", _PROGRAM], input=message, capture_output=True, env=environment)
        has_loaded, *found = ran.stdout.decode().split() or [""]
        if not has_loaded:
            cause = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            warnings.warn(f"{game.title} could not be checked in another process: {cause}", stacklevel=3)
            return
        yield found
