"""A server makes one file at a time, from a league that it keeps in memory. Both must agree with a whole build."""

import shutil

import pytest

from fightcard.adapters import settle
from fightcard.cli.session import resolved
from fightcard.core.faults import Faults
from fightcard.site.contents import Part
from fightcard.web.showing import Showing
from tests.site.leagues import MID_SEASON, build, messy
from tests.support.leagues import END, after


def shown(root, now):
    showing = Showing(root, lambda zone: now, resolved)
    showing.renew()
    return showing


def assert_same(showing, output):
    assert showing.faults == ()
    built = {file.relative_to(output).as_posix(): file for file in output.rglob("*") if file.is_file()}
    del built[".fightcard-site"]
    assert len(built) > 50
    assert [address for address, file in built.items() if showing.site_map.get(address) != file.read_bytes()] == []


def test_each_served_address_equals_the_built_file(demo_site):
    assert_same(shown(demo_site.parent, END.replace(year=2027)), demo_site)


def test_after_edits_it_still_equals_a_build_and_only_what_changed_is_refereed(tmp_path, monkeypatch):
    league = messy(tmp_path)
    league.write("content/league.toml", {"name": "Mapped", "url": "https://example.org/league/"})
    league.duel(4, "doomed")
    showing, judged, judge = shown(tmp_path, MID_SEASON), set(), settle.judge
    monkeypatch.setattr(settle, "judge", lambda one, *rest: judged.add(one.id) or judge(one, *rest))

    entry = tmp_path / "content/tournaments/roost/roster/jet.toml"
    entry.write_text('bio = "Edited"\n' + entry.read_text(encoding="utf-8"), encoding="utf-8")
    assert showing.notice(["content/tournaments/roost/roster/jet.toml"])
    assert judged == {"roost", "sequel"}  # the sequel follows it
    assert not showing.notice(["content/tournaments/roost/roster/jet.toml"])

    shutil.rmtree(tmp_path / "content/tournaments/doomed")
    league.write("content/pages/new.md", "Title: New\n\nWords.")
    output = build(league, MID_SEASON)
    showing.notice(["content/pages/new.md", "seeds", "content/tournaments"])
    assert_same(showing, output)
    assert showing.site_map.get("tournaments/doomed/index.html") is None


def test_a_tournaments_page_lists_no_part_of_the_league(demo_site, monkeypatch):
    site_map, listed, items = shown(demo_site.parent, END.replace(year=2027)).site_map, [], Part.items
    monkeypatch.setattr(Part, "items", lambda part: listed.append(part) or items(part))
    assert site_map.get("tournaments/roost-exhibition/index.html")
    assert [part.function.__name__ for part in listed] == ["tournament_pages"]
    assert "statistics" not in vars(site_map.site)


def test_a_hosts_page_cannot_take_one_of_our_addresses(league):
    league.write("content/pages/mine.md", "Title: Mine\nSave_as: rules/index.html\n\nWords.")
    with pytest.raises(Faults, match="taken by fightcard's own pages"):
        shown(league.root, after(0)).site_map.get("rules/index.html")
