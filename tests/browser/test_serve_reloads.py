from tests.browser.visits import Visit
from tests.support.leagues import after
from tests.support.serving import serving


def test_the_page_follows_edits_and_shows_a_fault_over_the_last_good_site(browser, league):
    league.duel()
    with serving(league, after(0)) as server, browser.new_context() as context:
        made = Visit(context, server.address).go("play/")
        page = made.page

        league.write("content/league.toml", {"name": "Second Name"})
        page.get_by_role("banner").get_by_text("Second Name").wait_for()

        league.write("content/league.toml", "name = <b>broken</b>")
        assert "name = <b>broken</b>" in page.get_by_role("alert").filter(has_text="<b>").inner_text()
        assert "Second Name" in page.title()

        league.write("content/league.toml", {"name": "Third Name"})
        page.get_by_role("banner").get_by_text("Third Name").wait_for()
        assert page.get_by_role("alert").count() == 0

        assert made.problems == []

        league.write("theme/templates/play/index.html", "{{ no_such_thing }}")
        page.get_by_role("alert").filter(has_text="theme/templates/play/index.html:1").wait_for()
        assert {"status of 500" in problem for problem in made.problems} == {True}
