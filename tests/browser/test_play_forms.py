import json

import pytest

from fightcard.core.ids import MatchId, slug
from tests.browser.play_helpers import (
    HOSTILE,
    assert_tidy,
    built,
    github_address,
    hand_in,
    open_at,
    press,
    pull_address,
)
from tests.site.leagues import CHECKOUT
from tests.support.leagues import Sandbox, after, deadline

EARLY = deadline(-1)
SIGN_UP = "tournaments/{}/sign-up/index.html"


@pytest.fixture
def league(tmp_path):
    return Sandbox(tmp_path / "league", repository="example/harbour")


def unfold(page):
    for summary in page.locator(".play-more:not([open]) summary").all()[::-1]:
        summary.click()
    return page


def enter(page, name, login="", fighter=None):
    page.get_by_label("Fighter’s name").fill(name)
    if fighter is not None:
        unfold(page).get_by_label("Id", exact=True).fill(fighter)
    page.get_by_label("Your GitHub login").fill(login)
    press(page, "Make my entry")
    return " ".join(page.locator(".play-problem").all_inner_texts()).strip()


def test_a_duellists_entry_loads_whatever_the_name(visit, league):
    cup = league.duel(2)
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("winter"), EARLY)
    for name, suggested in json.loads((CHECKOUT / "tests/cases/ids.json").read_text(encoding="utf-8")).items():
        made.page.fill("#play-name", name)
        assert made.page.input_value("[data-part=id]") == suggested or not suggested
    made.page.get_by_label("Build").fill("13")
    for number, name in enumerate(
        [HOSTILE, "Zoë O'Con", "Straße Ørn", "d’Arc 2", "CON", "constructor", "'''x\"\"\" \\", "x" * 80]
    ):
        assert enter(made.page, name, f" @Player-{number} ") == ""
        hand_in(made.page, league)
        entry = cup.state(EARLY).tournament.entry(slug(name))
        assert (entry.name, entry.github, entry.build) == (name, f"player-{number}", {"weapon": 13, "armour": 7})
    assert_tidy(made)


def test_an_entry_that_would_be_refused_is_explained_instead(visit, league):
    league.duel(2)
    league.deathmatch(["veteran", "briar"])
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("winter"), EARLY, scheme="dark")
    for given, said in [
        (("", "new"), "Write a name"),
        (("a\u202eb", "new"), "invisible"),
        (("x" * 81, "new"), "81 characters"),
        (("New", "new", "nul"), "Windows reserves"),
        (("New", "new", "../up"), "Use only a-z"),
        (("New", "new", "Anvil"), "taken"),
        (("New", "", "anvil"), "taken"),
        (("New", "new", "veteran"), "taken"),
        (("New", 'a"b', "new"), "follows github.com/"),
    ]:
        assert said in enter(made.page, *given)
        assert made.page.locator("[data-part=hand-in]").is_hidden()
    assert "entered Anvil already" in enter(made.page, "New", "anvil-player", "new")
    assert_tidy(made)
    assert enter(made.page, "Back Again", "veteran-player", "veteran") == ""
    assert "/new/main?" in pull_address(made.page)
    made.page.get_by_label("Who is this for?").select_option("")
    assert enter(made.page, "Anvil II", "anvil-player", "anvil") == ""
    assert pull_address(made.page).endswith("/edit/main/content/tournaments/winter/roster/anvil.toml")


def test_a_deathmatch_entry_carries_its_combos(visit, league):
    cup = league.deathmatch(2)
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("roost"), EARLY)
    page, numbers = made.page, made.page.get_by_label("Number")
    for place, name in enumerate([HOSTILE, "Second"]):
        numbers.nth(place).fill("06")
        page.get_by_label("combo’s name").nth(place).fill(name)
    assert "must differ" in enter(page, "Newcomer", "new")
    numbers.nth(1).fill("99")
    page.get_by_label("public domain").check()
    assert enter(page, "Newcomer", "new") == ""
    hand_in(page, league)
    entry = cup.state(EARLY).tournament.entry("newcomer")
    assert [(combo.number, combo.name) for combo in entry.combos] == [(6, HOSTILE), (99, "Second")]
    assert entry.public_domain
    assert_tidy(made)


def test_an_entry_too_long_for_an_address_is_pasted(visit, league):
    league.deathmatch(2)
    league.write("content/league.toml", {"name": "Harbour League", "repository": f"example/{'h' * 900}"})
    page = open_at(visit, built(league, EARLY), SIGN_UP.format("roost"), EARLY).page
    for place in (0, 1):
        page.get_by_label("Number").nth(place).fill(str(place))
        page.get_by_label("combo’s name").nth(place).fill("😀" * 80)
    assert enter(page, "😀" * 80, "new", "smile") == ""
    assert "body=" not in github_address(page)
    assert page.get_by_text("paste the text in").is_visible()
    assert "value=" not in pull_address(page)
    page.get_by_text("Or by pull request").click()
    assert page.get_by_text("Paste in the empty file").is_visible()


def test_a_full_or_closed_field_says_so(visit, league):
    league.duel(2, max_fighters=2)
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("winter"), EARLY)
    assert "The field is full" in enter(made.page, "Third", "third")
    built(league, after(0))
    assert "Sign-ups closed" in made.go(SIGN_UP.format("winter")).page.locator("main").inner_text()


def test_a_ballot_is_counted(visit, league):
    cup = league.deathmatch(voting="ballots", voters=["fan"])
    made = open_at(visit, built(league, after(0)), "tournaments/roost/day1-bout1/index.html", after(0))
    voter = made.page.get_by_label("Your GitHub login")
    assert voter.locator("option").all_inner_texts()[1:] == ["briar-player", "cinder-player", "fan"]
    made.page.get_by_role("radio", name="Dusk").check()
    voter.select_option("fan")
    press(made.page, "Make my ballot")
    hand_in(made.page, league)
    assert_tidy(made)
    made.page.reload()
    assert made.page.get_by_text("You made a ballot for Dusk, which this site has not seen").is_visible()
    built(league, after(0))
    made.page.goto(made.page.url + "?again")
    assert made.page.locator("#ballot [data-part=standing]").inner_text() == "Your vote is in, for Dusk."
    league.resolve(after(1))
    assert cup.match("day1-bout1").result.count.counted == {"fan": "dusk"}


def test_a_winner_buys_what_they_can_afford_and_keeps_what_they_bought(visit, league):
    items = [{"name": HOSTILE, "price": 1000}, {"name": "Hat", "price": 2000}, {"name": "Castle", "price": 900_000}]
    cup = league.deathmatch(items=items)
    cup.hand_in(1)
    site, match = built(league, after(1)), cup.match("day1-bout1")
    before = cup.state(after(1)).balance(match.winner)
    made = open_at(visit, site, "tournaments/roost/day1-bout1/index.html", after(1))
    page = made.page
    page.get_by_role("checkbox", name="Castle").check()
    press(page, "Make my purchase")
    assert "more than you have" in page.locator("[data-part=total]").inner_text()
    assert page.locator("[data-part=hand-in]").is_hidden()
    page.get_by_role("checkbox", name="Castle").uncheck()
    page.locator("#shop").get_by_role("checkbox").first.check()
    press(page, "Make my purchase")
    path, _ = hand_in(page, league)
    assert_tidy(made)

    built(league, after(1))
    page.goto(page.url + "?again")
    page.get_by_role("checkbox", name="Hat").check()
    press(page, "Make my purchase")
    assert "/edit/" in pull_address(page)
    league.write(path, page.locator("[data-part=text]").input_value())
    state = cup.state(after(1))
    bought = state.tournament.purchases[MatchId(1, 1)][match.winner].value.items
    assert [item.name for item in bought] == [HOSTILE, "Hat"]
    assert state.balance(match.winner) == before - 3000

    built(league, after(2))
    page.reload()
    assert page.locator("#shop").count() == 0
    assert "and Hat after this win" in page.locator("#bought").text_content()


def test_without_javascript_the_sample_entry_and_ballot_load(visit, league):
    cup = league.deathmatch(3, voting="ballots", seeding=None)
    for now, path, name in [
        (EARLY, SIGN_UP.format("roost"), "newcomer"),
        (after(0), "tournaments/roost/day1-bout1/index.html", "anvil-player"),
    ]:
        sample = visit(built(league, now), path, java_script_enabled=False).page.locator("[data-part=fallback]")
        folder = sample.locator("code").first.inner_text().rpartition("/")[0]
        league.write(f"{folder}/{name}.toml", sample.locator("pre").inner_text())
    tournament = cup.state(after(0)).tournament
    assert "newcomer" in tournament.roster
    assert list(tournament.ballots[MatchId(1, 1)]) == ["anvil-player"]


def test_you_fail_it_bars_the_fighter_and_the_player(visit, league):
    state = league.deathmatch(2, house_rules={"law": 13}).play()
    (loser,) = {"anvil", "briar"} - {state.champion}
    schedule = {"first": deadline(9), "every": "7d"}
    league.deathmatch([], name="next", follows="roost", signups_close=deadline(8), schedule=schedule)
    page = open_at(visit, built(league, after(1)), SIGN_UP.format("next"), after(1)).page
    assert "bars this name" in enter(page, "Again", "", loser)
    assert "bars this player" in enter(page, "Again", f"{loser}-player", "disguise")


def test_a_change_from_another_browser_starts_from_the_entry_as_it_stands(visit, league):
    duel, roost = league.duel(2), league.deathmatch(2)
    duel.sign_up("anvil", weapon=17, armour=3, handle="Smith", public_domain=True)
    combos = [{"number": 6, "name": "Hammerfall", "image": "hammer.png"}, {"number": 81, "name": "White Heat"}]
    roost.sign_up("anvil", combos=combos, public_domain=True, bio="Heavy.", portrait="anvil.png")
    site = built(league, EARLY)
    for cup in (duel, roost):
        before = cup.state(EARLY).tournament.entry("anvil")
        made = open_at(visit, site, SIGN_UP.format(cup.id), EARLY)
        if cup is duel:
            made.page.get_by_label("Who is this for?").select_option(label="Anvil")
            assert made.page.get_by_text("You are in, as Anvil. The form shows your entry as it stands").is_visible()
        assert enter(made.page, "Sir Anvil", "anvil-player") == ""
        assert made.page.get_by_text("You are in, as Anvil. The form holds changes").is_visible()
        assert hand_in(made.page, league)[0].endswith("roster/anvil.toml")
        assert cup.state(EARLY).tournament.entry("anvil") == before.model_copy(update={"name": "Sir Anvil"})
    assert_tidy(made)


def test_a_player_with_no_account_keeps_one_fighter_and_takes_nobody_elses(visit, league):
    league.duel(2).sign_up("tramp", github=None, weapon=5, armour=15)
    league.deathmatch(2).sign_up("cinder", github=None)
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("winter"), EARLY)
    page, path = made.page, made.page.locator("[data-part=path]")
    assert "taken" in enter(page, "Cinder")
    assert page.get_by_text("Cinder is in this league already").is_visible()
    assert [enter(page, "Rover"), enter(page, "Lord Rover")] == ["", ""]
    assert path.text_content().endswith("roster/rover.toml")

    unfold(page).get_by_label("Id", exact=True).fill("tramp")
    press(page, "That is me")
    assert enter(page, "Lady Tramp") == ""
    assert path.text_content().endswith("roster/tramp.toml")
    assert page.locator("[data-part=text]").input_value() == 'name = "Lady Tramp"\nweapon = 5\narmour = 15\n'
    assert page.get_by_role("link", name="Hand in on GitHub").is_hidden()


def test_after_the_draw_names_can_be_mended_and_builds_cannot(visit, league):
    cup = league.deathmatch(2)
    made = open_at(visit, built(league, after(0)), SIGN_UP.format("roost"), after(0))
    press(made.page, "Make my entry")
    assert made.page.get_by_text("Choose your name.").is_visible()
    made.page.get_by_label("Who is this for?").select_option("briar")
    assert made.page.get_by_label("Number").first.is_disabled()
    made.page.get_by_label("Fighter’s name").fill("Bramble")
    made.page.get_by_label("First combo’s name").fill("Thorns")
    press(made.page, "Make my entry")
    hand_in(made.page, league)
    league.run("verify", now=after(0)).ok()
    entry = cup.state(after(0)).tournament.entry("briar")
    assert (entry.name, entry.combos[0].name, entry.combos[0].number) == ("Bramble", "Thorns", 17)
    assert_tidy(made)


def test_a_fighter_with_no_account_votes_by_message(visit, league):
    cup = league.deathmatch(voting="ballots")
    cup.sign_up("briar", github=None)
    page = open_at(visit, built(league, after(0)), "tournaments/roost/day1-bout1/index.html", after(0)).page
    page.get_by_role("radio", name="Dusk").check()
    page.get_by_label("Your GitHub login").select_option(label="Briar, who has no account")
    press(page, "Make my ballot")
    assert page.get_by_role("link", name="Hand in on GitHub").is_hidden()
    message = f"# {page.locator('[data-part=path]').text_content()}\n{page.locator('[data-part=text]').input_value()}"
    league.run("hand-in", now=after(0), stdin=message).ok()
    league.resolve(after(1))
    assert cup.match("day1-bout1", after(1)).result.count.votes == (0, 1)


def test_a_newcomer_meets_no_id_and_is_remembered(visit, league):
    cup = league.reported(["john-smith", "john-smith-2"])
    cup.sign_up("john-smith", name="John Smith", club="Leeds")
    cup.sign_up("john-smith-2", name="John Smith")
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("club"), EARLY)
    page = made.page
    labels = page.get_by_label("Who is this for?").locator("option").all_inner_texts()[1:]
    assert sorted(labels) == ["John Smith (john-smith), Leeds", "John Smith (john-smith-2), john-smith-2-player"]
    assert page.get_by_label("Id", exact=True).is_hidden()
    for name, start in [("Иван Щукин", "ivan-shchukin"), ("名前", "player-"), ("😀", "player-")]:
        assert enter(page, name, "new") == ""
        assert f"roster/{start}" in page.locator("[data-part=path]").text_content()
    assert "taken" in enter(page, "John Smith", "new")
    press(page, "I am someone else")
    press(page, "Make my entry")
    address = github_address(page)
    assert "john-smith-3.toml" in address
    made.go("index.html").page.get_by_text("Your entry is not here yet").wait_for()
    cup.sign_up("john-smith-3", name="John Smith")
    built(league, EARLY)
    made.go("index.html?again").page.get_by_text("You are in", exact=True).wait_for()


def test_a_teams_entry_holds_every_box_and_keeps_them_when_it_is_changed(visit, league):
    cup = league.reported(2)
    made = open_at(visit, built(league, EARLY), SIGN_UP.format("club"), EARLY)
    page = unfold(made.page)
    boxes = {"How to reach you": HOSTILE, "Club": "Leeds", "Rating": "19x", "Discord id": "ann#1"}
    for label, value in (boxes | {"Members": "Lee, Ann @Ann-Lee\n\nBo @anvil-player"}).items():
        page.get_by_label(label).fill(value)
    assert all(said in enter(page, "Rooks") for said in ("four digits", "17 to 20", "has entered Anvil"))
    for label, value in {"Rating": "1900", "Discord id": "1" * 18, "Members": "Lee, Ann @Ann-Lee\nBo"}.items():
        page.get_by_label(label).fill(value)
    assert enter(page, "Rooks") == ""
    assert_tidy(made)
    hand_in(page, league)
    expected = {"name": "Rooks", "contact": HOSTILE, "club": "Leeds", "rating": 1900, "discord": "1" * 18}
    expected["members"] = [{"name": "Lee, Ann", "github": "ann-lee"}, {"name": "Bo"}]
    assert cup.read("roster/rooks.toml") == expected

    page = open_at(visit, built(league, after(0)), SIGN_UP.format("club"), after(0)).page
    page.get_by_label("Who is this for?").select_option("rooks")
    page.get_by_label("Fighter’s name").fill("Castles")
    press(page, "Make my entry")
    hand_in(page, league)
    assert cup.read("roster/rooks.toml") == expected | {"name": "Castles"}
