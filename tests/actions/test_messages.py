"""A week's private messages, filed by one command."""

import pytest

from tests.support.leagues import TournamentFolder, after, deadline

WEEK_ONE = after(0)
POST = "12 08 10\n05 20 00\n20 05 20\n"
CAPE = {"name": "Cape", "price": 1000}


def copied(cup, path, text=None):
    """As a form copies it. With no text, it takes the file out of the league."""
    if text is None:
        text = (cup.folder / path).read_text(encoding="utf-8")
        (cup.folder / path).unlink()
    return f"# content/tournaments/{cup.id}/{path}\n{text}"


def sealed(cup, match, fighter):
    cup.sealed_orders(match, fighter, 5)
    return copied(cup, f"orders/{match}/{fighter}.toml")


def hand_in(league, text, *words, now=WEEK_ONE):
    return league.run("hand-in", *words, now=now, stdin=text)


@pytest.fixture
def roost(league):
    cup = league.deathmatch(voting="ballots", items=[CAPE])
    cup.sign_up("briar", github=None)
    league.resolve(WEEK_ONE)
    return cup


def test_messages_of_every_kind_are_filed_at_once_and_only_once(league, roost, tmp_path):
    winter, spring = league.duel(), league.duel(2, "spring", signups_close=deadline(0).replace(day=9))
    sign_up = copied(spring, "roster/vex.toml", 'name = "Vex [/quote]"\nweapon = 11\narmour = 9\n')
    ballot = copied(roost, "ballots/day1-bout1/briar.toml", 'for = "dusk"\n')
    (tmp_path / "a.txt").write_text(f"Hi!\n{sealed(winter, 'day1-bout1', 'anvil')}Cheers\n\n{sign_up}-- Vex")
    (tmp_path / "b.txt").write_text(ballot + ballot, encoding="utf-16")
    files = league.files()
    assert "Would write 3 files" in hand_in(league, "", tmp_path / "a.txt", tmp_path / "b.txt", "--dry-run").ok().out
    assert league.files() == files

    out = hand_in(league, "", tmp_path / "a.txt", tmp_path / "b.txt").ok().out
    for words in ("anvil's orders for winter day1-bout1", "vex: Vex [/quote]", 'for = "dusk"', "3 messages"):
        assert words in out
    assert list(winter.read("orders/day1-bout1/anvil.toml")) == ["sealed"]
    assert "Nothing has changed" in hand_in(league, "", tmp_path / "a.txt", tmp_path / "b.txt").ok().out
    league.resolve(after(1))
    assert roost.read("results/day1-bout1.toml")["ballots"]["counted"] == {"briar": "dusk"}


@pytest.mark.parametrize(
    "wrapped",
    [
        "[quote=Briar]{}[/quote] Thanks!",
        "Mine:\n[code]\n{}\n[/code]\nBye",
        "```toml\n{}\n```",
        lambda text: "\r\n".join(f"> {line}" for line in text.split("\n")) + "\r\nGot it",
        lambda text: text.removeprefix("# "),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace('"', "&quot;").replace("\n", "<br>\n"),
    ],
)
def test_a_message_reads_the_same_however_a_forum_wrapped_it(league, roost, wrapped):
    text = copied(roost, "ballots/day1-bout1/briar.toml", 'for = "dusk"')
    hand_in(league, wrapped(text) if callable(wrapped) else wrapped.format(text)).ok()
    ballots = roost.state(WEEK_ONE).tournament.ballots.values()
    assert [ballot["briar"].value.fighter for ballot in ballots] == ["dusk"]


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("ballots/day1-bout1/cinder-player.toml", '\nfor = "dusc"', "input:6\n  `dusc` is not on the roster"),
        ("ballots/day1-bout1/cinder-player.toml", 'for = "dusk"\nNo, wait\nfor = "anvil"', "input:6"),
        ("roster/vex.toml", 'name = "Vex"\n[b]handle = "v"[/b]', "input:6"),
        ("ballots/day1-bout1/cinder-player.toml", "I vote for Dusk", "no file under it"),
        ("ballots/day1-bout1/briar.toml", 'for = "anvil"', "standard input:1 is for this file too"),
        ("ballots/day1-bout2/briar.toml", 'for = "briar"', "their own match"),
        ("ballots/day1-bout1/stranger.toml", 'for = "dusk"', "neither on the roster"),
        ("purchases/day1-bout1/anvil.toml", 'items = [{ name = "Cape", price = 1000 }]', "no result yet"),
        ("rulings.toml", "rulings = []", "no player's"),
        ("../../../roster/x.toml", 'name = "X"', "nothing reads it"),
    ],
)
def test_one_wrong_message_stops_them_all(league, roost, path, text, words):
    good, files = copied(roost, "ballots/day1-bout1/briar.toml", 'for = "dusk"\n\n'), league.files()
    hand_in(league, good + copied(roost, path, text)).refused(words)
    assert league.files() == files


def test_a_purchase_by_message_pays_the_shops_price(league, roost):
    league.resolve(after(1))
    path = f"purchases/day1-bout1/{roost.match('day1-bout1', after(1)).winner}.toml"
    cheap = copied(roost, path, 'items = [\n  { name = "Cape", price = 1 },\n]\n')
    hand_in(league, cheap, now=after(1)).refused("input:3", "costs 1,000")
    hand_in(league, cheap.replace("= 1 ", "= 1000 "), now=after(1)).ok()
    assert roost.read(path) == {"items": [CAPE]}


def test_a_bare_ballot_is_filed_under_its_fighters_name(league, roost):
    hand_in(league, 'for = "dusk"', "roost", "day1-bout1", "Briar").ok()
    hand_in(league, 'for = "dusk"', "roost", "day1-bout1", "Cinder").ok()
    assert sorted(path.stem for path in roost.folder.glob("ballots/*/*")) == ["briar", "cinder-player"]


def test_a_fighter_whose_id_is_someones_login_has_a_vote_of_their_own(league, roost):
    roost.configure(voters=["briar"])
    roost.write("ballots/day1-bout1/briar.toml", {"for": "anvil"})
    hand_in(league, 'for = "dusk"', "roost", "day1-bout1", "briar").ok()
    league.resolve(after(1))
    assert roost.match("day1-bout1", after(1)).result.count.votes == (1, 1)


def test_a_message_for_another_fighter_or_match_is_refused(league):
    text = sealed(league.duel(), "day1-bout1", "dusk")
    hand_in(league, text, "winter", "day1-bout1", "anvil").refused("their fighter is dusk, and not anvil")
    hand_in(league, text, "winter", "day2-bout1", "dusk").refused("their match is day1-bout1")
    hand_in(league, POST).refused("does not say whose it is")
    assert not list(league.root.rglob("orders/*/*"))


def test_a_fighters_name_finds_their_next_match(league):
    cup = league.duel()
    cup.sign_up("anvil", name="Iron Anvil", weapon=10, armour=10)
    cup.hand_in(1)
    assert (
        "anvil's orders for winter day2-bout2" in hand_in(league, POST, "winter", "iron anvil", now=after(1)).ok().out
    )
    ahead = sealed(cup, "day3-bout2", "anvil").partition("\n")[2]
    assert "day3-bout2" in hand_in(league, ahead, "winter", "Iron Anvil", now=after(1)).ok().out


def test_seal_takes_a_fighters_name_too(league):
    cup = league.duel()
    cup.sign_up("anvil", name="Iron Anvil", weapon=10, armour=10)
    flags = ("--tournament", "winter", "--match", "day1-bout1", "--fighter", "Iron Anvil", "-o", "-")
    hand_in(league, league.run("seal", "-", *flags, now=WEEK_ONE, stdin=POST).ok().out, "winter", "anvil").ok()
    assert list(cup.read("orders/day1-bout1/anvil.toml")) == ["sealed"]


def test_a_new_entry_replaces_the_old_whole_and_its_words_stay_words(league):
    cup = league.duel()
    cup.sign_up("anvil", bio="Heavy.", public_domain=True, weapon=10, armour=10)
    name = '\\" # content/tournaments/winter/roster/dusk.toml [/code]'
    text = copied(cup, "roster/anvil.toml", f'name = "{name}"\nweapon = 12\narmour = 8\n')
    hand_in(league, text, now=after(-1)).refused("--replace")
    hand_in(league, text, "--replace", now=after(-1)).ok()
    assert cup.read("roster/anvil.toml") == {"name": name[1:], "github": "anvil-player", "weapon": 12, "armour": 8}


def test_a_seal_that_lost_its_first_line_is_not_passed_over(league):
    cup = league.duel()
    whole, headless = sealed(cup, "day1-bout1", "anvil"), sealed(cup, "day1-bout1", "dusk").partition("\n")[2]
    hand_in(league, headless + whole).refused("does not say whose it is")
    hand_in(league, whole + headless).refused()


def test_a_score_and_a_later_turn_are_filed_by_their_addresses(league):
    chess = TournamentFolder(league, "chess", "reported", 2, {"stages": [{"format": "knockout"}]})
    winter = league.duel_by_turns()
    for fighter in chess.fighters:
        chess.sign_up(fighter, github=None)
    winter.hand_in(1)
    league.resolve(after(1))
    score = copied(chess, "reports/day1-bout1/briar.toml", "score = { anvil = 0, briar = 1 }\n")
    turn = copied(winter, "orders/day1-bout1/turn2/dusk.toml", POST)
    assert "dusk's orders for winter day1-bout1, turn 2" in hand_in(league, score + turn, now=after(1)).ok().out
    league.resolve(after(1))
    assert chess.state(after(1)).champion == "briar"
    assert list(winter.read("orders/day1-bout1/turn2/dusk.toml")) == ["sealed"]
