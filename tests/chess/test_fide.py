"""FIDE's pairing: its records, what `verify` makes of them, and the report file against the library's checkers."""

import shutil
from collections import Counter

import pytest

from fightcard.adapters.settle import Mode
from fightcard.formats import dutch
from fightcard.league.writing import to_toml
from tests.support.chess import ChessEvent, checker
from tests.support.evenings import Evening
from tests.support.hosting import rule
from tests.support.leagues import END, after

FIDE = {"format": "swiss", "pairing": "fide"}
CHESS = {"points": {"win": 1, "draw": 0.5}, "sides": ["White", "Black"]}
RECORD = "results/pairings/day1.toml"


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rounds", "seed"), [(14, 5, 1), (21, 6, 2)])
def test_the_checkers_pass_an_event_with_byes_forfeits_a_latecomer_and_a_withdrawal(
    league, tmp_path, players, rounds, seed
):
    event = ChessEvent(league, players, rounds, seed).play_eventfully()
    report, state = event.write_report(tmp_path / "report.trf"), event.state
    assert state.finished
    assert checker("pairingchecker", report, "-c").split()[-2:] == ["Check:", "True"]
    _, *lines, verdict = checker("tiebreakchecker", report, "-c").strip().splitlines()
    assert verdict == "Check: True"
    theirs = {fighter: list(map(float, line.split()[1:6])) for fighter, line in zip(state.field, lines, strict=True)}
    assert theirs == {row.fighter: [row.rank, row.tally.points, *row.tiebreaks.values()][:5] for row in state.table}


def test_nobody_has_one_colour_three_times_running(league):
    cup = league.reported(16, stages=[FIDE | {"matchdays": 6}], house_rules=CHESS)
    colours = dict.fromkeys(cup.fighters, "")
    for day in range(1, 6):
        for match in cup.state(after(day - 1), Mode.RESOLVE).matches:
            if match.id.matchday == day:
                winner, loser = sorted(match.contestants, key=cup.fighters.index)
                cup.report(match.id, winner, **{winner: 1, loser: 0})
                for fighter, colour in zip(match.contestants, "WB", strict=True):
                    colours[fighter] += colour
    assert not [own for own in colours.values() if "WWW" in own or "BBB" in own]
    assert set(Counter(colours["anvil"]).values()) == {2, 3}


def swap_two_opponents(cup):
    record = cup.read(RECORD)
    first, second, *_ = record["pairs"]
    first[1], second[1] = second[1], first[1]
    return record


def test_verify_pairs_again_under_the_same_version(league):
    cup = Evening(league, 6, FIDE, house_rules=CHESS).start().cup
    assert cup.read(RECORD)["version"] == dutch.library_version()
    assert "were made again, with gacrux" in league.run("verify").ok().out
    cup.write(RECORD, to_toml(swap_two_opponents(cup)))
    league.run("verify").refused(RECORD, "pairs it otherwise")
    league.run("run").refused("pairs it otherwise")


def test_under_another_version_the_pairs_come_from_the_record_and_are_checked(league):
    evening = Evening(league, 6, FIDE, house_rules=CHESS).start()
    record = swap_two_opponents(evening.cup) | {"version": "1.0"}
    evening.cup.write(RECORD, record)
    assert "matchday 1 were taken from the record, since gacrux 1.0" in league.run("verify").ok().out
    assert league.run("verify", "--json").json["tournaments"][0]["pairs_from_record"] == [1]
    assert list(evening.open.values()) == record["pairs"]
    evening.play_open()
    evening.do("next").ok()
    second = evening.cup.read("results/pairings/day2.toml")
    evening.cup.write("results/pairings/day2.toml", second | {"version": "1.0", "pairs": record["pairs"]})
    league.run("verify").refused("have met already")
    evening.cup.write("results/pairings/day2.toml", second | {"pairs": "nonsense here"})
    league.run("verify").refused("day2.toml")


def test_only_verify_pairs_a_finished_event_again(league, monkeypatch):
    Evening(league, 4, FIDE, house_rules=CHESS).start().play_out()
    asked, pair = [], dutch.DutchRound.pair
    monkeypatch.setattr(dutch.DutchRound, "pair", lambda self: asked.append(self.number) or pair(self))
    league.resolve()
    assert asked == []
    league.run("verify").ok()
    assert asked == [1, 2]


@pytest.mark.parametrize("way", [("pair", "anvil", "briar"), ("matchdays", "1")])
def test_a_round_with_no_legal_pairing_waits_for_the_host(league, way):
    evening = Evening(league, 4, FIDE | {"matchdays": 2}, house_rules=CHESS, seed="lots").start()
    evening.rule("pair", "anvil", "briar").ok()
    evening.play_open()
    evening.rule("withdraw", "cinder").ok()
    evening.rule("withdraw", "dusk").ok()
    assert "allow no pairing" in evening.do("next").ok().out
    assert evening.matches["day2-bout1"]["waiting"]["cause"] == "no-pairing"
    evening.do("next").refused("allow no pairing", "rule pair")
    evening.rule(*way).ok()
    assert evening.play_out().json["champion"] == "anvil"


def test_with_deadlines_one_run_at_the_end_writes_what_daily_runs_did(league):
    cup = league.reported(7, stages=[FIDE | {"matchdays": 3}], house_rules=CHESS)
    league.resolve(after(0))
    rule(cup, "bye", "gale", "--matchday", 2, "--points", "½", now=after(0)).ok()
    rule(cup, "pair", "briar", "anvil", "--matchday", 2, now=after(0)).ok()
    for day in (1, 2, 3):
        for match in cup.state(after(day - 1)).matches:
            if match.id.matchday == day and match.contestants:
                cup.report(match.id, match.contestants[0], **dict(zip(match.contestants, (1, 0), strict=True)))
        league.resolve(after(day))
    state, files = cup.state(END), league.files()
    assert state.finished
    assert ("briar", "anvil") in [match.fighters for match in state.matches if match.id.matchday == 2]
    shutil.rmtree(cup.folder / "results")
    league.resolve()
    assert league.files() == files
    league.run("verify").ok()


def test_the_draw_goes_by_rating_with_the_unrated_last(league):
    evening = Evening(league, 4, FIDE, seeding="rating")
    for fighter, rating in {"briar": 1500, "cinder": 1900, "dusk": 1700}.items():
        evening.cup.sign_up(fighter, rating=rating)
    assert evening.start().json["draw"] == ["cinder", "dusk", "briar", "anvil"]
    evening.cup.sign_up("anvil", rating=2000)
    league.run("check").refused("any rating that it went by")


def test_an_old_draw_whose_top_seed_is_called_rating_keeps_its_meaning(league):
    cup = league.reported(["anvil", "rating"], seeding=["rating"])
    league.resolve()
    cup.configure(seeding="rating")
    league.run("verify").ok()
