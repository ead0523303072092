"""The site as a map from an address to what makes it, for a server that makes a file only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterator

from jinja2 import TemplateError

from fightcard.core.faults import Faults
from fightcard.site import addresses as at
from fightcard.site.contents import Part, league_parts, parts, theme_files, tournament_parts
from fightcard.site.exports.sitemap import sitemaps
from fightcard.site.hosts_own import Addresses, hosts_items, unfit_template
from fightcard.site.model import Site
from fightcard.site.page import Item
from fightcard.site.renderer import Renderer


class SiteMap:
    """Gives the same bytes that a build writes. It lists only the parts of the site that can hold an address."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.renderer = Renderer(site)
        self._listed: dict[Part, dict[str, Item]] = {}
        self._own_parts: dict[str, list[Part]] = {}
        self._league_parts = [Part(theme_files, (site,), (at.static("*"),)), *league_parts(site)]
        self._league_parts.append(Part(self._sitemaps, (), ("sitemap*.xml",)))
        self._made: dict[str, bytes] = {}

    def get(self, address: str) -> bytes | None:
        """Return None if the site has no such file. Raises Faults for what is wrong in the host's pages or theme."""
        if address not in self._made and (content := self._make(address)) is not None:
            self._made[address] = content
        return self._made.get(address)

    def _make(self, address: str) -> bytes | None:
        ours, content = self._find(address), None
        addresses = Addresses([address] if ours else [], self.renderer)
        for source, item in hosts_items(self.site):
            if item.path == address:
                if fault := addresses.claim(source, item):
                    raise Faults([fault])
                try:
                    content = self.renderer.content(item)
                except TemplateError as error:
                    raise Faults([unfit_template(source, error)]) from None
        return self.renderer.content(ours) if ours else content

    def _find(self, address: str) -> Item | None:
        for part in (*self._parts_of_tournament(address), *self._league_parts):
            if part.may_hold(address):
                if part not in self._listed:
                    self._listed[part] = {item.path: item for item in part.items()}
                if item := self._listed[part].get(address):
                    return item
        return None

    def _parts_of_tournament(self, address: str) -> list[Part]:
        name = at.tournament_at(address)
        if name not in self.site.league_state.states:
            return []
        if name not in self._own_parts:
            self._own_parts[name] = tournament_parts(self.site, self.site.views[name])
        return self._own_parts[name]

    def _sitemaps(self) -> Iterator[Item]:
        return sitemaps(self.site, (item.path for part in parts(self.site) for item in part.items()))
