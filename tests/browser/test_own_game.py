"""A game written against the first fightcard.api, played through its generated forms."""

from tests.browser.play_helpers import assert_tidy, built, open_at, press
from tests.support.leagues import SIGNUPS_CLOSE, after, deadline
from tests.support.own_games import VOLLEY, tournament


def save(page, league):
    page.locator("[data-part=hand-in]").wait_for()
    path, text = page.locator("[data-part=path]").text_content(), page.locator("[data-part=text]").input_value()
    league.write(path, text)
    return text


def test_a_game_of_one_move_plays_a_season(visit, league, toy):
    toy.write(VOLLEY)
    cup = tournament(league, "toy", ["anvil"], entry={"lucky": 6}, stages=[{"format": "round-robin"}])

    early = deadline(-1)
    assert early < SIGNUPS_CLOSE
    made = open_at(visit, built(league, early), "tournaments/cup/sign-up/index.html", early)
    page = made.page
    page.get_by_label("Fighter’s name").fill("Briar")
    page.get_by_label("Lucky face").fill("7")
    press(page, "Make my entry")
    assert page.get_by_text("Write a whole number from 1 to 6.").is_visible()
    page.get_by_label("Lucky face").fill("2")
    press(page, "Make my entry")
    assert "lucky = 2" in save(page, league)
    assert_tidy(made)

    made = open_at(visit, built(league, after(0)), "tournaments/cup/day1-bout1/index.html", after(0))
    page = made.page
    for name, arrows in {"Anvil": {"Near": 1, "Far": 5}, "Briar": {"Middle": 6}}.items():
        page.get_by_role("radio", name=name).check()
        press(page, "Seal my orders")
        assert page.get_by_text("Arrows: These must total 6: 6 left to place.").is_visible()
        for target, count in arrows.items():
            page.get_by_label(target).fill(str(count))
        page.get_by_label("Aim").select_option("steady")
        press(page, "Seal my orders")
        assert "arrows" not in save(page, league)
    assert_tidy(made)

    made = open_at(visit, built(league, after(1)), "tournaments/cup/day1-bout1/index.html", after(1))
    result = cup.read("results/day1-bout1.toml")
    assert result["inputs"]["anvil"]["orders"] == {"arrows": [1, 0, 5], "aim": "steady"}
    assert (result["score"], len(result["rolls"]), cup.state().champion) == ([4, 2], 12, "anvil")
    press(made.page, "Check these dice")
    made.page.get_by_text("The dice check out.").wait_for()
    assert_tidy(made)
    assert "2 seals opened" in league.run("verify").ok().out


def test_a_games_own_key_takes_the_place_of_a_newer_one_of_ours_in_the_form(visit, league, toy):
    keys = ["rating", "club", "contact", "discord", "members"]
    toy.install(more=f"roster={{key: Number('Own ' + key, most=9) for key in {keys}}}")
    cup, early = tournament(league, "toy", ["anvil"], entry=dict.fromkeys(keys, 1)), deadline(-1)
    page = open_at(visit, built(league, early), "tournaments/cup/sign-up/index.html", early).page
    page.get_by_label("Who is this for?").select_option("anvil")
    page.get_by_label("Own club").fill("5")
    press(page, "Make my entry")
    save(page, league)
    assert cup.state(early).tournament.entry("anvil").build == dict.fromkeys(keys, 1) | {"club": 5}


def test_the_duels_forms_follow_the_houses_numbers(visit, league):
    house = {"hit_points": 12, "build_points": 4, "round_points": 12, "segment_points": 6}
    cup = tournament(league, "duel", entry={"weapon": 2, "armour": 2}, house_rules=house)
    page = open_at(visit, built(league, deadline(-1)), "tournaments/cup/sign-up/index.html", deadline(-1)).page
    assert page.get_by_label("Build").get_attribute("aria-valuetext") == "weapon 2, armour 2"
    page = open_at(visit, built(league, after(0)), "tournaments/cup/day1-bout1/index.html", after(0)).page
    page.get_by_role("radio", name="Anvil").check()
    page.get_by_label("Round 1, segment 1, attack").fill("7")
    assert page.get_by_text("7 of 12: segment 1 totals 7, so move 1 point out of it").is_visible()
    page.get_by_label("Round 1, segment 1, attack").fill("6")
    page.get_by_label("Round 1, segment 2, power").fill("6")
    press(page, "Seal my orders")
    save(page, league)
    league.resolve()
    assert cup.read("results/day1-bout1.toml")["inputs"]["anvil"]["orders"] == [[[6, 0, 0], [0, 0, 6], [0, 0, 0]]]
