"""The desk lets nobody in: keys, Host and Origin, the disk, and the limits."""

import io
import os
import sys
from zipfile import ZipFile

import pytest

from fightcard.core import limits
from tests.support.cli import fightcard
from tests.support.desk import ROOM, open_desk, sandbox_at
from tests.support.leagues import Sandbox, after, deadline

NEWS = {"action": "settings", "set": ["name=Taken Over"]}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    league = Sandbox(tmp_path_factory.mktemp("door") / "league")
    league.reported(4, "club")
    league.deathmatch(4, "roost", voting="ballots")
    league.reported(2, "open", signups_close=deadline(5), schedule={"first": deadline(6), "every": "7d"}, seeding=None)
    league.write("secret.txt", "Not for the site")
    with open_desk(league.root, *ROOM, now=after(0)) as opened:
        opened.league = league
        yield opened


def test_only_the_hosts_key_acts_and_nothing_is_written_without_it(desk):
    before, player = desk.league.files(), desk.key_of("anvil")
    for path in ("/do", "/desk/code", "/desk/publish", "/desk/site.zip", "/desk/league.zip", "/desk/match"):
        for key, status in ((None, 401), (desk.key[:-1], 401), ("é", 401), (player, 403)):
            desk.post(path, NEWS, key).refused("only the host", status)
    assert desk.post(f"/do?key={desk.key}", NEWS).status == 401
    assert desk.league.files() == before


def test_another_site_can_neither_read_nor_post(desk):
    assert desk.get("/", Host="elsewhere.example").status == 403
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert desk.post("/desk/who", key=desk.key, Origin=origin).status == 403
    assert desk.post("/desk/who", key=desk.key, Origin=desk.address.rstrip("/")).ok()["is_host"]


def test_it_serves_the_site_and_nothing_else_of_the_disk(desk):
    for path in (
        "/secret.txt",
        "/content/league.toml",
        "/theme/../secret.txt",
        "/.fightcard/../pages.py",
        "/.fightcard/%2e%2e/pages.py",
        "/.fightcard/%00",
        "/desk/projector/nothing/",
    ):
        assert desk.get(path).status == 404, path


def test_no_key_is_in_the_league_or_on_a_page_or_in_a_download(desk):
    keys = [desk.key.encode(), desk.key_of("anvil").encode()]
    texts = [*desk.league.files().values(), *(desk.get(path).body for path in ("/", "/host/", "/desk/"))]
    for name in ("site", "league"):
        archive = ZipFile(io.BytesIO(desk.post(f"/desk/{name}.zip", key=desk.key).body))
        texts += map(archive.read, archive.namelist())
    assert min(map(len, keys)) >= 32
    assert [key for key in keys for text in texts if key in text] == []
    (stored,) = desk.league.root.with_name("home").rglob("desk-keys/*")
    assert os.name != "posix" or stored.stat().st_mode & 0o077 == 0


def test_the_downloads_are_the_built_site_and_a_league_that_verifies(desk, tmp_path):
    for name in ("site", "league"):
        ZipFile(io.BytesIO(desk.post(f"/desk/{name}.zip", key=desk.key).body)).extractall(tmp_path / name)
    backup = sandbox_at(tmp_path / "league")
    backup.run("verify").ok()
    backup.run("build", now=after(0)).ok()
    page = "tournaments/club/index.html"
    assert (tmp_path / "site" / page).read_bytes() == (backup.root / "output" / page).read_bytes()
    assert not (backup.root / "secret.txt").exists()


def test_a_phone_hands_in_only_as_its_own_fighter(desk):
    anvil, briar = desk.key_of("anvil"), desk.key_of("briar")
    report = "club/reports/day1-bout1/anvil", "score = { anvil = 1, dusk = 0 }"
    for key in (None, briar):
        desk.hand_in(*report, key).refused("this phone cannot act for Anvil")
        desk.hand_in("open/roster/anvil", 'name = "Stolen"', key).refused("this phone cannot act for Anvil")
    desk.hand_in("open/roster/cinder", 'name = "Stolen"').refused("If you only share the name")
    for path in ("club/scores/day1-bout1", "club/tournament", "club/results/day1-bout1", "../../../outside"):
        assert desk.hand_in(path, report[1], anvil).status == 422
    desk.hand_in("club/reports/day1-bout2/anvil", report[1], anvil).refused("not in day1-bout2")
    desk.hand_in(*report, anvil).ok()

    voter = desk.league.league_state(after(0)).league.tournaments["roost"].voter("anvil")
    ballot = f"roost/ballots/day1-bout2/{voter}"
    desk.hand_in(ballot, 'for = "briar"', briar).refused("this phone cannot act")
    desk.hand_in(ballot, 'for = "briar"', anvil).ok()

    assert desk.key_of("anvil", renew=True) != anvil
    desk.hand_in(*report, anvil).refused("this phone cannot act")


def test_a_sign_up_gives_its_phone_a_key_for_that_fighter_alone(desk):
    desk.hand_in("open/roster/zed", 'name = "Zed"\ngithub = "host"').refused("only the host can set a GitHub account")
    key = desk.hand_in("open/roster/zed", 'name = "Zed"').ok()["key"]
    assert desk.post("/desk/who", key=key).ok() == {"ok": True, "is_host": False, "fighter": "zed"}
    assert desk.hand_in("open/roster/zed", 'name = "Zed Z"', key).ok()["key"] is None
    desk.hand_in("open/roster/zed-2", 'name = "Zed 2"', key).refused("has signed up Zed Z already")
    assert desk.hand_in("club/roster/late", 'name = "Late"').status == 422


def test_a_key_does_not_pass_to_a_namesake_of_one_who_was_removed_beside_the_desk(desk):
    key = desk.hand_in("open/roster/yan", 'name = "Yan"').ok()["key"]
    desk.league.run("remove", "open", "yan", "--yes", now=after(0)).ok()
    desk.do("add-names", tournament="open", names="Yan").ok()
    desk.hand_in("open/roster/yan", 'name = "Stolen"', key).refused("this phone cannot act for Yan")


def test_what_cannot_be_read_is_refused_with_its_field(desk):
    signed = {"Authorization": f"Bearer {desk.key}"}
    for body in (b"[", b"[]", b"\xff", b"[" * 100_000):
        desk.request("POST", "/do", body, **signed).refused("not a JSON object", 400)
    for command, field in (
        ({}, "action"),
        ({"action": "reslt"}, "action"),
        ({"action": "result", "tournament": "nowhere", "score": ["a=1"]}, "tournament"),
        ({"action": "result", "tournament": {"a": 1}}, "tournament"),
        ({"action": "result", "tournament": "\ud800", "score": ["a=1"]}, "tournament"),
        ({"action": "result", "preview": "no"}, "preview"),
    ):
        assert desk.post("/do", command, desk.key).refused("")[0]["field"] == field


def test_a_wrong_year_is_remarked_on(desk):
    for year, words in ((2001, "has passed"), (2999, "Check the year")):
        command = {"action": "new", "id": "spring", "preset": "chess", "signups-close": f"{year}-01-18T18:00:00Z"}
        answer = desk.post("/do", command | {"preview": True}, desk.key).ok()
        assert answer["needs_confirming"] and words in answer["warnings"][0]


def test_past_a_limit_it_refuses_at_once(desk):
    signed = {"Authorization": f"Bearer {desk.key}"}
    desk.request("POST", "/do", **signed, Content_Length=str(10**9)).refused("the most allowed", 413)
    desk.request("POST", "/desk/hand-in", iter([b" " * 140_000])).refused("the most allowed", 413)
    key = desk.key_of("dusk")
    # The count starts again each minute, so twice the limit must meet it.
    statuses = {desk.post("/desk/who", key=key).status for _ in range(2 * limits.DESK_ACTS_A_MINUTE + 1)}
    assert statuses == {200, 429}
    assert desk.post("/desk/who", key=desk.key_of("cinder")).status == 200


def test_in_an_empty_folder_it_starts_a_league_whose_keys_outlast_a_restart(tmp_path):
    with open_desk(tmp_path / "chess-club") as first:
        assert first.link.startswith("http://127.0.0.1:")
        assert "Chess Club" in first.get("/host/").text
        first.post("/desk/code", key=first.key).refused("--room")
    assert os.name != "posix" or first.process.returncode == 0
    with open_desk(tmp_path / "chess-club", *ROOM) as second:
        assert second.key == first.key
        assert "not encrypted" in second.wait_for("Warning")
    with open_desk(tmp_path / "chess-club", "--new-keys") as third:
        assert third.key != first.key


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_the_room_is_served_on_its_own_address_and_is_shown_no_faulty_file(league):
    cup = league.duel()
    with open_desk(league.root, "--room", "--address", "127.0.0.2", now=after(0)) as desk:
        cup.write("orders/day1-bout1/anvil.toml", "my secret plan")
        desk.until("/.fightcard/state", "my secret plan")
        link = desk.post("/desk/code", {"fighter": "anvil"}, desk.key).ok()["link"]
        desk.address = desk.address.replace("127.0.0.1", "127.0.0.2")
        assert link.startswith(desk.address)
        assert desk.get("/.fightcard/state").json["faults"] == ""
        desk.post("/do", NEWS).refused("only the host", 401)


def test_a_folder_with_other_things_in_it_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").touch()
    fightcard("desk", "-C", tmp_path, "--port", 0, "--no-browser").refused("not an empty folder")
    assert [entry.name for entry in tmp_path.iterdir()] == ["thesis.txt"]
