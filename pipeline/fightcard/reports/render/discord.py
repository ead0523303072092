"""Posts in Discord's own Markdown, cut into messages that it takes and that a phone can show."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from fightcard.core.spans import Line, Span, SpanKind, plain
from fightcard.reports.render.text import (
    PLAIN,
    ZERO_WIDTH,
    Block,
    Bullets,
    ForumPost,
    Heading,
    Markdown,
    Table,
)

MESSAGE_LENGTH = 2000
CUT = "✂ Discord takes the rest as another message."
# A piece leaves room in its message for the post's title and links.
_PIECE_LENGTH = 1200
_FENCE = "```"
_PING = re.compile(r"<@([0-9]+)>")


class Discord(Markdown):
    between_posts = f"\n\n{CUT}\n\n"
    _SPECIAL = re.compile(r"[\\`*_~|\[\]#<>]")
    # These would make a mention, an emoji, a link or an invitation to a server.
    _MENTION = re.compile(r"@|:(?=//|\w+:)|\.(?=\w+/)")

    def post(self, post: ForumPost, spoiler: bool = False) -> str:
        """Write a post to paste by hand, with a line between its messages."""
        top, pieces = self.top(post), self.pieces(post.body, spoiler and post.tells_results)
        return self.between_posts.join(text for text, _ in messages(top, pieces))

    def top(self, post: ForumPost) -> str:
        return "\n".join([self.heading(post.title), *map(self.line, post.notes)])

    def pieces(self, body: Iterable[Block], spoiler: bool = False) -> list[str]:
        """Write a post's body as pieces between which a message may end. A heading stays with what it heads."""
        pieces, heading = [], ""
        for block in body:
            if isinstance(block, Heading):
                heading += f"{self.heading(block.line, 2)}\n"
                continue
            if isinstance(block, Bullets) and block.is_small_print:
                continue
            for piece in self._pieces_of(block):
                pieces.append(heading + (self.spoiler(piece) if spoiler else piece))
                heading = ""
        return pieces

    def _pieces_of(self, block: Line | Bullets | Table) -> Iterator[str]:
        if isinstance(block, Table):
            heading, *rows = _narrow(block)
            yield from ("\n".join([_FENCE, heading, *part, _FENCE]) for part in _groups(rows, _PIECE_LENGTH))
            return
        for item in block.items if isinstance(block, Bullets) else [[block]]:
            lines = list(map(self.line, item))
            whole = self.bullets([lines]) if isinstance(block, Bullets) else lines[0]
            short = (part for line in whole.split("\n") for part in textwrap.wrap(line, _PIECE_LENGTH // 2))
            yield from [whole] if _length(whole) <= _PIECE_LENGTH else map("\n".join, _groups(short, _PIECE_LENGTH))

    def heading(self, line: Line, level: int = 1) -> str:
        text = self.line(tuple(plain(span.text) for span in line))
        return f"### {text}" if level == 1 else f"**{text}**"

    def bullets(self, items: Sequence[Sequence[str]]) -> str:
        return "\n".join("- " + "\n  ".join(item) for item in items)

    def spoiler(self, body: str) -> str:
        return f"||{body}||"

    def _span(self, span: Span) -> str:
        if span.kind is SpanKind.PING:
            return f"<@{span.ref}> {super()._span(span)}"
        return super()._span(plain(f"@{span.text}") if span.kind is SpanKind.MENTION else span)

    def _escape(self, text: str) -> str:
        return self._SPECIAL.sub(r"\\\g<0>", self._MENTION.sub(rf"\g<0>{ZERO_WIDTH}", text))

    def _link(self, text: str, address: str) -> str:
        # The angle brackets keep Discord from adding a preview under the message for each link.
        return f"[{text}](<{address}>)"


DISCORD = Discord()


def messages(top: str, pieces: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Yield the text of each message of a post, with the number of pieces that it holds."""
    # Only a site with a very long address has a top so long, and it can then do without its links.
    top = top if _length(top) <= MESSAGE_LENGTH - _PIECE_LENGTH - 200 else top.partition("\n")[0]
    for index, group in enumerate(_groups([top, *pieces], MESSAGE_LENGTH)):
        yield "\n".join(group), len(group) - (index == 0)


def pinged(message: str) -> list[str]:
    """Return the ids that a message calls. Players' text cannot add one, since each @ in it is broken."""
    return list(dict.fromkeys(_PING.findall(message)))


def _length(text: str) -> int:
    """Count an emoji as two, as the strictest reading of Discord's limit does."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _groups(lines: Iterable[str], most: int) -> Iterator[list[str]]:
    group: list[str] = []
    for line in lines:
        if group and _length("\n".join([*group, line])) > most:
            yield group
            group = []
        group.append(line)
    yield group


def _narrow(table: Table) -> list[str]:
    """Line up a table's chief figures, with the name last, so that a long name moves nothing else."""
    rows = [[PLAIN.line(row[column]) for column in table.narrow] for row in table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join([*map(str.rjust, figures, widths), name]) for *figures, name in rows)
    return [re.sub("[`@]", rf"\g<0>{ZERO_WIDTH}", line) for line in lines]
