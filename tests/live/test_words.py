"""A whole chess league speaks the club's words, leaves what users wrote alone, and shows no false date."""

import html
import json
import re

import pytest

from fightcard.core.vocabulary import Vocabulary
from fightcard.league.presets import PRESETS
from fightcard.league.words import OwnWords
from tests.support.evenings import NO_DATE, NOW, Evening
from tests.support.leagues import Sandbox, after

OURS = re.compile(
    r"(?<![\w/=#.-])(?:[Ff]ight(?:er)?s?|[Ff]ought|[Mm]atchdays?|[Bb]outs?)(?![\w/=-])"
    r"|\bArcade\b|Played Elsewhere|Day \d"
)
NAME, BIO, REASON = "The Fighter", "A fighter who lives for matchday", "The bout's clock was wrong."
CONTACT = "See https://example.org/me, and ask for the fighter"
NEWS = "Every <em>fighter</em> enjoyed the bout."
THEIRS = (NAME, BIO, REASON, "Every fighter enjoyed the bout.", "Fight night", "ask for the fighter")
READ = (".html", ".svg", ".atom.xml", ".ics", ".js")
PLAYERS = (NAME, "Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def read(path, data):
    """Return what a person would read of one of the site's files."""
    text = data.decode("utf-8-sig")
    if path.endswith(".js"):
        value = json.loads(text[text.index("=") + 1 :].strip().rstrip(";"))
        if not isinstance(value, str):
            return value["bbcode"] + value["markdown"] if "/forum/" in path or "post-" in path else ""
        text = value
    text = re.sub(r"<(script|style|code|pre)\b.*?</\1>|</?em>", "", text.replace("\r\n ", ""), flags=re.DOTALL)
    spoken = re.findall(r'\s(?:title|aria-label|placeholder|alt|content)="([^"]*)', text)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", text), *spoken]))


@pytest.fixture(scope="module")
def chess(tmp_path_factory):
    """The site and all that was printed, with a tournament that is over, one under way, and one still to start."""
    league, said = Sandbox(tmp_path_factory.mktemp("chess")), {}

    def run(*words):
        said[" ".join(words)] = (ran := league.run(*words, now=NOW)).text
        return ran

    def play(name, most=99):
        [cup] = league.run("status", name, "--json", now=NOW).json["tournaments"]
        ready = [one for one in cup["matches"] if one["state"] != "played" and all(one["fighters"])]
        for match in ready[:most]:
            run("result", name, *map("{}={}".format, match["fighters"], (1, 0))).ok()
        return cup, ready

    for name, formats in (("over", ["knockout"]), ("now", ["swiss", "double-elimination"]), ("soon", ["round-robin"])):
        run("new", name, "--preset", "chess", "--live", "--fighters", "7", *(f"--format={one}" for one in formats)).ok()
        for player in PLAYERS:
            run("add", name, player, *([f"bio={BIO}", f"contact={CONTACT}"] if player == NAME else [])).ok()
    season = {"name": "Season", "tournaments": ["over"], "points": [3, 2]}
    league.write("content/league.toml", {"name": "Club", "url": "https://example.org/club/", "rankings": [season]})
    league.write("content/news/first.md", f"Title: Fight night\nDate: 2020-01-01\n\n{NEWS}\n")
    run("start", "over").ok()
    while play("over")[1]:
        pass
    run("start", "now").ok()
    run("next", "now").refused()
    (first, *_) = play("now")[1]
    run("rule", "score", "now", first["id"], *map("{}=0.5".format, first["fighters"]), "--reason", REASON, "--yes").ok()
    run("rule", "withdraw", "now", "Flo", "--reason", "Gone home.", "--yes").ok()
    run("next", "now").ok()
    played, lone, _ = play("now", 1)[1]
    run("rule", "rematch", "now", played["id"], "--reason", "Wrong colours.", "--yes").ok()
    score = dict(zip(lone["fighters"], (1, 0), strict=True))
    league.write(f"content/tournaments/now/reports/{lone['id']}/{lone['fighters'][0]}.toml", {"score": score})
    for words in (["status"], ["verify"], ["verify", "now", first["id"]], ["verify", "now", lone["id"]], ["run"]):
        run(*words).ok()
    run("recap", "now", first["id"], "--standings", "--roster", "--missing", "--rankings").refused()
    run("recap", "now", first["id"], "--standings", "--roster", "--missing").ok()
    run("recap", "soon", "--roster").ok()
    run("recap", "--rankings").ok()
    files = {path.removeprefix("output/"): data for path, data in league.files().items() if path.startswith("output/")}
    return {path: data for path, data in files.items() if not path.startswith(("theme/", "."))}, said


@pytest.fixture(scope="module")
def texts(chess):
    site, said = chess
    return {path: read(path, data) for path, data in site.items() if path.endswith(READ)} | said


def our_words_in(texts):
    found = {}
    for place, text in texts.items():
        ours = re.sub("|".join([*map(re.escape, THEIRS), "`[^`]*`"]), "", text.replace("\\", ""))
        found |= {ours[max(one.start() - 30, 0) : one.end() + 20]: place for one in OURS.finditer(ours)}
    return found


def test_nothing_says_fighter_matchday_or_bout(texts):
    assert not our_words_in(texts)


def test_it_says_the_clubs_words_and_what_users_wrote(texts):
    assert {"Players", "Chess", "Round", "Board"} <= set(texts["tournaments/now/index.html"].split())
    assert "Players" in texts["index.html"]
    assert "Chess" in texts["rules/index.html"]
    assert BIO in texts["fighters/the-fighter/index.html"]
    assert REASON in texts["tournaments/now/rulings/index.html"]
    assert "Every fighter enjoyed the bout." in texts["news/first/index.html"]
    assert NAME in texts["tournaments/soon/forum/roster.js"]
    changed = re.compile(
        "ask for the player|The Player|A player who lives|The board's clock|Match night|Every player enjoyed"
    )
    assert not [place for place, text in texts.items() if changed.search(text)]


def test_ids_addresses_and_json_stay(chess):
    site, _ = chess
    cup = next(one for one in json.loads(site["data/league.json"])["tournaments"] if one["id"] == "now")
    assert (cup["game"], cup["fighters"]["the-fighter"]) == ("reported", NAME)
    assert {"id": "day1-bout1", "matchday": 1, "title": "Matchday 1"}.items() <= cup["matches"][0].items()
    assert b'class="bout" href="../../tournaments/now/day2-bout' in site["tournaments/now/index.html"]
    assert site["tournaments/now/matches.csv"].decode("utf-8-sig").startswith("match,matchday,")


def test_live_play_shows_no_deadline(chess, texts):
    site, said = chess
    everything = {path: data.decode(errors="replace") for path, data in site.items()} | said
    found = {place: NO_DATE.search(text) for place, text in everything.items()}
    assert not {place: one.string[max(one.start() - 80, 0) : one.end()] for place, one in found.items() if one}
    overview = texts["tournaments/now/index.html"]
    assert overview.count("host’s machine") == 1
    assert "ractice" not in overview
    own = (
        place
        for place in texts
        if place.startswith("tournaments/") and place.endswith(".html") and "/rules/" not in place
    )
    assert not [place for place in own if re.search("[Dd]eadline(?!s, and)|[Rr]eveal", texts[place])]


def test_a_chess_league_by_post_says_its_words_too(league):
    words = {"game_name": "Chess", "words": {"fighter": "player", "matchday": "round", "bout": "board"}}
    cup = league.reported(5, stages=[{"format": "round-robin", "advance": 2}, {"format": "knockout"}], **words)
    league.resolve(after(0))
    for matchday in (1, 2):
        cup.hand_in(matchday)
    cup.rule("award", after(0), match="day1-bout1")
    cup.rule("withdraw", after(2), fighter="ember", from_matchday=4)
    cup.rule("postpone", after(2), from_matchday=5, by="7d")
    cup.rule("postpone", after(2, 3), match="day5-bout1", deadline=after(12))
    said = {command: league.run(command, now=after(3)).ok().text for command in ("run", "status")}
    site = {
        path: read(path, data)
        for path, data in league.files().items()
        if path.startswith("output/") and path.endswith(READ) and "/theme/" not in path
    }
    assert not our_words_in(site | said)


@pytest.mark.parametrize("preset", [name for name, preset in PRESETS.items() if preset.game == "reported"])
def test_every_preset_of_a_game_played_elsewhere_has_words(league, preset):
    league.run("new", "cup", "--preset", preset, "--live").ok()
    assert "0 players signed up" in league.run("status").ok().out


def test_a_mixed_league_keeps_our_words_on_the_pages_that_it_shares(league):
    Evening(league, 2, {"format": "round-robin"}, game_name="Go <9x9>", words={"fighter": "athlete"}).start()
    league.duel(2, stages=[{"format": "knockout"}])
    league.run("run", now=after(0)).ok()
    site = {path: read(path, data) for path, data in league.files().items() if path.endswith(".html")}
    assert "2 athletes" in site["output/tournaments/club/index.html"]
    assert "Go <9x9>" in site["output/rules/index.html"]
    assert "2 fighters" in site["output/tournaments/winter/index.html"]
    assert "Fighters" in site["output/index.html"]


@pytest.mark.parametrize(
    ("words", "text", "said"),
    [
        ({"fighter": "Athlete"}, "A fighter's fighters, about a bout", "An athlete's athletes, about a bout"),
        ({"fighter": "person/people", "bout": "match"}, "Fighters, 2 bouts", "People, 2 matches"),
        (
            {"fighter": "entry", "matchday": "bout", "bout": "unit"},
            "fighters, matchday, a bout",
            "entries, bout, a unit",
        ),
        (
            {"matchday": "round"},
            "`matchday` --matchday day1-bout2 a/matchday",
            "`matchday` --matchday day1-bout2 a/matchday",
        ),
    ],
)
def test_a_word_takes_its_capital_its_plural_and_its_article(words, text, said):
    assert Vocabulary(OwnWords.parse(words).swaps).say(text) == said


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"words": {"fighter": "<b>"}}, "is not a word"),
        ({"words": {"fighter": ""}}, "tournament.toml:"),
        ({"words": {"round": "week"}}, "`round` is not a key here"),
        ({"game_name": "Chess"}, "has a name already"),
    ],
)
def test_wrong_words_are_refused(league, config, cause):
    league.duel(**config)
    league.run("check").refused(cause)


def test_the_words_can_change_after_the_draw(league):
    evening = Evening(league, 2, {"format": "knockout"}).start().play_out()
    evening.do("configure", "game_name=Chess", "words.fighter=player").ok()
    evening.check()
