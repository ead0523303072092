"""The audit's page, for a site that is built with its report."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.gate.audit.report import grouped
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import Page


def pages(site: Site) -> Iterator[Page]:
    if report := site.audit:
        # A finding may name a match or a tournament that is gone, and so has no page.
        links = {
            (state.id, str(match.id)): at.match(state.id, match.id) for state in site.states for match in state.matches
        }
        context = {"findings": grouped(report.findings), "notes": grouped(report.notes), "links": links}
        yield Page(at.AUDIT, "audit/index.html", "Audit", context, "What the league’s git history shows.")
