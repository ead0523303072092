"""Every address on the site, from its root. Templates know this module as `at`. Addresses never change."""

from __future__ import annotations

from urllib.parse import urlencode

from fightcard.core.ids import MatchId
from fightcard.league.messages import WAKE_UP

HOME = "index.html"
NOT_FOUND = "404.html"
TOURNAMENTS = "tournaments/index.html"
FIGHTERS = "fighters/index.html"
RANKINGS = "rankings/index.html"
ARCADE = "arcade/index.html"
COMBOS = "combos/index.html"
RECORDS = "records/index.html"
LAWS = "laws/index.html"
DICE = "dice/index.html"
RULES = "rules/index.html"
NEWS = "news/index.html"
PLAY = "play/index.html"
HOST = "host/index.html"
ODDS = "odds/index.html"
AUDIT = "audit/index.html"
FEED = "feeds/results.atom.xml"
LEAGUE_JSON = "data/league.json"
SITEMAP = "sitemap.xml"
# The filters search these. They are scripts rather than JSON, which a page opened from the disk may not fetch.
ARCADE_INDEX = "arcade/index.js"
COMBOS_INDEX = "combos/index.js"
FIGHTERS_INDEX = "fighters/index.js"


def tournament(name: str, file: str = "index.html") -> str:
    return f"tournaments/{name}/{file}"


def wake_up(repository: str) -> str:
    """Return the address on GitHub of a new issue that only starts a run of the league."""
    body = "Something is overdue. Press Create, and the league will run."
    return f"https://github.com/{repository}/issues/new?{urlencode({'title': WAKE_UP, 'body': body})}"


def tournament_at(address: str) -> str:
    """Return the tournament whose folder holds this address, or an empty string."""
    return address.split("/")[1] if address.startswith("tournaments/") else ""


def match(name: str, match_id: MatchId | str) -> str:
    return f"tournaments/{name}/{match_id}/index.html"


def moment(name: str, match_id: MatchId | str, beat: int) -> str:
    return f"{match(name, match_id)}#m{beat}"


def report(name: str) -> str:
    return tournament(name, "report/index.html")


def sign_up(name: str) -> str:
    return tournament(name, "sign-up/index.html")


def schedule(name: str) -> str:
    return tournament(name, "schedule/index.html")


def crosstable(name: str) -> str:
    return tournament(name, "crosstable/index.html")


def roster(name: str) -> str:
    return tournament(name, "roster/index.html")


def roost_points(name: str) -> str:
    return tournament(name, "roost-points/index.html")


def rulings(name: str) -> str:
    return tournament(name, "rulings/index.html")


def ruling(name: str, number: int) -> str:
    return f"{rulings(name)}#ruling-{number}"


def bracket_image(name: str) -> str:
    return tournament(name, "bracket.svg")


def table_image(name: str) -> str:
    return tournament(name, "table.svg")


def picture(name: str) -> str:
    """Return the address of what a chat shows for a link to the tournament."""
    return tournament(name, "picture.png")


def tournament_calendar(name: str) -> str:
    return tournament(name, "calendar.ics")


def matches_csv(name: str) -> str:
    return tournament(name, "matches.csv")


def standings_csv(name: str) -> str:
    return tournament(name, "standings.csv")


def report_file(name: str) -> str:
    return tournament(name, "report.trf")


def fighter(name: str) -> str:
    return f"fighters/{name}/index.html"


def emblem(name: str) -> str:
    return f"fighters/{name}/emblem.svg"


def ranking_post(number: int) -> str:
    return f"rankings/post-{number}.js"


def fighter_calendar(name: str) -> str:
    return f"fighters/{name}/calendar.ics"


def fighter_feed(name: str) -> str:
    return f"fighters/{name}/feed.atom.xml"


def next_moves(name: str) -> str:
    return f"fighters/{name}/next.js"


def forum_post(name: str, subject: MatchId | str) -> str:
    """Return the address of a post for the forum. `subject` is a match, "day3", "standings" or "roster"."""
    return tournament(name, f"forum/{subject}.js")


def rules(game: str) -> str:
    return f"rules/{game}/index.html"


def ratings(game: str) -> str:
    """Return the address of one game's ratings, in a league of several games."""
    return f"ratings/{game}/index.html"


def own_rules(name: str) -> str:
    """Return the address of the rules of a tournament that has house rules."""
    return tournament(name, "rules/index.html")


def law(key: int | str) -> str:
    return f"{LAWS}#law-{key}"


def arcade_by(facet: str, value: str | int) -> str:
    """Return the address of one of the Arcade's filters. `facet` is "fighter", "law" or "ending"."""
    return f"arcade/{facet}/{value}/index.html"


def static(file: str) -> str:
    """Return the address of a file in theme/static/."""
    return f"theme/{file}"


def paged(first: str, number: int) -> str:
    """Return the address of a page of a long list. No id has a dot, so no fighter or tournament can take it."""
    return first if number == 1 else f"{first.removesuffix('index.html')}page.{number}/index.html"
