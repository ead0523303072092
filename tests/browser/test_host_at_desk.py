"""The host's screens at the desk, where the league answers at once."""

from datetime import timedelta

from fightcard.site.exports.sheets import standings_sheet
from tests.browser.host_helpers import box, show, tap
from tests.browser.visits import Visit
from tests.support.desk import open_desk
from tests.support.evenings import NOW, Evening
from tests.support.leagues import Sandbox, TournamentFolder, after


def test_a_refusal_stands_beside_its_box_and_a_ruling_waits_for_its_preview(browser, tmp_path):
    evening = Evening(Sandbox(tmp_path / "league"), 4, {"format": "swiss"})
    with open_desk(evening.league.root, now=NOW) as desk, browser.new_context() as context:
        made = Visit(context, desk.address).go(f"host/?key={desk.key}#/club")
        page = made.page
        tap(page, "Paste a list of names")
        box(page, "Names").fill("Ann\nann")
        tap(page, "Save")
        page.locator("[data-path=names] .play-problem").filter(has_text="Line 2").wait_for()

        show(made, "club/do/configure")
        page.locator("[data-path='stages.1.advance'] input").fill("2")
        tap(page, "Save")
        page.locator("[data-path='stages.1.advance'] .play-problem").filter(has_text="no later stage").wait_for()

        tap(show(made, "club"), "Close sign-ups and start")
        page.get_by_text("This cannot be undone.").wait_for()
        assert not (evening.cup.folder / "results").exists()
        tap(page, "Confirm", "Anvil v Cinder", "Anvil won", "Save", "Played matches", "Anvil v Cinder", "A draw")
        before = evening.league.files()
        tap(page, "Continue")
        told = page.locator(".host-send ul").inner_text()
        assert "Anvil v Cinder: the score is Anvil 0.5, Cinder 0.5, in place of Anvil 1, Cinder 0." in told
        assert evening.league.files() == before
        tap(page, "Confirm", "Rulings", "1. Score")
        assert evening.cup.read("rulings.toml")["rulings"][0]["score"] == {"anvil": 0.5, "cinder": 0.5}
    assert all("422" in problem for problem in made.problems)


def test_a_games_own_order_and_numbers_have_controls_and_come_back_from_the_standings(browser, league, toy):
    keys = '"arms": Order("Arms", ["Net", "Sword, long"]), "stats": Numbers("Stats", ["Wit", "Grit"], most=9)'
    toy.install(more=f"roster={{{keys}}}")
    cup, early = TournamentFolder(league, "cup", "toy", 0, {}), NOW - timedelta(days=1)
    with open_desk(league.root, now=early, PYTHONPATH=str(toy.folder)) as desk, browser.new_context() as context:
        page = Visit(context, desk.address).go(f"host/?key={desk.key}#/cup/do/add").page
        for label, text in {"Name": "Ann", "Wit": "4", "Grit": "6"}.items():
            page.get_by_label(label, exact=True).fill(text)
        for label in ("Place 1", "Place 2"):
            page.get_by_label(label).select_option("Sword, long")
        tap(page, "Save")
        page.get_by_text("Give each of the choices one place.").wait_for()
        page.get_by_label("Place 2").select_option("Net")
        tap(page, "Save")
        page.get_by_text("1 fighter so far").wait_for()
    entry = cup.read("roster/ann.toml")
    assert (entry["arms"], entry["stats"]) == (["Sword, long", "Net"], [4, 6])

    league.run("add", "cup", "Bob", 'arms=["Net", "Sword, long"]', "stats=1,2", now=early).ok()
    league.resolve(after(0))
    again = TournamentFolder(league, "again", "toy", 0, {"signups_close": after(0) + timedelta(hours=9)})
    sheet = league.write("../standings.csv", standings_sheet(cup.state(after(0))))
    league.run("import", "again", sheet, now=after(0)).ok()
    assert again.read("roster/ann.toml") == entry
