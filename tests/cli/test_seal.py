from datetime import timedelta
from pathlib import Path

import pytest

from fightcard.beacon.envelope import find_armour, read_envelope
from tests.beacon.known import unseal
from tests.support.cli import fightcard
from tests.support.history import BEACON, History, before
from tests.support.leagues import after, deadline

DRAFT = '# my plan\n[[rounds]]\nsegments = ["A12 D8 P10", "05 20 00", [20, 5, 20]]\n'
FLAGS = ("--tournament", "winter", "--match", "day2-bout2", "--fighter", "anvil")
PLACE = "orders/day2-bout2/anvil.toml"


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "draft.toml").write_text(DRAFT)
    return tmp_path / "draft.toml"


def seal(league, *arguments, now=None, stdin=""):
    return league.run("seal", *arguments, now=now or before(2), stdin=stdin)


@pytest.mark.parametrize("output", [(), ("-o", "-")])
def test_it_shows_what_it_read(league, output):
    league.duel()
    ran = seal(league, "-", *FLAGS, *output, stdin="Attack 12 5 20\nDefence 8 20 5\nPower 10 0 20").ok()
    assert "12/8/10, 5/20/0, 20/5/20" in (ran.err if output else ran.out)
    assert not output or "12/8/10" not in ran.out


def test_a_file_of_orders_in_a_quotation_is_not_the_players(league):
    post = f'[quote="Briar"][code]{DRAFT}[/code][/quote] Bold of you.'
    seal(league, "-", *FLAGS, stdin=post).refused("inside a quotation")


def opened(text):
    envelope = read_envelope(find_armour(text))
    return unseal(envelope, BEACON.sign(envelope.round))


def kept(ran):
    return Path(ran.out.partition("git will not take it: ")[2].partition("\n")[0])


def test_a_draft_kept_anywhere_is_sealed_into_its_place_and_played(history, league, cup, draft):
    ran = seal(league, draft, *FLAGS).ok()
    assert f"git add content/tournaments/winter/{PLACE}" in ran.out and not ran.err
    assert (list(cup.read(PLACE)), draft.read_text()) == (["sealed"], DRAFT)
    assert len(opened(cup.read(PLACE)["sealed"])) == 896
    history.resolve(after(2))
    assert cup.read("results/day2-bout2.toml")["inputs"]["anvil"]["orders"] == [[[12, 8, 10], [5, 20, 0], [20, 5, 20]]]


def test_a_drafts_own_keys_say_where_it_goes_and_flags_override_them(league, cup, draft):
    draft.write_text(f'Tournament = "Winter"\nmatch = "day2-bout2"\nfighter = "anvil"\n{DRAFT}')
    seal(league, draft).ok()
    seal(league, draft, "--match", "day3-bout2").ok()
    assert b'match = "day2-bout2"' in opened(cup.read(PLACE)["sealed"])
    assert b'match = "day3-bout2"' in opened(cup.read("orders/day3-bout2/anvil.toml")["sealed"])


def test_a_draft_that_does_not_say_needs_the_flags(league, cup, draft):
    ran = seal(league, draft, "--fighter", "anvil")
    assert ran.code == 2 and "--tournament and --match" in ran.err


def test_a_file_sealed_in_place_keeps_every_open_text_out_of_git(history, cup):
    texts = [DRAFT, DRAFT.replace("my plan", "my second plan")]
    copies = [kept(fightcard("seal", cup.write(PLACE, text), "--now", before(2)).ok()) for text in texts]
    assert [copy.read_text() for copy in copies] == texts
    history.commit(before(2))
    assert "plan" not in history.git("log", "--patch")


def test_the_open_text_stays_out_of_a_repository_that_is_made_later(league, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(league.root.parent))
    assert kept(seal(league, league.duel().write(PLACE, DRAFT)).ok()).read_text() == DRAFT
    history = History(league)
    history.commit(before(2))
    assert "plan" not in history.git("log", "--patch")


def test_a_draft_inside_the_repository_is_warned_of_unless_it_is_ignored(league, cup):
    inside = league.write("plan.txt", "12 8 10\n5 20 0\n20 5 20\n")
    assert "plan.txt holds open orders" in seal(league, inside, *FLAGS).ok().err
    league.write(".gitignore", "plan.txt\n")
    assert not seal(league, inside, *FLAGS).ok().err


def test_open_text_that_is_staged_or_committed_is_warned_of(history, league, cup):
    history.git("add", cup.write(PLACE, DRAFT))
    assert "is staged" in seal(league, cup.folder / PLACE).ok().err
    cup.write(PLACE, DRAFT)
    history.commit(before(2))
    assert "has been committed" in seal(league, cup.folder / PLACE).ok().err


def test_a_seal_for_a_private_message_leaves_the_league_alone(league, cup, draft, tmp_path):
    files = league.files()
    ran = seal(league, "-", *FLAGS, "--output", "-", stdin=DRAFT).ok()
    assert ran.out.startswith("sealed = ") and ran.out.endswith('"""\n') and "to the host" in ran.err
    seal(league, draft, *FLAGS, "--output", tmp_path / "message.txt").ok()
    assert opened(ran.out) == opened((tmp_path / "message.txt").read_text())
    assert league.files() == files


def test_the_output_never_replaces_another_file(league, cup, draft):
    seal(league, draft, *FLAGS, "--output", league.root / "content/league.toml").refused("not an earlier seal")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--match", "day1-bout1"), "has been played"),
        (("--match", "day2-bout1"), "anvil's next matches are day2-bout2 and day3-bout2"),
        (("--match", "day4-bout1"), "is not paired yet"),
        (("--match", "day9-bout1"), "has no match"),
        (("--fighter", "anvill"), "did you mean `anvil`"),
        (("--tournament", "wintr"), "did you mean `winter`"),
    ],
)
def test_a_wrong_address_is_refused_and_nothing_is_written(league, cup, draft, flags, words):
    files = league.files()
    seal(league, draft, *FLAGS, *flags).refused(words)
    assert league.files() == files


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DRAFT.replace("A12", "A40"), "anvil.toml:3"),
        (f'fighter = "briar"\n{DRAFT}', "the fighter is anvil, but it is given as briar"),
        ("", "is empty"),
        ('sealed = "x"', "does not start with"),
        ("#" * 70_000, "larger than 64 kB"),
    ],
    ids=["illegal", "another's", "empty", "damaged", "huge"],
)
def test_a_wrong_file_is_refused_and_left_as_it_is(league, cup, text, words):
    seal(league, cup.write(PLACE, text)).refused(words)
    assert (cup.folder / PLACE).read_text() == text


def test_a_sealed_file_is_not_sealed_twice_but_its_draft_may_be(league, cup, draft):
    seal(league, draft, *FLAGS).ok()
    seal(league, cup.folder / PLACE).refused("already sealed")
    assert "in place of an earlier seal" in seal(league, draft, *FLAGS).ok().out


def test_open_orders_beside_a_seal_never_pass_for_sealed(league, cup, draft):
    sealed = seal(league, draft, *FLAGS, "--output", "-").ok().out
    seal(league, cup.write(PLACE, sealed + DRAFT)).refused("both sealed text and open orders")


def test_hand_ins_close_a_minute_before_the_reveal(league, cup, draft):
    seal(league, draft, *FLAGS, now=deadline(2) + timedelta(minutes=58)).ok()
    seal(league, draft, *FLAGS, now=deadline(2) + timedelta(minutes=59)).refused("closed at")


def test_a_walkover_and_a_game_without_orders_take_none(league, cup, draft):
    cup.rule("withdraw", after(1, 5), fighter="briar", from_matchday=2)
    seal(league, draft, *FLAGS).refused("settled without a fight")
    league.deathmatch()
    seal(league, draft, *FLAGS, "--tournament", "roost", "--match", "day1-bout1").refused("has no orders")


def test_a_practice_tournament_in_the_past_is_sealable(league, draft):
    league.duel()
    assert "the seal is no secret" in league.run("seal", draft, *FLAGS).ok().out


def test_seal_and_hand_in_find_the_next_turn_unless_one_is_named(league, tmp_path):
    cup = league.duel_by_turns(2, stages=[{"format": "knockout"}])
    cup.hand_in(1, {"anvil": 1, "briar": 1})
    league.resolve(after(1))
    post, named = (
        "18 0 16\n17 0 16\n17 0 16\n",
        ("--tournament", "winter", "--match", "day1-bout1", "--fighter", "anvil"),
    )
    assert "turn2/anvil.toml" in league.run("seal", "-", *named, now=after(1), stdin=post).ok().out
    league.run("seal", "-", *named, "--turn", 1, now=after(1), stdin=post).refused("turn 1", "has been shown")
    league.run("seal", "-", *named, "--turn", 7, now=after(1), stdin=post).refused("there is no turn 7")

    draft = tmp_path / "draft.toml"
    draft.write_text('turn = 3\nrounds = [["A34 D0 P0", "A33 D0 P0", "A33 D0 P0"]]', encoding="utf-8")
    sealed = league.run("seal", draft, *named, "-o", "-", now=after(1)).ok().out
    assert "turn3/anvil.toml" in league.run("hand-in", "winter", "anvil", now=after(1), stdin=sealed).ok().out
    assert "turn2/briar.toml" in league.run("hand-in", "winter", "briar", now=after(1), stdin=post).ok().out
    league.resolve()
    assert [event.damage_taken for event in cup.match("day1-bout1").result.fight.events[2:9:3]] == [
        (3, 3),
        (51, 51),
        (99, 51),
    ]
