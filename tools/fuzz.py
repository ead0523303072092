"""Fuzz our own parsers with atheris: `nox -s fuzz -- [TARGET ...] [--seconds N]`.

A target may refuse its input with Problem, Problems or Faults. Anything else is a finding, and so is a slow answer.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple

from fightcard.actions.arguments import Given, Upload
from fightcard.actions.entries import entry_table, parse_entry
from fightcard.actions.plan import Context
from fightcard.actions.registry import load_action
from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.beacon.chain import PRACTICE
from fightcard.beacon.envelope import armour, find_armour, read_envelope
from fightcard.beacon.seals import seal, unseal_all
from fightcard.beacon.signatures import practice_signature
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, Problems, WrongCall
from fightcard.core.fields import parse_halves
from fightcard.core.ids import MatchId
from fightcard.core.times import Duration, display, iso, parse_time
from fightcard.games.duel.orders import read_segment
from fightcard.github.bodies import is_command, read_command, read_hand_in
from fightcard.league.hand_ins import Rolls
from fightcard.league.model import League
from fightcard.league.paths import LEAGUE_FILE
from fightcard.league.plaintext import Dud, Label, read_plaintext, write_plaintext
from fightcard.league.settings import Settings
from fightcard.league.sheets.read import read_sheet
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import round_bytes, sealed_bytes
from fightcard.reports.summary import league_summary
from fightcard.rulebook.registry import GAMES
from fightcard.site.build import read_posts

DUEL = GAMES["duel"]
BEFORE_PLAY = datetime(2020, 2, 6, tzinfo=UTC)
NOW = datetime(2024, 1, 1, tzinfo=UTC)
LABEL = Label("cup", MatchId(1, 1), "anvil")
ORDERS = (((12, 8, 10), (5, 20, 0), (20, 5, 20)),)
PLAINTEXT = write_plaintext(LABEL, ORDERS, DUEL)
ROUND = PRACTICE.round_at(datetime(2020, 1, 12, 19, tzinfo=UTC))
# Of the processor's time, for one input, with the fuzzer's counters slowing every line.
SLOWEST_SECONDS = 5
ONE_STRETCHED_IN = 64
# What random bytes would seldom spell.
WORDS = (
    *("true #", "nan #", "[] #", "{} #", "0x", "1e999", '"""', "2999-12-31T23:59:59-23:59 #", "23:59:60", ".000"),
    *(
        "-rematch1",
        "[quote]",
        "[/quote]",
        "~~",
        "&#",
        "Round 2",
        "\u0301\u0316",
        "\u0663",
        "\u00b2",
        "\u0130",
        "\ufeff",
    ),
)
# The counters go in as fightcard is imported, so each target starts in a process of its own.
_START = """
import atheris, runpy, sys
with atheris.instrument_imports(include=["fightcard"]):
    script = runpy.run_path(sys.argv[1])
script["fuzz"](sys.argv[2], sys.argv[3:])
"""


class Target(NamedTuple):
    read: Callable[[bytes], object]
    samples: Callable[[], Sequence[str]]


def text_of(data: bytes) -> str:
    return data.decode(errors="replace")


def try_post(data: bytes) -> None:
    DUEL.orders_format.load(DUEL.orders_format.read_post(text_of(data)))


def try_duration(data: bytes) -> None:
    duration = Duration.parse(text_of(data))
    assert Duration.parse(str(duration)) == duration
    assert duration.after(NOW, "Europe/London", len(data)) >= NOW


def try_time(data: bytes) -> None:
    moment = parse_time(text_of(data), "Australia/Lord_Howe")
    assert datetime.fromisoformat(iso(moment)) == moment
    display(moment, "Pacific/Kiritimati")


@cache
def sealed() -> str:
    return seal(PRACTICE, ROUND, PLAINTEXT)


def try_envelope(data: bytes) -> None:
    envelope = read_envelope(text_of(data))
    assert read_envelope(armour(envelope)) == envelope
    assert list(unseal_all(practice_signature(ROUND), [envelope])) in ([None], [PLAINTEXT])


def try_armour(data: bytes) -> None:
    if found := find_armour(text_of(data)):
        assert armour(read_envelope(found)) == found


def try_plaintext(data: bytes) -> None:
    orders = read_plaintext(data, LABEL, DUEL)
    if not isinstance(orders, Dud):
        assert read_plaintext(write_plaintext(LABEL, orders, DUEL), LABEL, DUEL) == orders


def try_soldiers(data: bytes) -> None:
    game = GAMES["castles"]
    orders = game.orders_format.read_post(text_of(data))
    assert game.orders_format.load(game.orders_format.dump(orders)) == orders


def try_sheet(data: bytes) -> None:
    for game in GAMES.values():
        with suppress(Faults):
            read_sheet("sheet.csv", data, game)


_LEAGUE = f"""
== content/league.toml
name = "League"
url = "https://example.org/"
repository = "example/league"
hosts = ["host"]
timezone = "Europe/London"
rankings = [{{ name = "Season", tournaments = ["cup", "roost"], points = [10, 6] }}]
== content/accounts.toml
anvil = 12
== seeds/own/beacon.toml
public_key = "{PRACTICE.public_key.hex()}"
hash = "{PRACTICE.hash}"
genesis_time = 946684800
period = 3
== cup/tournament.toml
name = "Cup"
game = "duel"
beacon = "practice"
signups_close = 2020-01-05T18:00:00Z
seeding = ["anvil", "briar"]
schedule = {{ first = 2020-01-12T18:00:00, every = "7d", grace = "1h" }}
stages = [{{ format = "round-robin", advance = 2, tiebreaks = ["wins"] }}, {{ format = "knockout" }}]
house_rules.missing_orders = "repeat"
== cup/roster/anvil.toml
name = "Anvil"
github = "anvil"
weapon = 12
armour = 8
== cup/roster/briar.toml
name = "Briar"
weapon = 9
armour = 11
== cup/orders/day1-bout1/briar.toml
[[rounds]]
segments = [{{ attack = 5, defence = 15, power = 10 }}, "A20 D0 P20", [5, 20, 5]]
== cup/rulings.toml
rulings = [
{{ kind = "postpone", date = 2020-01-14T09:00:00Z, reason = "A", from_matchday = 2, by = "1w", played = [] }},
{{ kind = "tiebreak", date = 2020-01-15T09:00:00Z, reason = "B", order = ["briar", "anvil"] }},
{{ kind = "postpone", date = 2020-01-16T09:00:00Z, reason = "C", match = "day2-bout1", deadline = "2020-02-01 9:00" }},
{{ kind = "award", date = 2020-02-02T09:00:00Z, reason = "D", match = "day2-bout1", winner = "anvil" }},
{{ kind = "rematch", date = 2020-02-03T09:00:00Z, reason = "E", match = "day2-bout1", deadline = "2020-03-01 9:00" }},
{{ kind = "withdraw", date = 2020-02-04T09:00:00Z, reason = "F", fighter = "briar", from_matchday = 2 }},
{{ kind = "revoke", date = 2020-02-05T09:00:00Z, reason = "G", ruling = 6, waiting = [] }},
]
== roost/tournament.toml
name = "Roost"
game = "deathmatch"
seed = "any"
signups_close = 2020-01-05T18:00:00Z
items = [{{ name = "Cape", price = 3000 }}]
schedule = {{ deadlines = [2020-01-12T18:00:00Z], bouts_per_session = 4 }}
house_rules = {{ law = "roll", over_power = "cap", counter_attacks = "rolled", super_combos = "rolled" }}
== roost/roster/dante.toml
name = "Dante"
combos = [{{ number = "06", name = "Viper", image = "viper.png" }}]
public_domain = true
== roost/roster/wiz.toml
name = "Wiz"
== roost/roster/late.toml
name = "Late"
reserve = true
portrait = "late.png"
bio = "Came late."
== roost/rulings.toml
rulings = [
{{ kind = "substitute", date = 2020-01-06T09:00:00Z, reason = "A", fighter = "late", replaces = "wiz", build = {{}} }},
{{ kind = "mend", date = 2020-01-07T09:00:00Z, reason = "B", fighter = "late", was = {{}}, build.combos = [] }},
{{ kind = "revoke", date = 2020-01-08T09:00:00Z, reason = "C", ruling = 2 }},
{{ kind = "revoke", date = 2020-01-09T09:00:00Z, reason = "D", ruling = 1 }},
]
== roost/polls/day1-bout1.toml
source = "https://example.org/12"
entered = 2020-01-12T17:00:00Z
votes = {{ dante = 7, wiz = 3 }}
== roost/purchases/day1-bout1/dante.toml
items = [{{ name = "Cape", price = 3000 }}]
== vote/tournament.toml
name = "Vote"
game = "deathmatch"
seed = "any"
follows = "roost"
voting = "ballots"
voters = ["reader"]
signups_close = 2020-02-05T18:00:00Z
schedule.deadlines = [2020-02-12T18:00:00Z]
== vote/roster/anvil.toml
name = "Anvil"
== vote/roster/briar.toml
name = "Briar"
== vote/ballots/day1-bout1/reader.toml
for = "anvil"
== open/tournament.toml
name = "Open"
game = "duel"
seed = "any"
signups_close = 2020-01-05T18:00:00Z
seeding = ["anvil", "briar", "dusk"]
schedule = {{ first = 2020-01-12T18:00:00Z, every = "7d" }}
[[stages]]
format = "swiss"
matchdays = 2
advance = 3
tiebreaks = ["buchholz-cut-1"]
[[stages]]
format = "double-elimination"
reset = false
final_best_of = 3
[house_rules]
hit_points = 80
rounds = 3
build_points = 10
round_points = 60
segment_points = 30
points = {{ knockout = 5, decision = 2, draw = 1 }}
== open/roster/anvil.toml
name = "Anvil"
handle = "smith"
bio = "Hits things."
weapon = 6
armour = 4
== open/roster/briar.toml
name = "Briar"
weapon = 5
armour = 5
== open/roster/dusk.toml
name = "Dusk"
weapon = 2
armour = 8
== open/roster/ember.toml
name = "Ember"
reserve = true
weapon = 1
armour = 9
== open/roster/flint.toml
name = "Flint"
reserve = true
weapon = 9
armour = 1
== open/orders/day1-bout1/anvil.toml
rounds = [["A10 D5 P5", "A5 D15 P0", "A10 D0 P10"]]
== open/messages/day1-bout1.toml
[[messages]]
file = "orders/day1-bout1/anvil.toml"
received = 2020-01-11T17:20:00Z
via = "a forum message"
== open/holds/day1-bout1.toml
holds = [{{ closes = 2020-01-12T18:59:00Z, number = 12, how = "edited", author = "briar", by = "host" }}]
== open/rulings.toml
[[rulings]]
kind = "mend"
date = 2020-01-06T09:00:00Z
reason = "A"
fighter = "dusk"
was = {{ weapon = 8, armour = 2 }}
build = {{ weapon = 2, armour = 8 }}
[[rulings]]
kind = "substitute"
date = 2020-01-07T09:00:00Z
reason = "B"
fighter = "ember"
replaces = "briar"
build = {{ weapon = 1, armour = 9 }}
[[rulings]]
kind = "revoke"
date = 2020-01-08T09:00:00Z
reason = "C"
ruling = 2
[[rulings]]
kind = "enter"
date = 2020-01-09T09:00:00Z
reason = "D"
fighter = "flint"
build = {{ weapon = 9, armour = 1 }}
== live/tournament.toml
name = "Live"
game = "deathmatch"
seed = "any"
dice = "host"
signups_close = 2020-01-05T18:00:00Z
schedule = {{ first = 2020-01-12T18:00:00Z, every = "7d" }}
stages = [{{ format = "round-robin", legs = 2, groups = 1, early_dropouts = "void" }}]
[house_rules]
damage_to_lose = 1
rounds = 1
laws = [13, "Llama"]
[[house_rules.own_laws]]
number = 13
name = "Glass Jaw"
description = "Half a point loses."
attack_damage = 1.5
power_bonus = -5
== live/roster/dante.toml
name = "Dante"
== live/roster/wiz.toml
name = "Wiz"
== live/polls/day1-bout1.toml
votes = {{ dante = 7, wiz = 3 }}
== live/rolls/day1-bout1.toml
fighters = ["dante", "wiz"]
faces = [13, 30, 7, 5, 5, 20, 3, 5, 5, 20, 20]
== club/tournament.toml
name = "Club"
game = "reported"
seed = "any"
signups_close = 2020-01-05T18:00:00Z
schedule = {{ first = 2020-01-12T18:00:00Z, every = "1d" }}
stages = [{{ format = "round-robin", advance = 2 }}, {{ format = "knockout" }}]
house_rules.points = {{ win = 1, draw = 0.5 }}
== club/roster/anvil.toml
name = "Anvil"
== club/roster/dusk.toml
name = "Dusk"
== club/reports/day1-bout1/anvil.toml
score = {{ anvil = 1.5, dusk = 0.5 }}
source = "https://example.org/12"
== club/scores/day2-bout1.toml
score = {{ anvil = 1, dusk = 2 }}
== turns/tournament.toml
name = "Turns"
game = "duel"
seed = "any"
signups_close = 2020-01-05T18:00:00Z
schedule = {{ first = 2020-01-12T18:00:00Z, every = "7d", turn = "3d" }}
stages = [{{ format = "knockout" }}]
house_rules.orders = "each-round"
== turns/roster/anvil.toml
name = "Anvil"
weapon = 12
armour = 8
== turns/roster/briar.toml
name = "Briar"
weapon = 9
armour = 11
== turns/orders/day1-bout1/anvil.toml
rounds = [["A12 D8 P10", "A5 D20 P0", "A20 D5 P20"]]
== turns/orders/day1-bout1/briar.toml
rounds = [["A5 D15 P10", "A20 D0 P20", "A5 D20 P5"]]
== turns/orders/day1-bout1/turn2/briar.toml
rounds = [["A25 D0 P25", "A0 D0 P0", "A23 D5 P22"]]
"""


def _full_path(path: str) -> str:
    return path if path.startswith(("content/", "seeds/")) else f"content/tournaments/{path}"


@cache
def league(played: bool) -> Snapshot:
    """A league with one file of every kind."""
    if played:
        return league(False).changed(settle_snapshot(league(False), NOW, Mode.RESOLVE).new_files())
    pieces = re.split(r"^== (.*)\n", _LEAGUE, flags=re.MULTILINE)
    files = {_full_path(path): text.encode() for path, text in zip(pieces[1::2], pieces[2::2], strict=True)}
    files[_full_path("cup/orders/day1-bout1/anvil.toml")] = sealed_bytes(sealed())
    files[f"seeds/own/{ROUND}.toml"] = round_bytes(ROUND, practice_signature(ROUND))
    return Snapshot(files)


def alone(folder: str, played: bool) -> Snapshot:
    """With one tournament or one folder of seeds, and what that needs: the rest would take most of the time."""
    needs = {"cup": ["seeds/practice/"], "vote": ["/roost/"], "seeds": ["seeds/own/"]}
    # The league's own files keep the tournaments that its ranking names.
    parts = [f"/{folder}/", *(needs | {"content": ["/cup/", "/roost/", "seeds/practice/"]}).get(folder, [])]
    files = league(played).files
    kept = {name: files[name] for name in files if name.count("/") == 1 or any(part in name for part in parts)}
    return Snapshot(kept | {LEAGUE_FILE: re.sub(rb"(?m)^rankings = .*\n", b"", kept[LEAGUE_FILE])})


def league_samples(played: bool) -> list[str]:
    return [f"{path}\n{data.decode()}" for path, data in league(played).files.items()]


def try_league(data: bytes, played: bool) -> None:
    """The first line is a path, and the rest is what the file holds. What is then written must verify."""
    first_line, _, content = data.partition(b"\n")
    path = _full_path(first_line.decode(errors="surrogateescape"))
    folder = path.removeprefix("content/tournaments/").partition("/")[0]
    snapshot = alone("cup" if path.startswith("seeds/practice/") else folder, played).changed({path: content})
    league_state = settle_snapshot(snapshot, NOW, Mode.RESOLVE)
    league_summary(league_state)
    if written := league_state.new_files():
        try:
            settle_snapshot(snapshot.changed(written), NOW, Mode.VERIFY)
        except Faults as faults:
            raise AssertionError(f"what was written does not verify:\n{faults}") from None


def try_results(data: bytes) -> None:
    empty = Context.of(Snapshot({LEAGUE_FILE: b'name = "League"'}), NOW)
    load_action("import-results").plan(empty, {"id": ["old"], "file": [Upload("fuzz", data)]})


_RESULTS = (
    "Round,Date,White,Result,Black\n1,13/03/2019,Ann,1/2-1/2,Bob\n1,,Cy,+ -,Di\nFinal,,Ann,6-4 7-6(5),Cy\n2,,Di,1,bye",
    "012 Open\n042 2019/03/01\n162  W 1.0    D 0.5\n299     0.5   0.5    1    1\n"
    f"001    1      {'Lee, Ann':33} 2000{'':28} 2.5    1     2 w 1  0000 - U\n"
    f"001    2      {'Bob':33} 1900{'':28} 0.5    2     1 b 0  0000 - H\n132{'':88}19/03/01  19/03/08",
    '{"tournament": {"participants": [{"id": 1, "name": "A", "final_rank": 1}, {"id": 2, "name": "B"}], "matches": '
    '[{"round": -1, "player1_id": 1, "player2_id": 2, "winner_id": 1, "scores_csv": "3-1,0--1"}]}}',
)


def try_messages(data: bytes) -> None:
    load_action("hand-in").plan(
        Context.of(league(False), BEFORE_PLAY), {"messages": [Upload("fuzz", data)], "replace": ["true"]}
    )


def try_issue(data: bytes) -> None:
    if is_command(body := text_of(data)):
        command = read_command(body)
        with suppress(WrongCall):
            load_action(command.action).plan(Context.of(alone("open", played=True), NOW), command.given)
    else:
        read_hand_in(body)


def try_news(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (("news/a.md", data), ("images/cup.png", b"")):
            Path(folder, "content", name).parent.mkdir(parents=True)
            Path(folder, "content", name).write_bytes(content)
        read_posts(Path(folder), League(Settings.parse({"name": "League"}), {}, {}, {}), NOW)


def try_keys(data: bytes) -> None:
    model, lines = GAMES["deathmatch"].entry_model, (line.partition("=") for line in text_of(data).split("\n"))
    parse_entry(model, entry_table(model, [(key, value) for key, _, value in lines]))


def try_report(data: bytes) -> None:
    """As the gate takes one, in a message."""
    given: dict[str, list[Given]] = {"messages": [Upload("fuzz", data)], "tournament": ["club"], "fighter": ["dusk"]}
    load_action("hand-in").plan(Context.of(alone("club", played=False), datetime(2020, 1, 10, tzinfo=UTC)), given)


_REPORTS = ('score = { anvil = 2, dusk = 1 }\nsource = "Club night"', '[Score]\nDusk = "1½"\nanvil = "0,5"')
_MESSAGES = (
    '[quote]# content/tournaments/vote/ballots/day1-bout1/reader.toml\nfor = "anvil"[/quote] Thanks',
    '> # content/tournaments/vote/roster/briar.toml\n> name = "Vex"\n> combos = [\n> { number = 6, name = "Up" },\n> ]',
    "content/tournaments/cup/orders/day1-bout1/briar.toml<br>\n&gt; 12 08 10\n&gt; 05 20 00 20 05 20",
)
_ISSUES = (
    '```toml\n# content/tournaments/vote/ballots/day1-bout1/reader.toml\nfor = "anvil"\n```',
    '# fightcard command\naction = "rule withdraw"\ntournament = "open"\nfighter = "Dusk"\nreason = "Ill."',
    '# fightcard command\naction = "add"\ntournament = "open"\nname = "Vex"\nkeys = ["weapon=3", "armour=7"]',
    '# fightcard command\naction = "configure"\ntournament = "open"\nkeys = ["schedule.grace=1h", "name=A b"]',
    '# fightcard command\naction = "configure"\ntournament = "open"\nkeys = ["description=x", "max_fighters=default"]',
)
_NEWS = (
    "Title: A\nDate: Fri, 3 Jan 2020 6pm +01:00\n\n![Cup](../images/cup.png) [Rules](/rules/#dice)",
    '---\ntitle: "A: b"\ndate: 2020-01-03\ntags: [a, b]\ndraft: true\n---\n<img alt=a src={static}/images/cup.png>',
)
_POSTS = (
    "Round 1:\n12 08 10 = 30\n05 20 00\n20 05 20\nRound 2\n- A5 D15 P10\n- 20a 0d 20p\n- attack: 5, def 20, pow=5",
    "[quote=Host]2027-01-10 18:00 https://example.org[/quote]\n> hi\n[b]12/8/10[/b] <br> 5-20-0 then 20 5 20 ~~no~~",
)
_SHEETS = (
    'Name,GitHub,Weapon,Armor\nAnvil,@anvil,12,8\n"Briar, B",,9.0,11\nTotal,,21,19\n',
    "sep=;\nSign-ups\nFighter;Combo 1 number;Combo 1 name;Public domain\nDante;06;Viper;yes\n",
    "match\tfighter\tvotes\nday1-bout1\tdante\t1,007\nday1-bout1\twiz\t3 (30%)\n",
    "matchday,fighter 1,votes 1,fighter 2,votes 2,source\n1,Dante,7,Wiz,3,https://example.org/\n",
)
TARGETS = {
    "segment": Target(
        lambda data: read_segment(text_of(data), 50), lambda: ["A5 D20 P0", "05 20 00 = 25", "(5a, 20def, 0 power)"]
    ),
    "post": Target(try_post, lambda: _POSTS),
    "soldiers": Target(try_soldiers, lambda: ["0 0 0 5 5 10 20 20 20 20", "[100.0" + ", 0" * 9 + "]"]),
    "faces": Target(lambda data: Rolls.parse({"faces": text_of(data)}), lambda: ["14, 3, 00 7"]),
    "halves": Target(lambda data: parse_halves(text_of(data), 20), lambda: ["2", "1.5", "2½"]),
    "report": Target(try_report, lambda: _REPORTS),
    "duration": Target(try_duration, lambda: ["7d", "90 minutes", "2w"]),
    "time": Target(try_time, lambda: ["2027-01-10T18:00:00.5+05:30", "2027-04-04 2:45", "2999-12-31 23:59 UTC"]),
    "envelope": Target(try_envelope, lambda: [sealed()]),
    "armour": Target(try_armour, lambda: [f"[code]{sealed()}[/code]", sealed().replace("\n", "<br>\n&gt; ")]),
    "plaintext": Target(try_plaintext, lambda: [PLAINTEXT.decode().strip()]),
    "sheet": Target(try_sheet, lambda: _SHEETS),
    "results": Target(try_results, lambda: _RESULTS),
    "messages": Target(try_messages, lambda: _MESSAGES),
    "issue": Target(try_issue, lambda: _ISSUES),
    "news": Target(try_news, lambda: _NEWS),
    "keys": Target(
        try_keys, lambda: ["name=Vex\ncombo=06: Up, 71: Beam", 'name=Vex\ncombos=[{ number = 6, name = "Up" }]']
    ),
    "league": Target(lambda data: try_league(data, played=False), lambda: league_samples(played=False)),
    "stored": Target(lambda data: try_league(data, played=True), lambda: league_samples(played=True)),
}


def stretched(data: bytes) -> bytes | None:
    """Now and then, `data` with one piece repeated to the size of a player's file: that shows up quadratic time."""
    chance = Random(sha256(data).digest())
    if not data or chance.randrange(ONE_STRETCHED_IN):
        return None
    start = chance.randrange(len(data))
    piece = data[start : start + chance.choice((1, 1, 2, 4, 8, 32))]
    return data[:start] + piece * ((limits.PLAYER_FILE_BYTES - len(data)) // len(piece)) + data[start:]


def attempt(target: Target, data: bytes) -> None:
    for form in (data, stretched(data)):
        if form is not None:
            started = time.process_time()
            with suppress(Problem, Problems, Faults):
                target.read(form)
            if (seconds := time.process_time() - started) > SLOWEST_SECONDS:
                raise TimeoutError(f"{len(form):,} bytes took {seconds:.0f} s: {form[:300]!r}")


def fuzz(name: str, options: Sequence[str]) -> None:
    atheris = import_module("atheris")
    atheris.Setup([name, *options], lambda data: attempt(TARGETS[name], data))
    atheris.Fuzz()


def run(name: str, seconds: int, folder: Path) -> bool:
    """Whether nothing was found."""
    corpus, log = folder / name / "corpus", folder / name / "log.txt"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(TARGETS[name].samples()):
        (corpus / f"sample-{number}").write_bytes(sample.encode())
    options = (f"-max_total_time={seconds}", "-timeout=60", "-max_len=4096", f"-artifact_prefix={log.parent}/")
    dictionary = folder / name / "words.txt"
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped), encoding="ascii")
    with log.open("wb") as output:
        command = [sys.executable, "-c", _START, __file__, name, *options, f"-dict={dictionary}", str(corpus)]
        code = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
    lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
    print(f"{name}: FAILED, see {log}" if code else f"{name}: {lines[-1]}", flush=True)
    return not code


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=60, help="for each target (default: 60)")
    default = Path(tempfile.gettempdir(), "fightcard-fuzz")
    parser.add_argument("--folder", type=Path, default=default, help=f"for corpora and crashes (default: {default})")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.targets if name not in TARGETS]:
        parser.error(f"there is no target {unknown[0]}: choose from {', '.join(TARGETS)}")
    if arguments.seconds < 1:
        parser.error("give each target at least 1 second")
    passed = [run(name, arguments.seconds, arguments.folder) for name in arguments.targets or TARGETS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
