"""Games played elsewhere: what the players report, and what the host enters."""

import pytest

from fightcard.core import limits
from tests.gate.offers import WEEK_ONE, review
from tests.support.history import History, before
from tests.support.hosting import printed_commands
from tests.support.leagues import END, after, deadline

MATCH = "day1-bout1"
CHESS = {"points": {"win": 1, "draw": 0.5}}
TABLE, BRACKET = [{"format": "round-robin"}], [{"format": "knockout"}]
REPORT = f"content/tournaments/club/reports/{MATCH}/anvil.toml"


def status(league, now=END):
    return league.run("status", "--json", now=now).ok().json["tournaments"][0]


def enter(league, *words, now=END, match=MATCH):
    return league.run("result", "club", match, *words, now=now)


@pytest.mark.parametrize("reporters", [["anvil"], ["briar"], ["anvil", "briar"]])
def test_a_score_that_is_agreed_or_unopposed_stands_at_the_reveal(league, reporters):
    cup = league.reported(2, stages=TABLE)
    for fighter in reporters:
        cup.report(MATCH, fighter, source=f"{fighter}'s word", briar=2.5, anvil=1)
    league.resolve(deadline(1))
    assert status(league, deadline(1))["matches"][0]["score"] is None
    enter(league, "anvil=1", "briar=0", now=after(1)).refused("never rewritten")
    league.resolve(after(1))
    (match,) = status(league)["matches"]
    assert dict(zip(match["fighters"], match["score"], strict=True)) == {"anvil": 1, "briar": 2.5}
    assert (match["winner"], cup.read(f"results/{MATCH}.toml")["format"]) == ("briar", 2)
    told = league.run("verify", "club", MATCH).ok().out
    assert f"{reporters[0]} reports anvil=1 briar=2.5" in told
    assert "cannot vouch for them" in told

    cup.report(MATCH, reporters[0], source="a mended link", anvil=1, briar=2.5)
    league.run("verify").ok()
    cup.report(MATCH, reporters[0], anvil=1, briar=2)
    league.run("verify").refused(MATCH)


def test_reports_that_differ_wait_for_the_host_who_is_offered_each(league):
    cup = league.reported(2, stages=TABLE)
    league.resolve()
    assert status(league)["matches"][0]["waiting"]["cause"] == "no-score"
    cup.report(MATCH, "anvil", anvil=2, briar=1)
    cup.report(MATCH, "briar", anvil=1, briar=2)
    league.resolve()
    assert status(league)["matches"][0]["waiting"]["cause"] == "disputed"
    offered = [command[3:5] for command in printed_commands(league.run("status", now=END).out)]
    assert offered[:2] == [["anvil=2", "briar=1"], ["anvil=1", "briar=2"]]

    assert "of Anvil’s report (Anvil 2, Briar 1) and Briar’s" in enter(league, "Briar=20", "anvil=1").ok().out
    assert "the audit will say" in enter(league, "Briar=2", "anvil=1", "--replace").ok().text
    league.resolve()
    assert (status(league)["champion"], cup.read(f"results/{MATCH}.toml")["hosts_score"]) == ("briar", [1, 2])
    assert "there already" in enter(league, "anvil=1", "briar=2").ok().out
    enter(league, "anvil=2", "briar=1", "--replace").refused("never rewritten")

    league.run(
        "rule", "rematch", "club", MATCH, "--deadline", "2024-01-02 18:00", "--reason", "r", "--yes", now=END
    ).ok()
    enter(league, "anvil=2", "briar=1").refused("given way to a rematch")
    enter(league, "anvil=2", "briar=1", match=cup.match(MATCH).rematch).ok()
    league.resolve(later := END.replace(day=3))
    assert status(league, later)["champion"] == "anvil"


def test_before_the_reveal_the_hosts_score_outranks_the_reports_and_can_be_replaced(league):
    cup = league.reported(2, stages=TABLE)
    cup.report(MATCH, "anvil", anvil=2, briar=0)
    assert "stands from its reveal" in enter(league, "anvil=0", "briar=1", now=WEEK_ONE).ok().out
    enter(league, "anvil=½", "briar=0,5", now=WEEK_ONE).refused("--replace")
    enter(league, "anvil=½", "briar=0,5", "--replace", now=WEEK_ONE).ok()
    league.resolve(WEEK_ONE)
    assert status(league, WEEK_ONE)["matches"][0]["state"] == "scheduled"
    league.resolve()
    assert cup.match(MATCH).outcome.score == (0.5, 0.5)


def test_the_hosts_score_settles_a_match_that_was_paired_late_or_held(league):
    cup = league.reported(stages=BRACKET)
    cup.report(MATCH, "anvil", anvil=2, dusk=0)
    cup.write(f"holds/{MATCH}.toml", {"holds": [{"closes": cup.match(MATCH).closes, "number": 1, "how": "edited"}]})
    league.resolve()
    assert cup.match(MATCH).wait.cause == "spoilt-evidence"
    enter(league, "anvil=2", "dusk=1").ok()
    cup.rule("award", after(3), match="day1-bout2", winner="briar")
    league.resolve()
    assert cup.match("day2-bout1").wait.cause == "paired-late"
    enter(league, "anvil=0", "briar=2", match="day2-bout1").ok()
    league.resolve()
    assert cup.state().champion == "briar"


def test_result_refuses_what_cannot_be_a_score_and_writes_nothing(league):
    league.reported(stages=BRACKET)
    league.duel()
    files = league.files()
    enter(league, "anvil=1", "dusk=1").refused("needs a winner")
    enter(league, "anvil=1", "briar=0").refused("briar is not in day1-bout1")
    enter(league, "anvil=1").refused("each of the match's fighters once")
    enter(league, "anvil=1", "Anvil=0").refused("each of the match's fighters once")
    enter(league, "anvil=1", "briar=0", match="day2-bout1").refused("not known yet")
    league.run("result", "winter", MATCH, "anvil=1", "dusk=0", now=END).refused("`award`")
    for number in ("0.125", "nan", limits.SCORE + 1, -limits.SCORE - 1):
        assert "at most two decimals" in " ".join(
            enter(league, f"anvil={number}", "dusk=0").text.replace("│", "").split()
        )
    assert league.files() == files


@pytest.mark.parametrize("path", [f"reports/{MATCH}/anvil.toml", f"scores/{MATCH}.toml"])
def test_a_level_score_committed_in_a_bracket_waits_and_halts_nothing(league, path):
    cup = league.reported(stages=BRACKET)
    cup.write(path, {"score": {"anvil": 1, "dusk": 1}})
    cup.report("day1-bout2", "briar", briar=2, cinder=0)
    league.resolve()
    assert (cup.match(MATCH).wait.cause, cup.match("day1-bout2").winner) == ("level-score", "briar")
    enter(league, "anvil=1", "dusk=2").ok()
    league.resolve()
    assert cup.match(MATCH).winner == "dusk"


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ('score = "2-1"', "whose score is which"),
        ("score = [2, 1]", "whose score is which"),
        ("score = { anvil = 2 }", "names from 2 to 16 fighters"),
        ('[score]\nanvil = 2\ndusk = 1\nsource = "x"', "move `source` up"),
        ("score = { anvil = 2, dsuk = 1 }", "did you mean `dusk`"),
        ("score = { anvil = 2, briar = 1 }", "briar is not in day1-bout1"),
        ("score = { anvil = 1.25, dusk = true }", "at most two decimals"),
    ],
)
def test_a_faulty_report_is_named_with_its_line(league, text, phrase):
    league.reported(stages=BRACKET)
    league.write(REPORT, text)
    league.run("check", now=WEEK_ONE).refused(f"{REPORT}:1", phrase)


def test_a_report_about_a_fighter_who_was_replaced_is_void(league):
    cup = league.reported(2, stages=TABLE)
    cup.sign_up("zed", reserve=True)
    cup.report(MATCH, "anvil", anvil=1, briar=0)
    league.resolve(after(0))
    league.run("rule", "substitute", "club", "briar", "zed", "--reason", "r", "--yes", now=WEEK_ONE).ok()
    league.resolve()
    assert [notice["path"] for notice in status(league)["void"]] == [REPORT]
    assert cup.match(MATCH).wait.cause == "no-score"


def test_half_points_add_up_and_whole_ones_have_no_decimal(league):
    cup = league.reported(3, stages=TABLE, house_rules=CHESS)
    for match in (match for match in cup.state().matches if match.contestants):
        score = dict.fromkeys(match.contestants, 0.5) if "anvil" in match.contestants else {"briar": 1, "cinder": 0}
        cup.report(match.id, match.contestants[0], **score)
    league.resolve()
    points = [(row["fighter"], repr(row["points"])) for row in status(league)["standings"]]
    assert points == [("briar", "1.5"), ("anvil", "1"), ("cinder", "0.5")]


@pytest.mark.parametrize(
    "points", [{"win": 0, "draw": 0}, {"win": 0.5}, {"draw": 0.3}, {"win": limits.MATCH_POINTS + 1}]
)
def test_points_must_be_halves_that_reward_a_win(league, points):
    league.reported(house_rules={"points": points})
    league.run("check").refused("tournament.toml:")


def test_the_gate_takes_a_players_own_report_in_time(league):
    cup = league.reported(stages=BRACKET)
    cup.report(MATCH, "dusk", anvil=0, dusk=2)
    league.resolve(after(0))

    def offer(author="anvil-player", now=WEEK_ONE, path=REPORT, **score):
        return review(league, {path: {"score": score}}, author, now)

    assert "Warning" not in offer(anvil=0, dusk=2).ok().out
    assert "Dusk has reported Anvil 0, Dusk 2, so the match will wait" in offer(anvil=2, dusk=0).ok().out
    offer(anvil=1, dusk=1).refused("needs a winner")
    offer(anvil=2, briar=1).refused("briar is not in day1-bout1")
    offer("dusk-player", anvil=0, dusk=2).refused("anvil belongs to")
    offer(now=after(1), anvil=2, dusk=0).refused("is closed")
    offer(path=REPORT.replace("day1", "day2"), anvil=2, briar=0).refused("Not yet")
    assert offer(path=f"content/tournaments/club/scores/{MATCH}.toml", anvil=2, dusk=0).code != 0


def test_a_report_by_message_is_filed_with_its_address_or_without(league):
    cup = league.reported(stages=BRACKET)
    league.resolve(after(0))
    league.run("hand-in", stdin=f"gg!\n# {REPORT}\nscore = {{ anvil = 2, dusk = 1 }}\n", now=WEEK_ONE).ok()
    league.run("hand-in", "club", "Dusk", stdin="score = { anvil = 1, dusk = 1 }", now=WEEK_ONE).refused("a winner")
    league.run("hand-in", "club", "Dusk", stdin="I won 2-1", now=WEEK_ONE).refused()
    league.run("hand-in", "club", "Dusk", stdin="score = { dusk = 1, anvil = 2 }", now=WEEK_ONE).ok()
    assert "both report anvil=2 dusk=1" in league.run("status", now=WEEK_ONE).out
    league.resolve()
    assert cup.match(MATCH).winner == "anvil"


def test_the_audit_passes_a_late_score_for_a_match_that_waited(league):
    history = History(league)
    cup = history.start("reported", stages=BRACKET)
    history.commit(before(1))
    history.resolve(after(1))
    enter(league, "anvil=2", "dusk=1", now=after(3)).ok()
    history.commit(after(3))
    history.resolve(after(3, 3))
    assert history.findings(now=after(3, 4)) == set()
    cup.report("day1-bout2", "briar", briar=2, cinder=0)
    history.commit(after(3, 30))
    history.resolve(after(3, 31))
    assert history.findings(now=after(3, 32)) == set()


@pytest.mark.parametrize("formats", [[], ["swiss"], ["double-elimination"], ["groups"]])
def test_a_practice_tournament_plays_to_its_end(league, formats):
    options = [word for name in formats for word in ("--format", name)]
    league.run("new", "club", "--game", "reported", "--practice", *options, now=END).ok()
    league.resolve()
    assert status(league)["champion"]


def test_there_is_no_fight_to_try_and_no_odds(league):
    league.reported()
    for command in (["fight", "anvil", "dusk"], ["fight", "anvil", "dusk", "--live"], ["odds", "club"]):
        league.run(*command, now=END).refused("played elsewhere", "fightcard result")
    league.run("odds", "anvil", "dusk", now=END).refused("played elsewhere")
