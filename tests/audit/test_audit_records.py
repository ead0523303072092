"""Results and rulings are never rewritten."""

import shutil
from datetime import timedelta

import pytest

from tests.support.history import before, edit
from tests.support.leagues import after, deadline

RESULT = "results/day1-bout1.toml"


@pytest.mark.parametrize(
    ("path", "change", "found"),
    [
        (RESULT, lambda file: edit(file, 'winner = "anvil"', 'winner = "dusk"'), ("day1-bout1", "changed-result")),
        (RESULT, lambda file: file.write_text("?"), ("day1-bout1", "changed-result")),
        (RESULT, lambda file: file.unlink(), ("day1-bout1", "removed-result")),
        ("results/draw.toml", lambda file: edit(file, '"60m"', '"90m"'), ("draw", "changed-result")),
    ],
)
def test_a_rewritten_result_stops_the_league_until_it_is_restored(history, cup, path, change, found):
    change(cup.folder / path)
    history.commit(after(1, 5))
    assert history.findings() == {found}
    told = history.audit("--ci").refused("The league stops").out

    history.git(*told.partition("Restore it: git ")[2].partition("\n")[0].split())
    history.commit(after(1, 6))
    assert history.findings() == {found}
    assert "has since been restored" in history.audit("--ci").ok().out


def test_a_match_played_again_from_other_orders_verifies_and_is_still_caught(history, cup):
    cup.orders("day1-bout1", "anvil", 0)
    (cup.folder / RESULT).unlink()
    history.resolve(after(1, 5))
    history.league.run("verify").ok()
    assert history.findings() == {("day1-bout1", "changed-input"), ("day1-bout1", "changed-result")}
    history.audit("--ci").refused("winner was recorded as anvil, but the edit makes it dusk")


def test_turning_the_beacon_to_practice_does_not_free_a_result(history, cup):
    cup.configure(beacon="practice")
    shutil.rmtree(cup.folder / "results")
    history.commit(after(1, 5))
    history.audit("--ci").refused("The league stops")


def test_removing_the_whole_tournament_stops_the_league(history, cup):
    shutil.rmtree(cup.folder)
    history.commit(after(1, 5))
    history.audit("--ci").refused("day1-bout2: the result was removed", "the tournament was removed")


def test_a_result_that_never_verified_need_not_be_restored(history, cup):
    cup.hand_in(2)
    history.commit(before(2))
    invented = cup.write("results/day2-bout1.toml", {"winner": "dusk"})
    history.commit(after(2))
    invented.unlink()
    history.resolve(after(2, 3))
    assert history.findings() == {("day2-bout1", "changed-result")}
    history.audit("--ci").ok()


def test_a_changed_practice_result_is_found_and_stops_nothing(history):
    cup = history.start(beacon="practice")
    history.play(cup, 1)
    edit(cup.folder / RESULT, 'winner = "anvil"', 'winner = "dusk"')
    history.commit(after(1, 5))
    assert history.findings() == {("day1-bout1", "changed-result")}
    history.audit("--ci").ok()


def test_rulings_made_in_public_are_no_finding(history, cup):
    cup.rule("award", after(1, 5), match="day1-bout1", winner="dusk")
    history.commit(after(1, 6))
    cup.rule("postpone", after(2), match="day2-bout2", deadline=deadline(3))
    history.commit(after(2))
    cup.orders("day2-bout2", "anvil", 5)
    history.commit(before(3))
    history.audit().ok()


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (lambda file: edit(file, 'winner = "dusk"', 'winner = "anvil"'), "changed-ruling"),
        (lambda file: edit(file, "says so", "never said so"), "changed-ruling"),
        (lambda file: file.unlink(), "removed-ruling"),
    ],
)
def test_a_rewritten_ruling_is_found(history, cup, change, kind):
    cup.rule("award", after(1, 5), match="day1-bout1", winner="dusk")
    history.commit(after(1, 5))
    change(cup.folder / "rulings.toml")
    history.commit(after(1, 50))
    assert history.findings() == {("day1-bout1", kind)}


def test_a_ruling_dated_well_before_its_commit_is_found(history, cup):
    cup.rule("award", after(1, 5), match="day1-bout1", winner="dusk")
    history.commit(after(1, 50))
    assert history.findings() == {("day1-bout1", "backdated")}


def test_a_ruling_dated_just_before_a_reveal_that_it_followed_is_found(history, cup):
    cup.rule("postpone", deadline(2) + timedelta(minutes=55), match="day2-bout2", deadline=deadline(3))
    history.commit(deadline(2) + timedelta(minutes=65))
    assert history.findings() == {("day2-bout2", "backdated")}
