"""Reserves and mended builds are no finding, and a fighter who is quietly left out of the draw is one."""

from tests.support.history import BEACON, before
from tests.support.hosting import rule
from tests.support.leagues import after


def test_a_reserve_a_mend_and_a_substitute_are_no_finding(history):
    cup = history.start()
    cup.sign_up("late", weapon=10, armour=10)
    history.commit(after(0, 3))
    cup.sign_up("late", weapon=12, armour=8)
    rule(cup, "mend", "briar", "weapon=3", "armour=17", now=after(0, 4)).ok()
    history.commit(after(0, 4))
    history.play(cup, 1)
    rule(cup, "substitute", "anvil", "late", now=after(1, 3)).ok()
    cup.fighters.append("late")
    history.commit(after(1, 3))
    history.play(cup, 2)
    assert history.findings() == set()


def test_a_draw_that_leaves_out_a_punctual_sign_up_is_named(history):
    history.league.write(f"seeds/{BEACON.name}/beacon.toml", BEACON.toml())
    cup = history.league.duel(beacon=BEACON.name)
    cup.sign_up("rival", weapon=10, armour=10)
    history.commit(before(0))
    rival = cup.folder / "roster/rival.toml"
    text = rival.read_bytes()
    rival.unlink()
    history.league.resolve(after(0))
    rival.write_bytes(text)
    history.commit(after(0))
    history.audit().refused("rival had signed up in time")
