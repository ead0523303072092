"""The duel round by round."""

import json
from datetime import timedelta

import pytest

from fightcard.adapters.settle import Mode
from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.league.plaintext import Label, write_plaintext
from fightcard.reports.narration import narrate
from tests.support.leagues import after, blows, deadline

MATCH = "day1-bout1"


def after_turn(turn, session=1):
    return after(session) + timedelta(days=turn - 1)


def started(league, fighters=4, **config):
    """Anvil deals 15 a round to dusk, and takes 9."""
    cup = league.duel_by_turns(fighters, **config)
    cup.orders(MATCH, "anvil", 5)
    cup.orders(MATCH, cup.fighters[-1], 3)
    return cup


def summary(league, now):
    return json.loads(league.run("status", "--json", now=now).ok().out)["tournaments"][0]["matches"][0]


def test_each_turn_plays_one_round_and_a_later_file_replaces_the_plan(league):
    cup = started(league)
    assert "turn 1" in league.resolve(after_turn(1)).out
    between = summary(league, after_turn(1))
    assert (between["state"], between["turn"], between["damage_taken"]) == ("scheduled", 2, [9, 15])
    assert [turn["deadline"] for turn in between["turns"]] == [iso(deadline(1)), iso(deadline(1) + timedelta(days=1))]
    assert not (cup.folder / f"results/{MATCH}.toml").exists()

    cup.orders(MATCH, "dusk", 10, turn=2)
    league.resolve(after_turn(2))
    result = cup.read(f"results/{MATCH}.toml")
    assert (result["format"], result["winner"], result["damage_taken"]) == (2, "dusk", [39, 30])
    league.run("verify").ok()


def test_with_no_later_file_the_fight_is_the_one_that_orders_at_once_give(league):
    plan = [*blows(5), *blows(16), *blows(0)]
    cups = [league.duel(2, "once", stages=[{"format": "knockout"}])]
    cups.append(league.duel_by_turns(2, stages=[{"format": "knockout"}]))
    for cup in cups:
        cup.orders(MATCH, "anvil", plan)
        cup.orders(MATCH, "briar", 4)
    league.resolve()
    once, by_turns = (cup.match(MATCH).result.fight for cup in cups)
    assert (by_turns.events, by_turns.outcome) == (once.events, once.outcome)


def test_a_new_plan_starts_at_its_own_round_and_comes_round_again(league):
    cup = started(league, 2, stages=[{"format": "knockout"}])
    cup.orders(MATCH, "briar", [*blows(1), *blows(2)], turn=2)
    league.resolve()
    assert [event.strikes[1].dealt for event in cup.match(MATCH).result.fight.events[:15:3]] == [3, 1, 2, 1, 2]


@pytest.mark.parametrize(("turn", "turns"), [("1d", 6), ("3d", 2), ("4d", 1)])
def test_a_fight_to_the_death_leaves_the_next_matchday_a_turn_s_notice(league, turn, turns):
    cup = started(league, stages=[{"format": "knockout"}], turn=turn)
    league.resolve(deadline(2))
    match = cup.match(MATCH)
    assert (match.turn, match.result.fight.rounds, match.winner) == (turns, 7, "anvil")


def test_a_knockout_ends_the_turns_and_voids_later_orders(league):
    cup = started(league, stages=[{"format": "knockout"}])
    cup.orders(MATCH, "anvil", 16, turn=2)
    later = cup.orders(MATCH, "dusk", 16, turn=4)
    league.resolve(after_turn(3))
    state = cup.state(after_turn(3))
    assert (cup.match(MATCH).turn, state.match(MatchId(2, 1)).fighters[0]) == (3, "anvil")
    assert [(league.root / notice.path, notice.reason) for notice in state.void] == [
        (later, f"{MATCH} ended with turn 3")
    ]


@pytest.mark.parametrize(
    ("edit", "phrase"),
    [
        (lambda cup: cup.orders(MATCH, "dusk", 16), "dusk's orders differ in round 1"),
        (lambda cup: cup.orders(MATCH, "dusk", 16, turn=2), "turn2/dusk.toml"),
        (lambda cup: cup.configure(schedule=cup.config["schedule"] | {"turn": "2d"}), "the length of a turn"),
        (lambda cup: cup.rule("award", after(0), match=MATCH, winner="dusk"), "has a turn on record"),
        (lambda cup: cup.rule("postpone", after_turn(1), match=MATCH, deadline=after(3)), "cannot be postponed"),
    ],
)
def test_a_round_once_shown_cannot_change(league, edit, phrase):
    cup = started(league, stages=[{"format": "knockout"}])
    league.resolve(after_turn(2))
    edit(cup)
    league.run("verify", now=after_turn(2)).refused(phrase)
    league.run("resolve", now=after_turn(3)).refused(phrase)


def test_the_words_of_a_round_stay_as_they_were_shown(league):
    cup = started(league)
    league.resolve(after_turn(1))
    state = cup.state(after_turn(1))
    shown = narrate(state, cup.match(MATCH, after_turn(1)).latest_result).beats
    cup.orders(MATCH, "dusk", 10, turn=2)
    league.resolve()
    assert narrate(state, cup.match(MATCH).result).beats[:4] == shown


def test_a_seal_counts_only_for_the_turn_that_it_names(league):
    cup = started(league, 2, stages=[{"format": "knockout"}])
    game = cup.state().tournament.game
    for turn, named in ((2, 1), (3, 2), (4, 4)):
        plaintext = write_plaintext(Label(cup.id, MatchId(1, 1), "briar", named), blows(16), game)
        cup.sealed_orders(MATCH, "briar", None, plaintext, turn=turn)
    league.resolve()
    played = cup.match(MATCH).result
    assert [both[1].dud for both in played.later_orders[:3]] == ["other-turn", "other-turn", None]
    assert [event.strikes[1].dealt for event in played.fight.events[:12:3]] == [3, 3, 3, 16]
    assert "3 seals opened" in league.run("verify").ok().out


@pytest.mark.parametrize("holiday", [False, True])
def test_a_postponement_between_turns_moves_only_those_to_come(league, holiday):
    cup = started(league)
    cup.sealed_orders(MATCH, "dusk", 10, turn=2)
    # The pipeline has not run, so the first round is certain and not yet on record.
    league.run("rule", "postpone", cup.id, *[MATCH][holiday:], "--by", "3d", "--reason", "Flu", "-y", now=after(1)).ok()
    league.resolve(after_turn(3))
    state = cup.state(after_turn(3))
    match = state.match(MatchId(1, 1))
    assert [window.deadline for window in match.windows] == [deadline(1), deadline(1) + timedelta(days=4)]
    assert (match.turn, match.ruled_late, state.early_seals) == (2, False, [(match.id, "dusk")])
    league.resolve(after_turn(5))
    assert cup.match(MATCH).winner == "dusk"


def test_a_postponement_typed_by_hand_needs_no_turn(league):
    cup = started(league)
    cup.rule("postpone", after(1), match=MATCH, deadline=deadline(2))
    assert [window.deadline for window in cup.state(mode=Mode.RESOLVE).match(MatchId(1, 1)).windows] == [
        deadline(1),
        deadline(2),
    ]


def test_a_withdrawal_in_mid_fight_is_a_walkover_and_the_round_stays_on_record(league):
    cup = started(league)
    league.resolve(after_turn(1))
    league.run("rule", "withdraw", cup.id, "anvil", "--reason", "Gone", "-y", now=after_turn(1)).ok()
    match = cup.match(MATCH)
    assert (match.winner, match.outcome.ending, len(match.turn_results)) == ("dusk", "walkover", 1)
    league.run("verify").ok()


@pytest.mark.parametrize(
    ("path", "phrase"),
    [
        ("turn3/anvil.toml", "has 2 turns, so there is no turn 3"),
        ("turn1/anvil.toml", "turn 1 has no folder"),
        ("round2/anvil.toml", "rename it to turn2"),
        ("turnip/anvil.toml", "is not a turn"),
        ("turn2/briar.toml", "briar is not in"),
    ],
)
def test_orders_for_no_turn_of_the_fighter_s_are_a_fault(league, path, phrase):
    started(league).write(f"orders/{MATCH}/{path}", {"rounds": blows(1)})
    league.run("check", now=after(0)).refused(phrase)


@pytest.mark.parametrize(
    ("turn", "orders", "phrase"),
    [
        (None, "each-round", "needs the length of a turn"),
        ("1d", "at-once", "has no turns"),
        ("1h", "each-round", "no longer than the grace"),
        ("7d", "each-round", "before the next deadline"),
    ],
)
def test_turns_that_cannot_be_played_are_a_fault(league, turn, orders, phrase):
    schedule = {"first": deadline(1), "every": "7d"} | ({"turn": turn} if turn else {})
    league.duel(schedule=schedule, house_rules={"orders": orders})
    league.run("check", now=after(0)).refused("tournament.toml:", phrase)


def test_a_ruling_cannot_put_another_fighter_into_a_fight_that_has_begun(league):
    cup = league.duel_by_turns(stages=[{"format": "knockout"}])
    cup.play([1])
    cup.hand_in(2)
    league.resolve(after(2))
    award = ("rule", "award", cup.id, MATCH, "dusk", "--reason", "Cheating", "-y")
    league.run(*award, now=after(2)).refused("day2-bout1 has begun")
    league.run(*award, "--also-rematch", f"day2-bout1={iso(deadline(3))}", now=after(2)).ok()
    league.run("verify", now=after(2)).ok()


def test_calendars_feeds_and_recaps_follow_the_turns(league):
    started(league)
    league.run("run", now=after(1)).ok()
    calendar = (league.root / "output/fighters/anvil/calendar.ics").read_text(encoding="utf-8")
    assert "DTSTART:20200113T180000Z\nSUMMARY:Anvil vs Dusk\\, turn 2" in calendar
    so_far = "After round 1, Anvil is down 9 and Dusk is down 15"
    assert so_far in (league.root / "output/feeds/results.atom.xml").read_text(encoding="utf-8")
    assert f"{so_far}. Orders for turn 2 are due Mon 13 Jan" in league.run("recap", "winter", MATCH, now=after(1)).out
