"""The links and pictures of the host's pages, however their editor wrote them, as addresses on the site."""

from __future__ import annotations

import html
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from urllib.parse import quote, unquote, urlsplit

from fightcard.core import limits
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.text import normalised, shown
from fightcard.league.model import League
from fightcard.league.toml_text import Unreadable
from fightcard.reports import addresses

# This stands for the site's root in a post's links, until it is known which page shows them.
ROOT = "fightcard-site-root"
_TAG = re.compile(r"<!--.*?(?:-->|$)|<[a-z][^<>]*>", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+)""")
_PELICANS = re.compile(r"(?:[{|]|%7B)(\w+)(?:[}|]|%7D)", re.IGNORECASE)
_ELSEWHERE = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:|//|[#?]|$", re.IGNORECASE)
# These pages are known by their shape alone, since they come and go as a tournament is played, and time must not break
# a build.
_GENERATED = re.compile(
    r"tournaments/(?P<tournament>[^/]+)/(?:\w+\.\w+|(?:schedule|crosstable|roster|rulings|rules|sign-up|day\d+-bout\d[^/]*)/.+)"
    r"|fighters/(?P<fighter>[^/]+)/.+|(?:arcade|rules|ratings|rankings|theme)/.+"
)
# The Markdown library searches the rest of the text from each of these.
_UNCLOSED = re.compile(r"\[[^\[\]]*+(?!\])|\([^()]*+(?!\))|<[^<>]*+(?!>)")


def check_brackets(text: str) -> None:
    """Raise Unreadable for a text that Markdown would take minutes over."""
    if past := next(islice(_UNCLOSED.finditer(text), limits.OPEN_BRACKETS, None), None):
        message = f"more than {limits.OPEN_BRACKETS} brackets are left open, the most allowed"
        raise Unreadable(text.count("\n", 0, past.start()) + 1, message, "close or remove the extra brackets")


class Links:
    def __init__(self, league: League, posts: Mapping[str, str], files: Iterable[str], withheld: set[str]) -> None:
        """Index what links may lead to.

        `posts` gives each post's address by its file, from content/, and those at `withheld` are not yet published.
        """
        fixed = [address for name, address in vars(addresses).items() if name.isupper() and isinstance(address, str)]
        known = {**{address: address for address in (*fixed, *posts.values(), *files)}, **posts}
        self._known = {normalised("NFC", path): address for path, address in known.items()}
        self._league, self._posts, self._withheld = league, posts, withheld
        # These may stand before the site's root in a link from /.
        url, repository = league.settings.url or "", league.settings.repository or ""
        self._tops = ("content", urlsplit(url).path.strip("/"), repository.rpartition("/")[2])

    def resolved(self, text: str, source: str, complain: Callable[[str, str], None] | None) -> tuple[str, set[str]]:
        """Return the HTML of the post `source` with its links from ROOT, and the addresses that they lead to.

        With nobody to `complain` to, a link that leads nowhere becomes plain text.
        """
        linked = set()

        def attribute(found: re.Match[str]) -> str:
            name, link = found[1].lower(), html.unescape(found[2].strip("\"'")).strip()
            if not (name in ("href", "src", "poster", "data", "srcset") or _PELICANS.match(link)):
                return found[0]
            links = []
            for one in link.split(",") if name == "srcset" and not link.startswith("data:") else [link]:
                one, _, size = one.strip().partition(" ") if name == "srcset" else (one, "", "")
                if not _ELSEWHERE.match(one):
                    try:
                        address, rest = self._find(one, source)
                    except Problem as problem:
                        if not complain:
                            return ""
                        complain(problem.message, problem.remedy)
                        continue
                    if address in self._withheld:
                        return ""
                    linked.add(address)
                    one = f"{ROOT}/{quote(address)}{rest}"
                links.append(f"{one} {size}".strip())
            return f'{name}="{html.escape(", ".join(links))}"' if ROOT in "".join(links) else found[0]

        embedded = re.search(r"!\[\[[^\]\n]{1,200}\]\]", re.sub(r"(?s)<code.*?(</code>|$)", "", text))
        if embedded and complain:
            complain(f"{shown(embedded[0])} is not Markdown", "write it as ![what it shows](../images/logo.png)")
        return _TAG.sub(lambda tag: tag[0] if tag[0][1] == "!" else _ATTRIBUTE.sub(attribute, tag[0]), text), linked

    def _find(self, link: str, source: str) -> tuple[str, str]:
        """Return a link's address and the query or fragment that follows it, or raise Problem."""
        marked = _PELICANS.match(link)
        kind, written = (marked[1], link[marked.end() :]) if marked else ("", link)
        if kind in ("tag", "category", "author", "index"):
            return addresses.HOME if kind == "index" else addresses.NEWS, ""
        if kind not in ("", "filename", "static", "attach"):
            raise Problem(f"`{{{kind}}}` is not a link that Pelican knows", "write {filename} or {static}")
        path = re.split("[?#]", written)[0]
        # A file's name may itself hold a % or a #.
        for name, rest in ((unquote(path), written[len(path) :]), (path, written[len(path) :]), (unquote(written), "")):
            for place in self._places(normalised("NFC", name.replace("\\", "/")), source):
                if address := self._address(place) or self._address(posixpath.join(place, "index.html")):
                    return address, rest
        remedy = "link to a page as ../pages/about.md, to a picture as ../images/logo.png, and elsewhere with https://"
        message = f"this links to {shown(written)}, and there is no such file or page"
        raise Problem(message, did_you_mean(unquote(path).lstrip("./"), self._known, remedy))

    def _places(self, path: str, source: str) -> list[str]:
        """Return what a path may mean, from the root: an editor goes by the post's file, and a browser by its
        address.
        """
        if path.startswith("/"):
            paths = [path, *(f"{path}/".removeprefix(f"/{top}/") for top in self._tops)]
        else:
            paths = [posixpath.join(posixpath.dirname(start), path) for start in (source, self._posts[source], "")]
        return [posixpath.normpath(f"./{one}") for one in paths]

    def _address(self, place: str) -> str | None:
        place = place.removeprefix("./")
        found, tournaments = _GENERATED.fullmatch(place), self._league.tournaments
        if place in self._known or not found or "." not in posixpath.basename(place):
            return self._known.get(place)
        fighters = (fighter for tournament in tournaments.values() for fighter in tournament.roster)
        return place if found["tournament"] in (None, *tournaments) and found["fighter"] in (None, *fighters) else None
