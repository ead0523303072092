import pytest

from tests.support.leagues import after

OPEN = after(-1)


def add(cup, *arguments, now=OPEN):
    return cup.league.run("add", cup.id, *arguments, now=now)


def test_a_fighter_is_signed_up_from_a_name_and_keys(league):
    cup = league.duel()
    assert "lady-vex: Lady Vex" in add(cup, "Lady Vex", "weapon=11", "Armor=9", "handle=@vex=1").ok().out
    assert cup.read("roster/lady-vex.toml") == {"name": "Lady Vex", "handle": "vex=1", "weapon": 11, "armour": 9}
    assert "Nothing has changed" in add(cup, "Lady Vex", "weapon=11", "armour=9").ok().out


@pytest.mark.parametrize(
    "keys",
    [
        ["combo=06: Up, Up", "combo=71:Beam"],
        ["combo1=6: Up, Up", "combo 2=71: Beam"],
        ["combos=06: Up, Up, 71: Beam"],
        ['combos=[{ number = 6, name = "Up, Up" }, { number = 71, name = "Beam" }]'],
    ],
)
def test_a_list_is_given_item_by_item_or_as_toml(league, keys):
    cup = league.deathmatch()
    add(cup, "灯台", "id=toudai", *keys).ok()
    assert cup.read("roster/toudai.toml")["combos"] == [{"number": 6, "name": "Up, Up"}, {"number": 71, "name": "Beam"}]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Vex", "weapon=11"], "add `armour="),
        (["Vex", "wepon=11", "armour=9"], "did you mean `weapon`"),
        (["Vex", "weapon=11", "weapon=9"], "given twice"),
        (["Vex", "weapon=11", "armour=11"], "20"),
        (["?!", "weapon=11", "armour=9"], "give the key `id`"),
        (["Flint!", "weapon=11", "armour=9"], "the record of a fighter with another name"),
        (["Anvil", "weapon=11", "armour=9"], "--replace"),
        (["Vex", "weapon=11", "armour=9", "github=anvil-player"], "has a fighter here already"),
    ],
)
def test_a_wrong_entry_is_refused_and_nothing_is_written(league, arguments, words):
    cup = league.duel()
    league.duel(6, "autumn")
    files = league.files()
    add(cup, *arguments).refused(words)
    assert league.files() == files


@pytest.mark.parametrize("is_written", [False, True])
def test_a_latecomer_is_a_reserve_whether_or_not_the_draw_has_been_written(league, is_written):
    cup = league.duel()
    if is_written:
        league.resolve(after(0))
    assert "is a reserve" in add(cup, "Vex", "weapon=11", "armour=9", now=after(0)).ok().out
    add(cup, "Vex", "weapon=12", "armour=8", "--replace", now=after(0)).ok()
    league.resolve(after(0))
    assert (cup.state(after(0)).reserves, cup.state(after(0)).field) == (["vex"], cup.fighters)


def test_after_the_draw_a_handle_can_change_and_a_build_cannot(league):
    cup = league.duel()
    league.resolve(after(0))
    add(cup, "Iron Anvil", "id=anvil", "--replace", now=after(0)).ok()
    add(cup, "anvil", "handle=smith", "--replace", now=after(0)).ok()
    assert cup.read("roster/anvil.toml")["name"] == "Iron Anvil"
    assert cup.read("roster/anvil.toml").items() >= {"handle": "smith", "github": "anvil-player", "weapon": 10}.items()
    add(cup, "Anvil", "weapon=11", "armour=9", "--replace", now=after(0)).refused("`mend`")
