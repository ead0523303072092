"""A screen offers a revoking or a pair only if the league would take it, and a wrong year is always remarked on."""

from datetime import timedelta

import pytest

from fightcard.actions.plan import Context
from fightcard.actions.registry import load_action
from fightcard.adapters.disk import read_snapshot
from fightcard.core.faults import Faults
from fightcard.core.times import iso
from fightcard.reports.naming import naming
from tests.support.hosting import rule
from tests.support.leagues import after, deadline


def context_at(league, now):
    return Context.of(read_snapshot(league.root), now)


def offered_and_taken(context, name, subject, **given):
    action, state = load_action(name), context.league_state.states["club"]
    is_offered = bool(action.offers[0].when(state, subject))
    try:
        action.plan(context, {key: [value] for key, value in {"tournament": "club", "reason": "So.", **given}.items()})
    except Faults:
        return is_offered, False
    return is_offered, True


def test_a_revoking_is_offered_only_while_it_would_be_taken(league):
    cup = league.reported(4)
    league.resolve(after(0))
    for days in ("3d", "1d"):
        rule(cup, "postpone", "day1-bout1", "--by", days, now=after(0)).ok()
    for now, expected in ((after(0, 5), [False, True]), (deadline(1) + timedelta(days=3, hours=2), [False, False])):
        context = context_at(league, now)
        found = [offered_and_taken(context, "rule revoke", number, number=str(number)) for number in (1, 2)]
        assert found == [(one, one) for one in expected]


def test_on_the_last_matchday_only_those_who_have_yet_to_play_are_offered_a_pair(league):
    cup = league.reported(6, stages=[{"format": "swiss", "matchdays": 1}])
    league.resolve(after(0))
    played, first, second = (cup.match(f"day1-bout{bout}").fighters[0] for bout in (1, 2, 3))
    rule(cup, "award", "day1-bout1", played, now=after(0)).ok()
    context = context_at(league, after(0, 5))
    assert offered_and_taken(context, "rule pair", played, first=played, second=second) == (False, False)
    assert offered_and_taken(context, "rule pair", first, first=first, second=second) == (True, True)


@pytest.mark.parametrize("action", ["new", "configure"])
@pytest.mark.parametrize(
    ("close", "first", "words"),
    [(-351, -344, "has passed"), (379, 386, "379 days away"), (14, 386, "372 days after"), (14, 21, None)],
)
@pytest.mark.parametrize("is_by_key", [False, True])
def test_a_wrong_year_is_never_taken_in_silence(league, action, close, first, words, is_by_key):
    league.reported(0)
    now = after(0) - timedelta(days=5)
    close, first = (iso(now + timedelta(days=days)) for days in (close, first))
    given = {"id": ["spring"], "preset": ["chess"]} if action == "new" else {"tournament": ["club"]}
    if is_by_key:
        given["keys"] = [f"signups_close={close}", f"schedule.first={first}"]
    else:
        given |= {"signups-close": [close], "first-deadline": [first]}
    plan = load_action(action).plan(context_at(league, now), given)
    assert plan.needs_confirming == bool(words)
    assert [words in warning for warning in plan.warnings] == [True] * bool(words)


def test_ids_give_way_to_names_but_not_in_paths_quotes_or_our_own_words(league):
    cup = league.reported(2, stages=[{"format": "knockout"}])
    cup.write("roster/score.toml", {"name": "The Host Wins", "reserve": True})
    cup.write("roster/mary-anvil.toml", {"name": "mary anvil", "reserve": True})
    say = naming(None, context_at(league, after(0)).league_state)
    assert say("anvil's score for club day1-bout1.") == "Anvil's score for Club Cup, Anvil v Briar (Final)."
    assert say("club: mary-anvil: mary anvil, @briar") == "Club Cup: mary anvil, @briar"
    assert say("The club has `anvil` in roster/anvil.toml") == "The club has `anvil` in roster/anvil.toml"
