"""The Super Combo gallery."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from fightcard.games.deathmatch.pages.art import combo_art
from fightcard.games.deathmatch.pages.statistics import ComboStory, combo_stories
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, Page, data_script, paginate

COMBOS_A_PAGE = 96


class Exhibit(NamedTuple):
    """`picture` is the address of the host's own image. One that a roster names and the league lacks is None."""

    story: ComboStory
    owner: str
    anchor: str
    address: str
    picture: str | None

    @property
    def art(self) -> Markup:
        return combo_art(self.story.name, self.story.number)


def exhibits(site: Site) -> list[Exhibit]:
    made: list[Exhibit] = []
    seen: Counter[str] = Counter()
    stories = combo_stories(site.states, site.statistics.fought)
    # Those that landed come first, and those that were never thrown last.
    for story in sorted(stories, key=lambda story: (-story.landed, not story.throws)):
        anchor = f"combo-{story.number:02}-{story.fighter}"
        seen[anchor] += 1
        anchor += f".{seen[anchor]}" if seen[anchor] > 1 else ""
        address = f"{at.paged(at.COMBOS, len(made) // COMBOS_A_PAGE + 1)}#{anchor}"
        picture = f"images/{story.image}"
        owner = site.statistics.careers[story.fighter].name
        made.append(Exhibit(story, owner, anchor, address, picture if picture in site.posts.files else None))
    return made


def gallery_pages(gallery: list[Exhibit]) -> Iterator[Page | File]:
    board: list[list[Exhibit]] = [[] for _ in range(100)]
    for exhibit in gallery:
        board[exhibit.story.number].append(exhibit)
    context = {"board": board, "states": Counter(exhibit.story.state for exhibit in gallery), "total": len(gallery)}
    about = "Every fighter’s Super Combos: which landed, which missed, and who owns each number."
    yield from paginate(Page(at.COMBOS, "combos.html", "Super Combos", context, about), gallery, COMBOS_A_PAGE)
    if len(gallery) > COMBOS_A_PAGE:
        index = [
            (f"{story.number:02}", story.name, owner, story.state, address) for story, owner, _, address, _ in gallery
        ]
        yield data_script(at.COMBOS_INDEX, "fightcardCombos", index)
