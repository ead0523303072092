"""A team is one entry, for which any of its members may act."""

import pytest

from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, entry, orders, review
from tests.support.leagues import END, after

OTTERS = f"{WINTER}/roster/otters.toml"
PAIR = [{"name": "Ann", "github": "ann-lee"}, {"name": "Bob <b>", "github": "bob-ray"}, {"name": "Cy"}]


@pytest.fixture
def cup(league):
    cup = league.duel(["otters", "anvil"], stages=[{"format": "knockout"}])
    cup.sign_up("otters", github=None, members=PAIR, weapon=10, armour=10)
    return cup


@pytest.mark.parametrize("member", ["ann-lee", "bob-ray"])
def test_any_member_hands_in_for_the_team(league, cup, member):
    league.resolve(after(0))
    review(league, {f"{WINTER}/orders/day1-bout1/otters.toml": orders()}, member, WEEK_ONE).ok()


def test_nobody_else_does(league, cup):
    league.resolve(after(0))
    refusal = review(league, {f"{WINTER}/orders/day1-bout1/otters.toml": orders()}, "anvil-player", WEEK_ONE)
    refusal.refused("ann-lee and bob-ray")


@pytest.mark.parametrize(
    ("members", "author", "phrase"),
    [
        (["Dee @dee", "Eve @eve"], "eve", None),
        (["Dee @dee", "Eve @eve"], "newt", "dee and eve"),
        (["Dee", "Eve"], "eve", "names no GitHub account"),
        (["Eve @eve", "Bob @Bob-Ray"], "eve", "bob-ray is in"),
        (["Eve @eve", "Anvil @anvil-player"], "eve", "anvil-player is in"),
        (["Eve @eve", "Evie @eve"], "eve", "listed twice"),
    ],
)
def test_a_member_signs_a_team_up_and_no_account_is_in_two(league, cup, members, author, phrase):
    ran = review(league, {f"{WINTER}/roster/stoats.toml": entry(None, members=members)}, author, SIGNING)
    ran.refused(phrase) if phrase else ran.ok()


def test_a_member_cannot_also_enter_alone(league, cup):
    review(league, {f"{WINTER}/roster/ann.toml": entry("ann-lee")}, "ann-lee", SIGNING).refused("ann-lee is in")


def test_a_member_may_leave_until_sign_ups_close(league, cup):
    review(league, {OTTERS: entry(None, members=PAIR[1:])}, "ann-lee", SIGNING).ok()


@pytest.mark.parametrize(
    ("owner", "changed"),
    [
        ("cap", entry("ann-lee")),
        ("cap", entry(None, members=PAIR)),
        (None, entry(None, members=["Xi @xi"])),
        (None, entry("xi", members=PAIR)),
    ],
)
def test_a_member_can_neither_take_the_team_nor_give_it_away(league, cup, owner, changed):
    cup.sign_up("otters", github=owner, members=PAIR, weapon=10, armour=10)
    review(league, {OTTERS: changed}, "ann-lee", SIGNING).refused("only a host")


def test_a_member_cannot_enter_a_team_under_another_account(league, cup):
    team = entry("other", members=["Eve @eve"])
    review(league, {f"{WINTER}/roster/stoats.toml": team}, "eve", SIGNING).refused("this signs up the account other")


def test_after_that_only_the_host_changes_who_is_in_it(league, cup):
    league.resolve(after(0))
    review(league, {OTTERS: entry(None, members=PAIR[:1])}, "ann-lee", WEEK_ONE).refused("ask the host")
    league.run("add", "winter", "otters", "members=Ann @ann-lee; Dee", "--replace", now=WEEK_ONE).ok()
    assert cup.read("roster/otters.toml")["members"] == [PAIR[0], {"name": "Dee"}]


@pytest.mark.parametrize(
    "keys", [["members=Dee @dee, Eve"], ["member=Dee (@dee)", "member=Eve"], ["members=Dee @dee & Eve"]]
)
def test_the_host_adds_a_team(league, cup, keys):
    league.run("add", "winter", "Stoats", *keys, "weapon=10", "armour=10", now=SIGNING).ok()
    assert cup.read("roster/stoats.toml")["members"] == [{"name": "Dee", "github": "dee"}, {"name": "Eve"}]


def test_an_account_in_two_teams_is_a_fault_however_it_came(league, cup):
    league.run("add", "winter", "Stoats", "member=A @ann-lee", "weapon=10", "armour=10", now=SIGNING).refused("otters")
    cup.sign_up("stoats", github=None, members=PAIR[:1], weapon=10, armour=10)
    league.run("check").refused("roster/stoats.toml", "ann-lee is in otters")


def test_each_member_has_a_vote_but_not_in_the_teams_own_match(league):
    cup = league.deathmatch(voting="ballots")
    cup.sign_up("anvil", github=None, members=PAIR, combos=[{"number": 7, "name": "Storm"}])
    league.resolve(after(0))
    state = cup.state(after(0))
    assert all(state.may_vote(login, ("briar", "cinder")) for login in ("ann-lee", "bob-ray"))
    assert not any(state.may_vote(login, ("anvil", "dusk")) for login in ("ann-lee", "bob-ray"))


def test_the_site_and_the_json_name_the_members(league, cup):
    cup.play()
    league.run("run", now=END).ok()
    for page in ("tournaments/winter/roster", "tournaments/winter/day1-bout1", "fighters/otters"):
        assert "Ann, Bob &lt;b&gt; and Cy" in (league.root / "output" / page / "index.html").read_text(encoding="utf-8")
    assert league.run("status", "--json", now=END).json["tournaments"][0]["members"] == {
        "otters": ["Ann", "Bob <b>", "Cy"]
    }
