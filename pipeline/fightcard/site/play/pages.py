"""The pages that players hand in from."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, Page, data_script
from fightcard.site.play.sign_up import sign_up_form


def play_pages(site: Site) -> Iterator[Page | File]:
    doing = "Sign up and report scores" if site.is_played_elsewhere else "Sign up, hand in orders and vote"
    about = f"{doing} in {site.settings.name}, with nothing to install."
    yield Page(at.PLAY, "play/index.html", "Play", {}, about)
    careers = site.statistics.careers.values()
    yield data_script(at.FIGHTERS_INDEX, "fightcardFighters", [(career.id, career.name) for career in careers])
    for career in careers:
        yield Page(at.next_moves(career.id), "play/next_moves.js", career.name, {"career": career})
    for state in site.states:
        context = {"view": site.views[state.id], "state": state, "form": sign_up_form(site, state)}
        yield Page(at.sign_up(state.id), "play/sign_up.html", f"Sign up for {state.tournament.config.name}", context)
