"""Acting as a host does: pasting what `status` prints."""

import shlex

from tests.support.cli import fightcard


def printed_commands(text):
    lines = (line.strip() for line in text.splitlines())
    return [shlex.split(line)[1:] for line in lines if line.startswith("fightcard ")]


def paste(command, stdin=""):
    return fightcard(*command, stdin=stdin).ok()


def rule(cup, kind, *arguments, now, reason="The host says so."):
    return cup.league.run("rule", kind, cup.id, *arguments, "--reason", reason, "--yes", now=now)


def level_for_fourth(league):
    """A duel of five whose table is over, with dusk and ember level."""
    cup = league.duel(5)
    for matchday in range(1, 6):
        cup.hand_in(matchday, {"dusk": 5, "ember": 5})
    league.resolve()
    return cup
