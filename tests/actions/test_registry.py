"""Each action's arguments are declared once, for every way of reaching it."""

import subprocess
import sys

import pytest

from fightcard.actions.plan import Context
from fightcard.actions.registry import ACTIONS, load_action
from fightcard.adapters.disk import read_snapshot
from fightcard.core.faults import WrongCall
from tests.support.cli import fightcard
from tests.support.leagues import after


@pytest.mark.parametrize("name", ACTIONS)
def test_a_commands_help_names_every_option_of_its_action(name):
    shown = fightcard(*name.split(), "--help").ok().out
    for field in load_action(name).fields:
        assert field.label in shown or field.name.upper() in shown


def test_listing_the_commands_loads_no_action():
    script = "import sys; from fightcard.cli.main import call; call(['-h']); call(['rule', '-h']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "fightcard.actions.registry" in loaded
    assert "fightcard.actions.arguments" not in loaded


def test_a_plan_from_text_writes_nothing_and_holds_what_the_command_writes(league):
    league.duel()
    before, award = league.files(), load_action("rule award")
    context = Context.of(read_snapshot(league.root), after(0))
    given = {"tournament": ["Winter"], "match": ["day1-bout1"], "winner": ["Dusk"], "reason": ["No show."]}
    plan = award.plan(context, given)
    assert league.files() == before
    league.run("rule", "award", "winter", "day1-bout1", "dusk", "--reason", "No show.", "-y", now=after(0)).ok()
    assert league.files() == before | plan.files
    for wrong in ({"reason": []}, {"winner": ["dusk", "anvil"]}, {"colour": ["red"]}):
        with pytest.raises(WrongCall):
            award.plan(context, given | wrong)
