import re
import tomllib

import pytest

from fightcard.core.faults import Problems
from fightcard.rulebook.registry import GAMES
from tests.games.ring import DEATHMATCH, DUEL


def fighter(*combos):
    return DEATHMATCH.entry_model.parse({"name": "Wiz", "combos": [{"name": "Blast", **combo} for combo in combos]})


def test_weapon_and_armour_total_20_and_that_is_told_beside_other_faults():
    assert DUEL.entry_model.parse({"name": "A", "Weapon": "12", "armor": 8.0}).build == {"weapon": 12, "armour": 8}
    with pytest.raises(Problems, match=r"empty.*total 21, and must total 20"):
        DUEL.entry_model.parse({"name": " ", "weapon": 12, "armour": 9})


def test_a_duellists_build_is_described_and_earns_no_roost_points():
    assert (
        DUEL.describe_build(DUEL.entry_model.parse({"name": "A", "weapon": 12, "armour": 8})) == "weapon 12, armour 8"
    )
    assert DUEL.crowd is None


def test_the_order_of_combos_is_no_part_of_a_build():
    assert fighter({"number": 36}, {"number": "06"}).build == {"combos": [6, 36]}
    assert DEATHMATCH.describe_build(fighter({"number": "06"}, {"number": 36})) == "Blast (06), Blast (36)"
    assert DEATHMATCH.describe_build(fighter()) == "no Super Combos"


@pytest.mark.parametrize(
    ("numbers", "message"),
    [([1, 2, 3], "the most allowed is 2"), ([6, "06"], "the number 06"), ([100], "out of range")],
)
def test_a_fighter_has_at_most_two_different_numbers(numbers, message):
    with pytest.raises(Problems, match=message):
        fighter(*({"number": number} for number in numbers))


@pytest.mark.parametrize(
    "image", ["../a.png", "/a.png", "a/../../b.png", "https://x.example/a.png", "a\\b.png", "a.html"]
)
def test_a_combos_image_stays_in_the_images_folder(image):
    assert fighter({"number": 1, "image": "images/wiz/Blast.PNG"}).combos[0].image == "wiz/Blast.PNG"
    assert fighter({"number": 1, "image": "content/images/a.png"}).combos[0].image == "a.png"
    with pytest.raises(Problems, match=re.escape(f"`{image}` is not the name of a picture")):
        fighter({"number": 1, "image": image})


@pytest.mark.parametrize(("written", "law"), [(" None", "none"), ("7", 7), (20.0, 20), ("Body Armor", 15)])
def test_a_fixed_law_is_recorded_as_plain_data(written, law):
    assert DEATHMATCH.house_rules_model.parse({"law": written}).model_dump()["law"] == law


@pytest.mark.parametrize("written", [0, 21, True, "turbbo"])
def test_an_unknown_law_is_refused(written):
    with pytest.raises(Problems, match="not a Law of War"):
        DEATHMATCH.house_rules_model.parse({"law": written})


def test_a_misspelt_law_is_suggested():
    with pytest.raises(Problems, match="`turbbo`") as caught:
        DEATHMATCH.house_rules_model.parse({"law": "turbbo"})
    assert (
        caught.value.problems[0].remedy == 'did you mean `turbo`? If not, write "roll", "none" or a number from 1 to 20'
    )


def test_missing_orders_repeat_only_by_house_rule():
    assert DUEL.house_rules_model.parse({"missing_orders": "Repeat"}).repeats_missing_orders
    assert not DUEL.house_rules_model.parse({}).repeats_missing_orders


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_games_starter_is_legal_and_shows_its_defaults(game):
    uncommented = re.sub(r"(?m)^# ", "", game.starter.house_rules)
    shown = game.house_rules_model.parse(tomllib.loads(uncommented))
    assert shown.model_fields_set == set(game.house_rules_model.model_fields)
    assert shown.model_dump(exclude_defaults=True).keys() <= {"laws", "own_laws"}  # lists, which need an example
    for table in [{"name": "A", **tomllib.loads(game.starter.entry)}, *game.starter.roster.values()]:
        assert game.entry_model.parse(table).build.keys() == table.keys() - {"name"}
    assert bool([game.orders_format.read(table) for table in game.starter.orders]) == bool(
        game.orders and not game.asks
    )
