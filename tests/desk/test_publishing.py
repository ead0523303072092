"""In a clone each act is a commit, and Publish loses nothing although the published league has moved."""

import pytest

from tests.support.desk import ROOM, open_desk, sandbox_at
from tests.support.evenings import Evening
from tests.support.git import commit_all, git

CLUB = "content/tournaments/club"


@pytest.fixture
def clone(league):
    """The desk's clone of a league that is yet to start, and `theirs`, which stands for what is done on GitHub."""
    Evening(league, 4, {"format": "knockout"})
    commit_all(league.root)
    bare, theirs = league.root.with_name("published.git"), league.root.with_name("theirs")
    git(league.root, "clone", "-q", "--bare", ".", bare)
    git(league.root, "remote", "add", "origin", bare)
    git(league.root, "clone", "-q", bare, theirs)
    with open_desk(league.root, *ROOM) as desk:
        desk.bare, desk.theirs = bare, sandbox_at(theirs)
        yield desk


def publish(desk, **data):
    return desk.post("/desk/publish", data, desk.key)


def on_github(desk, files):
    git(desk.theirs.root, "pull", "-q", "--ff-only")
    for path, content in files.items():
        desk.theirs.write(path, content)
    desk.theirs.run("resolve").ok()
    commit_all(desk.theirs.root)
    git(desk.theirs.root, "push", "-q")


def published(desk):
    git(desk.theirs.root, "pull", "-q", "--ff-only")
    desk.theirs.run("verify").ok()
    return desk.theirs.run("status", "--json").ok().json["tournaments"][0]


def score(desk, *score):
    desk.do("result", tournament="club", score=score).ok()


def test_each_act_is_a_commit_of_its_own_files_and_publishing_takes_in_what_has_moved(clone, league):
    league.write("notes.txt", "Mine, and staged")
    git(league.root, "add", "notes.txt")
    clone.do("start", tournament="club", preview=True).ok()
    clone.do("start", tournament="club").ok()
    score(clone, "anvil=1", "dusk=0")
    clone.hand_in("club/reports/day1-bout2/briar", "score = { briar = 1, cinder = 0 }", clone.key_of("briar")).ok()
    assert git(league.root, "rev-list", "--count", "HEAD") == "4"
    assert git(league.root, "status", "--porcelain") == "A  notes.txt"

    on_github(clone, {"content/league.toml": {"name": "Renamed on GitHub", "hosts": ["host"]}})
    league.write(f"{CLUB}/roster/dusk.toml", {"name": "Dusk, by Hand", "github": "dusk-player"})
    publish(clone).ok()
    assert "Renamed on GitHub" in clone.get("/").text
    assert git(clone.bare, "rev-parse", "main") == git(league.root, "rev-parse", "HEAD")
    assert published(clone)["matches"][0]["score"] == [1, 0]
    assert b"by Hand" in clone.theirs.files()[f"{CLUB}/roster/dusk.toml"]
    assert "notes.txt" not in clone.theirs.files()
    publish(clone).ok()
    clone.theirs.run("audit").ok()


def test_a_sign_up_on_github_during_the_evening_becomes_a_reserve(clone):
    clone.do("start", tournament="club").ok()
    score(clone, "anvil=1", "dusk=0")
    on_github(clone, {f"{CLUB}/roster/zed.toml": {"name": "Zed", "github": "zed"}})
    publish(clone).ok()
    assert published(clone)["matches"][0]["score"] == [1, 0]
    assert f"{CLUB}/roster/zed.toml" in clone.theirs.files()


def test_a_report_on_github_of_a_match_that_the_desk_has_scored_does_not_stop_publishing(clone):
    clone.do("start", tournament="club").ok()
    publish(clone).ok()
    score(clone, "anvil=1", "dusk=0")
    on_github(clone, {f"{CLUB}/reports/day1-bout1/dusk.toml": "score = { anvil = 0, dusk = 1 }"})
    publish(clone).ok()
    assert published(clone)["matches"][0]["score"] == [1, 0]


def test_two_results_of_one_match_stop_publishing_until_the_host_gives_way(clone, league):
    clone.do("start", tournament="club").ok()
    publish(clone).ok()
    score(clone, "anvil=1", "dusk=0")
    on_github(clone, {f"{CLUB}/scores/day1-bout1.toml": "score = { anvil = 0, dusk = 1 }"})
    tips = git(league.root, "rev-parse", "HEAD"), git(clone.bare, "rev-parse", "main")
    clashes = [fault["place"] for fault in publish(clone).refused("scores/day1-bout1.toml")]
    publish(clone, given_up=clashes[:1]).refused("scores/day1-bout1.toml")
    assert (git(league.root, "rev-parse", "HEAD"), git(clone.bare, "rev-parse", "main")) == tips
    score(clone, "briar=1", "cinder=0")
    publish(clone, given_up=clashes).ok()
    assert [match["score"] for match in published(clone)["matches"][:2]] == [[0, 1], [1, 0]]
    assert git(league.root, "status", "--porcelain") == ""
    clone.theirs.run("audit").ok()


def test_without_the_remote_or_while_git_is_stuck_the_evening_goes_on(clone, league):
    lock = league.write(".git/index.lock", "")
    (warning,) = clone.do("start", tournament="club").ok()["warnings"]
    assert "Publish will commit it" in warning
    lock.unlink()
    away = clone.bare.rename(clone.bare.with_name("away"))
    publish(clone).refused("could not be reached")
    score(clone, "anvil=1", "dusk=0")
    away.rename(clone.bare)
    publish(clone).ok()
    assert published(clone)["matches"][0]["score"] == [1, 0]


def test_a_league_that_starts_in_an_empty_clone_is_committed_and_published(tmp_path):
    git(tmp_path, "init", "-q", "--bare", "-b", "main", "published.git")
    git(tmp_path, "clone", "-q", "published.git", "club")
    with open_desk(tmp_path / "club") as desk:
        desk.do("new", id="cup", game="reported", live=True).ok()
        desk.do("add", tournament="cup", name="Zoë").ok()
        desk.do("remove", tournament="cup", fighter="zoe").ok()
        assert git(tmp_path / "club", "status", "--porcelain") == ""
        publish(desk).ok()
    assert git(tmp_path / "published.git", "rev-list", "--count", "--all") == "4"
