"""Latecomers, substitutes and mistakes, as a host deals with them."""

import shutil

import pytest

from fightcard.core.times import iso
from tests.support.hosting import paste, printed_commands, rule
from tests.support.leagues import END, after, deadline

TABLE, SWISS, KNOCKOUT = ([{"format": name}] for name in ("round-robin", "swiss", "knockout"))


def with_reserve(league, fighters, stages, played=()):
    cup = league.duel(fighters, stages=stages)
    league.resolve(after(0))
    league.run("add", cup.id, "Lady Vex", "weapon=11", "armour=9", "github=vex", now=after(0)).ok()
    cup.fighters.append("lady-vex")
    for matchday in played:
        cup.hand_in(matchday)
        league.resolve(after(matchday))
    return cup


def finish(cup):
    """Plays the rest, and holds that one run at the end would write the same."""
    state = cup.play()
    assert state.finished
    cup.league.run("verify").ok()
    files = cup.league.files()
    shutil.rmtree(cup.folder / "results")
    cup.league.resolve()
    assert cup.league.files() == files
    return state


def matches_of(state, fighter):
    return {str(match.id): set(match.fighters) - {fighter} for match in state.matches if fighter in match.fighters}


def test_a_reserve_is_no_input_and_has_no_vote_until_a_ruling_names_it(league):
    cup = league.deathmatch(3, voting="ballots", stages=TABLE)
    league.resolve(after(0))
    draw = cup.read("results/draw.toml")
    cup.sign_up("late", combos=[])
    cup.write("ballots/day1-bout1/late-player.toml", {"for": "briar"})
    league.resolve(after(1))
    assert cup.read("results/day1-bout1.toml")["ballots"]["counted"] == {}
    assert league.run("status", "--json").ok().json["tournaments"][0]["reserves"] == ["late"]

    rule(cup, "enter", "late", now=after(1)).ok()
    cup.write("ballots/day2-bout1/late-player.toml", {"for": "anvil"})
    league.resolve()
    assert cup.read("results/day2-bout1.toml")["ballots"]["counted"] == {"late-player": "anvil"}
    assert cup.read("results/draw.toml") == draw
    assert finish(cup).balance("late") == sum(line.amount for line in cup.state().ledgers["late"])


def test_a_latecomer_takes_the_resting_place_on_the_matchdays_ahead(league):
    cup = with_reserve(league, 5, TABLE, played=[1, 2])
    assert "day3-bout3 is a new match" in rule(cup, "enter", "Lady Vex", now=after(2)).ok().out
    state = finish(cup)
    assert matches_of(state, "lady-vex") == {"day3-bout3": {"briar"}, "day4-bout3": {"ember"}, "day5-bout3": {"cinder"}}
    assert cup.read("results/day3-bout3.toml")["inputs"]["lady-vex"]["weapon"] == 11
    assert len(state.placings) == 6


@pytest.mark.parametrize("field", [7, 8])
def test_a_latecomer_joins_a_swiss_at_its_next_pairing(league, field):
    cup = with_reserve(league, field, SWISS, played=[1])
    published = [match.pairing for match in cup.state().matches if match.id.matchday <= 2]
    rule(cup, "enter", "lady-vex", *["--later"] * (field % 2), now=after(1)).ok()
    assert next(row.tally.points for row in cup.state().table if row.fighter == "lady-vex") == 0
    state = finish(cup)
    assert [match.pairing for match in state.matches if match.id.matchday <= 2] == published
    last_day = [fighter for match in state.matches if match.id.matchday == 3 for fighter in match.fighters if fighter]
    assert sorted(last_day) == sorted(cup.fighters)


def test_a_latecomer_takes_a_bye_and_its_whole_series(league):
    cup = with_reserve(league, 5, [{"format": "double-elimination", "best_of": 3}])
    rule(cup, "enter", "lady-vex", now=after(0)).ok()
    games = matches_of(finish(cup), "lady-vex")
    assert games["day1-bout4"] == games["day2-bout4"] == {"cinder"}


def test_a_bye_whose_deadline_has_passed_gets_a_new_one_by_the_printed_command(league):
    cup = with_reserve(league, 3, KNOCKOUT, played=[1])
    out = rule(cup, "enter", "lady-vex", now=after(1)).ok().out
    assert cup.match("day1-bout1", after(1)).wait.cause == "paired-late"
    paste([*next(command for command in printed_commands(out) if "postpone" in command), "--yes"])
    assert cup.match("day1-bout1", after(1)).state == "scheduled"


@pytest.mark.parametrize(
    ("fighters", "stages", "played", "why"),
    [
        (4, TABLE, [], "nobody rests"),
        (4, KNOCKOUT, [], "no bye"),
        (3, KNOCKOUT, [1, 2], "no bye"),
        (4, SWISS, [1], "last matchday has been paired"),
    ],
)
def test_with_no_room_nothing_is_written(league, fighters, stages, played, why):
    cup = with_reserve(league, fighters, stages, played)
    rule(cup, "enter", "lady-vex", now=after(len(played))).refused(why, "`substitute`")
    assert not (cup.folder / "rulings.toml").exists()


@pytest.mark.parametrize("stages", [TABLE, SWISS, KNOCKOUT], ids=lambda stages: stages[0]["format"])
def test_a_substitute_has_the_place_and_its_points_and_past_fights_stay(league, stages):
    cup = with_reserve(league, 4, stages, played=[1])
    cup.orders(
        next(match.id for match in cup.state().matches if "anvil" in match.fighters and match.id[0] == 2), "anvil", 5
    )
    points = {row.fighter: row.tally.points for row in cup.state().table}
    assert "void: anvil is not in day2" in rule(cup, "substitute", "Anvil", "Lady Vex", now=after(1)).ok().out
    assert {row.fighter: row.tally.points for row in cup.state().table} == {
        fighter.replace("anvil", "lady-vex"): count for fighter, count in points.items()
    }
    state = finish(cup)
    assert list(matches_of(state, "anvil")) == ["day1-bout1"]
    assert all(match.result for match in state.matches if "lady-vex" in match.fighters)
    assert set(state.placings) == {"lady-vex", "briar", "cinder", "dusk"}
    cup.sign_up("lady-vex", weapon=20, armour=0)
    league.run("check").refused("ruling 1 fixed lady-vex's build, with weapon = 11 and armour = 9")


def test_a_substitute_for_one_who_withdrew_plays_the_walkovers_that_are_still_ahead(league):
    cup = with_reserve(league, 4, TABLE)
    rule(cup, "withdraw", "anvil", now=after(0)).ok()
    cup.play([1])
    rule(cup, "substitute", "anvil", "lady-vex", now=after(1)).ok()
    state = finish(cup)
    assert (cup.match("day1-bout1").fighters, cup.match("day1-bout1").outcome.ending) == (("anvil", "dusk"), "walkover")
    assert len(matches_of(state, "lady-vex")) == 2


def test_who_cannot_be_named(league):
    cup = with_reserve(league, 4, KNOCKOUT, played=[1])
    rule(cup, "enter", "anvil", now=after(1)).refused("anvil is no reserve")
    rule(cup, "withdraw", "lady-vex", now=after(1)).refused("lady-vex is a reserve")
    rule(cup, "substitute", "dusk", "lady-vex", now=after(1)).refused("Dusk has no match left")
    rule(cup, "substitute", "anvil", "lady-vex", now=after(1)).ok()
    rule(cup, "withdraw", "anvil", now=after(1)).refused("name lady-vex")


def test_a_build_is_mended_only_before_the_first_reveal_and_the_draw_stays(league):
    cup = with_reserve(league, 3, TABLE, played=[1])
    rule(cup, "mend", "briar", "weapon=12", "armour=8", now=after(1)).refused("day1-bout1 has had its reveal")
    rule(cup, "mend", "anvil", "weapon=12", now=after(1)).refused("must total 20")
    rule(cup, "mend", "anvil", "name=Hammer", now=after(1)).refused("`edit`")
    rule(cup, "mend", "anvil", "weapon=1", "armour=19", now=after(1)).ok()
    rule(cup, "revoke", "1", now=after(1)).ok()
    assert cup.read("roster/anvil.toml")["weapon"] == 10
    rule(cup, "mend", "Anvil", "weapon=12", "armor=8", now=after(1)).ok()
    finish(cup)
    assert cup.read("results/draw.toml")["builds"]["anvil"] == {"weapon": 10, "armour": 10}
    assert cup.read("results/day2-bout1.toml")["inputs"]["anvil"]["weapon"] == 12
    rule(cup, "revoke", "3", now=END).refused("ruling 3 cannot be revoked", "has had its reveal")


def test_a_combo_is_mended_like_any_build(league):
    cup = league.deathmatch(2, stages=KNOCKOUT)
    league.resolve(after(0))
    rule(cup, "mend", "anvil", "combo=60: Anvil Storm", now=after(0)).ok()
    finish(cup)
    assert cup.read("results/day1-bout1.toml")["inputs"]["anvil"]["combos"] == [60]


@pytest.mark.parametrize(
    "ruling",
    [
        ["withdraw", "anvil"],
        ["award", "day1-bout2", "dusk"],
        ["rematch", "day1-bout2", "--deadline", iso(deadline(9))],
        ["postpone", "--by", "7d"],
        ["enter", "lady-vex"],
        ["substitute", "anvil", "lady-vex"],
    ],
    ids=lambda ruling: ruling[0],
)
def test_a_revoked_ruling_leaves_the_tournament_as_it_was(league, ruling):
    cup = with_reserve(league, 5, TABLE, played=[1])
    before = league.run("status", "--json", now=after(1)).json
    rule(cup, *ruling, now=after(1)).ok()
    rule(cup, "revoke", "1", now=after(1, 3)).ok()
    assert league.run("status", "--json", now=after(1)).json == before
    assert [each["kind"] for each in cup.read("rulings.toml")["rulings"]] == [ruling[0], "revoke"]
    for number, why in (("1", "revoked already"), ("2", "rule the same again"), ("3", "there is no ruling 3")):
        rule(cup, "revoke", number, now=after(1, 4)).refused(why)


def test_a_walkover_whose_deadline_has_passed_must_be_ruled_on_with_the_revoking(league):
    cup = league.duel(stages=TABLE)
    rule(cup, "withdraw", "anvil", now=after(0)).ok()
    cup.play([1])
    rule(cup, "revoke", "1", now=after(1)).refused("day1-bout1 was settled without a fight", "--also-rematch")
    rule(cup, "revoke", "1", "--also-rematch", f"day1-bout1={iso(deadline(4))}", now=after(1)).ok()
    assert all(bout[-1].result for bout in finish(cup).bouts.values())


@pytest.mark.parametrize(("stages", "why"), [(KNOCKOUT, "has been played as"), (SWISS, "was paired from the table")])
def test_a_ruling_on_which_a_played_match_depends_cannot_be_revoked(league, stages, why):
    cup = league.duel(stages=stages)
    rule(cup, "withdraw", "anvil", now=after(0)).ok()
    cup.play()
    rule(cup, "revoke", "1", now=after(2)).refused(why)


def test_a_postponement_cannot_be_revoked_once_orders_are_sealed_for_it_or_the_old_deadline_is_past(league):
    cup = league.duel()
    rule(cup, "postpone", "day1-bout1", "--by", "14d", now=after(0)).ok()
    rule(cup, "revoke", "1", now=after(1)).refused("the old deadline of day1-bout1")
    cup.sealed_orders("day1-bout1", "anvil", 5)
    rule(cup, "revoke", "1", now=after(0)).refused("orders/day1-bout1/anvil.toml")


@pytest.mark.parametrize("stages", [TABLE, KNOCKOUT], ids=["table", "knockout"])
@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("late", ["day1-bout1/anvil", "day1-bout2/briar"])
def test_late_orders_do_not_reverse_a_walkover(league, stages, by_hand, late):
    cup = league.duel(stages=stages)
    league.resolve(after(1))
    if by_hand:
        cup.rule("withdraw", after(1), fighter="anvil", from_matchday=1)
    else:
        rule(cup, "withdraw", "anvil", now=after(1)).ok()
    cup.orders(*late.split("/"), 5)
    league.resolve(after(1, 30))
    walkover = cup.match("day1-bout1", after(1, 30))
    assert (walkover.winner, walkover.outcome.ending, walkover.result) == ("dusk", "walkover", None)
    assert stages == TABLE or cup.match("day2-bout1").fighters[0] == "dusk"


def test_a_swiss_pairing_that_followed_from_a_walkover_and_an_award_stands(league):
    cup = league.duel(stages=SWISS)
    league.resolve(after(1))
    rule(cup, "withdraw", "anvil", now=after(1)).ok()
    rule(cup, "award", "day1-bout2", "dusk", now=after(1, 3)).ok()
    published = [(match.pairing, match.outcome) for match in cup.state(after(1, 4)).matches]
    for match, fighter, power in (("1", "anvil", 16), ("1", "cinder", 1), ("2", "briar", 16), ("2", "dusk", 1)):
        cup.orders(f"day1-bout{match}", fighter, power)
    league.resolve(after(1, 4))
    assert [(match.pairing, match.outcome) for match in cup.state(after(1, 4)).matches] == published
    finish(cup)


def test_a_forfeit_before_a_withdrawal_is_played_again_by_one_run_at_the_end(league):
    cup = league.duel(stages=TABLE)
    cup.hand_in(1)
    (cup.folder / "orders/day1-bout1/anvil.toml").unlink()
    league.resolve(after(1))
    rule(cup, "withdraw", "anvil", "--from-matchday", "1", now=after(1)).ok()
    finish(cup)
    assert cup.match("day1-bout1").outcome.ending == "forfeit"


@pytest.fixture
def in_mid_fight(league):
    """A double elimination round by round, after the first turn, with a reserve."""
    cup = league.duel_by_turns(stages=[{"format": "double-elimination"}])
    league.resolve(after(0))
    league.run("add", cup.id, "Lady Vex", "weapon=11", "armour=9", "github=vex", now=after(0)).ok()
    cup.fighters.append("lady-vex")
    cup.hand_in(1)
    league.resolve(after(1))
    return cup


def test_a_fight_between_turns_keeps_its_fighters_and_their_builds(in_mid_fight):
    cup = in_mid_fight
    rule(cup, "mend", "briar", "weapon=11", "armour=9", now=after(1)).refused("has had its reveal")
    assert (
        "day1-bout1 is under way, and stays Anvil's" in rule(cup, "substitute", "anvil", "lady-vex", now=after(1)).out
    )
    state = finish(cup)
    assert matches_of(state, "anvil") == {"day1-bout1": {"dusk"}}
    assert matches_of(state, "lady-vex")["day2-bout1"] == {"briar"}


def test_a_revoking_plays_no_turn_for_which_nobody_could_hand_in(league, in_mid_fight):
    cup = in_mid_fight
    rule(cup, "withdraw", "cinder", now=after(1)).ok()
    assert "no longer settled" in rule(cup, "revoke", "1", "--dry-run", now=after(1, 3)).ok().out
    rule(cup, "revoke", "1", now=after(1, 30)).refused("--also-rematch day1-bout2")

    cup.rulings = cup.read("rulings.toml")["rulings"]
    cup.rule("revoke", after(1, 30), ruling=1)
    league.resolve(after(1, 30))
    assert cup.match("day1-bout2", after(1, 30)).turn == 2
    paste(printed_commands(league.run("status", now=after(1, 30)).out)[0]).ok()
    assert finish(cup).champion == "anvil"


def test_a_ruling_by_hand_needs_a_build_only_in_a_game_that_has_one(league):
    club, duel = league.reported(3, stages=TABLE), league.duel(3, stages=TABLE)
    league.resolve(after(0))
    club.sign_up("vex")
    club.rule("enter", after(0), fighter="vex")
    assert "vex" in club.state().field
    duel.sign_up("vex", weapon=11, armour=9)
    duel.rule("enter", after(0), fighter="vex")
    league.run("check").refused("winter/rulings.toml:1", "`build` is missing", "1 fault")


def test_the_preview_tells_a_latecomer_to_a_swiss_when_they_start(league):
    cup = with_reserve(league, 4, SWISS)
    assert "joins at the next pairing, on 0 points" in rule(cup, "enter", "lady-vex", now=after(0)).ok().out


def test_mending_and_revoking_keep_a_name_that_two_fighters_share(league):
    cup = league.duel(2, stages=KNOCKOUT)
    for fighter in cup.fighters:
        cup.sign_up(fighter, name="Twin", weapon=10, armour=10)
    league.resolve(after(0))
    for ruling in (("mend", "anvil", "weapon=12", "armour=8"), ("revoke", "1")):
        rule(cup, *ruling, now=after(0)).ok()
        assert cup.read("roster/anvil.toml")["name"] == "Twin"
