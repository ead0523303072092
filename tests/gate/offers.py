"""Handing files to the gate, and the files that players hand in."""

from datetime import timedelta

from tests.support.git import commit_all, commit_files
from tests.support.leagues import SIGNUPS_CLOSE, after, blows

SIGNING = SIGNUPS_CLOSE - timedelta(days=1)
WEEK_ONE = after(0, 24)
WINTER = "content/tournaments/winter"
ROOST = "content/tournaments/roost"


def entry(login, **changes):
    return {"name": "Newcomer", **({"github": login} if login else {}), "weapon": 10, "armour": 10, **changes}


def orders(power=5):
    return {"rounds": [{"segments": segments} for segments in blows(power)]}


def review(league, files, author, now, *options):
    """Commits the league as it stands, and reviews a branch that changes `files`."""
    commit_all(league.root)
    commit_files(league.root, "offer", "main", files)
    return league.run("review", "main", "offer", "--author", author, *options, now=now)
