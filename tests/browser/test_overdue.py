from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from fightcard.league.messages import WAKE_UP
from tests.browser.play_helpers import assert_tidy, built, open_at
from tests.support.leagues import SIGNUPS_CLOSE, after, deadline


def test_an_overdue_page_offers_to_wake_the_league(visit, league):
    league.write("content/league.toml", {"name": "Harbour", "repository": "example/harbour"})
    league.reported(2)
    league.reported(2, "spring", signups_close=deadline(5), schedule={"first": deadline(6), "every": "7d"})
    made = open_at(visit, built(league, after(0)), "index.html", SIGNUPS_CLOSE + timedelta(days=1))

    def offer(path, now):
        made.page.clock.set_fixed_time(now)
        return made.go(path).page.get_by_role("link", name="Wake the league")

    for path in ("index.html", "tournaments/club/day1-bout1/index.html"):
        assert not offer(path, after(1, 1)).is_visible()
        assert offer(path, after(1, 2)).is_visible()
    assert not offer("tournaments/spring/index.html", after(1, 2)).is_visible()
    address = offer("tournaments/spring/index.html", after(5, 2)).get_attribute("href")
    assert address.startswith("https://github.com/example/harbour/issues/new?")
    assert parse_qs(urlsplit(address).query)["title"] == [WAKE_UP]
    assert_tidy(made)
