"""`configure`, `settings` and `clear-demo`, and the dates of `new`."""

import tomllib

import pytest

from tests.support.cli import fightcard
from tests.support.leagues import Sandbox, after, deadline

SPRING = "content/tournaments/spring/tournament.toml"
EARLY = deadline(-1)


@pytest.fixture
def league(tmp_path):
    league = Sandbox(tmp_path / "league", timezone="Europe/London")
    dates = ("--signups-close", "2020-06-07 18:00", "--every", "3d")
    league.run("new", "spring", "--game", "duel", *dates, now=EARLY).ok()
    return league


def test_dates_and_keys_are_changed_and_the_comments_stay(league):
    comments = [line for line in league.files()[SPRING].decode().splitlines() if line.startswith("#")]
    assert (
        tomllib.loads(league.files()[SPRING].decode())["schedule"]["first"].isoformat() == "2020-06-10T18:00:00+01:00"
    )
    keys = ("name=Spring = 2", "house_rules.rounds=3", "stages.1.advance=2", "max_fighters=8")
    league.run("configure", "spring", *keys, "--first-deadline", "2020-06-14 20:00", now=EARLY).ok()
    league.run("configure", "spring", "max_fighters=default", now=EARLY).ok()
    config = league.league_state(EARLY).league.tournaments["spring"].config
    assert (config.name, config.house_rules.rounds, config.stages[0].advance) == ("Spring = 2", 3, 2)
    assert (config.max_fighters, config.schedule.first.hour) == (64, 19)
    assert comments == [line for line in league.files()[SPRING].decode().splitlines() if line.startswith("#")]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("configure", "spring", "nmae=x"), "is not a"),
        (("configure", "spring", "name.x=1"), "leads into no table"),
        (("configure", "spring", "stages.9.advance=1"), "leads into no table"),
        (("configure", "spring", "--first-deadline", "2020-01-01 10:00"), "sign-ups"),
        (("settings", "--remove-host", "host"), "is the only host"),
        (("clear-demo", "--yes"), "holds no demo"),
    ],
)
def test_a_wrong_change_writes_nothing(league, words, said):
    before = league.files()
    league.run(*words, now=EARLY).refused(said)
    assert league.files() == before


def test_what_was_drawn_cannot_be_changed(league):
    league.duel()
    league.resolve(after(0))
    league.run("configure", "winter", "house_rules.rounds=3", now=after(0)).refused("draw")


def test_settings_add_and_remove_hosts(league):
    league.run("settings", "--add-host", "@Friend", "--remove-host", "host", "--name", "Ours", now=EARLY).ok()
    settings = league.league_state(EARLY).league.settings
    assert (settings.hosts, settings.name, settings.timezone) == (("friend",), "Ours", "Europe/London")


def test_clearing_the_demo_keeps_the_hosts_own(tmp_path):
    root = tmp_path / "demo"
    fightcard("init", root, "--demo", "--source", f"git+https://example.invalid/fightcard@{'a' * 40}").ok()
    fightcard("new", "spring", "--game", "duel", "-C", root).ok()
    fightcard("clear-demo", "-C", root, stdin="n\n").refused("not confirmed")
    fightcard("clear-demo", "--name", "Ours", "-C", root, stdin="y\n").ok()
    left = {path.relative_to(root).as_posix() for path in (root / "content").rglob("*") if path.is_file()}
    assert left == {"content/league.toml", SPRING}
    assert "No faults in 1 tournament" in fightcard("check", "-C", root).ok().out


@pytest.mark.parametrize("words", [("voters=a", "Voters=b"), ("schedule.every=2d", "--every", "4d")])
def test_a_key_that_is_given_twice_is_refused(league, words):
    files = league.files()
    ran = league.run("configure", "spring", *words, now=EARLY)
    assert ran.code == 2 and "is given twice" in ran.err
    assert league.files() == files
