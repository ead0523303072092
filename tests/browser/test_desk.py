"""An evening at the desk, from an empty folder to its published champion, with a host and three phones."""

from contextlib import ExitStack, contextmanager
from zipfile import ZipFile

import pytest

from fightcard.adapters.settle import Mode
from fightcard.core.ids import slug
from tests.browser.host_helpers import tap
from tests.browser.play_helpers import fill_round
from tests.browser.visits import Visit
from tests.node.tools import crypto_bundle
from tests.support.desk import ROOM, open_desk, sandbox_at
from tests.support.evenings import Evening
from tests.support.leagues import after, blows

# Of any two, the one who is earlier here wins. The first three sign up on their phones, and the last comes late.
PLAYERS = ["Ann Lee", "Bo <b>", "Zoë", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max"]
PATIENCE = 60_000


@contextmanager
def room(browser, root, now=None):
    """Give the desk, and a function that opens a browser of some width on it. The desk can find no git."""
    visits = []
    with open_desk(root, *ROOM, now=now, PATH="") as desk, ExitStack() as stack:

        def device(link, width=360):
            context = stack.enter_context(browser.new_context(viewport={"width": width, "height": 720}))
            # A phone on a room's network has no secure context, which loopback would give it.
            context.add_init_script("delete Crypto.prototype.subtle; delete Navigator.prototype.clipboard")
            visits.append(Visit(context, desk.address))
            context.set_default_timeout(PATIENCE)
            if now:
                context.clock.set_fixed_time(now)
            visits[-1].page.goto(link)
            return visits[-1]

        yield desk, device
    assert [problem for made in visits for problem in made.problems] == []


def click(target):
    """A button may be drawn a moment before the page's scripts have run."""
    target.wait_for()
    target.page.wait_for_load_state()
    target.click()


def press(page, *names):
    for name in names:
        click(page.get_by_role("button", name=name))


def shows(page, text, within="main"):
    page.locator(within).filter(has_text=text).wait_for()


def tap_match(host, match):
    click(host.locator(f"main a[href$='{match['id']}/index.html']:is(.bout, .heat, .column a)").first)


def by_strength(match):
    return [name for name in PLAYERS if slug(name) in match["fighters"]]


def report(phone, match):
    """Report that the stronger has won, and return which way round that score is written."""
    line = "1–0" if match["fighters"][0] == slug(by_strength(match)[0]) else "0–1"
    phone.locator(f"#next-move .button[href*='{match['id']}/']").click()
    press(phone, f"{by_strength(match)[0]} wins", "Send")
    shows(phone, "It is in", ".desk-toast")
    return line


def agree(phone):
    phone.get_by_role("link", name="Agree").click()
    shows(phone, "It is in", ".desk-toast")


def score_the_rest(desk, host, phones):
    """Two who both have a phone settle their match themselves. The host taps in every other."""
    while matches := desk.open_matches("friday"):
        for match in matches:
            winner, loser = by_strength(match)
            if loser in phones:
                report(phones[winner].page, match)
                agree(phones[loser].page)
            else:
                tap_match(host, match)
                press(host, f"{winner} wins")
                host.locator("dialog").wait_for(state="detached")


def rule(host, reason):
    host.get_by_label("Reason").fill(reason)
    press(host, "Continue", "Confirm")
    host.get_by_role("heading", name="Friday", level=1).wait_for()


def start_a_swiss_into_a_double_elimination(host):
    tap(host, "Start a tournament", "A video game", "16", "In one sitting", "Swiss, then a top eight")
    host.get_by_label("What is it called?").fill("Friday")
    tap(host, "Change the rules")
    host.locator("[data-path='stages.1.advance'] input").fill("12")
    host.locator("[data-path='stages.1.matchdays'] input").fill("2")
    host.locator("[data-path='stages.2.format'] select").select_option("double-elimination")
    tap(host, "Start it")
    shows(host, "0 signed up", ".desk-bar")


@pytest.fixture
def empty_room(browser, tmp_path):
    with room(browser, tmp_path / "club") as opened:
        yield opened


def test_a_phone_seals_its_orders_and_hands_them_in(browser, league):
    crypto_bundle()
    cup = league.duel()
    first = next(cup.state(after(0), Mode.RESOLVE).matches)
    with room(browser, league.root, after(0)) as (desk, device):
        phone = device(f"{desk.address}?key={desk.key_of(first.fighters[0])}").page
        phone.locator("#next-move .button").first.click()
        fill_round(phone, 1, blows(7)[0])
        press(phone, "Seal my orders")
        shows(phone, "It is in", ".desk-toast")
    assert list(cup.read(f"orders/{first.id}/{first.fighters[0]}.toml")) == ["sealed"]
    cup.orders(first.id, first.fighters[1], 3)
    league.resolve(after(1))
    assert cup.match(str(first.id)).winner == first.fighters[0]


def test_a_time_in_the_first_box_is_not_taken_for_both_scores(browser, league):
    evening = Evening(league, 2, {"format": "round-robin"}, house_rules={"best": "lowest"}).start()
    with room(browser, league.root) as (desk, device):
        host = device(desk.link, 1280).page
        host.get_by_role("link", name="Scores").click()
        tap_match(host, desk.open_matches()[0])
        host.get_by_role("dialog").get_by_label("Anvil").fill("1:23")
        press(host, "Save the score")
        shows(host, "Write the score of Anvil as a number", "dialog")
    assert list(evening.open) == ["day1-bout1"]


def test_a_heat_is_entered_in_finishing_order_and_a_dropout_needs_no_typing(empty_room):
    desk, device = empty_room
    desk.do("new", id="karts", preset="race", live=True).ok()
    desk.do("add-names", tournament="karts", names="\n".join(PLAYERS[3:11])).ok()
    host = device(desk.link).page
    press(host, "Start", "Confirm")
    host.wait_for_url("**/tournaments/karts/")
    heat = desk.open_matches("karts")[0]
    first, second, third, fourth = (one.title() for one in heat["fighters"])
    tap_match(host, heat)
    # A second tap on a name takes its place back.
    press(host, third, first, first, fourth, first, second)
    shows(host, f"{third} wins", "dialog")
    press(host, "Save the score")
    shows(host, "Saved", ".desk-toast")
    assert desk.tournament("karts")["matches"][0]["places"] == [3, 4, 1, 2]

    host.goto(f"{desk.address}host/#/karts/do/rule-withdraw?fighter=di")
    press(host, "Continue", "Confirm")
    shows(host, "Rulings (1)")


def test_a_phone_reports_a_finishing_order_and_the_projector_shows_the_places(browser, league):
    evening = Evening(league, 8, {"format": "heats", "matchdays": 2}).start()
    with room(browser, league.root) as (desk, device):
        heat = desk.open_matches()[0]
        first, second, third, fourth = (one.title() for one in heat["fighters"])
        stranger, phone = (device(f"{desk.address}{end}") for end in ("join", f"?key={desk.key_of(first.lower())}"))
        shows(stranger.page, "ask the host", ".for-strangers")
        click(phone.page.get_by_role("link", name="Report your score").first)
        press(phone.page, third, first, fourth, second)
        assert phone.page.locator(".for-strangers").is_hidden()
        assert (phone.scrolls_sideways(), phone.axe_violations()) == (False, [])
        press(phone.page, "Send")
        shows(phone.page, "It is in", ".desk-toast")

        host = device(desk.link, 1280).page
        host.get_by_role("link", name="Scores").click()
        tap_match(host, heat)
        press(host, f"As {first} reports")
        shows(host, "Saved", ".desk-toast")
        shows(host, "Latest results")
        assert host.locator(".bouts").first.locator("a.heat").count() == 2
        projector = device(desk.address + host.get_by_role("link", name="Projector").get_attribute("href")[1:], 1280)
        shows(projector.page, f"1st {third}2nd {first}3rd {fourth}4th {second}", "#pairings")
    assert evening.matches[heat["id"]]["places"] == [2, 4, 1, 3]


@pytest.mark.slow
def test_a_swiss_into_a_double_elimination_of_twelve(empty_room, tmp_path):
    desk, device = empty_room
    host = device(desk.link, 1280).page
    start_a_swiss_into_a_double_elimination(host)
    assert "key" not in host.url
    projector = device(f"{desk.address}desk/projector/", 1280).page
    shows(projector, f"{desk.address}join")

    phones = {name: device(f"{desk.address}join") for name in PLAYERS[:3]}
    phones["Zoë"].page.locator("[data-part=name]").fill("Zo")
    for name in PLAYERS[:2]:
        phones[name].page.locator("[data-part=name]").fill(name)
        press(phones[name].page, "Send")
        shows(phones[name].page, name, "#next-move")
    # The others' sign-ups have reached this phone, and have left what was typed there.
    phones["Zoë"].page.locator(".desk-bar[data-entered~=ann-lee]").wait_for()
    phones["Zoë"].page.keyboard.type("ë")
    press(phones["Zoë"].page, "Send")
    host.get_by_role("link", name="Add names").click()
    host.locator("form textarea").fill("\n".join(PLAYERS[3:12]))
    host.locator(".host-submit").click()
    shows(projector, "12 signed up")
    shows(projector, "Bo <b>")
    host.get_by_role("link", name="Scores").click()
    press(host, "Start", "Confirm")

    # Ann reports. Her opponent, whose phone may be one that the host has only now shown a code to, agrees.
    shows(phones["Ann Lee"].page, "Against", "#next-move")
    (own,) = (match for match in desk.open_matches("friday") if "ann-lee" in match["fighters"])
    line, rival = report(phones["Ann Lee"].page, own), by_strength(own)[1]
    host.get_by_role("link", name="Share").click()
    click(host.get_by_role("button", name=rival, exact=True))
    second = device(host.locator("dialog code").inner_text())
    agree(second.page)
    shows(projector, line.replace("–", " – "), "#pairings")
    assert not second.scrolls_sideways()
    second.page.close()

    # The host enters a score the wrong way round, and corrects it.
    host.goto(f"{desk.address}tournaments/friday/")
    slip = desk.open_matches("friday")[-1]
    winner, loser = by_strength(slip)
    tap_match(host, slip)
    host.get_by_role("dialog").get_by_label(winner).fill("0")
    host.get_by_role("dialog").get_by_label(loser).fill("2")
    shows(host, f"{loser} wins, 2 to 0", "dialog")
    press(host, "Save the score")
    host.evaluate("window.isSamePage = true; scrollTo(0, 90)")
    shows(host, "4 matches to play", ".desk-bar")
    assert host.evaluate("[window.isSamePage, scrollY]") == [True, 90]
    tap_match(host, slip)
    press(host, f"{winner} wins", "Confirm")
    score_the_rest(desk, host, phones)

    host.get_by_role("link", name="Manage").click()
    tap(host, "Let a latecomer in")
    host.get_by_label("Name", exact=True).fill("Max")
    rule(host, "He was held up.")
    tap(host, "Players", "Lou", "Withdraw")
    rule(host, "She has gone home.")
    host.get_by_role("link", name="Scores").click()
    for _ in ("the second round", "the bracket"):
        press(host, "Go on to", "Confirm")
        host.locator("dialog").wait_for(state="detached")
        score_the_rest(desk, host, phones)
    shows(projector, "Ann Lee", ".crowned")
    shows(phones["Ann Lee"].page, "1st", "#next-move")
    host.get_by_role("link", name="Share").click()
    with host.expect_download() as download:
        press(host, "Download the league’s files")
    assert "content/tournaments/friday/rulings.toml" in ZipFile(download.value.path()).namelist()

    league = sandbox_at(tmp_path / "club")
    league.run("verify").ok()
    assert "No new match" in league.run("run").ok().text
    site = league.root / "output/tournaments/friday"
    assert "corrected at the desk" in (site / "rulings/index.html").read_text(encoding="utf-8")
    assert "Ann Lee" in (site / "index.html").read_text(encoding="utf-8").partition("Champion</small>")[2][:200]
    friday = desk.tournament("friday")
    in_bracket = {one for match in friday["matches"] if match["matchday"] > 2 for one in match["fighters"] if one}
    assert (friday["champion"], len(in_bracket), "max" in in_bracket, "lou" in in_bracket) == (
        "ann-lee",
        12,
        True,
        False,
    )
