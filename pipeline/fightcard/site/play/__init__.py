"""The pages that players hand in from."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.play.openings import openings
from fightcard.site.play.sign_up import sign_up_form


def pages(site: Site) -> Iterator[Page]:
    open_now = [found for state in site.states if (found := openings(state))]
    about = f"Sign up, hand in orders and vote in {site.settings.name}, with nothing to install."
    yield Page(at.PLAY, "play/index.html", "Play", {"open_now": open_now}, about)
    for state in site.states:
        context = {"view": site.views[state.id], "state": state, "form": sign_up_form(site, state)}
        yield Page(at.sign_up(state.id), "play/sign_up.html", f"Sign up for {state.tournament.config.name}", context)
