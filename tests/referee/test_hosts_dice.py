"""Fights with the host's own dice."""

from datetime import timedelta

import pytest

from fightcard.core import limits
from tests.support.leagues import END, after, deadline

MATCH = "day1-bout1"


@pytest.fixture
def cup(league):
    cup = league.deathmatch(dice="host")
    cup.hand_in(1)
    return cup


def record(cup, faces, now=END, match=MATCH):
    typed = "".join(f"{face}\n" for face in faces)
    return cup.league.run("fight", "--live", "--record", cup.id, match, now=now, stdin=typed)


def test_a_match_waits_for_its_dice_and_then_follows_from_them(league, cup):
    league.resolve()
    assert cup.match(MATCH).wait.cause == "rolls"
    assert f"fight --live --record roost {MATCH}" in league.run("status", now=END).ok().out

    faces = cup.faces(MATCH)
    assert "Fought with the host's own dice" in record(cup, faces).ok().out
    assert cup.read(f"rolls/{MATCH}.toml")["faces"] == faces
    league.run("run", now=END).ok()
    result = cup.read(f"results/{MATCH}.toml")
    assert (result["format"], result["dice"], result["rolls"], "seed" in result) == (2, "host", faces, False)

    for told in (league.run("verify").ok().out, league.run("verify", "roost", MATCH).ok().out):
        assert "follows from the recorded faces, but fightcard cannot vouch for them" in told
    assert "host's own dice" in league.run("recap", "roost", MATCH).ok().out
    site = league.root / "output"
    for page in (*site.glob("tournaments/roost/**/index.html"), site / "arcade/index.html", site / "dice/index.html"):
        assert "host’s dice" in page.read_text(encoding="utf-8").lower(), page
    assert "Check the dice" not in (site / f"tournaments/roost/{MATCH}/index.html").read_text(encoding="utf-8")

    record(cup, faces).refused("has been decided")
    cup.write(f"rolls/{MATCH}.toml", {"faces": [faces[0] % 20 + 1, *faces[1:]]})
    league.run("verify").refused(MATCH)


def test_a_throw_that_stops_early_writes_nothing_and_can_go_on(league, cup):
    faces, before = cup.faces(MATCH), league.files()
    record(cup, faces[:3]).refused(f'--rolls "{" ".join(map(str, faces[:3]))}"')
    assert league.files() == before
    league.run("rolls", "roost", MATCH, *faces[:3], now=END).refused("roll 4 is a", "the rolls end before it")
    assert "resolved at its reveal" in league.run("rolls", "roost", MATCH, *faces, now=after(0)).ok().out
    record(cup, faces, after(0)).refused("has its rolls already")
    assert not cup.match(MATCH, after(0)).result


def test_nothing_is_thrown_until_all_else_that_decides_the_fight_is_final(league, cup):
    record(cup, [], match="day2-bout1").refused("not known yet")
    (cup.folder / f"polls/{MATCH}.toml").unlink()
    record(cup, []).refused("has not entered its poll")
    record(league.deathmatch(name="vote", dice="host", voting="ballots"), [], deadline(1)).refused("may still hand in")
    record(league.deathmatch(name="fair"), []).refused("come from its beacon")
    assert league.run("fight", "--record", "roost", MATCH, now=END).code == 2


@pytest.mark.parametrize(
    ("spoil", "phrase"),
    [
        (lambda faces: faces[:-1], "the rolls end before it"),
        (lambda faces: [*faces, 1], "the fight ends with roll"),
        (lambda faces: [21, *faces[1:]], "roll 1 is a d20"),
        (lambda faces: [faces[0], "six"], "roll 2: "),
        (lambda faces: 6, "not a list of faces"),
        (lambda faces: [1] * (limits.FACES + 1), "the most allowed"),
    ],
)
def test_faces_that_are_not_a_whole_fight_s_are_a_fault_before_the_reveal(league, cup, spoil, phrase):
    cup.write(f"rolls/{MATCH}.toml", {"faces": spoil(cup.faces(MATCH))})
    league.run("check", now=after(0)).refused(f"rolls/{MATCH}.toml:", phrase)


def test_faces_may_be_pasted_as_one_string(league, cup):
    faces = cup.faces(MATCH)
    cup.write(f"rolls/{MATCH}.toml", {"faces": ", ".join(f"{face:02}" for face in faces)})
    league.resolve()
    assert cup.read(f"results/{MATCH}.toml")["rolls"] == faces


def test_rolls_are_void_once_a_ruling_puts_others_in_the_match(league, cup):
    for bout in (1, 2):
        cup.throw(f"day1-bout{bout}")
    league.resolve(after(1))
    cup.hand_in(2)
    record(cup, cup.faces("day2-bout1"), after(1), "day2-bout1").ok()
    loser = next(fighter for fighter in cup.match(MATCH).contestants if fighter != cup.match(MATCH).winner)
    cup.rule("award", after(1) + timedelta(hours=1), match=MATCH, winner=loser)
    assert "rolls/day2-bout1.toml" in " ".join(notice.path for notice in cup.state(after(1, 4)).void)


def test_the_host_s_dice_need_a_game_with_dice_and_are_frozen_by_the_draw(league, cup):
    league.resolve(after(0))
    cup.configure(dice=None)
    league.run("verify").refused("the draw froze whose dice")
    cup.write(f"rolls/{MATCH}.toml", {"faces": [1]})
    league.duel(dice="host")
    league.run("check").refused("not played with the host's dice", "Duel has no dice")
