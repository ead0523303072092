"""Games that ask turn after turn, played through their forms."""

from tests.browser.host_helpers import box, issue_plan, show, tap
from tests.browser.play_helpers import HOSTILE, assert_tidy, built, open_at, press
from tests.browser.test_own_game import save
from tests.support.leagues import after
from tests.support.own_games import ARENA, after_turn, by_turns, tournament

MATCH = "tournaments/cup/day1-bout1/index.html"


def test_goofspiel_is_played_from_the_first_prize_to_the_check_of_its_dice(visit, league):
    cup = by_turns(league, "goofspiel", house_rules={"cards": 3})
    hands = {"Anvil": ["1", "2", "3"], "Briar": ["1", "2", "3"]}
    for turn, bids in enumerate([("3", "1"), ("1", "2"), ("2", "3")], 1):
        now = after_turn(turn - 1) if turn > 1 else after(0)
        made = open_at(visit, built(league, now), MATCH, now)
        page = made.page
        prize = page.locator(".commentary li").last
        assert "The prize is" in prize.inner_text()
        assert prize.bounding_box()["y"] < page.locator("#orders").bounding_box()["y"]
        for (name, hand), bid in zip(hands.items(), bids, strict=True):
            page.get_by_role("radio", name=name).check()
            assert page.get_by_label("Your bid").locator("option").all_inner_texts() == ["Choose…", *hand]
            page.get_by_label("Your bid").select_option(bid)
            press(page, "Seal my orders")
            assert "bid" not in save(page, league)
            hand.remove(bid)
        if turn == 2:
            assert_tidy(made)

    made = open_at(visit, built(league, after_turn(3)), MATCH, after_turn(3), width=1200)
    inputs = cup.read("results/day1-bout1.toml")["inputs"]["anvil"]
    assert [inputs[key]["bid"] for key in ("orders", "turn2_orders", "turn3_orders")] == [3, 1, 2]
    press(made.page, "Check these dice")
    made.page.get_by_text("The dice check out.").wait_for()
    assert_tidy(made)
    first, second = made.page.locator("[data-part=signature]").all()
    second.evaluate("(code, other) => (code.textContent = other)", first.text_content())
    press(made.page, "Check these dice")
    made.page.get_by_text("Turn 1: The signature is not").wait_for()
    assert "6 seals opened" in league.run("verify").ok().out


def test_lowest_bid_is_played_by_five(visit, league):
    cup = tournament(league, "lowest-bid", 5, stages=[{"format": "heats", "size": 5}])
    made = open_at(visit, built(league, after(0)), MATCH, after(0))
    page = made.page
    for name, bid in {"Anvil": 1, "Briar": 1, "Cinder": 4, "Dusk": 2}.items():
        page.get_by_role("radio", name=name).check()
        page.get_by_label("Your bid").fill(str(bid))
        press(page, "Seal my orders")
        save(page, league)
    assert_tidy(made)
    made = open_at(visit, built(league, after(1)), MATCH, after(1))
    assert cup.state().champion == "dusk"
    assert made.page.get_by_text("Ember made no bid.").is_visible()
    assert_tidy(made)


def test_a_form_seals_every_kind_of_key_and_nothing_that_the_check_refuses(visit, league, toy):
    toy.write(ARENA)
    cup = by_turns(league, "toy")
    made = open_at(visit, built(league, after(0)), MATCH, after(0))
    page, cry = made.page, HOSTILE[:40]
    page.get_by_role("radio", name="Briar").check()
    assert page.get_by_text("The game asks you nothing in this turn.").is_visible()
    page.get_by_role("radio", name="Anvil").check()
    assert "Briar" in page.get_by_label("Aim at Briar").locator("option").all_inner_texts()
    page.get_by_label("Aim at Briar").select_option('the "head"')
    page.get_by_label("Battle cry").fill(cry)
    for place, step in {"1st": "jab", "2nd": "duck", "3rd": "jab"}.items():
        page.get_by_label(place).select_option(step)
    press(page, "Seal my orders")
    assert page.get_by_text("Plan: jab is chosen twice.").is_visible()
    page.get_by_label("3rd").select_option("weave")
    press(page, "Seal my orders")
    save(page, league)
    assert_tidy(made)

    made = open_at(visit, built(league, after_turn(1)), MATCH, after_turn(1))
    page = made.page
    assert f'Anvil cries {cry}, aims at the "head", and opens with jab.' in page.locator(".commentary").inner_text()
    page.get_by_role("radio", name="Briar").check()
    page.get_by_label("Guard").fill("4")
    press(page, "Seal my orders")
    assert page.get_by_text("Anvil sees through an even guard").is_visible()
    page.get_by_label("Guard").fill("5")
    press(page, "Seal my orders")
    save(page, league)
    league.resolve()
    assert cup.read("results/day1-bout1.toml")["score"][0] == 15
    made.go("rules/toy/index.html")
    assert made.page.get_by_role("columnheader").all_inner_texts()[1].lower() == "they <b>stay</b>"
    assert_tidy(made)


def test_the_hosts_page_seals_a_typed_move_and_refuses_an_illegal_one(visit, league, toy):
    toy.write(ARENA)
    league.write("content/league.toml", {"name": "Harbour", "hosts": ["host"], "repository": "host/harbour"})
    cup = by_turns(league, "toy")
    keys = 'aim: briar\nplan = ["jab", "Duck", "weave"]\ncry = "Say \\"ha\\""'
    turns = [
        (after(0), "anvil", f"A secret for you\n{keys}", {"aim = 7": "plan =", keys.replace("Duck", "jab"): "Plan ("}),
        (after_turn(1), "turn2/briar", "5", {"4": "sees through", "5 or 7": "Guard (", "guard=5\nguard=7": "twice"}),
    ]
    for now, place, legal, illegal in turns:
        page = show(open_at(visit, built(league, now), "host/index.html", now), "cup/do/hand-in")
        address = f"# content/tournaments/cup/orders/day1-bout1/{place}.toml\n"
        for text, said in illegal.items():
            box(page, "Messages").fill(address + text)
            tap(page, "Continue")
            page.locator("[data-path=messages] .play-problem").filter(has_text=said).wait_for()
        box(page, "Messages").fill(address + legal)
        tap(page, "Continue")
        body, plan = issue_plan(page, league, now)
        assert "secret" not in body and "weave" not in body
        for path, data in plan.files.items():
            league.write(path, data)
    league.resolve()
    inputs = cup.read("results/day1-bout1.toml")["inputs"]
    assert inputs["anvil"]["orders"] == {"aim": "fighter-2", "plan": ["jab", "duck", "weave"], "cry": 'Say "ha"'}
    assert inputs["briar"]["turn2_orders"] == {"guard": 5}
