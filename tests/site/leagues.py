"""Leagues with something to show, and a way to build one."""

import shutil
from datetime import timedelta
from pathlib import Path

from tests.support.leagues import END, Sandbox, after, deadline

CHECKOUT = Path(__file__).parents[2]
HOSTILE = "</title></svg></script><img src=x onerror=alert(1)>\"'&amp;{{ 7*7 }}"
LONG = "W" * 80
MID_SEASON = after(8)


def build(league, now=END, *options):
    league.run("run", *options, now=now).ok()
    return league.root / "output"


def demo(root):
    league = Sandbox(root)
    for folder in ("content", "seeds"):
        shutil.copytree(CHECKOUT / folder, root / folder, dirs_exist_ok=True)
    return league


def messy(root):
    """Read at MID_SEASON. Every kind of ruling, a dud seal, a ban, and names that are hard to show."""
    league = Sandbox(root, name=f"League {HOSTILE}"[:80], description=HOSTILE, timezone="Asia/Tokyo")
    _messy_duel(league)
    _messy_deathmatch(league)
    league.write(
        "content/news/hello.md", f"Title: {HOSTILE}\nDate: 2020-01-02\n\nSee [the rules]({{filename}}/pages/faq.md)."
    )
    league.write("content/pages/faq.md", "Title: Questions\n\n## Why?\n\n| a | b |\n| - | - |\n| 1 | 2 |\n")
    return league


def _messy_duel(league):
    cup = league.duel(["anvil", "briar", "index", "page-2", "ember", "flint", "gale"], description=HOSTILE)
    for fighter, name in {"briar": "المحارب الأخير", "index": HOSTILE, "page-2": LONG, "ember": "炎の剣士"}.items():
        cup.sign_up(fighter, name=name, weapon=10, armour=10)
    for matchday in range(1, 8):
        cup.hand_in(matchday)
    cup.sealed_orders("day1-bout1", "gale", 5, plaintext=b"rubbish")
    cup.sealed_orders("day1-bout1", "briar", 9)
    cup.rule("award", after(2, hours=30), match="day2-bout2", winner="gale", reason=HOSTILE)
    cup.rule("rematch", after(3, hours=30), match="day3-bout1", deadline=deadline(4) + timedelta(days=2))
    cup.rule("withdraw", after(4, hours=30), fighter="gale", from_matchday=6)
    for fighter in cup.match("day3-bout1-rematch1").pair:
        cup.orders("day3-bout1-rematch1", fighter, 10)
    league.resolve(after(7))
    cup.sealed_orders("day8-bout1", "anvil", 12)
    cup.rule("postpone", after(7, hours=30), match="day8-bout1", deadline=deadline(10))


def _messy_deathmatch(league):
    shop = {"items": [{"name": HOSTILE, "price": 1000}], "spectators": [HOSTILE, LONG]}
    schedule = {"first": deadline(5), "every": "7d", "bouts_per_session": 2}
    cup = league.deathmatch(
        ["cinder", "dusk", "haze", "ivy", "jet", "kite"], house_rules={"law": 13}, schedule=schedule, **shop
    )
    cup.configure(name=HOSTILE)
    cup.sign_up("dusk", name=HOSTILE, combos=[{"number": 7, "name": HOSTILE}, {"number": 8, "name": LONG}])
    cup.sign_up("haze", name=LONG)
    cup.hand_in(1)
    cup.hand_in(2)
    sequel = league.deathmatch(cup.fighters, name="sequel", follows="roost", signups_close=deadline(20), seeding=None)
    sequel.configure(schedule={"first": deadline(21), "every": "7d"})
