from datetime import timedelta

import pytest

from fightcard.referee.match import Cause
from tests.support.leagues import END, after, deadline

KNOCKOUT = [{"format": "knockout"}]


def level_for_fourth(league):
    """Dusk and Ember draw, and are level on everything."""
    cup = league.duel(5)
    for matchday in range(1, 6):
        cup.hand_in(matchday, {"dusk": 5, "ember": 5})
    league.resolve(after(5))
    return cup


def test_a_tie_across_the_line_makes_the_knockout_wait_for_a_ruling(league):
    cup = level_for_fourth(league)
    semi = cup.match("day6-bout1", after(5))
    assert (semi.state, semi.fighters, semi.wait.fighters) == ("waiting", (None, None), ("dusk", "ember"))
    cup.rule("tiebreak", after(5, 3), order=["ember", "dusk"])
    assert cup.match("day6-bout1").fighters == ("anvil", "ember")


def test_nobody_forfeits_a_match_that_was_paired_only_after_its_deadline(league):
    cup = level_for_fourth(league)
    cup.rule("tiebreak", deadline(6), order=["ember", "dusk"])
    cup.orders("day6-bout1", "anvil", 9)
    league.resolve()
    assert cup.match("day6-bout1").wait.cause is Cause.PAIRED_LATE
    cup.rule("postpone", after(6), from_matchday=6, by="2w")
    state = cup.play([6, 7])
    assert (state.champion, cup.match("day7-bout1").deadline) == ("anvil", deadline(9))
    assert cup.match("day6-bout1").ruled_late


def test_a_withdrawal_leaves_played_matches_and_makes_the_rest_walkovers(league):
    cup = league.duel(4, stages=[{"format": "round-robin"}])
    cup.play([1, 2])
    cup.rule("withdraw", after(2), fighter="anvil", from_matchday=1)
    state = cup.play([3])
    walkover = cup.match("day3-bout2")
    assert (walkover.outcome.ending, walkover.winner) == ("walkover", "cinder")
    assert {row.fighter: row.tally.points for row in state.table} == {"anvil": 6, "briar": 6, "cinder": 6, "dusk": 0}
    assert not (cup.folder / "results/day3-bout2.toml").exists()


def test_if_second_leaves_the_semi_finals_are_first_fifth_and_third_fourth(league):
    cup = league.duel(6)
    cup.play(range(1, 6))
    cup.sealed_orders("day6-bout1", "dusk", 3)
    cup.rule("withdraw", after(5), fighter="briar", from_matchday=6)
    state = cup.state(after(5))
    assert [cup.match(f"day6-bout{bout}").fighters for bout in (1, 2)] == [("anvil", "ember"), ("cinder", "dusk")]
    assert [notice.path.rpartition("orders/")[2] for notice in state.void] == ["day6-bout1/dusk.toml"]
    assert state.table[1].fighter == "briar"


def test_a_withdrawal_after_the_semi_finals_is_a_walkover_in_the_final(league):
    cup = league.duel(5)
    cup.play(range(1, 7))
    cup.rule("withdraw", after(6), fighter="anvil", from_matchday=6)
    assert (cup.match("day7-bout1").outcome.ending, cup.state().champion) == ("walkover", "briar")


def test_an_award_supersedes_a_result_which_stays_and_earns_nothing(league):
    cup = league.duel()
    cup.play([1])
    before = league.files()
    cup.rule("award", after(1), match="day1-bout1", winner="dusk")
    league.resolve()
    match = cup.match("day1-bout1")
    assert (match.winner, match.outcome.ending, match.superseded, match.ruled_late) == ("dusk", "awarded", True, True)
    assert match.result.record["winner"] == "anvil"
    assert before.items() <= league.files().items()
    anvil = next(row.tally for row in cup.state().table if row.fighter == "anvil")
    assert (anvil.points, anvil.score_for) == (0, 0)


def test_an_award_dated_before_the_reveal_prevents_the_match(league):
    cup = league.duel()
    cup.hand_in(1)
    cup.rule("award", deadline(1), match="day1-bout1")
    league.resolve()
    match = cup.match("day1-bout1")
    assert (match.result, match.superseded, match.outcome.points) == (None, False, (0, 0))


def test_a_ruling_cannot_be_backdated_to_hide_a_result(league):
    cup = league.duel()
    cup.play([1])
    cup.rule("award", deadline(1), match="day1-bout1", winner="dusk")
    league.run("check").refused("day1-bout1 has a result", "award ruling prevents it")


def test_a_corrected_semi_final_is_refused_until_the_final_is_ruled_on_too(league):
    cup = league.duel(stages=KNOCKOUT)
    cup.play()
    cup.rule("award", after(2), match="day1-bout1", winner="dusk")
    league.run("resolve").refused("rulings.toml", "changes who fights day2-bout1")
    cup.rule("rematch", after(2), match="day2-bout1", deadline=deadline(3))
    state = cup.play([2])
    old, new = state.bouts[cup.match("day2-bout1").id]
    assert (old.fighters, old.superseded, old.outcome) == (("anvil", "briar"), True, old.result.outcome)
    assert (str(new.id), new.fighters, state.champion) == ("day2-bout1-rematch1", ("dusk", "briar"), "briar")


def test_the_final_can_be_awarded_to_a_finalist_whom_the_next_ruling_makes(league):
    cup = league.duel(stages=KNOCKOUT)
    cup.play()
    cup.rule("award", after(2), match="day2-bout1", winner="dusk")
    league.run("check").refused("awarded to dusk, but it is between anvil and briar")
    cup.rule("award", after(2, 3), match="day1-bout1", winner="dusk")
    assert cup.state().champion == "dusk"


def test_a_ruling_that_only_swaps_two_semi_finalists_needs_no_other(league):
    cup = league.duel(4)
    cup.play()
    cup.rule("award", after(5), match="day1-bout2", winner="cinder")
    state = cup.state()
    assert [row.fighter for row in state.table] == ["anvil", "cinder", "briar", "dusk"]
    assert (cup.match("day4-bout2").advances, state.champion) == ("briar", "anvil")


def test_a_rematch_has_its_own_seed_and_borrows_the_poll_unless_it_has_one(league):
    cup = league.deathmatch(2)
    cup.poll("day1-bout1", anvil=7, briar=3)
    cup.rule("rematch", after(1), match="day1-bout1", deadline=deadline(2))
    cup.rule("rematch", after(2), match="day1-bout1-rematch1", deadline=deadline(3))
    cup.poll("day1-bout1-rematch2", anvil=1, briar=2)
    league.resolve()
    results = [cup.read(f"results/day1-bout1{suffix}.toml") for suffix in ("", "-rematch1", "-rematch2")]
    assert [result["inputs"]["anvil"]["votes"] for result in results] == [7, 7, 1]
    assert len({result["seed"] for result in results}) == 3
    assert sum(map(cup.state().balance, cup.fighters)) == 3000 + 1000 * ("winner" in results[2])


def test_a_holiday_moves_every_later_deadline_and_leaves_what_is_played(league):
    cup = league.duel()
    cup.play([1])
    cup.rule("postpone", after(1), from_matchday=1, by="7d")
    deadlines = {match.id.matchday: match.deadline for match in cup.state().matches}
    assert deadlines == {1: deadline(1), 2: deadline(3), 3: deadline(4), 4: deadline(5), 5: deadline(6)}


@pytest.mark.parametrize(
    "ruling", [{"match": "day1-bout1", "deadline": deadline(2)}, {"from_matchday": 1, "by": "1w"}], ids=str
)
def test_orders_that_come_after_a_late_postponement_do_not_play_at_the_old_deadline(league, ruling):
    cup = league.duel()
    cup.rule("postpone", after(1), **ruling)
    cup.orders("day1-bout1", "anvil", 5)
    league.resolve(after(1, 48))
    assert [path.name for path in (cup.folder / "results").iterdir()] == ["draw.toml"]
    cup.sealed_orders("day1-bout1", "dusk", 9)
    league.resolve(after(2))
    result = cup.read("results/day1-bout1.toml")
    assert (result["winner"], result["deadline"]) == ("dusk", deadline(2))


@pytest.mark.parametrize(
    ("kind", "ruling", "cause"),
    [
        ("postpone", {"match": "day1-bout1", "deadline": END}, "rule a rematch instead"),
        ("postpone", {"match": "day3-bout1", "deadline": deadline(2)}, "not after the old one"),
        ("postpone", {"match": "day3-bout1", "deadline": deadline(1)}, "not after the ruling's own date"),
        ("postpone", {"from_matchday": 9, "by": "1d"}, "there is no matchday 9"),
        ("rematch", {"match": "day1-bout1-rematch1", "deadline": END}, "there is no match day1-bout1-rematch1"),
        ("award", {"match": "day1-bout1", "winner": "briar"}, "between anvil and dusk"),
        ("award", {"match": "day1-bout1", "winner": "anvill"}, "did you mean `anvil`"),
        ("withdraw", {"fighter": "anvil"}, "`from_matchday` is missing"),
        ("pardon", {}, "not one of the choices"),
    ],
)
def test_a_ruling_that_cannot_stand_is_a_fault(league, kind, ruling, cause):
    cup = league.duel()
    cup.play([1])
    cup.rule(kind, after(1), **ruling)
    league.run("check").refused("rulings.toml:", cause)


def test_a_late_holiday_must_reach_past_its_own_date(league):
    cup = league.duel()
    cup.rule("postpone", after(1) + timedelta(days=3), from_matchday=1, by="2d")
    league.run("check").refused("postpone by longer")


def test_a_late_holiday_moves_all_but_the_matches_that_it_lists_as_played_even_once_open_orders_are_in(league):
    cup = league.duel()
    cup.rule("postpone", after(1), from_matchday=1, by="1w", played=["day1-bout2"])
    cup.play([1])
    assert [cup.match(f"day1-bout{bout}").deadline for bout in (1, 2)] == [deadline(2), deadline(1)]


def test_a_late_holiday_leaves_a_forfeit_that_is_on_record_and_a_match_whose_seals_were_in(league):
    cup = league.duel()
    cup.orders("day1-bout1", "anvil", 5)
    league.resolve(after(1))
    (cup.folder / "results/day1-bout2.toml").unlink()
    for fighter in ("briar", "cinder"):
        cup.sealed_orders("day1-bout2", fighter, 5)
    cup.rule("postpone", after(1), from_matchday=1, by="1w")
    league.resolve(after(1))
    assert [cup.read(f"results/day1-bout{bout}.toml")["deadline"] for bout in (1, 2)] == [deadline(1)] * 2


def test_a_seal_for_a_match_that_is_later_postponed_still_shows_that_its_session_had_orders(league):
    cup = league.duel()
    cup.sealed_orders("day1-bout1", "anvil", 5)
    cup.rule("postpone", after(1), match="day1-bout1", deadline=deadline(2))
    league.resolve(after(1))
    assert cup.read("results/day1-bout2.toml")["ending"] == "forfeit"


def test_a_punctual_poll_for_a_match_that_was_postponed_in_time_is_not_marked_late(league):
    cup = league.deathmatch(2)
    cup.rule("postpone", after(0), match="day1-bout1", deadline=deadline(3))
    cup.poll("day1-bout1", entered=deadline(2), anvil=1, briar=2)
    assert not cup.match("day1-bout1").ruled_late


def test_a_match_voted_by_ballot_cannot_be_postponed_after_its_reveal(league):
    league.deathmatch(2, voting="ballots").rule("postpone", after(1), match="day1-bout1", deadline=deadline(2))
    league.run("check").refused("cannot be postponed")


def test_a_rematch_borrows_ballots_only_between_the_same_two(league):
    cup = league.deathmatch(voting="ballots", voters=["fan"])
    cup.rule("award", after(0), match="day1-bout1", winner="anvil")
    cup.rule("award", after(0), match="day1-bout2", winner="briar")
    cup.write("ballots/day2-bout1/fan.toml", {"for": "anvil"})
    cup.rule("rematch", after(2), match="day2-bout1", deadline=deadline(3))
    cup.rule("rematch", after(3), match="day2-bout1", deadline=deadline(4))
    cup.rule("award", after(3), match="day1-bout2", winner="cinder")
    league.resolve()
    assert [cup.match(f"day2-bout1-rematch{number}").result.count.votes for number in (1, 2)] == [(1, 0), (0, 0)]


def test_a_postponement_cannot_dodge_dice_that_are_already_out(league):
    cup = league.deathmatch(2)
    cup.poll("day1-bout1", entered=deadline(1), anvil=1, briar=2)
    cup.rule("postpone", after(1), match="day1-bout1", deadline=deadline(2))
    league.run("check").refused("cannot be postponed", "rule a rematch instead")


def test_a_match_that_is_moved_many_times_knows_every_round_that_it_had(league):
    cup = league.duel(2, stages=KNOCKOUT)
    rounds = [cup.match("day1-bout1").beacon_round]
    for hours in range(-30, -27):
        cup.rule("postpone", after(1, hours), from_matchday=1, by="1d")
        rounds.append(cup.match("day1-bout1").beacon_round)
    assert cup.match("day1-bout1").window.earlier_rounds == tuple(rounds[:3])
    cup.rule("revoke", after(1, -20), ruling=3)
    match = cup.match("day1-bout1")
    assert (match.window.earlier_rounds, match.beacon_round) == (tuple(rounds[:2]), rounds[2])
