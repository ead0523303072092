"""House numbers, a chosen set of laws, and laws of the host's own."""

import json
import struct

import pytest
from bs4 import BeautifulSoup

from fightcard.core.dice import ScriptedDice, SeededDice
from fightcard.core.faults import Problems
from fightcard.core.spans import raw_text
from tests.games.ring import CLEAN_PUNCH, DEATHMATCH, DUEL, HIT, TAUNT, Scene, deathmatch_setup, flat, n
from tests.support.cli import fightcard
from tests.support.leagues import END, after
from tests.support.own_games import tournament

SMALL = {"hit_points": 30, "rounds": 3, "build_points": 4, "round_points": 12, "segment_points": 6}
POINTS = {"knockout": 7, "decision": 5, "draw": 2}
GLASS_JAW = {"number": 13, "name": "Glass <Jaw>", "description": "{Two} damage loses.", "damage_to_lose": 2}


def jabs(power):
    return [[[4 - power, 0, power]] * 3]


@pytest.mark.parametrize(
    ("house", "powers", "expected"),
    [
        ({}, (3, 1), ("decision", 3, [9, 27], [5, 0])),
        ({}, (2, 2), ("draw", 3, [18, 18], [2, 2])),
        ({"hit_points": 12}, (3, 1), ("knockout", 2, [4, 12], [7, 0])),
    ],
)
def test_a_duel_is_fought_by_the_houses_numbers(house, powers, expected):
    fighters = [{"weapon": 2, "armour": 2, "orders": jabs(power)} for power in powers]
    fight = {"game": "duel", "fighters": fighters, "house_rules": SMALL | {"points": POINTS} | house}
    outcome = fightcard("fight", stdin=json.dumps(fight)).ok().json
    assert (outcome["ending"], outcome["rounds"], outcome["damage_taken"], outcome["points"]) == expected


def test_the_numbers_reach_the_checks_the_seals_the_table_and_the_pages(league):
    house, stages = SMALL | {"points": POINTS}, [{"format": "round-robin"}]
    cup = tournament(league, "duel", 4, entry={"weapon": 10, "armour": 10}, house_rules=house, stages=stages)
    cup.orders("day1-bout1", "anvil", 5)
    league.run("check").refused("from 0 to 4", "the most allowed is 6", "exactly 12")
    for fighter in cup.fighters:
        cup.sign_up(fighter, weapon=2, armour=2)
    cup.orders("day1-bout1", "anvil", jabs(3))
    cup.sealed_orders("day1-bout1", "dusk", jabs(1))
    cup.orders("day1-bout2", "briar", jabs(1))
    league.run("run", now=END).ok()
    league.run("verify").ok()
    assert [(row.fighter, row.tally.points) for row in cup.state().table[:2]] == [("anvil", 5), ("briar", 5)]
    assert cup.read("results/day1-bout1.toml")["format"] == cup.read("results/draw.toml")["format"] == 2

    def page(folder):
        return (league.root / "output" / folder / "index.html").read_text(encoding="utf-8")

    match = page("tournaments/cup/day1-bout1")
    assert all(text in match for text in ('cup/rules/index.html">Duel<', "Hit points: 30", "For a knockout: 7"))
    assert "3 rounds" in match
    assert all(text in page("tournaments/cup/rules") for text in ("on 30 HP", "exactly 12,", "Split 4 ", "7 to the"))
    assert "on 100 HP" in page("rules/duel")


def test_a_number_at_its_default_changes_no_record(league):
    cup = league.duel(2, house_rules={"hit_points": 100, "points": {"draw": 1}})
    cup.play([1])
    record = cup.read("results/day1-bout1.toml")
    assert (record["format"], record["house_rules"]) == (1, {"missing_orders": "forfeit"})


@pytest.mark.parametrize("rules", [{}, SMALL, {"round_points": 1}, {"round_points": 3000, "segment_points": 1000}])
def test_the_examples_are_legal_under_any_numbers(rules):
    game = DUEL.under(DUEL.house_rules_model.parse(rules))
    assert all(map(game.orders_format.read, game.starter.orders))
    assert all(map(game.entry_model.parse, game.starter.roster.values()))


@pytest.mark.parametrize(
    ("game", "house", "at", "said"),
    [
        (DUEL, {"round_points": 151}, ("round_points",), "no orders could be legal"),
        (DUEL, {"segment_points": 33}, ("segment_points",), "no orders could be legal"),
        (DUEL, {"hit_points": 0}, ("hit_points",), "out of range"),
        (DUEL, {"rounds": 101}, ("rounds",), "out of range"),
        (DUEL, {"points": {"win": 2}}, ("points", "win"), "not a key"),
        (DEATHMATCH, {"damage_to_lose": 0}, ("damage_to_lose",), "out of range"),
        (DEATHMATCH, {"laws": []}, ("laws",), "for ever"),
        (DEATHMATCH, {"laws": [1, 21]}, ("laws", 1), "not a Law of War"),
        (DEATHMATCH, {"laws": [3, "Turbo"]}, ("laws", 1), "twice"),
        (DEATHMATCH, {"law": 3, "laws": [1]}, ("laws",), "no d20 is thrown"),
        (DEATHMATCH, {"own_laws": [GLASS_JAW] * 2}, ("own_laws", 1), "twice"),
        (DEATHMATCH, {"own_laws": GLASS_JAW | {"attack_damage": 0}}, ("own_laws", 0, "attack_damage"), "no damage"),
    ],
)
def test_numbers_that_make_a_game_impossible_or_endless_are_faults(game, house, at, said):
    with pytest.raises(Problems, match=said) as caught:
        game.house_rules_model.parse(house)
    assert [problem.at for problem in caught.value.problems] == [at]


def fought(script, **house):
    dice = ScriptedDice(flat(script))
    fight = DEATHMATCH.play(deathmatch_setup(**house), dice)
    assert not dice.unused
    return fight


def test_a_deathmatch_ends_by_the_houses_numbers():
    assert fought([CLEAN_PUNCH], damage_to_lose=1).outcome.ending == "knockout"
    assert fought([CLEAN_PUNCH, TAUNT] * 4, damage_to_lose=5, rounds=4).outcome.ending == "time"


def test_the_d20_is_thrown_until_it_names_a_chosen_law_which_overrules_the_house():
    fight = fought([7, 20, 7, 1, CLEAN_PUNCH], law="roll", laws=[12, "terminator"], damage_to_lose=5)
    assert (DEATHMATCH.law(fight).name, fight.outcome.ending) == ("Terminator", "knockout")
    assert "in place of 5" in DEATHMATCH.law(fight).ruling
    opening = DEATHMATCH.narrate(fight, [DEATHMATCH.entry_model.parse({"name": name}) for name in "AB"]).beats[0]
    assert "no use for 7 or 20 or 7." in raw_text(opening.line)


def test_an_own_law_takes_the_place_of_the_one_with_its_number():
    own = GLASS_JAW | {"attack_damage": "1.5", "power_bonus": -10}
    fight = fought([13, CLEAN_PUNCH, TAUNT, CLEAN_PUNCH], law="roll", own_laws=[own])
    assert (fight.outcome.damage_taken, fight.events[0].power, fight.barred) == ((0, 3), (65, 45), ())


def test_an_own_law_is_shown_and_counted_apart(league):
    league.deathmatch(2, house_rules={"laws": [13], "own_laws": [GLASS_JAW]}).play()
    league.run("run", now=END).ok()
    league.run("verify").ok()
    site = league.root / "output"
    for folder in ("tournaments/roost/day1-bout1", "tournaments/roost/rules", "laws"):
        page = (site / folder / "index.html").read_text(encoding="utf-8")
        assert "Glass &lt;Jaw&gt;" in page
        assert ("You Fail It!" in page) == (folder == "laws")
    assert [shelf.name.partition("-")[:2] for shelf in (site / "arcade/law").iterdir()] == [("13", "-")]


def test_the_table_from_votes_to_power_is_a_house_rule():
    table = {"power_by_votes": [40, 60, 90]}
    assert [Scene(votes=votes, **table).power for votes in ((1, 0), (30, 2))] == [(60, 40), (90, 90)]
    assert Scene(votes=(2, 1), law="Drain", **table).power == (45, 30)
    for wrong in ([], [19], [20, 96]):
        with pytest.raises(Problems):
            deathmatch_setup(power_by_votes=wrong)


@pytest.mark.parametrize("number", range(1, 21))
def test_an_own_law_with_the_effect_of_another_plays_as_that_one_does(number):
    own = {"number": 13, "name": "Mine", "description": "As ever.", "effect": number}
    usual, mine = (
        DEATHMATCH.play(deathmatch_setup(**house), SeededDice(str(number)))
        for house in ({"law": number}, {"law": 13, "own_laws": [own]})
    )
    assert (mine.events[1:], mine.outcome, mine.barred) == (usual.events[1:], usual.outcome, usual.barred)


def test_an_inverted_attack_roll_is_99_less_the_dice():
    house = {"law": 13, "own_laws": [GLASS_JAW | {"invert_attack_roll": True, "damage_to_lose": 3}]}
    scene = Scene(n(10), n(99), n(63), HIT, **house)
    assert [(attack.attempt.number, move) for attack, move in zip(scene.attacks, scene.moves, strict=True)] == [
        (89, None),
        (0, "Taunt"),
        (36, "Super Combo"),
    ]


def test_the_new_house_rules_are_told_and_our_ruling_is_marked(league):
    own = GLASS_JAW | {"effect": "Turtle", "invert_attack_roll": True}
    cup = league.deathmatch(2, house_rules={"law": 13, "own_laws": [own], "power_by_votes": [33, 77]})
    cup.poll("day1-bout1", anvil=4, briar=0)
    league.run("run", now=END).ok()
    assert cup.read("results/draw.toml")["format"] == 3
    told = league.run("recap", "roost", "day1-bout1").ok().out
    assert all(text in told for text in ("PL 77 from 4 votes", "PL 33 from 0 votes", ", inverted to "))
    rules = (league.root / "output/tournaments/roost/rules/index.html").read_text(encoding="utf-8")
    assert all(text in rules for text in ("<td>1+</td>", "the effect of Turtle", "Ruling</b> The number is then 99"))


def test_the_banner_is_an_image_for_a_signature_until_it_is_worn_out(league):
    cup = league.deathmatch(2, house_rules={"law": 13})
    cup.poll("day1-bout1", anvil=4, briar=0)

    def built(now):
        league.run("run", "--url", "https://example.org/roost", now=now).ok()
        (image,) = (league.root / "output").glob("fighters/*/you-fail-it.png")
        page = BeautifulSoup(image.with_name("index.html").read_text(encoding="utf-8"), "html.parser").get_text()
        line = f"[img]https://example.org/roost/fighters/{image.parent.name}/you-fail-it.png[/img]"
        assert image.parent.name != cup.state().champion
        return struct.unpack(">II", image.read_bytes()[16:24]), line in page

    assert [built(after(1)), built(after(8))] == [((468, 90), True), ((1, 1), False)]
