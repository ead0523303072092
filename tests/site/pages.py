"""Reads a built site as a crawler would."""

import posixpath
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit


class Parsed(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.ids, self.links, self.tags, self._text = [], [], [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes[key] for key in ("href", "src") if key in attributes]

    def handle_data(self, data):
        self._text.append(data)

    @property
    def text(self):
        return " ".join("".join(self._text).split())


def text_of(site, folder):
    return Parsed(site / folder / "index.html").text


def link_problems(site):
    files = {file.relative_to(site).as_posix(): file for file in site.rglob("*") if file.is_file()}
    pages = {path: Parsed(file) for path, file in files.items() if path.endswith(".html")}
    problems = [f"{path} repeats an id" for path, page in pages.items() if len(page.ids) != len(set(page.ids))]
    for path, page in pages.items():
        for link in page.links:
            parts = urlsplit(link)
            target = posixpath.normpath(posixpath.join(path, "..", unquote(parts.path))) if parts.path else path
            if parts.scheme:
                continue
            if target not in files or (parts.fragment and parts.fragment not in pages[target].ids):
                problems.append(f"{path} links to {link}")
    return problems
