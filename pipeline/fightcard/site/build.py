"""Builds the site: Pelican reads the host's pages, and one Generator adds the league's."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import TemplateError

from fightcard.core.faults import Fault, Faults
from fightcard.gate.audit.report import AuditReport
from fightcard.league.model import League
from fightcard.referee.league_state import LeagueState
from fightcard.site import engine, posts
from fightcard.site.contents import parts, theme_files
from fightcard.site.exports.sitemap import sitemaps
from fightcard.site.hosts_own import ANOTHER_ADDRESS, Addresses, hosts_items, unfit_template
from fightcard.site.model import Site
from fightcard.site.post_headers import READERS
from fightcard.site.theme import BUILT_IN, Theme
from fightcard.site.writer import SiteWriter


def build_site(
    league_state: LeagueState, root: Path, folder: Path, preview: bool = False, audit: AuditReport | None = None
) -> None:
    """Fill the fresh `folder`. Raises Faults for what is wrong in the host's pages or theme."""
    root = root.resolve()
    site = Site(league_state, Theme(root), posts.Posts(), preview, audit)
    with engine.contained() as complaints:
        complaints.faults += site.theme.faults()
        _Publisher(_settings(root, folder.resolve(), league_state.league, league_state.now, complaints, site)).run()


def read_posts(root: Path, league: League, now: datetime) -> posts.Posts:
    """Read the host's pages and news as a build would, without writing anything, or raise Faults."""
    with engine.contained() as complaints:
        settings = _settings(root.resolve(), root.resolve() / "output", league, now, complaints, None)
        _Publisher(settings).run()
    read: posts.Posts = settings["POSTS"]
    return read


def _settings(
    root: Path, output: Path, league: League, now: datetime, complaints: engine.Complaints, site: Site | None
) -> dict[str, Any]:
    ours = {"READERS": READERS, "LEAGUE": league, "NOW": now, "COMPLAINTS": complaints, "SITE": site}
    return engine.settings(root / "content", BUILT_IN, output, league.settings.timezone) | ours


class _Publisher(engine.pelican.Pelican):  # type: ignore[misc]
    def _get_generator_classes(self) -> list[type]:
        """Name our generators here rather than by a signal, whose receivers are shared by the whole process."""
        return [posts.NewsReader, posts.PagesReader, LeagueGenerator]


class LeagueGenerator(engine.generators.Generator):  # type: ignore[misc]
    def generate_context(self) -> None:
        settings, complaints = self.settings, self.settings["COMPLAINTS"]
        settings["POSTS"] = posts.collect(self.context, settings["LEAGUE"], settings["NOW"], complaints)
        if complaints.faults:
            raise Faults(complaints.faults)

    def generate_output(self, writer: object) -> None:
        if (site := self.settings["SITE"]) is None:
            return
        site.posts = self.settings["POSTS"]
        out = SiteWriter(site, Path(self.output_path))
        for item in theme_files(site):
            out.write(item)
        out.write_parts(parts(site))
        for item in list(sitemaps(site, out.written)):
            out.write(item)
        if faults := list(_write_hosts_own(site, out)):
            raise Faults(faults)


def _write_hosts_own(site: Site, out: SiteWriter) -> Iterator[Fault]:
    """Write the host's own files last, so that an address which is taken is the fault of a file that the host can
    fix.
    """
    addresses = Addresses(out.written, out.renderer)
    for source, item in hosts_items(site):
        if fault := addresses.claim(source, item):
            yield fault
            continue
        try:
            out.write(item)
        except (FileExistsError, NotADirectoryError, IsADirectoryError):
            yield Fault(source, f"the address {item.path} is taken by another file or folder", ANOTHER_ADDRESS)
        except TemplateError as error:
            yield unfit_template(source, error)
