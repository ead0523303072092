import shlex
import shutil
import subprocess
from datetime import timedelta

import pytest

from fightcard.core.remedies import Call, Shell
from fightcard.referee.match import Cause
from tests.support.hosting import level_for_fourth, paste, printed_commands
from tests.support.leagues import END, Sandbox, after, deadline


def nobody_hands_in(league):
    return league.duel(), after(1), "day1-bout1", Cause.NO_ORDERS


def orders_by_message(league):
    cup = league.duel(2)
    cup.sign_up("briar", github=None, weapon=10, armour=10)
    cup.orders("day1-bout1", "anvil", 5)
    return cup, after(1), "day1-bout1", Cause.HOST_HAS_ORDERS


def double_forfeit(league):
    cup = league.duel(stages=[{"format": "knockout"}])
    cup.orders("day1-bout2", "briar", 5)
    return cup, after(1), "day1-bout1", Cause.DOUBLE_FORFEIT


def tie(league):
    return level_for_fourth(league), after(5), "day6-bout1", Cause.TIE


def paired_late(league):
    cup = level_for_fourth(league)
    cup.rule("tiebreak", after(6), order=["ember", "dusk"])
    return cup, after(6, 3), "day6-bout1", Cause.PAIRED_LATE


@pytest.mark.parametrize("situation", [nobody_hands_in, orders_by_message, double_forfeit, tie, paired_late])
def test_each_printed_command_ends_the_wait(tmp_path, situation):
    league = Sandbox(tmp_path / "my league", timezone="Europe/London")
    cup, now, match, cause = situation(league)
    league.resolve(now)
    assert cup.match(match, now).wait.cause is cause
    commands, files = printed_commands(league.run("status", now=now).ok().out), league.files()
    assert commands
    for command in commands:
        paste(command, stdin='[[rounds]]\nsegments = ["12 8 10", "5 20 0", "20 5 20"]')
        league.resolve(now)
        assert cup.match(match, now).wait is None, command
        shutil.rmtree(league.root)
        for path, data in files.items():
            league.write(path, data)


def test_the_printed_command_reopens_an_empty_roster(league):
    league.duel(1)
    (line,) = (line for line in league.run("status", now=after(3)).ok().out.splitlines() if "configure" in line)
    league.run(*shlex.split(line)[1:7], now=after(3)).ok()
    assert "Sign-ups close Sun 2 Feb 2020, 18:00 UTC" in league.run("status", now=after(3)).ok().out


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_shell_reads_a_printed_command_as_it_was_meant():
    words = ("rule", "Two words.", "it's", "$HOME `x`", "a=1", "é;b", "@x")
    script = 'fightcard() { printf "%s\\n" "$@"; }; ' + Shell().spell(Call().taking(words=words))
    assert subprocess.check_output([shutil.which("sh"), "-c", script], encoding="utf-8").splitlines() == list(words)


def test_it_tells_the_next_deadline_in_the_leagues_zone_and_who_is_missing(tmp_path):
    league = Sandbox(tmp_path, timezone="Asia/Tokyo")
    cup = league.duel()
    cup.orders("day1-bout1", "anvil", 5)
    league.resolve(after(0))
    out = league.run("status", now=deadline(1) - timedelta(days=3)).ok().out
    assert "Matchday 1: deadline Mon 13 Jan 2020, 03:00 JST (in 3 days)" in out
    assert "no orders yet from dusk\n" in out
    assert "no orders yet from briar and cinder\n" in out


def test_it_says_what_is_due_and_writes_nothing(league):
    league.duel().hand_in(1)
    files = league.files()
    assert "the draw, day1-bout1 and day1-bout2" in league.run("status", now=after(1)).ok().out
    assert league.files() == files


def test_it_lists_void_files_early_seals_and_strays(league):
    cup = league.duel()
    cup.sealed_orders("day1-bout1", "anvil", 5)
    cup.orders("day1-bout2", "briar", 5)
    cup.rule("postpone", after(0), match="day1-bout1", deadline=deadline(2))
    cup.rule("withdraw", after(0), fighter="cinder", from_matchday=1)
    league.write("anvil.toml", "")
    out = league.run("status", now=after(0)).ok().out
    assert "anvil should hand in again" in out
    assert "orders/day1-bout2/briar.toml is no longer needed" in out
    assert "anvil.toml is outside content/" in out


def test_an_archive_takes_a_few_lines(league):
    for year in range(8):
        league.deathmatch(2, f"cup-{year}", voting="ballots", house_rules={"law": "none"})
    league.resolve()
    out = league.run("status", now=END).ok().out
    assert len(out.splitlines()) == 6
    assert "5 earlier tournaments" in out


def test_no_command_is_printed_with_an_invented_score_or_count(league):
    league.deathmatch(2)
    league.reported(2)
    league.resolve(after(1))
    out = league.run("status", now=after(1)).ok().out
    assert "anvil=VOTES briar=VOTES" in out and "anvil=SCORE briar=SCORE" in out
    assert not {"poll", "result"} & {command[0] for command in printed_commands(out)}


def test_a_long_list_is_whole_once_the_tournament_is_named(league):
    league.deathmatch(32)
    league.resolve(after(1))
    assert league.run("status", now=after(1)).out.count("fightcard poll") == 8
    assert league.run("status", "roost", now=after(1)).out.count("fightcard poll") == 16


def test_json_can_be_of_one_tournament(league):
    league.duel()
    league.deathmatch()
    assert [item["id"] for item in league.run("status", "roost", "--json", now=END).json["tournaments"]] == ["roost"]
    league.run("status", "wintre", now=END).refused("did you mean `winter`?")


def test_what_was_meant_for_content_is_named_and_the_site_is_not(league):
    league.run("run").ok()
    league.write("anvil.toml.txt", 'name = "Anvil"\n')
    league.write("winter/orders/day1-bout1/anvil.toml", "")
    named = [line.split()[0] for line in league.run("check").ok().out.splitlines() if "outside content/" in line]
    assert named == ["anvil.toml.txt", "winter"]


def test_orders_that_no_message_brought_are_repeated_by_one_command(league):
    cup = league.duel(house_rules={"missing_orders": "repeat"})
    cup.sign_up("anvil", github=None, weapon=10, armour=10)
    cup.play([1, 2])
    cup.hand_in(3)
    (cup.folder / "orders/day3-bout2/anvil.toml").unlink()
    league.run("rule", "repeat", "winter", "day3-bout2", "--reason", "Early.", now=after(2)).refused("does not wait")
    league.resolve(after(3))
    out = league.run("status", now=after(3)).ok().out
    assert "--received TIME" in out
    paste(next(command for command in printed_commands(out) if "repeat" in command))
    league.resolve(after(3))
    assert cup.read("results/day3-bout2.toml")["inputs"]["anvil"]["repeated_from"].startswith("day2-")
    league.run("verify", now=after(3)).ok()


def test_a_repeat_can_be_ruled_while_the_match_that_it_would_repeat_waits(league):
    cup = league.duel(house_rules={"missing_orders": "repeat"})
    cup.sign_up("anvil", github=None, weapon=10, armour=10)
    cup.play([1])
    cup.orders("day3-bout1", "briar", 5)
    commands = printed_commands(league.run("status", now=after(3)).ok().out)
    assert "would repeat the orders of an earlier" in paste(next(one for one in commands if "repeat" in one)).out
