"""The draw, the formats and what is due."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest

from fightcard.adapters.settle import Mode
from fightcard.core.dice import SeededDice, match_seed
from fightcard.referee.match import Cause
from fightcard.rulebook.fight import Corner, Setup
from tests.support.leagues import END, SIGNUPS_CLOSE, after, deadline

KNOCKOUT = [{"format": "knockout"}]


def test_the_seed_and_dice_are_those_of_the_worked_example(league):
    first = datetime(2027, 1, 10, 18, tzinfo=UTC)
    cup = league.deathmatch(2, "winter", schedule={"deadlines": [first]})
    cup.poll("day1-bout1", anvil=7, briar=3)
    league.resolve(first + timedelta(hours=1))
    result = cup.read("results/day1-bout1.toml")
    assert result["round"] == 284307601
    assert result["seed"] == "1cf0d0f4fecd500ceb531737973404486b4b74bdedff451ab0cbb37f6c966423"
    assert result["rolls"][:4] == [9, 50, 0, 2]
    assert (league.root / "seeds/practice/284307601.toml").is_file()


def test_a_chosen_seed_draws_the_lots_and_the_dice_and_stores_no_round(league):
    cup = league.deathmatch(6, seed="any text", beacon=None, seeding=["flint"])
    cup.play()
    randomness = sha256(b"any text").hexdigest()
    lots = sorted(cup.fighters[:5], key=lambda name: sha256(f"{randomness}:roost:draw:{name}".encode()).hexdigest())
    assert cup.read("results/draw.toml")["fighters"] == ["flint", *lots]
    assert cup.read("results/day1-bout2.toml")["seed"] == sha256(f"{randomness}:roost:day1-bout2".encode()).hexdigest()
    assert not (league.root / "seeds").exists()


def test_the_draw_is_made_when_the_grace_has_passed_and_waits_for_two_fighters(league):
    cup = league.duel(1)
    assert cup.state().draw_wait.cause is Cause.FIELD
    cup.sign_up("briar", weapon=1, armour=19)
    draw_time = SIGNUPS_CLOSE + timedelta(hours=1)
    league.resolve(draw_time - timedelta(seconds=1))
    assert not (cup.folder / "results").exists()
    league.resolve(draw_time)
    assert cup.read("results/draw.toml")["builds"]["briar"] == {"weapon": 1, "armour": 19}


def test_a_match_is_due_at_its_reveal_and_stays_played_whatever_the_clock_says(league):
    cup = league.duel()
    cup.hand_in(1)
    league.resolve(after(1, hours=1) - timedelta(seconds=1))
    assert cup.match("day1-bout1", after(1, hours=0)).state == "scheduled"
    assert cup.match("day1-bout1", after(1)).wait.cause is Cause.DUE
    league.resolve(after(1, hours=1))
    assert cup.match("day1-bout1", datetime(2001, 1, 1, tzinfo=UTC)).winner == "anvil"


def test_weeks_keep_the_wall_clock_time_and_hours_do_not(league):
    league.write("content/league.toml", {"name": "L", "timezone": "Europe/London"})
    for name, every in (("weeks", "1w"), ("hours", "168h")):
        league.duel(name=name, schedule={"first": "2020-03-22 18:00", "every": every})
    states = league.league_state().states
    assert [states[name].draw.deadlines[1].hour for name in ("weeks", "hours")] == [17, 18]


@pytest.mark.parametrize("field", [2, 3, 4, 5, 8])
@pytest.mark.parametrize("stages", [None, KNOCKOUT, [{"format": "round-robin"}]])
def test_the_strongest_duellist_wins_in_any_format(league, field, stages):
    state = league.duel(field, stages=stages).play()
    assert (state.finished, state.champion) == (True, "anvil")
    if stages != KNOCKOUT:
        assert [row.tally.points for row in state.table] == [3 * wins for wins in reversed(range(field))]


def test_the_semi_finals_are_first_against_fourth_and_are_fought_to_the_death(league):
    cup = league.duel(6)
    cup.play()
    semi = cup.match("day6-bout1")
    assert (semi.fighters, cup.match("day6-bout2").fighters) == (("anvil", "dusk"), ("briar", "cinder"))
    assert (semi.result.fight.rounds, cup.match("day1-bout1").result.fight.rounds) == (3, 2)


def test_a_deathmatch_round_robin_scores_three_for_a_win(league):
    state = league.deathmatch(5, stages=[{"format": "round-robin"}]).play()
    assert sum(row.tally.points for row in state.table) == 3 * sum(bool(match.winner) for match in state.matches) > 0


def test_a_bye_writes_no_result(league):
    cup = league.duel(3, stages=KNOCKOUT)
    cup.play()
    bye = cup.match("day1-bout1")
    assert (bye.fighters, bye.outcome.ending, bye.winner) == (("anvil", None), "bye", "anvil")
    assert sorted(path.stem for path in (cup.folder / "results").iterdir()) == ["day1-bout2", "day2-bout1", "draw"]


def test_a_drawn_final_goes_to_the_fighter_placed_higher(league):
    cup = league.duel(2, stages=KNOCKOUT, seeding=["briar", "anvil"])
    cup.hand_in(1, {"anvil": 10, "briar": 10})
    league.resolve()
    assert (cup.match("day1-bout1").winner, cup.state().champion) == (None, "briar")


def disqualifying(league, field, bouts):
    """A deathmatch under the first chosen seed that ends these bouts, and no others, in a disqualification."""
    cup = league.deathmatch(field, beacon=None, house_rules={"law": 3})
    for fighter in cup.fighters:
        cup.sign_up(fighter, combos=[])
    cup.configure(seed="0")
    state = cup.state()
    setup = Setup((Corner({"combos": []}),) * 2, state.tournament.config.house_rules)

    def is_disqualification(seed, bout):
        dice = SeededDice(match_seed(sha256(seed.encode()).hexdigest(), cup.id, bout))
        return state.tournament.game.play(setup, dice).outcome.winner is None

    others = [str(match.id) for match in state.matches if str(match.id) not in bouts]
    for seed in map(str, range(100_000)):
        if all(is_disqualification(seed, bout) == (bout in bouts) for bout in (*bouts, *others)):
            break
    cup.configure(seed=seed)
    for matchday in range(1, state.draw.layout.last_matchday + 1):
        cup.hand_in(matchday, dict.fromkeys(cup.fighters, 0))
    league.resolve()
    return cup


def test_after_a_disqualification_the_next_opponent_gets_a_bye(league):
    cup = disqualifying(league, 4, ["day1-bout1"])
    final = cup.match("day2-bout1")
    assert (final.outcome.ending, final.fighters[0]) == ("bye", None)
    assert cup.state().champion == cup.match("day1-bout2").winner


def test_two_disqualifications_side_by_side_empty_a_bout_and_give_a_bye_beyond_it(league):
    cup = disqualifying(league, 8, ["day1-bout1", "day1-bout2"])
    empty = cup.match("day2-bout1")
    assert (empty.state, empty.fighters, empty.winner) == ("played", (None, None), None)
    assert cup.match("day3-bout1").outcome.ending == "bye"
    assert cup.state().champion == cup.match("day2-bout2").winner is not None


def test_a_disqualification_in_the_final_leaves_no_champion(league):
    state = disqualifying(league, 4, ["day2-bout1"]).state()
    assert (state.finished, state.champion) == (True, None)


def test_no_orders_is_a_forfeit_worth_three_and_two_forfeits_are_worth_nothing(league):
    cup = league.duel()
    cup.orders("day1-bout1", "dusk", 1)
    league.resolve(after(1))
    assert {row.fighter: row.tally.points for row in cup.state().table if row.tally.points} == {"dusk": 3}
    assert cup.read("results/day1-bout2.toml")["ending"] == "forfeit"
    assert "winner" not in cup.read("results/day1-bout2.toml")


def test_a_double_forfeit_in_a_bracket_waits_for_the_host(league):
    cup = league.duel(stages=KNOCKOUT)
    cup.orders("day1-bout1", "dusk", 1)
    league.resolve()
    assert [match.wait and match.wait.cause for match in cup.state().matches] == [
        None,
        Cause.DOUBLE_FORFEIT,
        Cause.EARLIER_MATCH,
    ]


def test_a_session_with_no_orders_at_all_waits_and_holds_up_no_other(league):
    cup = league.duel()
    cup.play([2])
    assert (cup.match("day1-bout1").wait.cause, cup.match("day2-bout1").state) == (Cause.NO_ORDERS, "played")


def test_a_fighter_with_no_account_is_waited_for(league):
    cup = league.duel()
    cup.sign_up("dusk", weapon=10, armour=10, github=None)
    cup.orders("day1-bout1", "anvil", 5)
    league.resolve()
    wait = cup.match("day1-bout1").wait
    assert (wait.cause, wait.fighters) == (Cause.HOST_HAS_ORDERS, ("dusk",))


def test_a_forfeit_stands_when_the_account_is_later_removed(league):
    cup = league.duel()
    cup.orders("day1-bout1", "anvil", 5)
    league.resolve()
    cup.sign_up("dusk", weapon=10, armour=10, github=None)
    assert cup.match("day1-bout1").winner == "anvil"


def test_missing_orders_can_repeat_the_latest_legal_ones(league):
    cup = league.duel(house_rules={"missing_orders": "repeat"})
    cup.hand_in(1)
    cup.sealed_orders("day1-bout1", "anvil", 9)
    cup.sealed_orders("day2-bout2", "anvil", None, plaintext=b"rubbish")
    cup.orders("day2-bout1", "dusk", 2)
    cup.orders("day3-bout2", "cinder", 1)
    league.resolve()
    repeated = {
        (match, fighter): inputs.get("repeated_from")
        for match in ("day3-bout1", "day3-bout2")
        for fighter, inputs in cup.read(f"results/{match}.toml")["inputs"].items()
    }
    assert repeated == {
        ("day3-bout1", "briar"): "day1-bout2",
        ("day3-bout1", "dusk"): "day2-bout1",
        ("day3-bout2", "cinder"): None,
        ("day3-bout2", "anvil"): "day1-bout1",
    }
    assert cup.state(END, Mode.VERIFY).match(cup.match("day3-bout2").id).winner == "anvil"


def test_too_few_listed_deadlines_are_a_fault_while_sign_ups_are_still_open(league):
    league.duel(4, schedule={"deadlines": [deadline(1), deadline(2)]})
    league.run("check", now=SIGNUPS_CLOSE).refused("4 fighters need 5 deadlines", "add 3 more")
