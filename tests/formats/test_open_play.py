"""A ladder, as its host and its players use it, and imported history."""

import re
from datetime import timedelta

import pytest

from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.kept import KeptFolder
from fightcard.adapters.settle import settle_snapshot
from fightcard.core.faults import Faults
from fightcard.gate.review import Answer, Gate
from fightcard.gate.submission import Author, Submission
from fightcard.league.progress import Progress
from fightcard.league.writing import to_toml
from fightcard.reports.summary import league_summary
from tests.support.evenings import NOW, Evening
from tests.support.git import commit_all
from tests.support.leagues import after, deadline

TOMORROW = NOW + timedelta(days=1)


class Club(Evening):
    def __init__(self, league, fighters=4, stage=(), **config):
        super().__init__(league, fighters, {"format": "open", **dict(stage)}, **config)

    def hand_in(self, fighter, path, table, now=NOW):
        """Offer a file to the gate, and write it if it is accepted."""
        files = {f"content/tournaments/club/{path}": to_toml(table).encode()}
        review = Gate(read_snapshot(self.league.root), now).judge(Submission(Author(f"{fighter}-player"), files, now))
        if review.answer is Answer.ACCEPTED:
            self.cup.write(path, table)
        return review

    def report(self, fighter, match, now=NOW, **score):
        return self.hand_in(fighter, f"reports/{match}/{fighter}.toml", {"score": score}, now)

    @property
    def points(self):
        return {row["fighter"]: row["points"] for row in self.json["standings"]}


@pytest.fixture
def club(league):
    return Club(league).start()


def refusal(review):
    assert review.answer is Answer.REFUSED
    return review.faults[0].message


def test_the_hosts_score_makes_a_match_and_the_first_starts_the_ladder(league):
    club = Club(league, stage={"place_points": [5, 3, 1]})
    club.do("result", "anvil=52", "briar=47", "cinder=47", "dusk=30").ok()
    club.do("result", "dusk=1", "briar=0", now=TOMORROW).ok()

    matches = club.check().matches
    assert [(name, match["fighters"], match["places"]) for name, match in matches.items()] == [
        ("day1-bout1", ["anvil", "briar", "cinder", "dusk"], [1, 2, 2, 4]),
        ("day2-bout1", ["dusk", "briar"], [1, 2]),
    ]
    assert club.points == {"anvil": 5, "briar": 5, "dusk": 5, "cinder": 2}
    assert not club.json["finished"]
    assert "lots" not in league.run("verify").ok().out


def test_two_games_between_a_pair_are_two_matches_unless_they_have_one_link(club):
    assert "second match" not in club.beat("anvil", "briar").ok().text
    assert "second match" in club.beat("anvil", "briar").ok().text
    for _ in range(2):
        club.do("result", "anvil=1", "briar=0", "--source", "https://example.org/game/1").ok()
    assert len(club.matches) == 3


def test_a_report_is_a_match_only_once_another_side_agrees_and_sent_twice_is_one(club):
    for _ in range(2):
        assert club.report("anvil", "day1-bout7", anvil=2, briar=1).answer is Answer.ACCEPTED
    assert (club.matches, [one["id"] for one in club.json["unagreed"]]) == ({}, ["day1-bout7"])
    assert "reported this score already" in refusal(club.report("briar", "day1-bout9", briar=1, anvil=2))

    assert club.report("anvil", "day1-bout8", anvil=2, briar=1).warnings
    for match in ("day1-bout7", "day1-bout8"):
        assert club.report("briar", match, briar=1, anvil=2).answer is Answer.ACCEPTED
    assert "closed" in refusal(club.report("anvil", "day1-bout7", anvil=9, briar=1))
    club.league.resolve()
    assert (len(club.check().matches), club.points["anvil"], club.json["unagreed"]) == (2, 6, [])


def test_nobody_reports_for_others_or_ahead_of_time_or_without_end(club):
    assert "leaves out anvil" in refusal(club.report("anvil", "day1-bout1", briar=1, cinder=0))
    assert "belongs to" in refusal(club.hand_in("anvil", "reports/day1-bout1/briar.toml", {"score": {}}))
    assert "has not begun" in refusal(club.report("anvil", "day3-bout1", anvil=1, briar=0))
    assert "no rematches" in refusal(club.report("anvil", "day1-bout1-rematch1", anvil=1, briar=0))
    for bout in range(1, 21):
        club.cup.report(f"day1-bout{bout}", "anvil", anvil=bout, briar=0)
    assert "most allowed" in refusal(club.report("anvil", "day1-bout21", anvil=1, dusk=0))
    assert "is not in" in refusal(club.report("cinder", "day1-bout1", cinder=1, anvil=0))
    assert "cinder is not in" in refusal(club.report("briar", "day1-bout1", cinder=1, briar=0))
    assert club.matches == {}


def test_the_host_settles_a_dispute_or_strikes_a_report_out(club):
    club.report("anvil", "day1-bout1", anvil=1, briar=0)
    club.report("briar", "day1-bout1", anvil=0, briar=1)
    club.report("cinder", "day1-bout2", cinder=9, dusk=0)
    assert "day1-bout1 waits for you" in club.do("status").ok().text

    club.beat("briar", "anvil").ok()
    club.rule("award", "day1-bout2", "--both-forfeit").ok()
    assert ([*club.check().matches], club.json["unagreed"]) == (["day1-bout1"], [])
    assert "closed" in refusal(club.report("dusk", "day1-bout2", cinder=9, dusk=0))


def test_anyone_joins_at_any_time_and_one_who_has_left_plays_no_more(club):
    club.beat("anvil", "briar").ok()
    club.do("add", "Ember").ok()
    assert club.hand_in("flint", "roster/flint.toml", {"name": "Flint", "github": "flint-player"}).faults == []
    club.beat("ember", "flint").ok()
    club.rule("withdraw", "anvil").ok()

    assert "has left" in club.beat("anvil", "ember").text
    assert "has left" in refusal(club.report("briar", "day1-bout5", briar=1, anvil=0))
    assert [*club.check().points] == ["ember", "briar", "flint", "cinder", "dusk", "anvil"]
    assert club.json["reserves"] == []
    club.do("remove", "dusk").ok()
    assert "has a record" in club.do("remove", "briar").text
    assert "dusk" not in club.check().points


def test_a_rating_ranks_by_who_was_beaten_and_follows_a_correction(league):
    club = Club(league, stage={"rank_by": "rating"})
    for pair in ("anvil briar", "anvil briar", "cinder anvil"):
        club.beat(*pair.split()).ok()
    assert [*club.points.items()] == [("cinder", 3), ("anvil", 6), ("briar", 0), ("dusk", 0)]

    club.rule("score", "day1-bout3", "anvil=1", "cinder=0").ok()
    club.rule("award", "day1-bout1", "--both-forfeit").ok()
    first = club.check().json["standings"][0]
    assert (first["fighter"], first["played"], first["losses"]) == ("anvil", 2, 0)


def test_finish_gives_places_to_those_who_played_and_can_be_revoked(club):
    club.beat("briar", "anvil").ok()
    club.do("finish").ok()

    assert (club.json["champion"], [place["fighter"] for place in club.json["placings"]]) == (
        "briar",
        ["briar", "anvil"],
    )
    assert "has been finished" in club.beat("anvil", "briar").text
    assert "is over" in club.do("add", "Ember").text
    assert "is over" in refusal(club.report("anvil", "day1-bout5", anvil=1, briar=0))
    late = club.cup.write("scores/day1-bout2.toml", {"score": {"anvil": 1, "briar": 0}})
    assert "came after the finish" in club.league.run("check").text
    late.unlink()

    club.rule("revoke", "1").ok()
    club.beat("anvil", "briar").ok()
    assert not club.check().json["finished"]


def test_with_deadlines_an_agreed_score_stands_at_the_reveal_and_a_lone_one_never(league):
    dates = {"schedule": {"first": deadline(1), "every": "7d"}, "signups_close": NOW, "beacon": "practice"}
    club, week_two = Club(league, **dates), after(1, 24)
    league.resolve(after(0))
    club.report("anvil", "day1-bout1", after(0), anvil=1, dusk=0)
    club.do("result", "briar=1", "cinder=0", now=week_two).ok()
    assert "deadline was" in refusal(club.report("dusk", "day1-bout2", week_two, anvil=0, dusk=1))
    for fighter in ("anvil", "dusk"):
        assert club.report(fighter, "day2-bout9", week_two, anvil=0, dusk=1).answer is Answer.ACCEPTED

    league.resolve(week_two)
    assert not any(match.result for match in club.cup.state(week_two).matches)
    league.resolve(after(2))
    assert {name: match["winner"] for name, match in club.check().matches.items()} == {
        "day2-bout1": "briar",
        "day2-bout9": "dusk",
    }


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"stages": [{"format": "open"}, {"format": "knockout"}]}, "only stage"),
        ({"stages": [{"format": "open"}]}, "needs a schedule"),
    ],
)
def test_open_play_stands_alone_and_is_for_a_game_played_elsewhere(league, config, cause):
    (league.duel if len(config["stages"]) == 1 else league.reported)(**config)
    assert cause in league.run("check").text


def test_the_ladder_preset_needs_no_dates_and_no_start(league):
    league.run("new", "club", "--preset", "ladder", now=NOW).ok()
    for name in ("Ann", "Bob"):
        league.run("add", "club", name, now=NOW).ok()
    assert "Ann: rating" in league.run("result", "club", "ann=1", "bob=0", now=NOW).ok().text


def test_history_keeps_its_rounds_sides_byes_forfeits_and_places(league):
    club = Club(league, 5, {"imported": "a TRF file"}, house_rules={"points": {"win": 1, "draw": 0.5}})
    club.cup.write("progress.toml", Progress.begin(NOW, "0" * 64).to_bytes())
    history = {
        "day1-bout1": {"fighters": ["briar", "anvil"], "score": [0.5, 0.5], "round": "Round 1"},
        "day1-bout2": {"fighters": ["cinder", "dusk"], "winner": "dusk", "ending": "forfeit", "round": "Round 1"},
        "day1-bout3": {"fighters": ["ember"], "points": [0.5], "round": "Round 1"},
        "day2-bout1": {"fighters": ["anvil", "dusk"], "winner": "dusk"},
        "day2-bout2": {"fighters": ["briar", "ember"], "score": [1, 1], "winner": "ember", "points": [0, 2]},
    }
    for name, table in history.items():
        club.cup.write(f"history/{name}.toml", {"date": NOW, **table})
    club.cup.rule("finish", NOW, places={"dusk": 1, "ember": 2, "anvil": 3, "briar": 3})
    league.resolve()

    assert [(match["title"], match["winner"], match["ending"]) for match in club.check().matches.values()] == [
        ("Round 1", None, "draw"),
        ("Round 1", "dusk", "forfeit"),
        ("Round 1", None, "bye"),
        ("Matchday 2", "dusk", "win"),
        ("Matchday 2", "ember", "win"),
    ]
    assert club.points == {"dusk": 2, "ember": 2.5, "anvil": 0.5, "briar": 0.5, "cinder": 0}
    assert [place["place"] for place in club.json["placings"]] == [1, 2, 3, 3, 5]
    assert club.json["champion"] == "dusk"
    league.run("build").ok()
    folder = league.root / "output/tournaments/club"
    assert "mported from a TRF file" in (folder / "index.html").read_text()

    def rounds(name):
        matches = league.league_state().states[name].matches
        return {(match.id.matchday, match.fighters, match.winner, match.outcome.ending) for match in matches}

    for name, file in {"from-trf": "report.trf", "from-csv": "matches.csv"}.items():
        league.run("import-results", name, folder / file, "--yes").ok()
        assert rounds(name) == rounds("club")


def test_a_kept_ladder_is_judged_as_a_fresh_one_is_whatever_is_edited(club):
    """The desk takes over the files and the results that have not changed."""
    club.beat("anvil", "briar").ok()
    folder = KeptFolder(club.league.root)
    for path, table in (
        ("roster/ember.toml", {"name": "Ember"}),
        ("scores/day1-bout2.toml", {"score": {"ember": 1, "anvil": 0}}),
        ("scores/day1-bout2.toml", {"score": {"ember": 1, "anvil": 5}}),
        ("roster/ember.toml", {"name": "Ember"}),
    ):
        folder.keep(settle_snapshot(folder.snapshot(), NOW))
        club.cup.write(path, table)
        folder.reread([f"content/tournaments/club/{path}"])
        kept = settle_snapshot(folder.snapshot(["club"]), TOMORROW)
        assert league_summary(kept) == league_summary(club.league.league_state(TOMORROW))

    folder.keep(kept)
    with pytest.raises(Faults, match="not on the roster"):
        settle_snapshot(folder.snapshot(["club"]).changed({"content/tournaments/club/roster/ember.toml": None}), NOW)


@pytest.mark.parametrize(
    ("dead_heat", "champions"), [("seed", ["anvil"]), ("shared", ["anvil", "briar"]), ("host", [])]
)
def test_a_dead_heat_at_the_finish_follows_its_rule(league, dead_heat, champions):
    club = Club(league, stage={"dead_heat": dead_heat, "rank_by": "rating"})
    club.do("result", "anvil=1", "briar=1").ok()
    club.do("finish").ok()
    assert list(club.cup.state().champions) == champions
    club.rule("tiebreak", "briar", "anvil").ok()
    assert club.check().json["champion"] == "briar"


@pytest.mark.parametrize("is_live", [True, False])
def test_the_audit_finds_nothing_in_a_ladder_that_newcomers_join_and_players_report_to(league, is_live):
    dates = {"schedule": {"first": deadline(1), "every": "7d"}, "signups_close": NOW, "beacon": "practice"}
    club = Club(league, **{} if is_live else dates)

    def commit(now):
        league.resolve(now)
        commit_all(league.root, when=now)

    commit(NOW - timedelta(days=1))
    club.start() if is_live else commit(after(0))
    for hours, act in enumerate(
        (
            lambda now: club.do("add", "Ember", now=now).ok(),
            lambda now: club.report("anvil", "day1-bout5", now, anvil=1, ember=0),
            lambda now: club.report("briar", "day1-bout6", now, briar=1, dusk=0),
            lambda now: club.report("dusk", "day1-bout6", now, briar=1, dusk=0),
            lambda now: club.do("result", "ember=1", "dusk=0", now=now).ok(),
        ),
        10,
    ):
        act(after(0, hours))
        commit(after(0, hours))
    commit(after(1))

    assert len(club.matches) == 2
    assert league.run("audit", "--json", now=after(2)).ok().json["findings"] == []
    league.run("build", now=after(2)).ok()


def test_the_audit_does_not_mind_an_agreement_that_came_after_the_reveal(league):
    club = Club(league, schedule={"first": deadline(1), "every": "7d"}, signups_close=NOW, beacon="practice")
    reports = {after(0, 10): "anvil", after(1, 10): "briar"}
    for now in (NOW - timedelta(days=1), after(0), *reports):
        if now in reports:
            club.report(reports[now], "day1-bout1", now, anvil=1, briar=0)
            commit_all(league.root, when=now)
        league.resolve(now)
        commit_all(league.root, when=now)
    assert league.league_state(after(2)).states["club"].table[0].tally.wins == 1
    assert league.run("audit", "--json", now=after(2)).ok().json["findings"] == []


def test_a_host_files_a_report_of_a_new_match_that_came_by_message(club):
    for fighter in ("anvil", "briar"):
        message = f"# content/tournaments/club/reports/day1-bout77/{fighter}.toml\nscore = {{ anvil = 1, briar = 0 }}\n"
        club.league.run("hand-in", now=NOW, stdin=message).ok()
    assert club.matches["day1-bout77"]["winner"] == "anvil"


def test_a_ladder_is_in_the_feed_and_once_finished_in_a_ranking(league):
    club = Club(league, house_rules={"best": "lowest"})
    ranking = {"name": "Season", "tournaments": ["club"], "points": [17, 13]}
    league.write("content/league.toml", {"name": "League", "rankings": [ranking]})
    club.do("result", "anvil=70", "briar=75").ok()
    club.report("cinder", "day1-bout2", cinder=60, dusk=90)
    club.do("finish", "--yes").ok()
    league.run("run", now=NOW).ok()
    feed, rankings, records = (
        (league.root / "output" / path).read_text(encoding="utf-8")
        for path in ("feeds/results.atom.xml", "rankings/index.html", "records/index.html")
    )
    titles = re.findall("<title>(.*)</title>", feed)[1:]
    assert titles == ["Anvil is the champion of Club Cup", "Anvil beats Briar, 70 to 75"]
    assert re.findall(r"Anvil|Briar|Cinder|>1[37]<", rankings.partition("<tbody>")[2].partition("</tbody>")[0]) == [
        "Anvil",
        ">17<",
        "Briar",
        ">13<",
    ]
    assert "Highest winning score" not in records
