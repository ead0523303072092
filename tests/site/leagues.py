"""Leagues with something to show, and a way to build one."""

import shutil
from datetime import timedelta
from pathlib import Path

from tests.support.leagues import END, Sandbox, after, deadline

CHECKOUT = Path(__file__).parents[2]
HOSTILE = "</title></svg></script><img src=x onerror=alert(1)>\"'&amp;{{ 7*7 }}"
LONG = "W" * 80
MID_SEASON = after(8)
SECOND_WEEK = after(2, hours=40)
KNOCKOUT = [{"format": "knockout"}]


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
    for fighter in cup.match("day3-bout1-rematch1").contestants:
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


def eventful(root):
    """Read at SECOND_WEEK. Each tournament is in a state that is easy to misreport."""
    league, ruled = Sandbox(root, repository="example/harbour"), after(2, hours=30)
    winter = league.duel(6)
    winter.hand_in(1, {"flint": 16})
    winter.hand_in(2, {"flint": 16})
    league.resolve(after(2))
    bout = next(match for match in winter.state().matches if match.id.matchday == 3 and "anvil" in match.fighters)
    winter.sealed_orders(str(bout.id), "anvil", 12)
    winter.rule("postpone", ruled, match=str(bout.id), deadline=deadline(3) + timedelta(hours=31))
    winter.rule("withdraw", ruled, fighter="briar", from_matchday=4)
    winter.rule("award", ruled, match="day1-bout2", winner="ember")

    later = {"first": deadline(3), "every": "7d"}
    league.deathmatch(["jet", "kite"], schedule=later, polls_url="https://forum.example/polls")
    league.duel(
        [f"p{n}" for n in range(80)],
        "crowd",
        stages=[{"format": "swiss", "matchdays": 1}],
        max_fighters=80,
        schedule=later,
    )
    slow = league.duel(["gale", "haze", "ivy", "oak"], "slow", stages=KNOCKOUT, schedule=later)
    slow.rule("postpone", ruled, match="day1-bout1", deadline=deadline(5))
    gift = league.duel(["lark", "moth"], "gift", stages=KNOCKOUT, schedule=later)
    gift.rule("withdraw", ruled, fighter="moth", from_matchday=1)
    league.duel(["nut", "owl"], "level", stages=KNOCKOUT).hand_in(1, {"nut": 0, "owl": 0})
    spring = {"signups_close": deadline(8), "schedule": {"first": deadline(9), "every": "7d"}}
    league.duel(["quail", "rook"], "full", max_fighters=2, **spring)

    items = [{"name": "Cape", "price": 3000}]
    shop = league.deathmatch(
        ["s1", "s2", "s3", "s4"], "shop", items=items, schedule={"deadlines": [deadline(1), deadline(9)]}
    )
    shop.poll("day1-bout1", s1=9, s4=9)
    shop.poll("day1-bout2", s2=0, s3=0)
    return league
