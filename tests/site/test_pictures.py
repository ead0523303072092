"""The picture that a chat shows for a link to a tournament."""

import pytest

from fightcard.site.pictures import drawable
from tests.site.pages import Parsed
from tests.support.leagues import after


def preview(league, now, page="index.html"):
    league.run("run", now=now).ok()
    folder = league.root / "output/tournaments/club"
    (address,) = (tag["content"] for _, tag in Parsed(folder / page).tags if tag.get("property") == "og:image")
    return address, (folder / "picture.png").read_bytes()


@pytest.mark.parametrize("stage", [{"format": "swiss", "matchdays": 2}, {"format": "double-elimination"}])
def test_a_tournament_has_one_picture_whose_address_changes_with_it(league, stage):
    league.write("content/league.toml", {"name": "Harbour", "url": "https://league.example/"})
    cup = league.reported(16, stages=[stage])
    address, picture = preview(league, after(0))
    assert address.startswith("https://league.example/tournaments/club/picture.png?v=")
    assert picture.startswith(b"\x89PNG")
    assert preview(league, after(0), "sign-up/index.html") == (address, picture)
    cup.hand_in(1)
    later_address, later_picture = preview(league, after(1))
    assert (later_address != address, later_picture != picture) == (True, True)
    assert len(list((league.root / "output").rglob("*.png"))) == 1


def test_a_name_that_the_font_lacks_is_spelled_and_never_drawn_as_boxes():
    assert [drawable(name) for name in ("Иван Ørn", "Ann 😀", "さくら")] == ["Иван Ørn", "Ann", "sakura"]
