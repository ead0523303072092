"""The Super Combo gallery: what became of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from fightcard.games.deathmatch.game import Deathmatch
from fightcard.games.deathmatch.models import DeathmatchEntry
from fightcard.games.deathmatch.moments import combos_thrown
from fightcard.games.deathmatch.pages.art import combo_art
from fightcard.reports.statistics.league import Fought
from fightcard.site import addresses as at
from fightcard.site.league_view import LeagueView
from fightcard.site.page import File, Page, data_script, paginate

COMBOS_A_PAGE = 96


class Throw(NamedTuple):
    bout: Fought
    opponent: str
    landed: bool
    beat: int


@dataclass(eq=False)
class Exhibit:
    """One Super Combo, through every tournament in which its fighter had that name and number for it."""

    number: int
    fighter: str
    name: str
    owner: str
    # This is the address of the host's own image, or None if the league lacks the one that a roster names.
    picture: str | None = None
    throws: list[Throw] = field(default_factory=list)
    # This is the combo's place in the gallery.
    anchor: str = ""
    address: str = ""

    @property
    def landed(self) -> int:
        return sum(throw.landed for throw in self.throws)

    @property
    def state(self) -> str:
        return "landed" if self.landed else "missed" if self.throws else "never"

    @property
    def art(self) -> Markup:
        return combo_art(self.name, self.number)


def exhibits(site: LeagueView) -> list[Exhibit]:
    """Return the combos, with those that landed first and those that were never thrown last."""
    gallery = sorted(_by_number(site), key=lambda exhibit: (-exhibit.landed, not exhibit.throws))
    seen: Counter[str] = Counter()
    for place, exhibit in enumerate(gallery):
        anchor = f"combo-{exhibit.number:02}-{exhibit.fighter}"
        seen[anchor] += 1
        exhibit.anchor = f"{anchor}.{seen[anchor]}" if seen[anchor] > 1 else anchor
        exhibit.address = f"{at.paged(at.COMBOS, place // COMBOS_A_PAGE + 1)}#{exhibit.anchor}"
        exhibit.picture = exhibit.picture if exhibit.picture in site.posts.files else None
    return gallery


def _by_number(site: LeagueView) -> list[Exhibit]:
    """Gather the combos from the latest tournament backwards, so that the latest picture is the one shown."""
    found: dict[tuple[int, str, str], Exhibit] = {}
    entered: dict[tuple[str, str, int], Exhibit] = {}
    for state in site.states:
        for fighter, filed in state.tournament.roster.items():
            for combo in filed.value.combos if isinstance(filed.value, DeathmatchEntry) else ():
                new = Exhibit(combo.number, fighter, combo.name, site.statistics.careers[fighter].name)
                exhibit = found.setdefault((combo.number, fighter, combo.name.casefold()), new)
                if combo.image and not exhibit.picture:
                    exhibit.picture = f"images/{combo.image}"
                entered[state.id, fighter, combo.number] = exhibit
    for bout in site.statistics.fought:
        if isinstance(bout.state.tournament.game, Deathmatch):
            for side, number, landed, beat in combos_thrown(bout.fight):
                exhibit = entered[bout.state.id, bout.fighters[side], number]
                exhibit.throws.append(Throw(bout, bout.fighters[1 - side], landed, beat))
    return [found[key] for key in sorted(found)]


def gallery_pages(gallery: list[Exhibit]) -> Iterator[Page | File]:
    board: list[list[Exhibit]] = [[] for _ in range(100)]
    for exhibit in gallery:
        board[exhibit.number].append(exhibit)
    context = {"board": board, "states": Counter(exhibit.state for exhibit in gallery), "total": len(gallery)}
    about = "Every fighter’s Super Combos: which landed, which missed, and who owns each number."
    if len(gallery) > COMBOS_A_PAGE:
        rows = [(f"{each.number:02}", each.name, each.owner, each.state, each.address) for each in gallery]
        index = data_script(at.COMBOS_INDEX, "fightcardCombos", rows)
        context["index"] = index.versioned_path
        yield index
    yield from paginate(Page(at.COMBOS, "combos.html", "Super Combos", context, about), gallery, COMBOS_A_PAGE)
