import codecs
import re

import pytest

from fightcard.core.times import iso
from tests.support.hosting import level_for_fourth, paste, printed_commands, rule
from tests.support.leagues import after, deadline

OLD = '# Café\n[[Rulings]]\nkind = "award"\ndate = 2020-01-06T00:00:00Z\nreason = "x"\nmatch = "day1-bout1" # why'


@pytest.fixture
def finished(league):
    """anvil beat dusk and briar beat cinder, and then anvil beat briar."""
    cup = league.duel(stages=[{"format": "knockout"}])
    for matchday in (1, 2):
        cup.hand_in(matchday, {"anvil": 16, "briar": 10, "cinder": 5, "dusk": 2})
    league.resolve()
    return cup


@pytest.mark.parametrize(("answer", "code"), [("y\n", 0), ("YES\r\n", 0), ("n\n", 1), ("\n", 1), ("", 1)])
def test_it_shows_the_change_and_writes_only_on_a_yes(league, answer, code):
    cup = league.duel()
    ran = league.run("rule", "withdraw", "winter", "Dusk", "--reason", "Gone.", now=after(0), stdin=answer)
    assert "day1-bout1: Anvil wins (walkover)" in ran.out
    assert "Anvil is 1st with 3 points" in ran.out
    assert (ran.code, (cup.folder / "rulings.toml").exists()) == (code, code == 0)


def test_a_dry_run_writes_nothing(finished):
    files = finished.league.files()
    out = rule(finished, "award", "day2-bout1", "briar", "--dry-run", now=after(2)).ok().out
    assert "Anvil wins (knockout), is superseded" in out
    assert "Champion: Briar, in place of Anvil." in out
    assert finished.league.files() == files


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_appending_keeps_every_byte_and_the_files_ways(league, mark, encoding, line_end):
    cup = league.duel()
    old = mark + OLD.replace("\n", line_end).encode(encoding)
    file = cup.write("rulings.toml", old)
    rule(cup, "withdraw", "dusk", now=after(1), reason='Zoë said "no" \\ 灯').ok()
    new = file.read_bytes()
    assert new.startswith(old)
    assert set(re.findall("\r?\n", new[len(old) :].decode(encoding))) == {line_end}
    assert [ruling.reason for ruling in cup.state().tournament.rulings] == ["x", 'Zoë said "no" \\ 灯']


def test_an_inline_list_is_refused_and_left_alone(league):
    cup = league.duel()
    file = cup.write("rulings.toml", "rulings = []\n")
    rule(cup, "withdraw", "dusk", now=after(0)).refused("rulings.toml:1", "[[rulings]]")
    assert file.read_text() == "rulings = []\n"


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (("award", "day1-bout1", "briar"), "between anvil and dusk"),
        (("award", "day9-bout1", "briar"), "no match day9-bout1"),
        (("award", "day4-bout1", "briar"), "not yet known"),
        (("withdraw", "anvll"), "did you mean `anvil`?"),
        (("withdraw", "anvil", "--from-matchday", "9"), "no matchday 9"),
        (("tiebreak", "anvil", "dusk"), "would change nothing"),
        (("postpone", "day1-bout1", "--by", "7d"), "has been played"),
        (("postpone", "day2-bout1", "--deadline", "2020-01-18 18:00"), "not after the old one"),
        (("rematch", "day1-bout1", "--deadline", "2020-01-12 19:00"), "not after the ruling's own date"),
    ],
)
def test_a_mistaken_ruling_is_refused_with_nothing_written(league, arguments, phrase):
    cup = league.duel()
    cup.play([1])
    files = league.files()
    rule(cup, *arguments, now=after(1)).refused(phrase)
    assert league.files() == files


@pytest.mark.parametrize(
    "arguments",
    [
        ("award", "day1-bout1"),
        ("award", "day1-bout1", "anvil", "--both-forfeit"),
        ("award", "day1-bout1", "anvil", "--also-award", "day2-bout1"),
        ("postpone", "day1-bout1"),
        ("postpone", "--deadline", "2021-01-01 18:00"),
        ("postpone", "--by", "soon"),
        ("withdraw", "anvil", "--date", "2030-01-01 00:00"),
    ],
)
def test_wrong_calls(league, arguments):
    assert rule(league.duel(), *arguments, now=after(0)).code == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ("withdraw", "dusk"),
        ("award", "day1-bout1", "dusk"),
        ("postpone", "--by", "7d"),
        ("postpone", "day1-bout1", "--deadline", "2020-02-01 18:00"),
        ("rematch", "day1-bout1", "--deadline", "2020-02-01 18:00"),
    ],
)
def test_the_same_ruling_twice_is_refused(league, arguments):
    cup = league.duel()
    rule(cup, *arguments, now=after(0)).ok()
    rule(cup, *arguments, now=after(0, 3)).refused()
    assert len(cup.read("rulings.toml")["rulings"]) == 1


def test_there_is_nothing_to_rule_on_before_the_draw(league):
    rule(league.duel(), "withdraw", "dusk", now=deadline(-1)).refused("no draw yet")


def test_a_due_match_cannot_be_moved_to_escape_its_dice(league):
    cup = league.deathmatch(2, beacon="quicknet")
    cup.poll("day1-bout1", anvil=1, briar=2)
    rule(cup, "postpone", "day1-bout1", "--by", "7d", now=after(1)).refused("rule a rematch")


def test_orders_that_come_after_a_late_holiday_wait_for_the_new_deadline(league):
    cup = league.duel()
    rule(cup, "postpone", "--by", "7d", now=after(1)).ok()
    cup.hand_in(1)
    assert "No new match" in league.resolve(after(1, 30)).out
    league.resolve(after(2))
    assert cup.read("results/day1-bout1.toml")["deadline"] == deadline(2)


def test_it_offers_to_move_a_final_that_a_postponement_overtakes(league):
    cup = league.duel(stages=[{"format": "knockout"}])
    [command] = printed_commands(rule(cup, "postpone", "day1-bout1", "--by", "10d", now=after(0)).ok().out)
    paste(command)
    assert cup.match("day2-bout1", after(0)).deadline > cup.match("day1-bout1", after(0)).reveal


def test_a_late_tiebreak_prints_the_postponement_that_must_follow(league):
    cup = level_for_fourth(league)
    ran = rule(cup, "tiebreak", "ember", "dusk", now=after(6)).ok()
    assert "day6-bout1: now Anvil v Ember" in ran.out
    paste(printed_commands(ran.out)[0])
    assert not any(match.wait for match in cup.state(after(6)).matches)


@pytest.mark.parametrize(("choice", "champion"), [(0, None), (1, "anvil"), (2, "cinder")])
def test_each_offered_way_corrects_a_semi_final_after_the_final(finished, choice, champion):
    award = ("award", "day1-bout2", "cinder")
    refusal = rule(finished, *award, now=after(3)).refused("day2-bout1 has been played as Anvil v Briar")
    assert not (finished.folder / "rulings.toml").exists()
    rule(finished, *award, *re.findall(r"(--also-\w+) (\S+)", refusal.err)[choice], now=after(3)).ok()
    finished.league.run("verify").ok()
    state = finished.state(after(3))
    *_, final = state.matches
    assert (final.fighters, state.champion) == (("anvil", "cinder"), champion)
    assert finished.match("day2-bout1").superseded


@pytest.mark.parametrize(
    "final", [("--also-rematch", f"day2-bout1={iso(deadline(5))}"), ("--also-award", "day2-bout1=anvil")]
)
def test_a_semi_final_can_be_fought_again_after_the_final(finished, final):
    rule(finished, "rematch", "day1-bout2", "--deadline", iso(deadline(4)), *final, now=after(3)).ok()
    for matchday in (1, 2):
        finished.hand_in(matchday, {"anvil": 16, "briar": 2, "cinder": 8})
    finished.league.resolve()
    finished.league.run("verify").ok()
    *_, last = finished.state().matches
    assert (last.fighters, last.winner) == (("anvil", "cinder"), "anvil")


def test_the_final_can_be_ruled_on_first(finished):
    rule(finished, "rematch", "day2-bout1", "--deadline", iso(deadline(5)), now=after(3)).ok()
    rule(finished, "award", "day1-bout2", "cinder", now=after(3, 4)).ok()
    assert finished.match("day2-bout1-rematch1", after(3, 5)).fighters == ("anvil", "cinder")


def test_a_ruling_can_mend_a_league_that_an_earlier_one_halted(finished):
    finished.rule("award", after(3), match="day1-bout2", winner="cinder")
    finished.league.run("check").refused("day2-bout1")
    rule(finished, "award", "day2-bout1", "cinder", now=after(3, 4)).ok()
    assert finished.state().champion == "cinder"


def test_an_award_shows_the_points_and_the_ban_that_it_undoes(league):
    cup = league.deathmatch(2, house_rules={"law": 13})
    [match] = cup.play().matches
    [loser] = set(match.fighters) - {match.winner}
    out = rule(cup, "award", "day1-bout1", loser, now=after(2)).ok().out
    assert f"You Fail It! no longer bars {loser.title()}." in out
    assert f"Roost Points: {match.winner.title()} has 0" in out


def test_an_awards_preview_says_that_it_pays_nothing_and_calls_no_orders_void(league):
    roost, winter = league.deathmatch(), league.duel()
    winter.orders("day1-bout1", "anvil", 5)
    assert "An award pays no Roost Points" in rule(roost, "award", "day1-bout1", "anvil", now=after(0)).ok().out
    out = rule(winter, "award", "day1-bout1", "anvil", now=after(0)).ok().out
    assert "anvil.toml is no longer needed" in out
    assert "void" not in out + league.run("status", now=after(0)).out


def test_a_ruling_that_changes_only_a_later_group_is_shown_and_made(league):
    cup = league.reported(4, stages=[{"format": "round-robin", "groups": 2}])
    cup.report("day1-bout1", "anvil", anvil=1, dusk=0)
    cup.report("day1-bout2", "briar", briar=1, cinder=1)
    league.resolve()
    shown = rule(cup, "tiebreak", "cinder", "briar", now=after(1)).ok().out
    assert "Group B: Cinder is 1st with 1 point (was 2nd with 1)" in shown
    assert cup.state().placings == {"anvil": 1, "cinder": 1, "dusk": 3, "briar": 3}
