"""A feed tells of the rulings that hold, and of none that has been revoked."""

from xml.etree import ElementTree

from tests.support.leagues import after, deadline


def titles(league, feed):
    entries = ElementTree.parse(league.root / "output" / feed).iterfind("{*}entry")
    return [entry.findtext("{*}title") for entry in entries]


def test_a_revoked_postponement_gives_way_to_the_real_date_and_comings_and_goings_are_told(league):
    cup = league.reported(4, stages=[{"format": "round-robin"}])
    league.resolve(after(0))
    cup.sign_up("ember", reserve=True)
    cup.rule("postpone", after(0, 3), match="day1-bout1", deadline=after(1, 72))
    cup.rule("revoke", after(0, 4), ruling=1)
    cup.rule("substitute", after(0, 5), fighter="ember", replaces="briar")
    cup.rule("withdraw", after(0, 6), fighter="cinder", from_matchday=3)
    league.run("run", now=after(0, 7)).ok()
    found = titles(league, "feeds/results.atom.xml")
    assert not any("postponed to" in title for title in found)
    real_date = f"Anvil vs Dusk: no longer postponed, and due on Sun {deadline(1).day} Jan 2020, 18:00 UTC"
    assert {real_date, "Ember takes the place of Briar", "Cinder withdraws, from matchday 3"} <= set(found)
    assert real_date in titles(league, "fighters/dusk/feed.atom.xml")
    assert "Ember takes the place of Briar" in titles(league, "fighters/briar/feed.atom.xml")
