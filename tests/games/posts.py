"""The posts that the command and the browser must read alike."""

import tomllib
from pathlib import Path

from tests.games.ring import ANVIL, BRIAR

_CASES = tomllib.loads((Path(__file__).parents[1] / "cases" / "posts.toml").read_text(encoding="utf-8"))


def filled(post):
    return post.replace("{1}", "12 8 10\n5 20 0\n20 5 20").replace("{2}", "5 15 10\n20 0 20\n5 20 5")


READ = {filled(post): orders for key, orders in (("one", (ANVIL,)), ("two", (ANVIL, BRIAR))) for post in _CASES[key]}
REFUSED = {filled(post): words for words, posts in _CASES["refused"].items() for post in posts}
