"""A season with a postponement, a dropout, a holiday, a tie for fourth and a corrected semi-final.

Builds are equal and every blow lands, so a table match's winner deals 6 × 10 and its loser 6 × 5.
Each table below is worked out from that and the rules: (fighter, points, dealt, taken).
"""

import shutil

from fightcard.core.times import iso
from tests.support.hosting import paste, printed_commands, rule
from tests.support.leagues import after, deadline


def test_a_messy_season(league):
    cup = league.duel(6)

    def fight(match, winner, loser):
        cup.orders(match, winner, 10)
        cup.orders(match, loser, 5)

    def state(now):
        league.resolve(now)
        league.run("verify").ok()
        return league.run("status", "--json", now=now).ok().json["tournaments"][0]

    def table(now):
        rows = state(now)["standings"]
        return [(row["fighter"], row["points"], row["damage_dealt"], row["damage_taken"]) for row in rows]

    def matches(now):
        return {match["id"]: match for match in state(now)["matches"]}

    fight("day1-bout1", "anvil", "flint")
    fight("day1-bout2", "briar", "ember")
    fight("day1-bout3", "cinder", "dusk")
    assert table(after(1)) == [
        *((fighter, 3, 60, 30) for fighter in ("anvil", "briar", "cinder")),
        *((fighter, 0, 30, 60) for fighter in ("dusk", "ember", "flint")),
    ]

    # One match is postponed, and does not count until it is played.
    rule(cup, "postpone", "day2-bout2", "--by", "2d", now=after(1, 5)).ok()
    fight("day2-bout1", "flint", "dusk")
    fight("day2-bout2", "ember", "cinder")
    fight("day2-bout3", "anvil", "briar")
    assert table(after(2)) == [
        ("anvil", 6, 120, 60),
        ("cinder", 3, 60, 30),
        ("briar", 3, 90, 90),
        ("flint", 3, 90, 90),
        ("ember", 0, 30, 60),
        ("dusk", 0, 60, 120),
    ]

    # Flint drops out: briar, ember and cinder get walkovers, and dusk's loss stands.
    rule(cup, "withdraw", "flint", now=after(2, 72)).ok()
    fight("day3-bout2", "anvil", "cinder")
    fight("day3-bout3", "dusk", "ember")
    after_three = [
        ("anvil", 9, 180, 90),
        ("briar", 6, 90, 90),
        ("cinder", 6, 120, 150),
        ("ember", 6, 120, 150),
        ("flint", 3, 90, 90),
        ("dusk", 3, 120, 150),
    ]
    assert table(after(3)) == after_three

    # A week's holiday: nothing happens at the fourth deadline.
    rule(cup, "postpone", "--by", "1w", now=after(3, 5)).ok()
    fight("day4-bout2", "anvil", "dusk")
    fight("day4-bout3", "briar", "cinder")
    assert table(after(4)) == after_three
    fight("day5-bout2", "dusk", "briar")
    fight("day5-bout3", "anvil", "ember")

    # Three are level for third and fourth.
    anvil, briar, flint = ("anvil", 15, 300, 150), ("briar", 9, 180, 180), ("flint", 3, 90, 90)
    cinder, dusk, ember = ("cinder", 6, 150, 210), ("dusk", 6, 210, 240), ("ember", 6, 150, 210)
    assert table(after(6)) == [anvil, briar, dusk, cinder, ember, flint]
    assert matches(after(6))["day6-bout1"]["state"] == "waiting"

    # The host rules only after the semi-finals' deadline, and nobody forfeits for that.
    rule(cup, "tiebreak", "ember", "dusk", "cinder", now=after(7)).ok()
    final_table = [anvil, briar, ember, dusk, cinder, flint]
    assert table(after(7)) == final_table
    [new_deadline] = printed_commands(league.run("status", now=after(7)).out)
    paste(new_deadline)
    fight("day6-bout1", "anvil", "dusk")
    fight("day6-bout2", "briar", "ember")
    fight("day7-bout1", "briar", "anvil")
    assert state(after(8))["champion"] == "briar"

    # Briar's semi-final is overturned after the final.
    rule(cup, "award", "day6-bout2", "ember", now=after(8, 9)).refused("day7-bout1")
    again = f"day7-bout1={iso(deadline(9))}"
    rule(cup, "award", "day6-bout2", "ember", "--also-rematch", again, now=after(8, 9)).ok()
    assert state(after(8, 9))["champion"] is None
    fight("day7-bout1-rematch1", "ember", "anvil")
    assert state(after(9))["champion"] == "ember"
    assert [name for name, match in matches(after(9)).items() if match["superseded"]] == ["day6-bout2", "day7-bout1"]
    assert table(after(9)) == final_table

    # One run at the end writes what all those runs wrote.
    files = league.files()
    shutil.rmtree(cup.folder / "results")
    league.resolve(after(9))
    assert league.files() == files
