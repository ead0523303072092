import markdown
import pytest

from tests.support.leagues import END, Sandbox, after, deadline

KNOCKOUT = [{"format": "knockout"}]


def recap(cup, *arguments, now=END):
    return cup.league.run("recap", cup.id, *arguments, now=now).ok().out


def test_the_latest_matchday_tells_fights_forfeits_and_rests(league):
    cup = league.duel(5)
    cup.hand_in(1)
    (cup.folder / "orders/day1-bout2/dusk.toml").unlink()
    league.resolve(after(1))
    out = recap(cup, now=after(1))
    for phrase in ("Winter Cup: Matchday 1", "Briar beats Ember", "Cinder wins by forfeit", "Anvil rests."):
        assert phrase in out
    assert "Deadline: Sun 19 Jan 2020" in recap(cup, "--matchday", "2", now=after(1))
    assert "http" not in out


def test_the_standings_hold_the_table_the_bracket_and_the_champion(league):
    cup = league.duel()
    cup.play()
    out = recap(cup, "--standings")
    assert ["1", "Anvil", "3", "3", "0", "0", "288", "252", "9"] in [line.split() for line in out.splitlines()]
    assert out.index("Semi-finals") < out.index("Final") < out.index("Champion: Anvil")
    assert "Anvil goes through, as the one placed higher." in out


def test_byes_walkovers_awards_and_rematches_are_told(league):
    cup = league.duel(7, stages=KNOCKOUT)
    cup.rule("withdraw", after(0), fighter="ember", from_matchday=1)
    cup.play([1])
    cup.rule("award", after(1), match="day1-bout3", winner="gale")
    cup.rule("rematch", after(1), match="day1-bout4", deadline=deadline(2))
    out = recap(cup, "--matchday", "1", now=after(1))
    for phrase in ("Anvil has a bye", "Dusk wins by walkover", "Gale is awarded", "Cinder vs Flint (rematch)"):
        assert phrase in out
    assert out.count("Superseded: ") == 2
    match = recap(cup, "day1-bout3", now=after(1))
    assert "superseded" in match
    assert match.endswith("Gale is awarded the match. The reason given: The host says so.\n")
    assert "Anvil has a bye" in recap(cup, "day1-bout1", now=after(1))


@pytest.mark.parametrize("what", [("day1-bout1",), ("--matchday", "1"), ("--standings",)])
def test_a_spoiler_hides_the_result_and_not_the_link(tmp_path, what):
    cup = Sandbox(tmp_path, url="https://example.org/league").duel(2, stages=KNOCKOUT)
    cup.hand_in(1, {"briar": 2})
    cup.league.resolve()
    shown, hidden = recap(cup, *what, "--format", "bbcode", "--spoiler").split("[spoiler]")
    assert "[url=https://example.org/league/tournaments/winter/" in shown
    assert "knocks out" in hidden
    assert "knocks out" not in shown


@pytest.mark.parametrize("what", [("day1-bout1",), ("--matchday", "1"), ("--standings",)])
@pytest.mark.parametrize("name", ["[quote]", "@everyone", "******* Slash", "<i>|`x`"])
def test_names_and_reasons_stay_text(league, what, name):
    cup = league.duel(2)
    cup.configure(name=name)
    cup.sign_up("anvil", name=name, weapon=10, armour=10)
    cup.play([1])
    cup.rule("award", after(1), match="day1-bout1", winner="briar", reason=name)
    assert name in recap(cup, *what)
    bbcode = recap(cup, *what, "--format", "bbcode")
    assert not any(live in bbcode for live in ("[quote]", "@everyone", "<i>"))
    html = markdown.markdown(recap(cup, *what, "--format", "markdown"), extensions=["tables"])
    assert not any(live in html for live in ("@everyone", "<i>", "<code>", "<em>", "<hr"))
    assert name.replace("<", "&lt;").replace(">", "&gt;") in html.replace("\u200b", "")


def test_what_does_not_exist_is_refused(league):
    league.duel()
    league.run("recap", "winter", "--matchday", "9", now=END).refused("1 to 5")
    league.run("recap", "winter", now=deadline(-1)).refused("no draw")
    assert league.run("recap", "winter", "day1-bout1", "--matchday", "1").code == 2
