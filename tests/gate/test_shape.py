import pytest

from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, entry, orders, review
from tests.support.cli import fightcard
from tests.support.git import commit_all, commit_files, git
from tests.support.leagues import Sandbox, after

SIGN_UP = {f"{WINTER}/roster/newt.toml": entry("newt")}


@pytest.mark.parametrize(
    "path",
    [
        f"{WINTER}/results/day1-bout1.toml",
        f"{WINTER}/polls/day1-bout1.toml",
        f"{WINTER}/rulings.toml",
        f"{WINTER}/roster/.gitattributes",
        f"{WINTER}/roster/readme.md",
        "content/accounts.toml",
        "content/pages/about.md",
        "seeds/practice/1.toml",
        ".github/workflows/league.yml",
        "setup.py",
    ],
)
def test_a_hand_in_may_carry_nothing_else(league, path):
    league.duel()
    review(league, SIGN_UP | {path: "x = 1"}, "newt", SIGNING).refused(path, "only the host can change it")


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        (("120000", "anvil.toml"), "symlink"),
        (("160000", "1" * 40), "submodule"),
        (("100755", entry("newt")), "executable"),
        ("#" * 70_000, "larger than 64 kB"),
        ("#" * 2_000_000, "larger than 64 kB"),
        ("", "empty"),
    ],
    ids=["symlink", "submodule", "executable", "large", "huge", "empty"],
)
def test_only_a_plain_small_file_passes(league, content, phrase):
    league.duel()
    review(league, {f"{WINTER}/roster/newt.toml": content}, "newt", SIGNING).refused(phrase)


@pytest.mark.parametrize(
    ("path", "phrase"),
    [
        (f"{WINTER}/roster/Anvil.toml", "differs only in case"),
        (f"{WINTER}/Roster/newt.toml", "differs only in case"),
        (f"{WINTER}/roster /newt.toml", "a space"),
        (f"{WINTER}/roster/newt.toml.txt", "rename it to newt.toml"),
        (f"{WINTER}/roster/con.toml", "Windows reserves"),
        (f"{WINTER}/newt.toml", "nothing reads it"),
        ("roster/newt.toml", "whole path"),
        ("newt.toml", "whole path"),
        ("content/tournaments/wintre/roster/newt.toml", "did you mean `winter`"),
    ],
)
def test_a_misnamed_file_is_answered_with_its_right_name(league, path, phrase):
    league.duel()
    answer = review(league, {path: entry("newt")}, "newt", SIGNING, "--json")
    assert answer.refused(phrase).json["answer"] == "refused"


def test_a_rename_is_refused(league):
    cup = league.duel(seeding=None)
    moved = {f"{WINTER}/roster/anvil.toml": None, f"{WINTER}/roster/axe.toml": cup.read("roster/anvil.toml")}
    review(league, moved, "anvil-player", SIGNING).refused("renames")


def test_too_many_files_and_no_files_are_refused(league):
    league.duel()
    many = {f"{WINTER}/roster/n{number}.toml": entry(None) for number in range(21)}
    review(league, many, "host", SIGNING).refused("21 files")
    review(league, {}, "newt", SIGNING).refused("changes nothing")


def test_a_tree_of_a_billion_files_is_refused_unread(league):
    commit_all(league.root)
    inner = f"100644 blob {git(league.root, 'hash-object', '-w', '--stdin')}"
    for _ in range(9):
        listing = "".join(f"{inner}\t{str(digit) * 50}\n" for digit in range(10))
        tree = git(league.root, "mktree", stdin=listing.encode())
        inner = f"040000 tree {tree}"
    head = git(league.root, "commit-tree", tree, "-p", "main", "-m", "Vast")
    league.run("review", "main", head, "--author", "newt").refused("far more files")


def test_what_is_no_hand_in_is_the_hosts_to_merge(league):
    league.duel()
    assert review(league, {"README.md": "Hello"}, "newt", SIGNING, "--json").refused().json["answer"] == "not-a-hand-in"
    review(league, SIGN_UP | {"README.md": "Hello"}, "host", SIGNING).refused("Not a hand-in")


def test_an_old_branch_is_judged_against_the_league_as_it_is_now(league):
    cup = league.duel()
    review(league, SIGN_UP, "newt", SIGNING).ok()
    cup.sign_up("ember", weapon=10, armour=10)
    commit_all(league.root)
    league.run("review", "main", "offer", "--author", "newt", now=SIGNING).ok()
    cup.sign_up("other", github="newt", weapon=10, armour=10)
    commit_all(league.root)
    league.run("review", "main", "offer", "--author", "newt", now=SIGNING).refused("already has a fighter")


def test_two_sign_ups_for_one_id_do_not_overwrite_each_other(league):
    cup = league.duel()
    review(league, SIGN_UP, "newt", SIGNING).ok()
    cup.sign_up("newt", weapon=10, armour=10)
    commit_all(league.root)
    league.run("review", "main", "offer", "--author", "newt", now=SIGNING).refused("has changed in the league")


def test_a_branch_may_be_used_again_after_its_merge(league):
    cup = league.duel()
    league.resolve(after(0))
    review(league, {f"{WINTER}/orders/day1-bout1/anvil.toml": orders()}, "anvil-player", WEEK_ONE).ok()
    cup.write("orders/day1-bout1/anvil.toml", orders())
    commit_all(league.root)
    commit_files(league.root, "offer", "offer", {f"{WINTER}/orders/day2-bout2/anvil.toml": orders()})
    league.run("review", "main", "offer", "--author", "anvil-player", now=after(1)).ok()


def test_a_broken_base_is_not_blamed_on_the_player(league):
    league.duel()
    league.write("content/tournaments/spring/tournament.toml", "name = ")
    answer = review(league, SIGN_UP, "newt", SIGNING, "--json").refused().json
    assert (answer["answer"], answer["faults"]) == ("league-broken", [])
    assert "spring" in answer["league_faults"][0]["path"]
    bad = {f"{WINTER}/roster/newt.toml": entry("newt", weapon=15)}
    review(league, bad, "newt", SIGNING).refused("newt.toml", "without this hand-in")


def test_the_working_tree_plays_no_part(league):
    league.duel()
    review(league, SIGN_UP, "newt", SIGNING).ok()
    league.write("content/league.toml", "broken")
    league.run("review", "main", "offer", "--author", "@Newt", now=SIGNING).ok()
    bare = league.root.with_name("bare.git")
    git(league.root, "clone", "--bare", ".", bare)
    fightcard("review", "main", "offer", "--author", "newt", "--now", SIGNING.isoformat(), "-C", bare).ok()


def test_a_league_may_be_a_folder_of_its_repository(tmp_path):
    league = Sandbox(tmp_path / "games" / "league")
    league.duel()
    commit_all(tmp_path)
    inside = {f"games/league/{path}": content for path, content in SIGN_UP.items()}
    for files, code in ((inside, 0), (SIGN_UP, 1), (inside | {"tool.py": ""}, 1)):
        commit_files(tmp_path, "offer", "main", files)
        assert league.run("review", "main", "offer", "--author", "newt", now=SIGNING).code == code


def test_git_trouble_is_a_clear_fault(league, monkeypatch):
    arguments = ("review", "main", "nowhere", "--author", "newt", "-C", league.root)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(league.root.parent))
    fightcard(*arguments).refused("no git repository")
    commit_all(league.root)
    fightcard(*arguments).refused("no commit `nowhere`")
    git(league.root, "branch", "nowhere", git(league.root, "commit-tree", "main^{tree}", "-m", "Unrelated"))
    fightcard(*arguments).refused("nothing in common")
    monkeypatch.setenv("PATH", "")
    fightcard(*arguments).refused("git is not installed")
