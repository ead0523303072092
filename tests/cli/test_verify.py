import shutil
import subprocess
from unittest import mock

import pytest

from fightcard.adapters import opening
from fightcard.league.plaintext import Dud, read_plaintext
from tests.gate.offers import WINTER
from tests.support.cli import fightcard
from tests.support.history import edit
from tests.support.leagues import END, after

SHELLS = [shell for shell in ("sh", "bash", "zsh") if shutil.which(shell)]


@pytest.fixture
def roost(league):
    cup = league.deathmatch()
    cup.play()
    return cup


def sealed_duel(league, name="winter", **config):
    cup = league.duel(name=name, **config)
    for match, fighters in (("day1-bout1", ("anvil", "dusk")), ("day1-bout2", ("briar", "cinder"))):
        for power, fighter in zip((9, 5), fighters, strict=True):
            cup.sealed_orders(match, fighter, power)
    league.resolve(after(1))
    return cup


def printed_lines(league, *names):
    _, _, lines = league.run("verify", *names).ok().out.partition("in the league's folder:\n\n")
    return lines.partition("\n\n")[0]


def run_lines(shell, lines, league):
    return subprocess.run(
        [shutil.which(shell)], input=lines.encode(), cwd=league.root, capture_output=True, check=False
    )


def test_a_sound_league_verifies_and_nothing_is_written(league, roost):
    files = league.files()
    assert "Verified 3 results" in league.run("verify").ok().out
    assert league.files() == files


def test_a_changed_roll_is_named_in_words_and_in_json(league, roost):
    record = roost.read("results/day1-bout2.toml")
    record["rolls"][0] = record["rolls"][0] % 20 + 1
    roost.write("results/day1-bout2.toml", record)
    league.run("verify").refused("roost day1-bout2: roll 1 (d20")
    assert "paste these lines" not in league.run("verify", "roost", "day1-bout2").refused("roll 1 (d20").out
    league.run("verify", "roost", "day1-bout1").ok()
    report = league.run("verify", "--json").refused().json
    assert [(fault["tournament"], fault["match"]) for fault in report["faults"]] == [("roost", "day1-bout2")]
    assert (report["ok"], report["tournaments"][0]["results_verified"]) == (False, 2)


@pytest.mark.parametrize("names", [["rost"], ["roost", "day9-bout9"], ["roost", "final"]])
def test_an_unknown_name_fails_and_is_still_json(league, roost, names):
    assert names[-1] in league.run("verify", *names, "--json").refused().json["faults"][0]["message"]


def test_no_league_and_a_broken_file_are_still_json(league, roost, tmp_path):
    assert fightcard("verify", "--json", "-C", tmp_path / "nowhere").refused().json["ok"] is False
    roost.write("polls/day1-bout1.toml", "votes = 06")
    assert league.run("verify", "roost", "--json").refused().json["faults"][0]["line"] == 1


def test_a_fault_in_another_tournament_does_not_fail_the_one_named(league, roost):
    league.duel().write("roster/anvil.toml", "weapon = 06")
    league.run("verify").refused("winter/roster/anvil.toml")
    league.run("verify", "Roost").ok()


def test_a_match_that_is_due_is_reported_and_is_no_failure(league):
    cup = league.deathmatch()
    league.resolve(after(0))
    cup.hand_in(1)
    assert "day1-bout1 is due, and has no result yet" in league.run("verify", now=after(1)).ok().out
    assert "has no result yet" in league.run("verify", "roost", "day2-bout1", now=after(1)).ok().out


def test_naming_a_tournament_or_a_match_opens_only_its_seals(league):
    sealed_duel(league)
    sealed_duel(league, "spring")

    def opened(*names):
        with mock.patch.object(opening, "unseal_all", wraps=opening.unseal_all) as unseal:
            league.run("verify", *names, now=END).ok()
        return sum(len(call.args[1]) for call in unseal.call_args_list)

    assert [opened(), opened("winter"), opened("winter", "day1-bout1")] == [8, 4, 2]


def test_one_match_shows_its_chain_of_evidence(league, roost):
    record = roost.read("results/day1-bout1.toml")
    match = league.run("verify", "roost", "day1-bout1", "--json").ok().json["match"]
    assert [roll["face"] for roll in match["rolls"]] == record["rolls"]
    out = league.run("verify", "roost", "day1-bout1").ok().out
    told = [match["reveal"], str(record["round"]), match["signatures"][0]["signature"], match["randomness"]]
    for words in (*told, record["seed"], f"roll {len(record['rolls'])} ", "proves nothing about the dice"):
        assert words in out


@pytest.mark.parametrize("shell", SHELLS)
def test_the_shell_lines_check_every_roll_and_fail_on_a_wrong_value(league, roost, shell):
    record, lines = roost.read("results/day1-bout1.toml"), printed_lines(league, "roost", "day1-bout1")
    done = run_lines(shell, lines, league)
    assert (done.returncode, done.stdout.count(b"ok: roll")) == (0, len(record["rolls"])), done
    law = record["rolls"][0]
    for right, wrong in ((f"d20={law} ", f"d20={law % 20 + 1} "), ("SIGNATURE=", "SIGNATURE=00"), ("+ 1 ))", "))")):
        done = run_lines(shell, lines.replace(right, wrong, 1), league)
        assert done.returncode == 1 and b"WRONG" in done.stdout


@pytest.mark.skipif(not (SHELLS and shutil.which("shasum")), reason="needs shasum")
def test_the_shell_lines_need_no_sha256sum_as_on_macos(league, roost):
    lines = printed_lines(league, "roost", "day1-bout1").replace("sha256sum", "not-on-macos")
    assert run_lines(SHELLS[0], lines, league).stdout.endswith(b"Everything agrees.\n")


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("seed", ["it's $(echo) `not` \\n 100%s", " two\tlines\nof it"])
def test_a_chosen_seed_stays_text_in_the_shell(league, shell, seed):
    league.deathmatch(seed=seed).play()
    assert "its host chose the seed" in league.run("verify").ok().out
    assert run_lines(shell, printed_lines(league, "roost", "day1-bout1"), league).returncode == 0


@pytest.mark.parametrize("shell", SHELLS)
def test_the_shell_lines_check_the_seals(league, shell):
    cup = sealed_duel(league)
    edit(cup.folder / "orders/day1-bout1/dusk.toml", "-\n", "-\r\n   ")
    lines = printed_lines(league, "winter", "day1-bout1")
    assert run_lines(shell, lines, league).returncode == 0
    shutil.copy(cup.folder / "orders/day1-bout1/anvil.toml", cup.folder / "orders/day1-bout1/dusk.toml")
    assert b"WRONG: the seal of dusk" in run_lines(shell, lines, league).stdout


@pytest.mark.parametrize("names", [[], ["winter"], ["winter", "day1-bout1"]])
def test_a_recorded_opening_is_never_believed(league, names):
    cup = sealed_duel(league)
    record = cup.read("results/day1-bout1.toml")
    # The same blows in another order: the outcome is the same, so only opening the seal can tell.
    record["inputs"]["anvil"]["orders"][0].reverse()
    cup.write("results/day1-bout1.toml", record)
    league.run("verify", *names).refused("day1-bout1: anvil's orders differ in round 1, segment 1")


def steal(league, cup):
    """The result that the pipeline would write if anvil's seal held nothing legal."""
    (league.root / WINTER / "results/day1-bout1.toml").unlink()

    def misread(data, label, *rest):
        return (
            Dud.ILLEGAL
            if (str(label.match), label.fighter) == ("day1-bout1", "anvil")
            else read_plaintext(data, label, *rest)
        )

    with mock.patch("fightcard.referee.inputs.orders.read_plaintext", misread):
        league.resolve(after(1))
    assert cup.read("results/day1-bout1.toml")["inputs"]["anvil"]["dud"] == "illegal"


def test_nothing_is_published_or_built_upon_that_verify_refuses(league):
    cup = sealed_duel(league)
    steal(league, cup)
    cup.hand_in(2)
    for command in (["verify"], ["check"], ["resolve"], ["run"], ["build"], ["recap", "winter"]):
        league.run(*command, now=after(2)).refused("winter day1-bout1")
    assert not [*league.root.glob("output"), *league.root.rglob("results/day2-*")]


def test_a_large_tournament_is_verified_again_only_when_it_has_changed(league, tmp_path, monkeypatch):
    monkeypatch.setattr("fightcard.adapters.verified.WORTH_REMEMBERING", 4)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / name)
    cup = sealed_duel(league)
    with mock.patch.object(opening, "unseal_all", wraps=opening.unseal_all) as unseal:
        for command, opened in (("check", 4), ("check", 4), ("verify", 8)):
            league.run(command, now=after(1)).ok()
            assert sum(len(call.args[1]) for call in unseal.call_args_list) == opened
    steal(league, cup)
    for _ in range(2):
        league.run("check", now=after(1)).refused("winter day1-bout1")


def test_repeated_orders_are_opened_again_for_the_match_that_repeats_them(league):
    cup = sealed_duel(league, house_rules={"missing_orders": "repeat"})
    cup.sealed_orders("day2-bout2", "briar", 3)
    league.resolve(after(2))
    for match in ("day1-bout1", "day2-bout2"):
        record = cup.read(f"results/{match}.toml")
        record["inputs"]["anvil"]["orders"][0].reverse()
        cup.write(f"results/{match}.toml", record)
    league.run("verify", "winter", "day2-bout2").refused("day2-bout2: anvil's orders differ")
