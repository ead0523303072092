import re

import markdown
import pytest

from tests.support.leagues import END, Sandbox, after, deadline

KNOCKOUT = [{"format": "knockout"}]


def recap(cup, *arguments, now=END):
    return cup.league.run("recap", cup.id, *arguments, now=now).ok().out


def test_the_latest_matchday_tells_fights_forfeits_and_rests(league):
    cup = league.duel(5)
    cup.hand_in(1)
    (cup.folder / "orders/day1-bout2/dusk.toml").unlink()
    league.resolve(after(1))
    out = recap(cup, now=after(1))
    for phrase in ("Winter Cup: Matchday 1", "Briar beats Ember", "Cinder wins by forfeit", "Anvil rests."):
        assert phrase in out
    assert "Deadline: Sun 19 Jan 2020" in recap(cup, "--matchday", "2", now=after(1))
    assert "http" not in out


def test_the_standings_hold_the_table_the_bracket_and_the_champion(league):
    cup = league.duel()
    cup.play()
    out = recap(cup, "--standings")
    assert ["1", "Anvil", "3", "3", "0", "0", "288", "252", "9"] in [line.split() for line in out.splitlines()]
    assert out.index("Semi-finals") < out.index("Final") < out.index("Champion: Anvil")
    assert "Anvil goes through, as the one placed higher." in out


def test_byes_walkovers_awards_and_rematches_are_told(league):
    cup = league.duel(7, stages=KNOCKOUT)
    cup.rule("withdraw", after(0), fighter="ember", from_matchday=1)
    cup.play([1])
    cup.rule("award", after(1), match="day1-bout3", winner="gale")
    cup.rule("rematch", after(1), match="day1-bout4", deadline=deadline(2))
    out = recap(cup, "--matchday", "1", now=after(1))
    for phrase in ("Anvil has a bye", "Dusk wins by walkover", "Gale is awarded", "Cinder vs Flint (rematch)"):
        assert phrase in out
    assert out.count("Superseded: ") == 2
    match = recap(cup, "day1-bout3", now=after(1))
    assert "superseded" in match
    assert match.endswith("Gale is awarded the match. The reason given: The host says so.\n")
    assert "Anvil has a bye" in recap(cup, "day1-bout1", now=after(1))


@pytest.mark.parametrize("what", [("day1-bout1",), ("--matchday", "1"), ("--standings",)])
def test_a_spoiler_hides_the_result_and_not_the_link(tmp_path, what):
    cup = Sandbox(tmp_path, url="https://example.org/league").duel(2, stages=KNOCKOUT)
    cup.hand_in(1, {"briar": 2})
    cup.league.resolve()
    shown, hidden = recap(cup, *what, "--format", "bbcode", "--spoiler").split("[spoiler]")
    assert "[url=https://example.org/league/tournaments/winter/" in shown
    assert "knocks out" in hidden
    assert "knocks out" not in shown


@pytest.mark.parametrize("what", [("day1-bout1",), ("--matchday", "1"), ("--standings",)])
@pytest.mark.parametrize("name", ["[quote]", "@everyone", "******* Slash", "<i>|`x`"])
def test_names_and_reasons_stay_text(league, what, name):
    cup = league.duel(2)
    cup.configure(name=name)
    cup.sign_up("anvil", name=name, weapon=10, armour=10)
    cup.play([1])
    cup.rule("award", after(1), match="day1-bout1", winner="briar", reason=name)
    assert name in recap(cup, *what)
    bbcode = recap(cup, *what, "--format", "bbcode")
    assert not any(live in bbcode for live in ("[quote]", "@everyone", "<i>"))
    html = markdown.markdown(recap(cup, *what, "--format", "markdown"), extensions=["tables"])
    assert not any(live in html for live in ("@everyone", "<i>", "<code>", "<em>", "<hr"))
    assert name.replace("<", "&lt;").replace(">", "&gt;") in html.replace("\u200b", "")


def test_what_does_not_exist_is_refused(league):
    league.duel()
    league.run("recap", "winter", "--matchday", "9", now=END).refused("1 to 5")
    league.run("recap", "winter", now=deadline(-1)).refused("no draw")
    assert league.run("recap", "winter", "day1-bout1", "--matchday", "1").code == 2


def test_a_reminder_calls_each_player_who_has_yet_to_hand_in(league):
    cup = league.duel()
    for fighter, handle in (("anvil", "smith_1"), ("briar", "everyone"), ("cinder", "[b]x @here"), ("dusk", "in")):
        cup.sign_up(fighter, handle=handle, weapon=10, armour=10)
    cup.orders("day1-bout1", "dusk", 5)
    out = recap(cup, "--missing", "--format", "markdown", now=after(0))
    assert "- @smith_1 (**Anvil**): no orders yet against **Dusk**." in out
    assert "Deadline: Sun 12 Jan 2020" in out
    for live in ("@everyone", "@here", "[b]", "@in", "19 Jan"):
        assert live not in out
    for bout, fighter in ((1, "anvil"), (2, "briar"), (2, "cinder")):
        cup.orders(f"day1-bout{bout}", fighter, 5)
    assert "Nothing is missing." in recap(cup, "--missing", now=after(0))
    assert "@in (Dusk)" in recap(cup, "--missing", "--matchday", "2", now=after(0))


def test_a_reminder_counts_the_votes_still_to_cast(league):
    cup = league.deathmatch(voting="ballots")
    cup.write("ballots/day1-bout1/briar-player.toml", {"for": "anvil"})
    out = recap(cup, "--missing", now=after(0))
    assert "Anvil: 1 vote still to cast." in out
    assert "Briar" not in out


def test_the_field_is_told_before_the_draw_and_with_its_reserves_after_it(league):
    cup = league.deathmatch()
    out = recap(cup, "--roster", now=after(-1))
    assert "Sign-ups close on Sun 5 Jan 2020" in out
    assert "Anvil Storm" in out
    league.resolve(after(0))
    league.run("add", "roost", "Lady Vex", now=after(0)).ok()
    assert "Lady Vex" in recap(cup, "--roster", now=after(0)).partition("Reserves")[2]


def test_a_wait_is_told_by_name_and_blames_nobody(league):
    cup = league.duel()
    cup.sign_up("anvil", name="Iron Smith", github=None, weapon=10, armour=10)
    cup.orders("day1-bout1", "dusk", 5)
    out = recap(cup, now=after(1))
    assert "because the host has yet to look for a message from Iron Smith." in out
    assert "anvil" not in out


def test_two_fighters_of_one_name_are_told_apart(league):
    cup = league.deathmatch(2)
    for fighter, name in (("anvil", "Dante"), ("briar", "DANTE\u200b")):
        cup.sign_up(fighter, **{**cup.read(f"roster/{fighter}.toml"), "name": name})
    cup.play()
    told = league.run("recap", cup.id, "day1-bout1", "--format", "text", now=END).ok().out.replace("\u200b", "")
    assert "Dante (anvil)" in told
    assert "DANTE (briar)" in told
    assert not re.search(r"(?i)dante(?! \()", told)
    league.run("verify", now=END).ok()


def test_no_recap_shows_a_matchs_id(league):
    cup = league.duel()
    cup.play([1])
    cup.rule("rematch", after(1), match="day1-bout1", deadline=deadline(2))
    told = [recap(cup, *what, now=after(1)) for what in (["day1-bout1"], ["day1-bout1-rematch1"], ["--matchday", "1"])]
    assert "The host has ruled a rematch." in told[0]
    assert "Matchday 1 (rematch)" in told[1]
    assert "day1" not in "".join(told)


def test_the_standings_say_whose_matches_count_for_nobody(league):
    cup = league.duel(stages=[{"format": "round-robin", "early_dropouts": "void"}])
    cup.play([1])
    cup.rule("withdraw", after(1), fighter="dusk", from_matchday=2)
    assert "Dusk: left before playing half" in recap(cup, "--standings", now=after(1))
