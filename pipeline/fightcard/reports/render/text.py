"""Posts for a forum, and the styles that write them: plain, BBCode or Markdown."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from rich.cells import cell_len

from fightcard.core.spans import Line, Span, SpanKind, plain
from fightcard.core.text import printable
from fightcard.core.vocabulary import Vocabulary

_BOLD = (SpanKind.STRONG, SpanKind.FIGHTER, SpanKind.LAW)
_OUR_TEXT = (SpanKind.TEXT, SpanKind.STRONG, SpanKind.LINK)
# A zero-width space after these keeps a forum from making a mention or a link of a name.
ZERO_WIDTH = "\u200b"
_LIVE = r"@|:(?=//)|\bwww(?=\.)"
# An escape inside such a handle would keep the forum from recognising it.
_PLAIN_HANDLE = re.compile(r"(?!www\.)[^\W_]+(?:[_.-][^\W_]+)*")
# A handle calls one player, never a whole forum.
_CROWD = re.compile(r"everyone|here|(?:all|channel|room|staff|admins|moderators)\b|trust_level_", re.IGNORECASE)
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[\\W_]*[{_RIGHT_TO_LEFT}])*")
_WEB = re.compile(r"https?://[^\s/?#\\]\S*", re.IGNORECASE | re.ASCII)
# No style changes such text, and nearly all of a fight's text is like it. Escaping it took an eighth of a large run.
_HARMLESS = re.compile("[{0}]*(?:(?:: |[wW](?![wW]))[{0}]*)*".format("a-vx-zA-VX-Z0-9 ,.;!?'’()+=−×·-"))


@dataclass(slots=True)
class Heading:
    line: Line


@dataclass(slots=True)
class Bullets:
    """A list in which each item is a line followed by any notes that go under it."""

    items: Sequence[Sequence[Line]]
    # Small print is left out where a post must be short.
    is_small_print: bool = False


@dataclass(slots=True)
class Table:
    """A table whose first row is the heading. `narrow` lists the columns for a phone, with the names last."""

    rows: Sequence[Sequence[Line]]
    narrow: Sequence[int] = (0, -1, 1)


# A bare line is a paragraph.
Block = Line | Heading | Bullets | Table


class ForumPost(NamedTuple):
    """A post that any style can write.

    A spoiler hides the `body` if it tells of results, but never the `title` or the `notes`.
    """

    title: Line
    notes: Sequence[Line]
    body: Sequence[Block]
    tells_results: bool = True

    def in_words(self, words: Vocabulary) -> ForumPost:
        """Return this post in a club's own words."""
        if not words.swaps:
            return self

        def said(line: Line) -> Line:
            return tuple(span._replace(text=words.say(span.text)) if span.kind in _OUR_TEXT else span for span in line)

        def block_said(block: Block) -> Block:
            if isinstance(block, Bullets):
                return Bullets([list(map(said, item)) for item in block.items], block.is_small_print)
            if isinstance(block, Table):
                return Table([list(map(said, row)) for row in block.rows], block.narrow)
            return Heading(said(block.line)) if isinstance(block, Heading) else said(block)

        return ForumPost(said(self.title), [*map(said, self.notes)], [*map(block_said, self.body)], self.tells_results)


def _isolated(text: str, is_name: bool) -> str:
    """Isolate right-to-left words, which would otherwise draw in the numbers beside them and reverse those too."""
    if is_name and _RIGHT_TO_LEFT_RUN.search(text):
        return f"\u2068{text}\u2069"
    return _RIGHT_TO_LEFT_RUN.sub("\u2068\\g<0>\u2069", text)


def _broken(found: re.Match[str]) -> str:
    return found[0] + ZERO_WIDTH


class Style:
    """The plain text style, which the other styles build on."""

    between_posts = "\n\n"

    def __init__(self) -> None:
        # Commentary is made of the same few thousand spans, over and over.
        self._cached_span = lru_cache(maxsize=4096)(self._span)

    def post(self, post: ForumPost, spoiler: bool = False) -> str:
        top = [self.heading(post.title), *map(self.line, post.notes)]
        body = list(map(self._block, post.body))
        if spoiler and body and post.tells_results:
            body = [self.spoiler("\n\n".join(body))]
        return "\n\n".join(top + body)

    def _block(self, block: Block) -> str:
        if isinstance(block, Heading):
            return self.heading(block.line, 2)
        if isinstance(block, Bullets):
            return self.bullets([list(map(self.line, item)) for item in block.items])
        return self.table(block.rows) if isinstance(block, Table) else self.line(block)

    def line(self, line: Line) -> str:
        return "".join(map(self._cached_span, line))

    def heading(self, line: Line, level: int = 1) -> str:
        text = self.line(line)
        return f"{text}\n{'=' * cell_len(text)}" if level == 1 else text

    def bullets(self, items: Sequence[Sequence[str]]) -> str:
        """Join lines that are already written in this style into a list."""
        return "\n".join("- " + "\n    ".join(item) for item in items)

    def table(self, rows: Sequence[Sequence[Line]]) -> str:
        cells = [[self.line(cell) for cell in row] for row in rows]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        padded = (
            [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in cells
        )
        return "\n".join("  ".join(row).rstrip() for row in padded)

    def spoiler(self, body: str) -> str:
        return "Spoilers below.\n" + ".\n" * 10 + f"\n{body}"

    def _span(self, span: Span) -> str:
        if not _HARMLESS.fullmatch(text := span.text):
            text = _isolated(self._escape(printable(text)), span.kind in (SpanKind.FIGHTER, SpanKind.COMBO))
        if span.kind is SpanKind.MENTION:
            called = span.text if _PLAIN_HANDLE.fullmatch(span.text) else text
            return f"@{ZERO_WIDTH}{called}" if _CROWD.match(called) else "@" + called.replace("@", f"@{ZERO_WIDTH}")
        if span.kind is SpanKind.LINK and (address := web_address(span.ref)):
            return self._link(text, address)
        if not text.strip():
            return text
        return self._bold(text) if span.kind in _BOLD else self._italic(text) if span.kind is SpanKind.COMBO else text

    def _escape(self, text: str) -> str:
        return text

    def _bold(self, text: str) -> str:
        return text

    def _italic(self, text: str) -> str:
        return text

    def _link(self, text: str, address: str) -> str:
        return address if text == address else f"{text} ({address})"


def _unadorned(line: Line) -> Line:
    """Remove bold from a line, for a place that is bold already."""
    return tuple(plain(span.text) if span.kind in _BOLD else span for span in line)


class BBCode(Style):
    # Forums share no tag that turns parsing off, so a bracket is broken from what follows it.
    _SPECIAL = re.compile(rf"[\[<]|&(?=#?\w+;)|{_LIVE}", re.IGNORECASE)

    def heading(self, line: Line, level: int = 1) -> str:
        text = self._bold(self.line(_unadorned(line)))
        return f"[u]{text}[/u]" if level == 1 else text

    def bullets(self, items: Sequence[Sequence[str]]) -> str:
        lines = ["[list]"]
        for first, *notes in items:
            lines += [f"[*]{first}", *map(self._italic, notes)]
        return "\n".join(lines) + "\n[/list]"

    def table(self, rows: Sequence[Sequence[Line]]) -> str:
        """Write a table inside [code], since many forums have no [table]."""
        bare = [[tuple(plain(span.text) for span in cell) for cell in row] for row in rows]
        return f"[code]\n{super().table(bare)}\n[/code]"

    def spoiler(self, body: str) -> str:
        return f"[spoiler]\n{body}\n[/spoiler]"

    def _escape(self, text: str) -> str:
        return self._SPECIAL.sub(_broken, text)

    def _bold(self, text: str) -> str:
        return f"[b]{text}[/b]"

    def _italic(self, text: str) -> str:
        return f"[i]{text}[/i]"

    def _link(self, text: str, address: str) -> str:
        return f"[url={address}]{text}[/url]"


class Markdown(Style):
    _SPECIAL = re.compile(r"[\\`*_\[\]{}#|>]")
    # Not every Markdown lets a backslash escape these.
    _ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", "~": "&#126;", "$": "&#36;"})
    _MENTION = re.compile(rf"{_LIVE}|:(?=\w+:)|#(?=[0-9])", re.IGNORECASE)
    _LIST_MARK = re.compile(r"^ *([0-9]+(?=[.)](?: |$))|(?=[-+](?:[ -]|$)))")

    def line(self, line: Line) -> str:
        text = super().line(line)
        return f"{found[1]}\\{text[found.end() :]}" if (found := self._LIST_MARK.match(text)) else text

    def heading(self, line: Line, level: int = 1) -> str:
        return f"{'#' * (level + 1)} {self.line(_unadorned(line))}"

    def bullets(self, items: Sequence[Sequence[str]]) -> str:
        return "\n".join(["- " + "  \n  ".join(item) for item in items])

    def table(self, rows: Sequence[Sequence[Line]]) -> str:
        head, *body = ([self.line(cell) for cell in row] for row in rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))

    def spoiler(self, body: str) -> str:
        return f"<details>\n<summary>Spoilers</summary>\n\n{body}\n\n</details>"

    def _escape(self, text: str) -> str:
        text = self._SPECIAL.sub(lambda found: f"\\{found[0]}", self._MENTION.sub(_broken, text))
        return text.translate(self._ENTITIES)

    def _bold(self, text: str) -> str:
        return text.replace(text.strip(), f"**{text.strip()}**")

    def _italic(self, text: str) -> str:
        return text.replace(text.strip(), f"*{text.strip()}*")

    def _link(self, text: str, address: str) -> str:
        return f"[{text}]({address})"


PLAIN = Style()


def web_address(ref: str) -> str | None:
    """Return an http or https address with nothing in it that could end a tag or a link, or None for any other
    address.
    """
    return quote(ref, safe="%/:?#=&+,;@!~$", errors="replace") if _WEB.fullmatch(ref) else None
