"""A late CI run makes no punctual player look like a cheat."""

from datetime import timedelta

import pytest

from fightcard.github.pulls import Pull, write_receipt
from tests.support.history import before
from tests.support.leagues import after, deadline


def merge(history, last_changed, at):
    """With the receipt that intake itself writes."""
    pull = Pull(
        7, "anvil-player", 1001, "a" * 40, "main", True, False, "", last_changed, None, True, last_changed, (1, "patch")
    )
    history.commit(at, "\n\n".join(write_receipt(pull, [], last_changed, at)))


@pytest.mark.parametrize("replaces", [False, True])
def test_a_punctual_hand_in_merged_after_the_reveal_is_a_note_with_its_receipt(history, cup, replaces):
    if replaces:
        cup.orders("day2-bout2", "anvil", 9)
        history.commit(before(2, 3))
    cup.orders("day2-bout2", "anvil", 5)
    merge(history, before(2, 1), after(2, 6))
    history.resolve(after(2, 6))
    assert "pull request #7 was punctual, and last changed at 2020-01-19T17:00:00Z" in history.audit().ok().out
    assert [note["kind"] for note in history.audit("--json").json["notes"]] == ["punctual-hand-in"]


def test_so_is_a_punctual_sign_up(history, league):
    cup = league.duel(beacon="quicknet")
    history.commit(before(0))
    cup.sign_up("ember", weapon=10, armour=10)
    merge(history, before(0, 1), after(0))
    assert "draw: ember's sign-up" in history.audit(now=after(0)).ok().out


@pytest.mark.parametrize("flaw", ["changed after the close", "after the result"])
def test_a_receipt_excuses_nothing_else(history, cup, flaw):
    cup.orders("day2-bout2", "briar", 9)
    history.commit(before(2))
    if flaw == "after the result":
        history.resolve(after(2))
    cup.orders("day2-bout2", "anvil", 5)
    is_late = flaw == "changed after the close"
    merge(history, deadline(2) + timedelta(minutes=59, seconds=is_late), after(2, 6))
    assert history.findings() == {("day2-bout2", "late-input")}


def test_a_hosts_pull_of_merged_hand_ins_does_not_make_them_late(history, cup):
    history.git("branch", "laptop")
    cup.orders("day2-bout2", "anvil", 5)
    merge(history, before(2), before(2))
    history.git("switch", "laptop")
    history.commit(after(2))
    history.git("merge", "main", "-m", "Merge remote-tracking branch 'origin/main'", at=after(2))
    history.audit().ok()
