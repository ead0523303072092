"""Live play from the terminal: no deadlines, no network, and every act within the same second."""

from datetime import timedelta

import pytest

from tests.support.evenings import NOW, Evening

KNOCKOUT, ROUND_ROBIN, DOUBLE = ({"format": name} for name in ("knockout", "round-robin", "double-elimination"))
SWISS = {"format": "swiss", "matchdays": 3}


def test_an_evening_from_new_to_its_champion(league):
    def run(*words):
        return league.run(*words, now=NOW)

    said = run("new", "cup", "--game", "reported", "--live", "--format", "knockout", "--fighters", "4").ok().out
    assert "4 fighters play 3 matches in 2 matchdays" in said
    run("add", "cup", "Ann").ok()
    run("start", "cup").refused("the draw needs 2")
    for name in ("Bob", "Cy", "Di"):
        run("add", "cup", name).ok()
    run("remove", "cup", "Di").ok()
    run("result", "cup", "ann=1", "bob=0").refused("fightcard start cup")
    assert "To play now:" in run("start", "cup").ok().out
    run("start", "cup").refused("started already")
    for _ in range(2):
        [cup] = run("status", "--json").ok().json["tournaments"]
        [match] = [match for match in cup["matches"] if match["state"] == "scheduled" and all(match["fighters"])]
        assert (match["deadline"], match["reveal"], cup["signups_close"]) == (None, None, None)
        winner, loser = match["fighters"]
        said = run("result", "cup", f"{loser}=0", f"{winner.title()}=2").ok().out
    assert f"Champion: {winner.title()}." in said
    assert "verified the draw and 2 results" in run("verify").ok().out


def test_the_lots_are_thrown_once_and_recorded(league):
    evening = Evening(league, 8, KNOCKOUT, seeding=None).start().check()
    progress = evening.cup.read("progress.toml")
    assert evening.cup.read("results/draw.toml")["lots"] == progress["lots"]
    evening.cup.write("progress.toml", progress | {"lots": "0" * 64})
    league.run("verify").refused("lots")
    (evening.cup.folder / "progress.toml").unlink()
    league.run("verify").refused("progress.toml", "restore it")


def test_a_brackets_match_opens_once_its_sides_are_known(league):
    evening = Evening(league, 8, KNOCKOUT).start()
    evening.beat("anvil", "haze").ok()
    evening.beat("dusk", "ember").ok()
    assert evening.open["day2-bout1"] == ["anvil", "dusk"]
    evening.beat("anvil", "dusk").ok()
    evening.do("next").refused("nothing left for you to pair")
    evening.beat("anvil", "briar").refused("no match against each other", "Briar v Gale")
    evening.do("result", "briar=1", "gale=1").refused("needs a winner")
    assert evening.play_out().json["champion"] == "anvil"


def test_a_round_robin_is_played_in_any_order_and_a_second_meeting_is_found_next(league):
    evening = Evening(league, 3, ROUND_ROBIN | {"legs": 2}).start()
    last = max(evening.open)
    winner, loser = evening.open[last]
    evening.beat(winner, loser).ok()
    assert last in evening.open
    evening.beat(loser, winner).ok()
    assert evening.matches[last]["winner"] == loser
    evening.play_out()


def test_a_swiss_round_waits_for_next_and_until_then_the_host_can_correct_withdraw_and_let_in(league):
    evening = Evening(league, 6, SWISS | {"advance": 4}, DOUBLE, seed="lots").start()
    evening.do("next").refused("3 matches have no result yet", "Anvil v Dusk")
    evening.play_open()
    assert not evening.open
    assert "fightcard next club" in evening.do("status").ok().out
    evening.rule("score", "day1-bout1", "anvil=0", "dusk=1").ok()
    evening.rule("withdraw", "cinder").ok()
    evening.do("add", "Gale").ok()
    evening.rule("enter", "gale").ok()
    assert not evening.open
    evening.do("next").ok()
    paired = [set(fighters) for fighters in evening.open.values()]
    assert set().union(*paired) == {"anvil", "briar", "dusk", "ember", "flint", "gale"}
    assert {"dusk", "briar"} in paired
    # A pairing that is out stands, whatever is corrected afterwards.
    evening.rule("score", "day1-bout1", "anvil=1", "dusk=0").ok()
    assert [set(fighters) for fighters in evening.open.values()] == paired
    evening.play_open()
    evening.rule("revoke", "1").refused("builds on it")
    evening.rule("revoke", "4").ok()
    evening.check().do("next").ok()


def test_a_tie_across_the_line_is_settled_before_the_next_stage_begins(league):
    evening = Evening(league, 3, ROUND_ROBIN | {"advance": 2}, KNOCKOUT).start()
    for winner, loser in (("anvil", "briar"), ("briar", "cinder"), ("cinder", "anvil")):
        evening.beat(winner, loser).ok()
    evening.do("next").refused("level across the qualifying line", "rule tiebreak")
    evening.rule("tiebreak", "cinder", "briar", "anvil").ok()
    assert not evening.open
    evening.do("next").ok()
    assert list(evening.check().open.values()) == [["cinder", "briar"]]


def test_reports_stand_once_they_agree_and_a_lone_one_waits(league):
    evening = Evening(league, 4, KNOCKOUT).start()
    evening.cup.report("day1-bout1", "anvil", anvil=2, dusk=1)
    evening.cup.report("day1-bout2", "briar", briar=2, cinder=1)
    evening.cup.report("day1-bout2", "cinder", briar=1, cinder=2)
    league.resolve()
    waits = [(match["state"], match["waiting"]["cause"]) for match in list(evening.matches.values())[:2]]
    assert waits == [("scheduled", "lone-report"), ("scheduled", "disputed")]
    evening.cup.report("day1-bout1", "dusk", anvil=2, dusk=1)
    assert evening.matches["day1-bout1"]["winner"] == "anvil"
    evening.beat("dusk", "anvil").refused("result (Anvil 2, Dusk 1)", "rule score club day1-bout1 dusk=1 anvil=0")
    evening.beat("cinder", "briar").ok()
    assert evening.check().open == {"day2-bout1": ["anvil", "cinder"]}


def test_a_corrected_semi_final_has_the_final_played_again(league):
    evening = Evening(league, 4, DOUBLE).start().play_out()
    records = {path: data for path, data in league.files().items() if "/results/" in path}
    correction = ("score", "day1-bout1", "anvil=0", "dusk=2")
    evening.rule(*correction).refused("has been played as Anvil v Briar", "--replay")
    evening.rule(*correction, "--replay").ok()
    first = evening.matches["day1-bout1"]
    assert (first["winner"], first["score"], first["superseded_result"]["score"]) == ("dusk", [0, 2], [1, 0])
    assert evening.json["champion"] is None
    assert sorted(evening.open.values()) == [["anvil", "cinder"], ["dusk", "briar"]]
    assert evening.play_out().json["champion"] == "anvil"
    assert records.items() <= league.files().items()


def test_a_correction_that_keeps_the_winner_changes_nothing_later(league):
    evening = Evening(league, 4, KNOCKOUT).start().play_out()
    evening.do("status").ok()
    league.run("rule", "score", "club", "day1-bout1", "anvil=3", "dusk=2", "--yes").ok()
    assert evening.check().json["champion"] == "anvil"
    evening.rule("score", "day1-bout1", "anvil=3", "dusk=2").refused("has that score already")
    evening.rule("score", "day1-bout1", "anvil=3", "briar=2").refused("briar is not in day1-bout1")
    evening.rule("score", "day1-bout1", "anvil=3", "dusk=3").refused("needs a winner")


def test_rulings_keep_their_order_when_the_clock_goes_back(league):
    evening = Evening(league, 5, KNOCKOUT).start()
    evening.do("add", "Flint").ok()
    evening.rule("enter", "flint").ok()
    evening.beat("dusk", "ember").ok()
    evening.rule("rematch", "day1-bout2", now=NOW - timedelta(hours=1)).ok()
    evening.rule("postpone", "--by", "1d").refused("no deadlines")
    evening.rule("withdraw", "dusk", now=NOW - timedelta(hours=2)).ok()
    assert evening.matches["day1-bout2-rematch1"]["winner"] == "ember"
    evening.play_out()


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"signups_close": NOW}, "close when the host starts it"),
        ({"schedule": {"pace": "live", "grace": "2h"}}, "live play has no `grace`"),
        ({"game": "duel"}, "only a game played elsewhere can be live"),
        ({"schedule": {"first": NOW, "every": "1d"}}, "`signups_close` is missing"),
    ],
)
def test_settings_of_two_paces_are_refused(league, config, words):
    Evening(league, 0, KNOCKOUT).cup.configure(**config)
    league.run("check").refused("tournament.toml:", words)


def test_the_pace_can_change_until_the_draw(league):
    evening = Evening(league, 4, KNOCKOUT)
    assert "Sun 19 Jan 2020, 18:00" in evening.do("configure", "schedule.pace=deadlines").ok().out
    assert evening.json["signups_close"] == "2020-01-19T18:00:00Z"
    evening.do("configure", "schedule.pace=live").ok()
    evening.start().do("configure", "schedule.pace=deadlines").refused("once the draw is made")


def test_reports_by_message_stand_once_they_agree(league):
    evening = Evening(league, 2, KNOCKOUT).start()
    for fighter in ("anvil", "briar"):
        message = f"# content/tournaments/club/reports/day1-bout1/{fighter}.toml\nscore = {{ anvil = 0, briar = 1 }}\n"
        assert "published before" not in league.run("hand-in", "-", stdin=message, now=NOW).ok().out
    assert evening.cup.read("results/day1-bout1.toml")["winner"] == "briar"


def test_new_never_writes_a_tournament_that_cannot_be_read(league):
    league.run("new", "cup", "--game", "reported", "--live", "seeding=ann").refused("`ann` is not on the roster")
    league.run("check").ok()


def test_only_what_has_come_to_nothing_can_be_removed(league):
    evening = Evening(league, 4, KNOCKOUT)
    evening.do("remove", "dusk").ok()
    assert evening.cup.read("tournament.toml")["seeding"] == ["anvil", "briar", "cinder"]
    evening.start().do("remove", "anvil").refused("is in the draw", "rule withdraw club anvil")
    evening.do("add", "Dusk").ok()
    evening.do("remove", "dusk").ok()
    assert "kept where git will not take them" in evening.do("remove").ok().out
    assert not evening.cup.folder.exists()
    Evening(league, 2, KNOCKOUT).start().play_out().do("remove").refused("has results")


@pytest.mark.parametrize(("every", "length"), [("30m", "1 hour and 30 minutes"), ("2d", "6 days"), ("7d", "3 weeks")])
def test_new_gives_the_true_length(league, every, length):
    words = ("--game", "reported", "--format", "knockout", "--fighters", "8", "--every", every)
    assert f"7 matches in {length}." in league.run("new", "cup", *words).ok().out
