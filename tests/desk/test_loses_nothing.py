"""The desk loses nothing: under a crowd, at a kill, on a full disk, and with a command or an editor beside it."""

import errno
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from fightcard.actions.registry import load_action
from fightcard.adapters.store import locked
from fightcard.cli.session import resolved
from fightcard.web.desk.desk import Desk
from fightcard.web.desk.keys import Keys
from fightcard.web.showing import Showing
from tests.support.desk import ROOM, eventually, open_desk, sandbox_at
from tests.support.evenings import NOW, Evening
from tests.support.leagues import FIGHTERS

FAILING_DISK = [Path(__file__).with_name("failing_disk.py")]
SWISS = {"format": "swiss", "matchdays": 2}


def at_once(function, items):
    """Call it for every item, each on a thread of its own, all set off together."""
    gate = threading.Barrier(len(items))
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(lambda item: (gate.wait(), function(item))[1], items))


def report(desk, match, fighter, key, **score):
    spelled = ", ".join(f"{name} = {value}" for name, value in score.items())
    return desk.hand_in(f"club/reports/{match}/{fighter}", f"score = {{ {spelled} }}", key)


@pytest.mark.slow
def test_64_phones_sign_up_at_once_and_then_report_at_once(league):
    Evening(league, 0, SWISS, seeding=None, max_fighters=64)
    names = [f"player-{number}" for number in range(65)]
    with open_desk(league.root, *ROOM) as desk:
        replies = at_once(lambda name: desk.hand_in(f"club/roster/{name}", f'name = "{name.title()}"'), names)
        keys = {name: reply.json["key"] for name, reply in zip(names, replies, strict=True) if reply.status == 200}
        (one_too_many,) = (reply for reply in replies if reply.status != 200)
        one_too_many.refused("full")
        assert len(set(keys.values())) == 64
        desk.do("start", tournament="club").ok()
        own = {fighter: match for match in desk.open_matches() for fighter in match["fighters"]}

        def play(fighter):
            winner, loser = own[fighter]["fighters"]
            report(desk, own[fighter]["id"], fighter, keys[fighter], **{winner: 1, loser: 0}).ok()
            return desk.get("/tournaments/club/").status

        assert at_once(play, list(keys)) == [200] * 64
        assert desk.open_matches() == []
    assert len([path for path in league.files() if "/results/day1-" in path]) == 32
    league.run("verify").ok()


def test_of_those_who_enter_one_match_at_once_one_is_taken_and_the_others_are_told(league):
    evening = Evening(league, 4, {"format": "knockout"}).start()
    with open_desk(league.root, *ROOM) as desk:
        key = desk.key_of("dusk")
        replies = at_once(
            lambda won: desk.do("result", tournament="club", score=[f"anvil={won}", "dusk=0"]), range(1, 9)
        )
        (taken,) = (won for won, reply in enumerate(replies, 1) if reply.status == 200)
        for reply in replies[: taken - 1] + replies[taken:]:
            (fault,) = reply.refused("has a result")
            assert [way["action"] for way in fault["ways"]] == ["rule score"]
        assert report(desk, "day1-bout1", "dusk", key, anvil=0, dusk=1).status == 422
    assert evening.matches["day1-bout1"]["score"] == [taken, 0]
    evening.check()


def acts_of_an_evening(desk):
    """Yield a function for each kind of write that the desk makes."""

    def act(action, **fields):
        return lambda: desk.do(action, tournament="club", **fields)

    def score(match, reverse=False):
        winner, loser = sorted(match["fighters"], reverse=reverse)
        return {"match": match["id"], "score": [f"{winner}=1", f"{loser}=0"]}

    yield act("remove", fighter="ember")
    yield lambda: desk.do("new", id="spare", game="reported", live=True)
    yield lambda: desk.hand_in("spare/roster/zed", 'name = "Zed"')
    yield lambda: desk.do("remove", tournament="spare")
    yield act("start")
    first, second = desk.open_matches()
    yield act("result", **score(first))
    for fighter in second["fighters"]:
        key = desk.key_of(fighter)
        yield lambda: report(desk, second["id"], fighter, key, **dict.fromkeys(second["fighters"], 1))  # noqa: B023
    yield act("rule score", reason="A slip.", **score(first, reverse=True))
    yield act("next")
    yield act("rule withdraw", fighter="anvil", reason="Gone home.")
    yield act("result", **score(desk.open_matches()[0]))


def league_files(league):
    return {path: data for path, data in league.files().items() if path.startswith("content/") and "/." not in path}


@pytest.mark.slow
def test_a_kill_at_any_write_leaves_a_league_that_verifies_with_all_that_was_answered(league):
    Evening(league, 5, SWISS)
    copies, kills = league.root.with_name("disk") / "copies", 0
    with open_desk(league.root, *ROOM, program=FAILING_DISK) as desk:
        for act in acts_of_an_evening(desk):
            copies.mkdir(parents=True)
            before = league_files(league)
            act().ok()
            after = league_files(league)
            for killed in map(sandbox_at, sorted(copies.iterdir())):
                left = league_files(killed)
                assert all(left.get(path) in (before.get(path), after.get(path)) for path in {*before, *after, *left})
                killed.run("verify").ok()
                killed.run("resolve").ok()
                killed.run("verify").ok()
                kills += 1
            shutil.rmtree(copies)
    assert kills > 50


def test_after_a_real_kill_the_desk_opens_again_with_every_score_that_it_answered(league):
    evening, answered = Evening(league, 8, {"format": "round-robin"}).start(), []
    with open_desk(league.root) as desk:

        def enter(match):
            with suppress(OSError, HTTPException):
                desk.do("result", tournament="club", score=[f"{one}=1" for one in match["fighters"]]).ok()
                answered.append(match["id"])
                if len(answered) >= 5:
                    desk.process.kill()

        at_once(enter, desk.open_matches())
    league.run("verify").ok()
    with open_desk(league.root) as again:
        assert again.key == desk.key
        still_open = {match["id"] for match in again.open_matches()}
    assert still_open
    assert still_open.isdisjoint(answered)
    # The kill may have cut an unanswered score off before its record, or left a draft, which nothing reads.
    league.resolve()
    for draft in list(league.root.rglob(".*.tmp")):
        draft.unlink()
    evening.check()


@pytest.mark.slow
def test_a_full_disk_refuses_an_act_whole_and_takes_it_once_there_is_room(league):
    evening, room = Evening(league, 5, SWISS), league.root.with_name("disk") / "room"
    room.parent.mkdir()
    with open_desk(league.root, *ROOM, program=FAILING_DISK) as desk:
        for act in acts_of_an_evening(desk):
            before = league_files(league)
            for left in count():
                room.write_text(str(left))
                if (reply := act()).status == 200:
                    break
                reply.refused("No space left", 507)
                assert league_files(league) == before
            assert left
            assert desk.get("/tournaments/club/").status == 200
            room.unlink()
    assert evening.check().json["finished"]


def test_an_act_that_is_saved_is_answered_so_although_what_else_is_due_cannot_be(league, tmp_path, monkeypatch):
    """The host would otherwise be told to send it again, and on a ladder that would make a second match."""
    evening = Evening(league, 4, {"format": "knockout"}).start()
    monkeypatch.setattr("fightcard.web.desk.keys.user_state_path", tmp_path.joinpath)
    desk = Desk(Showing(league.root, lambda zone: NOW, partial(resolved, is_offline=True)), Keys(league.root))
    desk.showing.renew()
    monkeypatch.setattr(desk, "keep_up", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    desk.do(load_action("result"), {"tournament": ["club"], "score": ["anvil=1", "dusk=0"]})
    assert evening.matches["day1-bout1"]["winner"] == "anvil"


def test_a_command_and_an_edit_beside_the_desk_are_safe_and_show_up(league):
    evening = Evening(league, FIGHTERS[:4], {"format": "knockout"}).start()
    with open_desk(league.root, now=NOW) as desk:
        # The desk has had no time to notice this command, and must still not write over it.
        evening.beat("anvil", "dusk").ok()
        desk.do("result", tournament="club", score=["anvil=0", "dusk=1"]).refused("has a result")

        with ThreadPoolExecutor() as pool:
            with locked(league.root):
                waiting = pool.submit(desk.do, "result", tournament="club", score=["briar=1", "cinder=0"])
                assert desk.get("/tournaments/club/").status == 200
                assert not waiting.done()
            waiting.result().ok()

        evening.cup.write("roster/anvil.toml", 'name = "Anvil')
        desk.until("/.fightcard/state", "roster/anvil.toml:1")
        assert "Anvil" in desk.get("/tournaments/club/").text
        before = league.files()
        desk.do("result", tournament="club", score=["anvil=1", "briar=0"]).refused("roster/anvil.toml")
        assert league.files() == before

        evening.cup.write("roster/anvil.toml", 'name = "Anvil the Second"')
        desk.until("/tournaments/club/", "Anvil the Second")
        evening.cup.write("scores/day2-bout1.toml", "score = { anvil = 1, briar = 0 }")
        desk.until("/data/league.json", '"champion":"anvil"')
        eventually((evening.cup.folder / "results/day2-bout1.toml").exists)
    evening.check()
