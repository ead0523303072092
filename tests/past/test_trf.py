import subprocess
import sys

import pytest

from fightcard.site.exports.report import report_file
from tests.support.chess import ChessEvent

ROUNDS = {
    "Lee, Ann": ("2.5", 1, "3 w 1", "2 b =", "0 - U"),
    "Müller, Jörg": ("2.0", 2, "4 b 1", "1 w =", "0 - H"),
    "Cy": ("1.0", 4, "1 b 0", "4 - +", "4 w 0"),
    "Di": ("1.0", 3, "2 w 0", "3 - -", "3 b 1"),
}
GAMES = [
    (1, ["lee-ann", "cy"], [1, 0], "lee-ann", "win"),
    (1, ["di", "muller-jorg"], [0, 1], "muller-jorg", "win"),
    (2, ["muller-jorg", "lee-ann"], [0.5, 0.5], None, "draw"),
    (2, ["cy", "di"], [1, 0], "cy", "forfeit"),
    (3, ["cy", "di"], [0, 1], "di", "win"),
    (3, ["lee-ann", None], None, "lee-ann", "bye"),
    (3, ["muller-jorg", None], None, None, "bye"),
]


def trf(width=lambda name: 33):
    lines = ["012 Spring Swiss", "042 2019/03/01", "052 2019/03/15", "102 An Arbiter"]
    for number, (name, (points, rank, *rounds)) in enumerate(ROUNDS.items(), 1):
        played = "".join(f"  {one.replace('0 -', '0000 -'):>8}" for one in rounds)
        lines.append(f"001 {number:4} m    {name:{width(name)}} {2000 - number} ENG{'':24}{points:>4} {rank:4}{played}")
    return "\n".join([*lines, f"132{'':88}19/03/01  19/03/08  19/03/15", ""])


@pytest.mark.parametrize(
    "data",
    [
        trf(),
        trf().replace("\n", "\r"),
        trf().replace("\n", "  \r\n").encode("cp1252"),
        trf(lambda name: 33 - (len(name.encode()) - len(name))).encode("utf-8-sig"),
    ],
    ids=["plain", "CR", "Windows", "aligned by bytes"],
)
def test_rounds_colours_byes_forfeits_and_places_are_kept(bring, data):
    assert bring.games(data) == GAMES
    state = bring.league.league_state().states["old"]
    assert state.placings == {"lee-ann": 1, "muller-jorg": 2, "di": 3, "cy": 4}
    assert [row.tally.points for row in state.table] == [2.5, 2, 1, 1]
    assert sorted({match.dated.day for match in state.matches}) == [1, 8, 15]
    entry = state.tournament.entry("muller-jorg")
    assert (state.tournament.config.name, entry.name, entry.rating) == ("Spring Swiss", "Müller, Jörg", 1998)


def test_ranks_that_only_repeat_the_starting_numbers_crown_nobody(bring):
    text = trf().replace("1.0    4", "0.0    3").replace("1.0    3", "2.0    4")
    bring(text.replace("4 - +", "4 - -").replace("3 - -", "3 - +")).ok()
    assert bring.league.league_state().states["old"].placings["cy"] == 4


def test_three_points_for_a_win_are_found_from_the_totals(bring):
    text = trf().replace(" 2.5 ", " 7.0 ").replace(" 2.0 ", " 5.0 ").replace(" 1.0 ", " 3.0 ")
    assert "A win earns 3, and a draw 1." in bring(text).ok().text


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("   1 b 0", "   1 b 1", 5, "does not fit"),
        ("   1 b 0", "   1 w 0", 5, "does not fit"),
        ("   3 w 1", "   9 w 1", 5, "whose own line does not have it"),
        ("   3 w 1", "   3 w ?", 5, "unknown result"),
        ("Cy  ", "Cy", 7, "columns"),
        (" 2.5 ", " 9.5 ", 5, "add up to 2.5"),
        ("001    4", "001    3", 8, "has number 3 too"),
        ("2019/03/01\n052 2019/03/15", "01/03/2019\n052", 2, "day/month"),
    ],
)
def test_a_file_at_odds_with_itself_is_refused_by_its_line(bring, old, new, line, cause):
    bring.refused(trf().replace(old, new), f"results.txt:{line}", cause)


def test_our_own_report_file_comes_back_whole(bring, league):
    event = ChessEvent(league, 11, 5).play_eventfully()
    report = report_file(event.state)
    assert "New to the league" not in bring(report).ok().out
    again = league.league_state().states["old"]
    assert again.placings == event.state.placings
    points = [{row.fighter: row.tally.points for row in state.table} for state in (again, event.state)]
    assert points[0] == points[1]

    def games(name):
        played = (game for game in bring.stored(name) if all(game[1]))
        return sorted((day, fighters, score or [], winner or "") for day, fighters, score, winner, _ in played)

    assert games("old") == games("open")


def test_an_event_that_the_library_generates_reads_with_its_totals(bring, tmp_path):
    command = [sys.executable, "-m", "gacrux.tournamentgenerator", "-g", "1", "-p", "16", "-n", "5", "-o", "T%d.trf"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text = (tmp_path / "T0000.trf").read_text()
    assert "do not follow the points" in bring(text, "--date", "2019-03-01 12:00").ok().text
    totals = sorted(float(line[80:84]) for line in text.splitlines() if line.startswith("001"))
    assert sorted(row["points"] for row in bring.json()["standings"]) == totals
