"""Heats as a whole tournament: live and with deadlines, with reports and rulings, and into a final or a bracket."""

import csv

import pytest

from tests.support.evenings import NOW, Evening
from tests.support.leagues import after

HEATS, KNOCKOUT = {"format": "heats", "matchdays": 2, "advance": 4}, {"format": "knockout"}


class Race(Evening):
    """In every heat the fighters finish in the order of the alphabet, and no two have the same score."""

    def score(self, fighters):
        return [f"{fighter}={10 * (123 - ord(fighter[0])) - fighter[-1].isdigit()}" for fighter in fighters]

    def play_open(self):
        for fighters in self.open.values():
            self.do("result", *self.score(fighters)).ok()


@pytest.mark.parametrize(("last", "sides"), [({"format": "heats"}, 4), (KNOCKOUT, 2)])
def test_heats_lead_to_a_final_or_to_a_bracket(league, last, sides):
    race = Race(league, 7, HEATS, last).start().play_out()

    *_, final = race.matches.values()
    assert (final["title"], len(final["fighters"]), len(final["score"])) == ("Final", sides, sides)
    assert final["places"][final["fighters"].index("anvil")] == 1
    assert [place["place"] for place in race.json["placings"]][4:] == [5, 6, 7]
    league.run("build").ok()
    folder = league.root / "output/tournaments/club"
    first = next(csv.DictReader((folder / "matches.csv").read_text("utf-8-sig").splitlines()))
    assert {first[f"place_{side}"] for side in (1, 2, 3, 4)} == {"1", "2", "3", "4"}
    assert " vs " not in (folder / "day1-bout1/index.html").read_text()


def test_a_heat_goes_ahead_without_a_leaver_and_a_latecomer_joins_the_next(league):
    race = Race(league, 8, {"format": "heats", "matchdays": 3}).start()
    race.rule("withdraw", "haze").ok()
    assert sorted(map(len, race.open.values())) == [3, 4]
    race.play_open()
    for name in ("Ivy", "Jade"):
        race.do("add", name).ok()
        race.rule("enter", name.lower()).ok()
    race.do("next").ok()

    assert list(map(len, race.open.values())) == [3, 3, 3]
    played = {row["fighter"]: row["played"] for row in race.play_out().json["standings"]}
    assert (played["anvil"], played["ivy"], played["haze"]) == (3, 2, 0)


def test_a_corrected_score_moves_the_places_and_their_points(league):
    race = Race(league, 4, {"format": "heats"}).start()
    race.play_open()
    race.rule("score", "day1-bout1", "anvil=1", "briar=9", "cinder=5", "dusk=5").ok()
    points = {row["fighter"]: row["points"] for row in race.check().json["standings"]}
    assert (race.json["champion"], points) == ("briar", {"briar": 3, "cinder": 1.5, "dusk": 1.5, "anvil": 0})


def test_two_reports_that_agree_stand_at_once_and_two_that_differ_wait_for_the_host(league):
    race = Race(league, 8, HEATS, KNOCKOUT).start()
    for match, fighters in race.open.items():
        for turn, fighter in enumerate(fighters[:2]):
            shift = turn * (match == "day1-bout2")
            race.cup.report(match, fighter, **{one: side + shift for side, one in enumerate(fighters)})

    assert [*race.open] == ["day1-bout2"]
    assert "day1-bout2 waits for you" in race.do("status").ok().text


def test_with_deadlines_a_lone_report_stands_at_the_reveal_and_the_next_heats_follow(league):
    cup = league.reported(6, stages=[{"format": "heats", "size": 3, "matchdays": 2}])
    league.resolve(after(0))
    for match in list(cup.state(after(0)).matches)[:2]:
        cup.report(match.id, match.fighters[0], **{one: side for side, one in enumerate(match.fighters)})
    league.resolve(after(1))

    assert [(match.state, len(match.contestants)) for match in cup.state(after(1)).matches] == [
        *[("played", 3)] * 2,
        *[("scheduled", 3)] * 2,
    ]
    assert "waits for you" in league.run("status", now=after(2)).ok().text


def test_a_game_of_several_sides_earns_points_by_place(league):
    league.run("new", "bids", "--game", "lowest-bid", "--practice", "--format", "heats", now=NOW).ok()
    league.resolve()
    state = league.league_state().states["bids"]
    assert state.finished
    assert min(len(match.pairing) for match in state.matches) > 2
    assert {round(sum(match.outcome.points)) for match in state.matches} == {3 + 2 + 1}


def test_a_post_does_not_speak_of_both_sides_of_a_heat_of_four(league):
    evening = Evening(league, 4, {"format": "heats", "matchdays": 2}).start()
    evening.rule("award", "day1-bout1", "--both-forfeit").ok()
    assert "The host rules that all forfeit." in evening.do("recap", "day1-bout1").ok().out
