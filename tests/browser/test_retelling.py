"""The post that a browser makes from a fight's page is the one that `fightcard recap` writes."""

import pytest

from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.settle import settle_snapshot
from fightcard.reports.recap import Recap
from fightcard.reports.render.styles import STYLES
from tests.browser.play_helpers import press
from tests.reports.test_render import NAMES
from tests.site.leagues import MID_SEASON, build
from tests.support.leagues import Sandbox, after


def assert_copied_as_written(visit, site, now, wanted, **options):
    league_state, made = settle_snapshot(read_snapshot(site.parent), now), visit(site, **options)
    matches = [(state, match) for state in league_state.states.values() for match in state.matches if wanted(match)]
    assert matches
    for state, match in matches:
        page = made.go(f"tournaments/{state.id}/{match.id}/index.html").page
        page.get_by_text("Copy for the forum").click()
        post = Recap(state, league_state.league.settings.url).match(match)
        for style in ("BBCode", "Markdown"):
            press(page, style)
            assert page.get_by_label("The post").input_value() == STYLES[style.lower()].post(post)


def test_ruled_fights_and_unplayed_ones_from_a_host(visit, messy_site):
    assert_copied_as_written(
        visit, messy_site, MID_SEASON, lambda match: match.contestants and (match.rulings or match.id.matchday == 1)
    )


@pytest.mark.slow
def test_awkward_names_and_a_clubs_words_from_the_disk(visit, tmp_path):
    names = [*NAMES, "1. $& é:smile: #1", "שלום (1) עולם", "éwww.a &é; ~"]
    league, fighters = Sandbox(tmp_path), [f"p{number}" for number in range(len(names))]
    cup = league.deathmatch(fighters, words={"fighter": "brawler"})
    for fighter, name in zip(fighters, names, strict=True):
        cup.sign_up(fighter, name=name)
    cup.hand_in(1)
    assert_copied_as_written(visit, build(league, after(1)), after(1), lambda match: match.result, from_disk=True)
