import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from fightcard.beacon.chain import QUICKNET
from fightcard.core.ids import MatchId
from fightcard.league.plaintext import Label, write_plaintext
from fightcard.rulebook.registry import GAMES
from fightcard.site.model import Site
from tests.browser.play_helpers import (
    HOSTILE,
    assert_tidy,
    built,
    fill_round,
    github_address,
    hand_in,
    open_at,
    press,
    pull_address,
)
from tests.node.tools import crypto_bundle
from tests.support.leagues import END, Sandbox, after, deadline

FIRST = ((12, 8, 10), (5, 20, 0), (20, 5, 20))
SECOND = ((5, 15, 10), (20, 0, 20), (5, 20, 5))
# Anvil against Briar, who has fought once.
MATCH = "day2-bout2"
PAGE = f"tournaments/winter/{MATCH}/index.html"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture
def cup(tmp_path):
    crypto_bundle()
    cup = Sandbox(tmp_path / "league", repository="example/harbour", branch="trunk").duel()
    cup.sign_up("anvil", weapon=12, armour=8)
    cup.sign_up("briar", name=HOSTILE, weapon=9, armour=11)
    cup.hand_in(1)
    cup.orders("day1-bout2", "briar", [SECOND])
    return cup


def as_anvil(visit, cup, now=None, **options):
    made = open_at(visit, built(cup.league, after(1)), PAGE, now or after(1), **options)
    made.page.get_by_role("radio", name="Anvil").check()
    return made


def seal(page, segments=FIRST):
    fill_round(page, 1, segments)
    press(page, "Seal my orders")
    page.get_by_role("heading", name="Sealed.").wait_for()


@pytest.mark.parametrize("from_disk", [False, True])
def test_orders_sealed_in_the_browser_are_fought_with(visit, cup, from_disk):
    made = as_anvil(visit, cup, from_disk=from_disk)
    for _ in range(9):
        press(made.page, "Add a round")
    fill_round(made.page, 2, SECOND)
    assert made.page.get_by_role("button", name="Add a round").is_hidden()
    for number in range(10, 2, -1):
        press(made.page, f"Remove round {number}")
    assert not any("crypto" in address for address in made.requests)
    seal(made.page)

    assert "/new/trunk?" in pull_address(made.page)
    path, text = hand_in(made.page, cup.league)
    assert path == f"content/tournaments/winter/orders/{MATCH}/anvil.toml"
    assert text.startswith('sealed = """\n-----BEGIN AGE')
    assert all(re.fullmatch(r"(v=[a-z0-9]{1,16})?", urlsplit(address).query) for address in made.requests)
    cup.orders(MATCH, "briar", [SECOND])
    cup.league.resolve(after(2))
    assert cup.match(MATCH).result.orders[0].orders == (FIRST, SECOND)


def test_the_plaintext_is_the_one_that_python_writes(visit, cup):
    place, orders = {"tournament": "winter", "match": MATCH, "fighter": "anvil"}, [FIRST, SECOND] * 5
    text = as_anvil(visit, cup).page.evaluate("(given) => FightcardDuel.plaintext(...given)", [place, orders])
    assert text.encode() == write_plaintext(Label("winter", MatchId.parse(MATCH), "anvil"), orders, GAMES["duel"])


def test_totals_and_modified_values_follow_the_typing_and_illegal_orders_are_not_sealed(visit, cup):
    page = as_anvil(visit, cup).page
    for segments, said in [
        (((12, 8, 10), (0, 0, 0), (0, 0, 0)), "70 points left to spend"),
        (((25, 8, 20), (5, 20, 0), (2, 5, 15)), "segment 1 totals 53, so move 3 points"),
        (((12, 8, 11), *FIRST[1:]), "1 point too many"),
        (((11.5, 8.5, 10), *FIRST[1:]), "use whole numbers"),
        (((-1, 21, 10), *FIRST[1:]), "use whole numbers"),
    ]:
        fill_round(page, 1, segments)
        assert said in page.locator("[data-spent]").inner_text()
        press(page, "Seal my orders")
        assert said in page.locator("[data-part=status]").inner_text()
        assert page.locator("[data-part=hand-in]").is_hidden()
    fill_round(page, 1, FIRST)
    assert page.locator("[data-modified]").all_inner_texts()[:3] == ["18", "12", "11"]
    assert page.locator("[data-total]").all_inner_texts() == ["30", "25", "45"]


def test_a_pasted_post_is_sparred_against_the_opponents_past_orders(visit, cup):
    page = as_anvil(visit, cup).page
    page.get_by_text("Paste a forum post").click()
    page.get_by_label("A forum post").fill("good luck")
    press(page, "Read the post")
    assert "no orders in this post" in page.locator("[data-part=pasted]").inner_text()
    page.get_by_label("A forum post").fill("[b]Round 1[/b]\n12 08 10 = 30\n05 20 00\nA20 D5 P20")
    press(page, "Read the post")
    assert "You lose on points, 44–54" in page.locator("[data-part=sparring]").inner_text()
    assert page.get_by_role("heading", name="Spar against").inner_text() == f"Spar against {HOSTILE}"


def test_open_orders_for_a_match_to_come_are_not_in_the_site(cup):
    cup.orders(MATCH, "briar", [[[41, 2, 7], [43, 0, 7], [0, 0, 0]]])
    page = (built(cup.league, after(1)) / PAGE).read_text(encoding="utf-8")
    assert "[5, 15, 10]" in page
    assert "[41, 2, 7]" not in page


def test_an_edit_withdraws_the_seal_and_the_draft_outlasts_a_reload(visit, cup):
    page = as_anvil(visit, cup).page
    seal(page)
    fill_round(page, 1, SECOND)
    assert page.locator("[data-part=hand-in]").is_hidden()
    assert "seal them again" in page.locator("[data-part=status]").inner_text()
    page.reload()
    assert page.locator("[data-total]").all_inner_texts() == ["30", "40", "30"]
    page.get_by_role("radio").nth(1).check()
    assert page.locator("[data-total]").all_inner_texts() == ["0", "0", "0"]


def test_the_form_works_where_storage_and_the_clipboard_are_blocked(visit, cup):
    made = as_anvil(visit, cup)
    made.page.add_init_script(
        "for (const [owner, name] of [[window, 'localStorage'], [navigator, 'clipboard']])"
        "Object.defineProperty(owner, name, { get() { throw new DOMException('blocked'); } });"
    )
    page = made.go(PAGE).page
    page.get_by_role("radio", name="Anvil").check()
    seal(page)
    press(page, "Copy for a private message")
    assert "keeps no draft" in page.locator("[data-part=kept]").inner_text()
    assert "BEGIN AGE" in page.evaluate("document.activeElement.value")


def test_orders_that_are_in_are_replaced_by_copy_and_edit(visit, cup):
    cup.sealed_orders(MATCH, "anvil", 3)
    page = as_anvil(visit, cup, permissions=CLIPBOARD).page
    seal(page)
    path = f"content/tournaments/winter/orders/{MATCH}/anvil.toml"
    assert pull_address(page) == f"https://github.com/example/harbour/edit/trunk/{path}"
    page.get_by_text("Or by pull request").click()
    page.evaluate("document.addEventListener('click', (event) => event.preventDefault())")  # stay off GitHub
    page.get_by_role("link", name="Hand in on GitHub").click()
    page.get_by_text("Copied too.").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")
    assert [copied] == parse_qs(urlsplit(github_address(page)).query)["body"]
    page.get_by_role("link", name="Open the file’s page").click()
    page.get_by_text("Copied. If").wait_for()
    cup.league.write(path, page.evaluate("navigator.clipboard.readText()"))
    cup.league.resolve(after(2))
    assert cup.match(MATCH).result.orders[0].orders == (FIRST,)


def test_with_no_repository_the_seal_goes_by_message_or_download(visit, cup):
    cup.league.write("content/league.toml", {"name": "Harbour League"})
    page = as_anvil(visit, cup, permissions=CLIPBOARD).page
    seal(page)
    assert page.get_by_role("link", name="GitHub").count() == 0
    press(page, "Copy for a private message")
    page.get_by_text("Copied.").wait_for()
    message = page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "anvil.toml"
    comment, _, text = message.partition("\n")
    assert download.value.path().read_bytes().decode() == text
    assert comment == f"# content/tournaments/winter/orders/{MATCH}/anvil.toml"
    cup.league.run("hand-in", "winter", MATCH, "anvil", stdin=message, now=after(1)).ok()
    cup.league.resolve(after(2))
    assert cup.match(MATCH).result.orders[0].orders == (FIRST,)


@pytest.mark.parametrize(
    ("minutes", "said"), [(-180, "Due in 3 hours"), (30, "Hand in at once"), (59, "Closed: by your clock")]
)
def test_the_deadline_goes_by_the_readers_clock(visit, cup, minutes, said):
    made = as_anvil(visit, cup, deadline(2) + timedelta(minutes=minutes), timezone_id="Asia/Tokyo", locale="en-GB")
    line = made.page.locator(".play-deadline").inner_text()
    assert said in line
    assert "20 Jan 2020, 3:" in line.replace(" 03:", " 3:")


def test_without_the_bundle_the_form_says_to_seal_with_the_command(visit, cup, monkeypatch):
    monkeypatch.setattr(Site, "has_static", lambda site, name: name in site.theme.static and "crypto" not in name)
    page = as_anvil(visit, cup).page
    assert "fightcard seal" in page.locator(".play-finish").inner_text()
    fill_round(page, 1, FIRST)
    with page.expect_download() as download:
        press(page, "Download open orders")
    cup.league.run("seal", download.value.path(), now=after(1)).ok()
    cup.league.resolve(after(2))
    assert cup.match(MATCH).result.orders[0].orders == (FIRST,)


def test_without_javascript_the_page_shows_a_file_to_write(visit, cup):
    page = visit(built(cup.league, after(1)), PAGE, java_script_enabled=False).page
    path = page.locator("#orders code").first.inner_text().replace("YOUR-FIGHTER", "anvil")
    cup.league.write(path, page.locator("#orders pre").inner_text())
    assert cup.state().tournament.orders[MatchId.parse(MATCH)]["anvil"].value == (FIRST,)
    assert page.locator("#orders form").is_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_form_and_the_play_page_suit_a_phone_and_a_screen_reader(visit, cup, scheme):
    made = as_anvil(visit, cup, scheme=scheme)
    fill_round(made.page, 1, ((50, 50, 50),) * 3)
    assert_tidy(made)
    seal(made.page)
    made.page.locator("[data-part=sparring] summary").click()
    assert_tidy(made)
    assert_tidy(made.go("play/index.html"))
    made.page.get_by_role("link", name="Orders (Anvil vs </script>").click()
    assert made.page.url.endswith(f"{PAGE}#orders")


def test_the_keyboard_alone_seals_orders_to_the_real_beacons_round(visit, league):
    crypto_bundle()
    league.write("content/league.toml", {"name": "Harbour League", "repository": "example/harbour"})
    close = datetime(2023, 12, 1, tzinfo=UTC)
    cup = league.duel(2, beacon="quicknet", signups_close=close, schedule={"first": END, "every": "7d"})
    now = close + timedelta(days=1)
    page = open_at(visit, built(league, now), "tournaments/winter/day1-bout1/index.html", now).page
    page.get_by_role("radio", name="Anvil").press("Space")
    page.keyboard.press("Tab")  # past the pasted post
    for value in (value for segment in FIRST for value in segment):
        page.keyboard.press("Tab")
        page.keyboard.type(str(value))
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Sealed.").wait_for()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Hand in on GitHub"
    hand_in(page, league)
    envelope = cup.state(now).tournament.orders[MatchId(1, 1)]["anvil"].value
    assert (envelope.chain_hash, envelope.round) == (QUICKNET.hash, QUICKNET.round_at(END + timedelta(hours=1)))


def test_what_was_sealed_is_kept_apart_from_the_draft(visit, cup):
    made = as_anvil(visit, cup)
    page, draft = made.page, made.page.locator("[data-part=draft]")
    seal(page)
    assert page.get_by_text("Sealed, but not seen here as handed in").is_visible()
    hand_in(page, cup.league)
    built(cup.league, after(1))
    made.go(f"{PAGE}?again")
    assert draft.inner_text() == "The boxes below hold the orders that are in."
    fill_round(page, 1, SECOND)
    page.reload()
    assert "have not been sealed or sent" in draft.inner_text()
    seal(page, SECOND)
    filed, unsent = page.locator(".play-copies .note").all_text_contents()
    assert filed.startswith("Your orders are in")
    assert "Round 1: A12 D8 P10, A5 D20 P0, A20 D5 P20" in filed
    assert "Round 1: A5 D15 P10" in unsent
    page.get_by_text("Read what you sealed").first.click()
    press(page, "Put these in the boxes")
    assert draft.inner_text() == "The boxes below hold the orders that are in."
    assert_tidy(made)


def test_a_page_that_was_left_open_past_the_close_does_not_say_to_hand_in(visit, cup):
    page = as_anvil(visit, cup).page
    page.clock.set_fixed_time(after(2))
    seal(page)
    assert page.locator("[data-part=ready]").inner_text() == "Sealed. But by your clock it is too late to hand it in."


def test_the_button_that_seals_is_on_a_phones_first_screen(visit, tmp_path):
    league = Sandbox(tmp_path / "league")
    league.duel(2)
    page = open_at(visit, built(league, after(0)), "tournaments/winter/day1-bout1/index.html#orders", after(0)).page
    page.get_by_role("radio", name="Anvil").check()
    box = page.get_by_role("button", name="Seal my orders").bounding_box()
    assert 0 < box["y"] < page.viewport_size["height"] - box["height"]
