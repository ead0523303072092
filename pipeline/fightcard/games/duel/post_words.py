"""A forum post as tokens: its writer's own words, without their markup."""

from __future__ import annotations

import re
from typing import NamedTuple

from fightcard.core.faults import Problem
from fightcard.core.text import normalised
from fightcard.games.duel.orders import LABEL, NUMBER

ONLY_ORDERS = "paste only the orders: three lines such as `05 20 00` or `A5 D20 P0` for each round"

# Every pattern is ASCII, as in the browser's twin of this file.
_FLAGS = re.ASCII | re.MULTILINE | re.DOTALL
_LETTER = "a-z\u00c0-\u00d6\u00d8-\u1fff\u3041-\ud7ff"
_TIDYING = (
    (r"\r\n?|[\u2028\u2029]", "\n"),
    (r"[\xad\u200b-\u200f\u2060-\u2069\ufe0f\ufeff]", ""),
    (r"[\u2010-\u2015\u2212]", "-"),
    # Smiles and good wishes are dropped.
    (r"[\U0001f600-\U0001f60f\U0001f44d\U0001f4aa\U0001f91e\U0001f340]", " "),
    ("’", "'"),
    ("&gt;", ">"),
    (r"&nbsp;|[\t\u2500-\u257f]|~{3,}|={2,}|```[a-z]*$", " "),
)
_STRUCK_OUT = r"(?:[\[<](?:s|strike|del)[\]>]|~~|<!--).*?(?:[\[<]/(?:s|strike|del)[\]>]|~~|-->|(?!.))"
_QUOTING = r"(\[/?quote\b[^\]\n]{0,200}\]|</?blockquote\b[^>\n]{0,200}>|^ *>[^\n]*\n?)"
_BLOCKS = "code|pre|list|ul|ol|li|br|p|div|hr|table|tr|spoiler|details|summary|hide|center|left|indent|h[1-6]|\\*"
_INLINE = "b|i|u|em|strong|span|color|size|font|url|tt|td|th|thead|tbody"
_MARKUP = (
    (r"\[(?:spoiler|details|hide)=([^\]\n]{0,200})\]", "\n\\1\n"),
    (rf"[\[<]/?(?:{_BLOCKS})(?:(?:=| [a-z]+=)[^\]>\n]{{0,200}})? ?/?[\]>]", "\n"),
    (rf"[\[<]/?(?:{_INLINE})(?:(?:=| [a-z]+=)[^\]>\n]{{0,200}})?[\]>]|[*_`#]", " "),
    (r"^[^\n]{0,200} (?:wrote|said):\s{0,20}¶", "¶"),
)
_PLACES = (
    "one first 1st a)",
    "two second 2nd ii b)",
    "three third 3rd iii c)",
    "four fourth",
    "five fifth",
    "six sixth",
)
_NUMBERS = {word: str(number) for number, words in enumerate(_PLACES, 1) for word in words.split()}
_COUNT = "[0-9]{1,3}|one|two|three|four|five|six|iii?"
_ORDINAL = "first|second|third|fourth|fifth|sixth|1st|2nd|3rd"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# A kind is one letter, so that a pattern can read a row of tokens. A token's value is its first group.
_KINDS = (
    # These are a round's heading, a segment's, and a list's mark, which may be either.
    ("r", rf"(?:round|rnd|rd|r|turn)\.?\s{{0,20}}({_COUNT})\b(?: ?=)?|({_ORDINAL}) round\b"),
    ("s", rf"(?:segment|seg|s)\.?\s{{0,20}}([1-9]|one|two|three)\b(?: ?=)?|({_ORDINAL}) seg(?:ment)?\b"),
    # This is an aside, whose numbers are plainly no orders: an address, a date, a time, a phone, a build or a match.
    ("a", r"https?://\S+|\d{4}-\d\d-\d\d\b|\d\d?[/.-]\d\d?[/.-]\d{4}\b|\d\d?:\d\d(?::\d\d)?\b"),
    ("a", r"\d\d? ?[ap]m\b|20\d\d\b|sent from my [a-z]{1,20} [a-z]?\d\d?\b"),
    ("a", rf"\d\d?(?:st|nd|rd|th)? {_MONTH}\b|{_MONTH} \d\d?(?:st|nd|rd|th)?\b|the \d\d?(?:st|nd|rd|th)\b|\d\d?th\b"),
    ("a", r"(?:(?:weapon|armou?r) ?[:=]?|day|matchday|bout|match|game|week|season|at) {0,2}\d{1,3}\b(?::\d\d)?"),
    ("m", rf"^ *\(?([1-9])[.):] |^ *([abc]\)) |({_ORDINAL})\b"),
    # These are a total, a value's label, and a number.
    ("t", rf"(?:=\s{{0,20}}|total[ :=]{{0,20}})({NUMBER})|\(({NUMBER})(?: ?(?:pts|points))?\)"),
    ("l", rf"({LABEL})(?:(?<=[a-z]{{5}})s)?(?![{_LETTER}'])(?: {{0,3}}[:=]|-|\.(?= ?\d))?"),
    ("n", rf"({NUMBER})-?"),
    # These are a word that only joins, any other word, the end of a sentence, and a mark that is no separator.
    ("j", rf"(?:and|then|next|finally|rounds?|segments?|total|pts|points|my|orders|for)(?![{_LETTER}'])"),
    ("w", rf"[x×] ?\d+|[a-z]{{3,40}}\d+|[{_LETTER}]+(?:'[a-z]+)?"),
    (".", r"[\n.!:]"),
    ("x", r"""[^ ,;/|+()\[\]{}"“”'•·-]"""),
)
_TOKEN = re.compile("|".join(f"(?P<k{index}>{pattern})" for index, (_, pattern) in enumerate(_KINDS)), _FLAGS)


class Token(NamedTuple):
    kind: str
    text: str
    value: str
    sentence: int
    has_colon: bool


def unclear(message: str) -> Problem:
    return Problem(message, ONLY_ORDERS)


def own_tokens(post: str) -> list[Token]:
    """Return the writer's own tokens, or raise Problem.

    Quotations are left out, unless the whole post is one and names no author.
    """
    text = _replaced(normalised("NFKC", post).lower(), _TIDYING)
    if "\u0336" in text or any(re.search("[0-9]", struck) for struck in re.findall(_STRUCK_OUT, text, _FLAGS)):
        raise unclear("this post has numbers that are struck out")
    own_text, quoted_text, is_anothers = _split_quotations(re.sub(_STRUCK_OUT, " ", text, flags=_FLAGS))
    own, quoted = _tokens(own_text), _tokens(quoted_text)
    if not _has_orders(quoted):
        if re.search("lj?lj?l", kinds_of(quoted)) and not re.search("adp", labels_of(quoted)):
            raise unclear("this post quotes another order of attack, defence and power")
        return own
    if _has_orders(own):
        raise unclear("this post has orders both inside a quotation and outside it")
    # With no ¶ to go with, `Owl wrote:` counts among the words.
    if is_anothers or len(_tokens(own_text.replace("¶", "?"))) > 1:
        raise unclear("the orders in this post are inside a quotation, so they may be someone else's")
    return quoted


def kinds_of(tokens: list[Token]) -> str:
    return "".join(token.kind for token in tokens)


def labels_of(tokens: list[Token]) -> str:
    return "".join(token.value[0] for token in tokens if token.kind == "l")


def _has_orders(tokens: list[Token]) -> bool:
    return bool(re.search("nnn|lnlnln|nlnlnl", kinds_of(tokens)))


def _replaced(text: str, replacements: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text, flags=_FLAGS)
    return text


def _split_quotations(text: str) -> tuple[str, str, bool]:
    """Return the writer's words, with a ¶ for each quotation; the quoted words; and whether any is named or nested."""
    quoted: list[str] = []
    own, depth, is_anothers = [""], 0, False
    for index, part in enumerate(re.split(_QUOTING, text, flags=_FLAGS)):
        if index % 2 == 0:
            (quoted if depth else own).extend([part] if part else [])
        elif part.startswith(("[/", "</")):
            depth -= 1
            own.append("")
        else:
            is_line = not part.startswith(("[", "<"))
            is_nested = depth or re.match(r" *> *>", part)
            is_anothers |= bool(is_nested or not (is_line or part in ("[quote]", "<blockquote>")))
            quoted.append(part.lstrip("> ") if is_line else "\n")
            own.extend([] if depth or own[-1] == "\n¶\n" else ["\n¶\n"])
            depth += not is_line
        if depth < 0:
            break
    if depth:
        raise unclear("a quotation in this post lacks its start or its end")
    return "".join(own), "".join(quoted), is_anothers


def _tokens(text: str) -> list[Token]:
    tokens, sentence = [], 0
    for found in _TOKEN.finditer(_replaced(text, _MARKUP)):
        kind = _KINDS[int(str(found.lastgroup)[1:])][0]
        whole, *inner = filter(None, found.groups())
        value = inner[0] if inner else whole
        if kind != ".":
            has_colon = found.string.startswith((":", " :", "  :"), found.end())
            tokens.append(Token(kind, whole.strip(), _NUMBERS.get(value, value), sentence, has_colon))
        sentence += whole in ("\n", ".", "!", ":", "?")
    return tokens
