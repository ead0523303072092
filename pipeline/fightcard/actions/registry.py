"""Every action, by the words of its command. Nothing heavy is imported until one is loaded, so `--help` is quick."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from fightcard.actions.arguments import Action


class Listed(NamedTuple):
    # This names a function in this package, as module.function.
    function: str
    summary: str
    # A ruling always needs confirming.
    needs_confirming: bool = False


GROUPS = {"rule": "Make a ruling: see what it changes, then add it to rulings.toml."}
ACTIONS = {
    "new": Listed("starting.new", "Start a tournament."),
    "configure": Listed("configuring.configure", "Change a tournament's dates, or any other of its settings."),
    "add": Listed("entries.add", "Sign a fighter up. After the draw, as a reserve."),
    "add-names": Listed("newcomers.add_names", "Sign up everyone in a list of names, one to a line."),
    "edit": Listed("newcomers.edit", "Change a fighter's name, or any other key of their entry."),
    "import": Listed("importing.import_sheet", "Turn a CSV sheet, such as one of sign-ups, into the league's files."),
    "import-results": Listed(
        "history.import_results",
        "Bring in a finished tournament: a sheet, a TRF file or Challonge's JSON.",
        needs_confirming=True,
    ),
    "remove": Listed("removing.remove", "Remove an entry before the draw, or a tournament that has no result."),
    "start": Listed("live.start", "Close a live tournament's sign-ups, and make its draw now."),
    "next": Listed("live.next_", "Pair a live tournament's next matchday, or begin its next stage."),
    "finish": Listed("ladder.finish", "End a ladder. Its table gives the final places."),
    "hand-in": Listed("handing_in.hand_in", "File what came in private messages: all of it, or nothing."),
    "poll": Listed("entering.poll", "Enter a match's votes. Entered after its deadline, they move its dice."),
    "result": Listed("scoring.result", "Enter the score of a match that was played elsewhere. It outranks any report."),
    "rolls": Listed("entering.rolls", "Record the faces of the host's own dice for a match."),
    "news": Listed("news.news", "Put a piece of news on the site."),
    "settings": Listed("configuring.settings", "Change the league's name, time zone, hosts or reminders."),
    "clear-demo": Listed(
        "configuring.clear_demo", "Remove the demo's tournaments, and make the league your own.", needs_confirming=True
    ),
    "rule tiebreak": Listed("rulings.tiebreak", "Order fighters who are level in the table."),
    "rule withdraw": Listed(
        "rulings.withdraw", "Take a fighter out. Played matches stand, and the rest are walkovers."
    ),
    "rule postpone": Listed("rulings.postpone", "Move some matches, or every deadline from a matchday on."),
    "rule enter": Listed("rulings.enter", "Let a reserve join, wherever there is room."),
    "rule latecomer": Listed("newcomers.latecomer", "Sign a fighter up after the draw, and let them join."),
    "rule bye": Listed("swiss.bye", "Leave a fighter out of one matchday of a Swiss, with or without points."),
    "rule pair": Listed("swiss.pair", "Make one pair of a Swiss by hand."),
    "rule matchdays": Listed("swiss.matchdays", "Add matchdays to a Swiss after the draw, or drop its last ones."),
    "rule substitute": Listed("rulings.substitute", "Give a fighter's place, and its points, to a reserve."),
    "rule mend": Listed("rulings.mend", "Mend a mistyped build, before that fighter's first reveal."),
    "rule revoke": Listed("rulings.revoke", "Undo a ruling that nothing played since depends on."),
    "rule score": Listed("scoring.correct", "Correct a score that has stood. The old one stays on show."),
    "rule award": Listed("rulings.award", "Give a match to one fighter, or to neither. A played result stays on show."),
    "rule repeat": Listed("rulings.repeat", "Say that no message came, so that a fighter's last orders are repeated."),
    "rule rematch": Listed("rulings.rematch", "Have a match played again, from the start."),
}


def load_action(name: str) -> Action:
    from fightcard.actions.arguments import Action

    listed = ACTIONS[name]
    module, _, function = listed.function.partition(".")
    plan = getattr(import_module(f"fightcard.actions.{module}"), function)
    return Action(name, listed.summary, plan, listed.needs_confirming or name.startswith("rule "))
