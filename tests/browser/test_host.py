"""The host's screens on a published site, where each form ends in an issue."""

import re
import shutil
import tomllib
from copy import copy

import pytest

from fightcard.actions.registry import ACTIONS
from fightcard.site.host.declared import all_offered
from tests.browser.host_helpers import box, issue_plan, show, stopped, tap
from tests.browser.play_helpers import HOSTILE, assert_tidy, built, open_at
from tests.browser.visits import Visit, served
from tests.node.tools import crypto_bundle
from tests.support.leagues import Sandbox, after, deadline

NOW = after(1)
WINTER = "content/tournaments/winter"


@pytest.fixture(scope="module")
def built_league(tmp_path_factory):
    """In winter, dusk has no account and day1-bout1 waits for their message. Every match of roost waits for a poll.

    In club, one match is played, one has no score, one is disputed, gale has withdrawn, and there is a reserve.
    """
    crypto_bundle()
    league = Sandbox(tmp_path_factory.mktemp("league"), repository="example/harbour")
    winter = league.duel()
    winter.sign_up("dusk", name=HOSTILE, github=None, weapon=10, armour=10)
    winter.orders("day1-bout1", "anvil", 3)
    league.deathmatch(2)
    league.duel(1, "empty")
    league.duel(2, "unplayed")
    league.duel_by_turns(2, "turns", schedule={"first": deadline(2), "every": "7d", "turn": "1d"})
    club = league.reported(8, stages=[{"format": "swiss"}], words={"fighter": "player", "matchday": "round"})
    club.sign_up("ivy", reserve=True)
    club.report("day1-bout1", "anvil", anvil=1, ember=0)
    club.report("day1-bout2", "briar", briar=1, flint=0)
    club.report("day1-bout2", "flint", briar=0, flint=1)
    club.rule("withdraw", after(0, 5), fighter="gale", from_matchday=1)
    league.reported(2, "final", stages=[{"format": "knockout"}])
    league.deathmatch(2, "spring", signups_close=deadline(3), schedule={"first": deadline(4), "every": "7d"})
    built(league, NOW)
    return league


@pytest.fixture
def league(built_league, tmp_path):
    league = copy(built_league)
    league.root = shutil.copytree(built_league.root, tmp_path / "league", ignore=shutil.ignore_patterns("output"))
    return league


@pytest.fixture
def made(visit, built_league):
    made = open_at(visit, built_league.root / "output", "host/index.html", NOW, timezone_id="Asia/Kolkata")
    made.page.get_by_text("Your tournaments").wait_for()
    return made


@pytest.fixture(scope="module")
def shared(browser, built_league):
    """One page for the many cases that send nothing."""
    with served(built_league.root / "output") as base, browser.new_context(timezone_id="Asia/Kolkata") as context:
        made = Visit(context, base)
        made.page.clock.set_fixed_time(NOW)
        made.page.add_init_script("addEventListener('input', () => setTimeout(() => localStorage.clear()))")
        yield made.go("host/index.html")
    assert made.problems == []


def send(page, league):
    page.locator(".host-submit").click()
    return issue_plan(page, league, NOW)


def written(plan, name):
    return tomllib.loads(next(data for path, data in plan.files.items() if path.endswith(name)).decode())


@pytest.mark.parametrize("pace", ["In one sitting", "Over days or weeks"])
def test_a_chess_swiss_with_a_top_four_takes_eight_taps_and_its_name(made, league, pace):
    page = made.page
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++)")
    tap(page, "Start a tournament", "Chess", "12", pace, "Swiss, then a top four", "What is it called?")
    page.keyboard.type("Club Night")
    _, plan = issue_plan(page, league, NOW)
    # Two taps are left: the link, and GitHub's own button.
    assert page.evaluate("taps") + 2 == 8
    said = page.locator(".host-whole").inner_text()
    assert "Club Night: Chess, for about 12 players. Swiss (4 rounds), then Knockout for the top 4 (2 rounds)." in said
    assert "Points: 1 for a win, ½ for a draw" in said
    config = written(plan, "club-night/tournament.toml")
    assert [(stage["format"], stage.get("advance")) for stage in config["stages"]] == [("swiss", 4), ("knockout", None)]
    assert (config["house_rules"]["points"]["win"], config["house_rules"]["points"]["draw"]) == (1, 0.5)
    if pace == "In one sitting":
        assert config["schedule"] == {"pace": "live"}
    else:
        assert config["signups_close"].isoformat() == "2020-01-27T12:30:00+00:00"
        assert "Jan 27, 2020" in said and "until Mon, Mar 9, 2020" in said
    assert_tidy(made)


def test_every_way_to_start_makes_the_tournament_that_it_tells_of(made, league):
    page = show(made, "new")
    presets = page.locator("[data-path=preset] label")
    for number in range(presets.count()):
        presets.nth(number).click()
        for question, choice in {"size": 2, "pace": number % 2, "shape": -1}.items():
            if (answers := page.locator(f"[data-path={question}] label")).count():
                answers.nth(choice).click()
        box(page, "What is it called?").fill(HOSTILE)
        _, plan = issue_plan(page, league, NOW)
        assert written(plan, "tournament.toml")["name"] == HOSTILE
        assert "undefined" not in page.locator(".host-whole").inner_text()


def test_the_first_screen_says_by_name_what_waits_and_who_has_not_handed_in(made):
    page = made.page
    text = page.locator("main").inner_text()
    assert "Dusk v Haze" in text and "day1-bout" not in text and "--" not in text and "=" not in text
    card = page.locator(".host-cup").filter(has_text="Turns Cup")
    assert "Not handed in yet: Anvil, Briar" in card.inner_text()
    card.get_by_text("Copy a reminder or a recap").click()
    card.get_by_role("button", name="A reminder, as Markdown").click()
    card.get_by_role("status").filter(has_text="cop").wait_for()
    assert "no orders yet" in card.get_by_label("The post").input_value()
    assert_tidy(made)


def test_every_action_is_offered_somewhere():
    assert {one.action.name for one in all_offered()} == ACTIONS.keys()


def test_every_form_that_is_offered_opens_and_speaks_of_no_flag_or_key(made):
    addresses = made.page.evaluate("""async () => {
      const { offers } = await FightcardHost.data("forms");
      const league = await FightcardHost.data("league");
      const found = Object.fromEntries(league.offers.map((key) => [key, `-/do/${key}`]));
      for (const { id } of league.tournaments) {
        const { fighters, matches, rulings, ...whole } = await FightcardHost.data(`tournaments/${id}`);
        for (const subject of [whole, ...fighters, ...matches, ...rulings]) {
          for (const offer of offers.filter(({ key }) => subject.offers.includes(key))) {
            const query = `${FightcardHost.subjectField(offer).key}=${subject.id}`;
            found[offer.key + whole.game] ??= `${id}/do/${offer.key}?${query}`;
          }
        }
      }
      return Object.values(found);
    }""")
    assert len(addresses) > 40
    for address in addresses:
        assert show(made, address).locator("form").count() == 1, (address, made.page.locator("main").inner_text())
        text = made.page.locator("form").text_content()
        assert not re.search(r"--[a-z]|[A-Za-z]=|undefined|\.toml|`|\[object", text), (address, text)
        assert not made.scrolls_sideways(), address
        if address.startswith("club/"):
            assert not re.search(r"(?i)\b(fighter|matchday|duel|ballot|dice)s?\b", text), (address, text)


def test_each_remedy_opens_a_form_that_invents_nothing_and_works(made, league):
    page, files, asked = made.page, set(), set()
    for address in page.locator(".host-task .host-way").evaluate_all("(all) => all.map((one) => one.hash.slice(2))"):
        assert show(made, address).locator(".host-submit").is_visible(), (address, page.locator("main").inner_text())
        for messages in box(page, "Messages").all():
            messages.fill("12 08 10\n05 20 00\n20 05 20")
        for side, number in enumerate(page.locator(".host-sides input").all()):
            if not number.input_value():
                asked.add(address)
                number.fill(str(side))
        files.update(send(page, league)[1].files)
    assert asked == {
        "roost/do/poll?match=day1-bout1",
        "club/do/result?match=day1-bout2",
        "club/do/result?match=day1-bout4",
        "final/do/result?match=day1-bout1",
    }
    assert {path.removeprefix("content/tournaments/") for path in files} >= {
        "empty/tournament.toml",
        "roost/polls/day1-bout1.toml",
        "unplayed/rulings.toml",
        "winter/orders/day1-bout1/dusk.toml",
        "winter/rulings.toml",
    }


@pytest.mark.parametrize(
    "address",
    [
        "club/do/rule-postpone?matches=day1-bout1",
        "club/do/result?match=day1-bout1",
        "club/do/rule-rematch?match=day1-bout4",
        "club/do/rule-withdraw?fighter=gale",
        "club/do/rule-withdraw?fighter=ivy",
        "club/do/rule-enter?fighter=anvil",
        "club/do/rule-revoke?number=99",
        "club/do/rule-mend?fighter=anvil",
        "club/do/rule-repeat?match=day1-bout4",
        "club/do/poll?match=day1-bout4",
        "club/do/remove?fighter=anvil",
        "winter/do/rule-substitute?old=anvil",
        "winter/do/result?match=day1-bout2",
        "spring/do/rule-withdraw?fighter=anvil",
    ],
)
def test_what_cannot_be_done_has_no_form(shared, address):
    page = show(shared, address)
    assert "This cannot be done now." in page.locator("main").inner_text()
    assert page.locator("form").count() == 0


@pytest.mark.parametrize(
    ("address", "typed", "field", "said"),
    [
        ("club/do/rule-postpone?matches=day1-bout4", {"New deadline": "2019-02-01T18:00"}, "deadline", "has passed"),
        ("club/do/rule-postpone?matches=day1-bout4", {}, "deadline", "needed"),
        ("turns/do/rule-postpone?matches=day1-bout1", {"New deadline": "2020-01-15T18:00"}, "deadline", "later than"),
        ("club/do/rule-postpone-2", {"Move by": "0"}, "by", "from 1 up"),
        ("club/do/rule-rematch?match=day1-bout1", {"New deadline": "2020-01-01T18:00"}, "deadline", "has passed"),
        ("club/do/rule-award?match=day1-bout4", {}, "winner", "Choose one"),
        ("club/do/rule-revoke?number=1", {"Reason": " "}, "reason", "needed"),
        ("club/do/rule-tiebreak?order=anvil", {}, "order", "at least two"),
        ("club/do/rule-tiebreak?order=anvil&order=anvil", {}, "order", "twice"),
        ("club/do/rule-tiebreak?order=anvil&order=ember", {}, "order", "not level"),
        ("club/do/rule-score?match=day1-bout1", {"Anvil": "1", "Ember": "0"}, "score", "already"),
        ("club/do/result?match=day1-bout4", {"Dusk": "1"}, "score", "for each"),
        ("final/do/result?match=day1-bout1", {"Anvil": "1", "Briar": "1"}, "score", "needs a winner"),
        ("roost/do/poll?match=day1-bout1", {"Anvil": "-1", "Briar": "1"}, "votes.anvil", "from 0"),
        ("club/do/rule-latecomer", {"Name": "anvil"}, "name", "already"),
        ("spring/do/configure", {"Sign-ups close": "2019-01-26T18:00"}, "signups_close", "has passed"),
        ("spring/do/configure", {"First deadline": "2020-01-20T18:00"}, "schedule.first", "later than"),
        ("spring/do/configure", {}, "", "Nothing has been changed"),
        ("winter/do/add-2", {"Name": "Ivy", "Weapon": "15", "Armour": "15"}, "armour", "total"),
    ],
)
def test_what_is_plainly_wrong_is_stopped_beside_its_box(shared, address, typed, field, said):
    page = show(shared, address)
    for reason in box(page, "Reason").all():
        reason.fill("A reason.")
    for label, text in typed.items():
        box(page, label).fill(text)
    problems = stopped(page)
    assert list(problems) == [field] and said in problems[field]


def test_settings_show_their_values_and_send_only_what_changed(made, league):
    page = show(made, "club/do/configure")
    assert box(page, "Name").input_value() == "Club Cup"
    assert box(page, "Sign-ups close").input_value() == "2020-01-05T23:30"
    assert box(page, "Sign-ups close").is_disabled() and page.locator("[data-path=stages] select").first.is_disabled()
    assert "seed for" not in page.locator("form").text_content()

    show(made, "spring/do/configure")
    assert box(page, "Sign-ups close").is_enabled()
    page.locator("details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
    page.get_by_role("button", name="Add: Shop").click()
    page.locator("[data-path='items.1.name'] input").fill(HOSTILE)
    box(page, "Price").fill("300")
    page.locator("[data-path='house_rules.rounds'] input").fill("5")
    page.locator("[data-path='stages.1.format'] select").select_option("double-elimination")
    assert_tidy(made)
    body, plan = send(page, league)
    config = written(plan, "spring/tournament.toml")
    assert (config["items"], config["house_rules"]) == ([{"name": HOSTILE, "price": 300}], {"rounds": 5})
    assert config["stages"] == [{"format": "double-elimination"}]
    assert "signups_close" not in body

    show(made, "-/do/settings")
    page.get_by_role("button", name="Add: Rankings").click()
    page.locator("[data-path='rankings.1.name'] input").fill("2020")
    box(page, "Tournaments 1").select_option(label="Club Cup")
    box(page, "Points by place 1").fill("10")
    rankings = written(send(page, league)[1], "league.toml")["rankings"]
    assert rankings == [{"name": "2020", "tournaments": ["club"], "points": [10]}]


def test_actions_stand_on_their_subjects(made, league):
    page = made.page
    tap(show(made, "club"), "Players", "Anvil", "Edit")
    box(page, "Name").fill("Anna")
    box(page, "GitHub login").fill("")
    assert written(send(page, league)[1], "roster/anvil.toml") == {"name": "Anna"}

    tap(show(made, "club"), "Rulings", "1. Withdraw")
    box(page, "Reason").fill("She is back.")
    tap(page, "More options", "Replay")
    assert written(send(page, league)[1], "rulings.toml")["rulings"][1]["ruling"] == 1

    tap(show(made, "club"), "Let a latecomer in")
    box(page, "Name").fill("Jo Late")
    box(page, "Reason").fill("The bus was late.")
    plan = send(page, league)[1]
    assert written(plan, "rulings.toml")["rulings"][-1]["fighter"] == "jo-late" and written(plan, "jo-late.toml")


def test_a_draft_outlasts_back_and_a_reload(made):
    page = made.page
    tap(page, "Start a tournament", "Chess", "16", "In one sitting", "Knockout")
    box(page, "What is it called?").fill("Blitz")
    page.go_back()
    page.reload()
    tap(page, "Start a tournament")
    assert box(page, "What is it called?").input_value() == "Blitz"
    assert "for about 16 players" in page.locator(".host-whole").inner_text()
    page.get_by_role("link", name="Send on GitHub").evaluate("(link) => (link.removeAttribute('href'), link.click())")
    page.reload()
    tap(page, "Bring back what you sent last")
    assert box(page, "What is it called?").input_value() == "Blitz"
    tap(page, "Start again")
    box(page, "What is it called?").wait_for(state="detached")


def test_open_orders_and_chat_never_reach_the_issue(made, league):
    sealed = league.run(
        "seal", "-", "--tournament", "winter", "--match", "day2-bout1", "--fighter", "cinder", "-o", "-",
        now=NOW, stdin="12 08 10 05 20 00 20 05 20",
    ).ok().out  # fmt: skip
    quoted = "".join(f"> {line}\n" for line in f"# {WINTER}/orders/day2-bout1/cinder.toml\n{sealed}".splitlines())
    later_turn = "# content/tournaments/turns/orders/day1-bout1/turn2/anvil.toml\n"
    page = show(made, "winter/do/hand-in")
    messages = box(page, "Messages")
    for text, said in [
        ("12 08 10 05 20 00 20 05 20", "does not say whose"),
        (later_turn + "1 " * 9, "not legal"),
        (quoted[:400], "cut off"),
    ]:
        messages.fill(text)
        tap(page, "Continue")
        page.locator("[data-path=messages] .play-problem").filter(has_text=said).wait_for()
        assert page.get_by_role("link", name="Send on GitHub").count() == 0

    messages.fill(
        f"My secret:\n{quoted}Another secret\n{later_turn}[[rounds]]\nsegments = [[12, 8, 10], [5, 20, 0], [20, 5, 20]]"
    )
    body, plan = send(page, league)
    assert "secret" not in body and "segments" not in body
    assert "12/8/10, 5/20/0, 20/5/20" in page.locator(".host-send ul").text_content()
    assert len(plan.files) == 2
    for path, data in plan.files.items():
        league.write(path, data)
    turns = league.duel_by_turns(2, "turns", schedule={"first": deadline(2), "every": "7d", "turn": "1d"})
    turns.orders("day1-bout1", "anvil", 1)
    turns.orders("day1-bout1", "briar", 1)
    league.resolve(after(2, 48))
    fought_with = turns.read("results/day1-bout1.toml")["inputs"]["anvil"]["turn2_orders"]
    assert fought_with == [[[12, 8, 10], [5, 20, 0], [20, 5, 20]]]
