"""A host's command counts from when GitHub dates it, and nothing done after the close chooses another outcome."""

from datetime import timedelta

import pytest

from fightcard.core.times import iso
from fightcard.league.writing import to_toml
from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, orders
from tests.github.hosted import as_issue
from tests.support.leagues import after, deadline

CLUB = "content/tournaments/club"
ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"
RESULT = f"{WINTER}/results/day1-bout1.toml"
RULINGS = f"{WINTER}/rulings.toml"
JUST_IN_TIME = deadline(1) - timedelta(minutes=10)


@pytest.fixture
def github(league, host):
    """A duel with a clean history, in which only dusk and cinder have handed in, for the two first matches."""
    league.duel()
    github = host(SIGNING)
    github.league_run(after(0))
    github.push({f"{WINTER}/orders/{path}.toml": orders(3) for path in ("day1-bout1/dusk", "day1-bout2/cinder")})
    github.now = WEEK_ONE
    return github


@pytest.fixture
def club(league, host):
    """A match played elsewhere, for which anvil has reported a win."""
    league.reported(2, stages=[{"format": "knockout"}])
    github = host(SIGNING)
    github.league_run(after(0))
    github.push({f"{CLUB}/reports/day1-bout1/anvil.toml": {"score": {"anvil": 2, "briar": 0}}})
    github.now = JUST_IN_TIME
    return github


def correct(club):
    return club.command("result", tournament="club", match="day1-bout1", score=["anvil=0", "briar=2"])


def postpone(github):
    return github.command("rule postpone", tournament="winter", matches=["day1-bout1"], by="2d", reason="Ill.")


def confirmed_postponement(github):
    issue = postpone(github)
    github.league_run()
    github.now = deadline(1) - timedelta(minutes=55)
    return issue, github.say(issue, "host", "confirm")


def audit(github):
    report = github.run("audit", "--github", "--json").json
    return [finding["message"] for finding in report["findings"]], [note["kind"] for note in report["notes"]]


def test_a_punctual_score_overrules_a_lone_report(club):
    issue = correct(club)
    club.league_run(after(1, 5))
    assert "**Done.**" in issue.answer
    assert 'winner = "briar"' in club.read(f"{CLUB}/results/day1-bout1.toml")
    assert audit(club)[0] == []


def test_a_score_that_was_sent_after_the_reveal_does_not(club):
    club.now = after(1)
    issue = correct(club)
    club.league_run(after(1, 5))
    assert "has a result" in issue.answer


@pytest.mark.parametrize("was_previewed", [False, True])
def test_a_postponement_that_was_sent_or_confirmed_after_the_reveal_is_refused(club, was_previewed):
    asked = {"tournament": "club", "matches": ["day1-bout1"], "by": "2d", "reason": "Ill."}
    if was_previewed:
        issue = club.command("rule postpone", **asked)
        club.league_run()
        club.now = after(1)
        club.say(issue, "host", "confirm")
    else:
        club.now = after(1)
        issue = club.command("rule postpone", **asked)
    club.league_run(after(1, 5))
    assert "**Refused.**" in issue.answer and "Anvil v Briar (Final) has been played" in issue.answer
    assert 'winner = "anvil"' in club.read(f"{CLUB}/results/day1-bout1.toml")


def test_a_late_run_gives_a_host_no_time_to_change_orders_with_the_dice_in_hand(github):
    github.now = after(1)
    issue = github.command("hand-in", messages=f"# {ANVIL}\n{to_toml(orders(9))}")
    github.league_run(after(1, 5))
    assert ("**Refused.**" in issue.answer, github.read(ANVIL)) == (True, None)


@pytest.mark.parametrize("deed", ["close", "edit", "erase", "delete"])
@pytest.mark.parametrize("is_after_the_close", [False, True])
def test_a_command_can_be_taken_back_only_until_the_close(club, deed, is_after_the_close):
    issue = correct(club)
    club.now = after(1) if is_after_the_close else deadline(1)
    if deed in ("edit", "erase"):
        club.edit(issue, "host", "Never mind.")
        issue.revisions[0].text = None if deed == "erase" else issue.revisions[0].text
    else:
        getattr(club, deed)(issue)
    if deed == "delete" and not is_after_the_close:
        club.league_run()  # a deletion has no date, so only a run can show that it came in time
    club.league_run(after(1, 5))
    result = club.read(f"{CLUB}/results/day1-bout1.toml")
    if is_after_the_close and deed in ("erase", "delete"):
        assert result is None
    else:
        assert f'winner = "{"briar" if is_after_the_close else "anvil"}"' in result
    assert audit(club)[0] == []


def test_a_command_that_was_dropped_cannot_be_reopened_after_the_reveal(club):
    issue = correct(club)
    club.close(issue)
    club.now = after(1)
    club.reopen(issue)
    club.league_run()
    assert "**Dropped.**" in issue.answer
    assert 'winner = "anvil"' in club.read(f"{CLUB}/results/day1-bout1.toml")


@pytest.mark.parametrize("channel", ["issue", "pull request"])
def test_a_punctual_postponement_lets_in_what_came_after_the_old_deadline(github, channel):
    issue, confirm = confirmed_postponement(github)
    github.now = after(1)
    if channel == "issue":
        github.send("anvil-player", as_issue(ANVIL, orders(9)))
    else:
        github.open("anvil-player", {ANVIL: orders(9)})
    github.league_run(after(1, 20))
    assert "**Done.**" in issue.answer
    assert iso(confirm.updated_at) in github.read(RULINGS)
    assert github.read(RESULT) is None
    github.league_run(after(1, 50))
    assert 'winner = "anvil"' in github.read(RESULT)
    findings, notes = audit(github)
    assert (findings, "punctual-hand-in" in notes) == ([], True)


def test_the_audit_believes_no_confirmation_that_github_does_not_show(github):
    issue, confirm = confirmed_postponement(github)
    github.league_run(after(1, 5))
    issue.comments.remove(confirm)
    assert "with the reveal in between" in audit(github)[0][0]


@pytest.mark.parametrize("deed", ["edit", "delete"])
def test_spoiling_a_confirmation_after_the_close_makes_its_match_wait(github, deed):
    issue, confirm = confirmed_postponement(github)
    github.now = after(1)
    if deed == "edit":
        confirm.body, confirm.edited_at = "Hm.", github.now
    else:
        issue.comments.remove(confirm)
        github.happen(issue, "comment_deleted")
    github.league_run()
    assert "**Spoilt.**" in issue.answer
    assert (github.read(RESULT), github.read(f"{WINTER}/holds/day1-bout2.toml")) == (None, None)


def test_a_ruling_that_was_never_previewed_in_time_makes_its_match_wait_to_be_confirmed(github):
    issue = postpone(github)
    assert "too late for host to confirm #1" in github.league_run(after(1, 5))
    assert "too late for you to confirm" in issue.answer
    assert (github.read(RESULT), github.read(f"{WINTER}/holds/day1-bout2.toml")) == (None, None)
    github.say(issue, "host", "confirm")
    github.league_run(after(1, 6))
    assert "**Done.**" in issue.answer
    github.send("anvil-player", as_issue(ANVIL, orders(9)))
    github.league_run(after(1, 50))
    assert 'winner = "anvil"' in github.read(RESULT)


def test_a_match_that_the_unconfirmed_ruling_would_have_spared_waits_too(github):
    github.push({f"{WINTER}/orders/day1-bout2/cinder.toml": None})
    issue = postpone(github)
    github.league_run(after(1, 5))
    assert "Anvil v Dusk (Matchday 1)\n" in issue.answer and "Cinder" in issue.answer
    github.say(issue, "host", "confirm")
    github.league_run(after(1, 6))
    assert ("**Done.**" in issue.answer, github.read(f"{WINTER}/results/day1-bout2.toml")) == (True, None)


def test_a_preview_that_was_shown_in_time_and_left_holds_nothing(github):
    postpone(github)
    github.league_run()
    github.league_run(after(1))
    assert 'winner = "dusk"' in github.read(RESULT)


@pytest.mark.parametrize("closes_first", [False, True])
def test_a_ruling_on_a_closed_issue_is_dropped(github, closes_first):
    github.push({"content/league.toml": {"name": "Harbour", "hosts": ["host", "deputy"]}})
    issue = postpone(github)
    github.league_run()
    deeds = [lambda: github.say(issue, "deputy", "confirm"), lambda: github.close(issue)]
    for deed in reversed(deeds) if closes_first else deeds:
        github.now += timedelta(minutes=1)
        deed()
    github.league_run(after(1))
    assert ("**Dropped.**" in issue.answer, github.read(RULINGS)) == (True, None)


def test_a_punctual_entry_is_in_the_draw_and_a_punctual_change_of_dates_stands(league, host):
    league.duel(3)
    league.duel(2, "spring")
    github = host(SIGNING)
    github.command("add", tournament="winter", name="Newt", keys=["weapon=10", "armour=10"])
    github.command("configure", tournament="spring", **{"signups-close": iso(after(0, 48))})
    github.league_run(after(0, 5))
    assert '"newt"' in github.read(f"{WINTER}/results/draw.toml")
    assert github.read("content/tournaments/spring/results/draw.toml") is None
    assert audit(github)[0] == []


def test_a_punctual_filing_of_orders_passes_the_audit(github):
    github.now = JUST_IN_TIME
    issue = github.command("hand-in", messages=f"# {ANVIL}\n{to_toml(orders(9))}")
    github.league_run(after(1, 5))
    assert 'winner = "anvil"' in github.read(RESULT), issue.answer
    assert audit(github)[0] == []


def test_a_command_waits_for_every_earlier_hand_in_and_later_ones_wait_for_it(github):
    issue, _ = confirmed_postponement(github)
    github.open("briar-player", {f"{WINTER}/orders/day1-bout2/briar.toml": orders()})
    github.now = after(1)
    late = github.send("anvil-player", as_issue(ANVIL, orders(9)))
    github.before("merge", *[(500, {})] * 4)
    github.intake().refused("could not be finished")
    assert (len(issue.answers), late.answers) == (1, [])
    github.league_run()
    assert "**Taken.**" in late.answer


@pytest.mark.parametrize("hours", [0, 5])
def test_nobody_forfeits_a_match_that_was_published_after_its_deadline(league, host, hours):
    cup = league.duel(3, stages=[{"format": "knockout"}])
    cup.hand_in(1)
    cup.orders("day2-bout1", "anvil", 1)
    league.resolve(after(0))
    github = host(WEEK_ONE)
    github.league_run(after(2, hours))
    assert "day2-bout1 waits: GitHub ran the league late" in github.league_run(after(2, 6))
    github.run("ci", "remind").ok()
    assert any("not on the site until after its deadline" in issue.body for issue in github.issues.values())

    github.run("rule", "postpone", "winter", "day2-bout1", "--by", "3d", "--reason", "Late.", "-y").ok()
    assert "anvil beat briar" in github.run("resolve", "--now", iso(after(3))).ok().out
