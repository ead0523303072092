import textwrap
from pathlib import Path

import pytest

from fightcard.beacon.chain import PRACTICE
from fightcard.beacon.envelope import read_envelope
from fightcard.beacon.seals import seal
from fightcard.core.ids import MatchId
from fightcard.league.plaintext import Label, write_plaintext
from fightcard.rulebook.registry import GAMES
from tests.support.history import BEACON, before
from tests.support.leagues import after

ROUND = [[12, 8, 10], [5, 20, 0], [20, 5, 20]]
POST = "Here you go!\n12 08 10 = 30\n05 20 00 = 25\n20 05 20 = 45\nGood luck"
TOML = f"[[rounds]]\nsegments = {ROUND}\n"
PLACE = "orders/day2-bout2/anvil.toml"
PLAINTEXT = write_plaintext(Label("winter", MatchId(2, 2), "anvil"), [ROUND], GAMES["duel"])


def hand_in(league, text, *options, now=None, match="day2-bout2"):
    return league.run("hand-in", "winter", match, "anvil", *options, now=now or before(2), stdin=text)


def sealed(cup, plaintext=PLAINTEXT, chain=None, later=0):
    return seal(chain or BEACON.chain(), cup.match("day2-bout2").beacon_round + later, plaintext)


def test_sealed_text_is_filed_however_the_forum_wrapped_it(league, cup, tmp_path):
    armour = sealed(cup)
    quoted = "<br>\r\n&gt; ".join(textwrap.wrap(" ".join(armour.split()), 47))
    (tmp_path / "message.txt").write_text(f"[quote]Mine: {quoted}[/quote] Thanks", encoding="utf-16")
    assert not hand_in(league, "", tmp_path / "message.txt").ok().err
    assert read_envelope(cup.read(PLACE)["sealed"]) == read_envelope(armour)
    assert "already filed" in hand_in(league, armour).ok().out


@pytest.mark.parametrize("text", [POST, TOML, f"Hi!\n[code]\n{TOML}[/code]\nBye"])
def test_open_orders_are_sealed_for_filing_and_played(history, league, cup, text):
    assert "12/8/10, 5/20/0, 20/5/20" in hand_in(league, text).ok().out
    assert list(cup.read(PLACE)) == ["sealed"]
    history.resolve(after(2))
    assert cup.read("results/day2-bout2.toml")["inputs"]["anvil"]["orders"] == [ROUND]


def test_a_seal_that_was_cut_off_is_called_incomplete(league, cup):
    hand_in(league, sealed(cup)[:300]).refused("incomplete")


def test_a_score_in_a_players_own_words_is_sent_to_the_score(league):
    league.reported()
    league.run("hand-in", "club", "anvil", now=after(0), stdin="I won 1-0").refused("fightcard result club")


def test_open_orders_stay_open_when_asked(league, cup):
    hand_in(league, POST, "--open").ok()
    assert cup.read(PLACE) == {"rounds": [{"segments": ROUND}]}


def test_filing_after_the_reveal_warns_of_the_audit(league, cup):
    assert "arrived late" in hand_in(league, POST, now=after(2)).ok().err
    assert cup.read(PLACE) == {"rounds": [{"segments": ROUND}]}


def test_a_seal_with_no_padding_is_filed_with_a_warning(league, cup):
    assert "not padded" in hand_in(league, sealed(cup, PLAINTEXT.rstrip())).ok().err


def test_filed_orders_are_replaced_only_when_asked_and_are_kept(league, cup):
    old = cup.orders("day2-bout2", "anvil", 5).read_bytes()
    hand_in(league, POST).refused("--replace")
    assert (cup.folder / PLACE).read_bytes() == old
    out = hand_in(league, POST, "--replace").ok().out
    assert Path(out.partition("git will not take it: ")[2].partition("\n")[0]).read_bytes() == old


def test_a_played_match_is_never_touched(league, cup):
    files = league.files()
    hand_in(league, POST, "--replace", match="day1-bout1").refused("has been played")
    assert league.files() == files


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (lambda cup: sealed(cup, later=1), "ask anvil to seal the orders again"),
        (lambda cup: sealed(cup, chain=PRACTICE), "another chain"),
        (lambda cup: sealed(cup)[:300], "cut off"),
        (lambda cup: POST.replace("12 08 10 = 30", "13 08 10"), "totals 101"),
        (lambda cup: "See you on Sunday", "no orders in this post"),
        (lambda cup: f'match = "day3-bout1"\n{TOML}', "their match is day3-bout1"),
        (lambda cup: b"\x89PNG\xff", "not UTF-8"),
    ],
)
def test_a_wrong_message_is_refused_and_nothing_is_written(league, cup, message, words):
    files = league.files()
    hand_in(league, message(cup)).refused("standard input", words)
    assert league.files() == files


def test_the_hosts_word_on_when_a_message_came_makes_a_note_of_the_finding(history, league, cup):
    message, word = sealed(cup), ("--received", "2020-01-19 17:20", "--via", "a <b>forum</b> message")
    assert "`received`" in hand_in(league, message, now=after(2)).ok().err
    history.commit(after(2))
    history.resolve(after(2, 3))
    history.audit().refused("anvil's orders arrived")
    hand_in(league, message, "--received", "2020-01-19 19:30", now=after(2, 4)).refused("had closed by then")
    assert not hand_in(league, message, *word, now=after(2, 4)).ok().err
    assert "by the host's word, which nothing proves, it had come by 2020-01-19T17:20:00Z" in history.audit().ok().out
    league.run("build", now=after(2, 4)).ok()
    page = (league.root / "output/tournaments/winter/day2-bout2/index.html").read_text(encoding="utf-8")
    assert "On the host’s word" in page
    assert "a &lt;b&gt;forum" in page


def test_the_hosts_word_excuses_no_replacement(history, league, cup):
    hand_in(league, POST).ok()
    history.commit(before(2))
    ran = hand_in(league, sealed(cup), "--replace", "--received", "2020-01-19 17:20", now=after(2)).ok()
    assert "changed after it" in ran.err
    history.commit(after(2))
    history.audit().refused("anvil's orders changed")


def test_a_post_under_the_opponents_name_is_not_the_fighters(league):
    league.duel(2)
    league.resolve(after(0))
    post = "Briar\n12 8 10\n5 20 0\n20 5 20"
    league.run("hand-in", "winter", "anvil", stdin=post, now=after(0)).refused("`briar`, before the orders")
    assert "12/8/10" in league.run("hand-in", "winter", "briar", stdin=post, now=after(0)).ok().out


def test_a_message_that_is_filed_for_a_turn_the_match_lacks_is_refused(league, cup):
    armour, path = sealed(cup), "orders/day2-bout2/turn3/anvil.toml"
    hand_in(league, armour).ok()
    (cup.folder / path).parent.mkdir()
    (cup.folder / PLACE).rename(cup.folder / path)
    hand_in(league, armour, "--turn", 3).refused(path)
