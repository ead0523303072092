"""Orders from a forum post, however it was wrapped, quoted or chatted round."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import shown
from fightcard.core.text import normalised, plural
from fightcard.games.contract import Orders
from fightcard.games.duel.models import DuelHouseRules
from fightcard.games.duel.orders import read_orders
from fightcard.games.duel.rules import SEGMENTS
from fightcard.games.duel.segments import LABEL, NUMBER

_ONLY_ORDERS = "paste only the orders: three lines such as `05 20 00` or `A5 D20 P0` for each round"
_STRUCK_OUT = re.compile(r"\[(?:s|strike|del)\][^\[]*[0-9]|~~[^~0-9]*+[0-9][^~]*+~~")
_QUOTED_LINE = re.compile(r"^[ \t]*>[^\n]*", re.MULTILINE)
_QUOTED = re.compile(rf"\[quote\b.*?\[/quote\]|{_QUOTED_LINE.pattern}", re.DOTALL | re.MULTILINE)
_MARKUP = re.compile(r"\[/?(?:\*|[a-z]{1,12}(?:=[^\]\n]{0,200})?|quote [^\]\n]{0,200})\]|</?[a-z]{1,12} ?/?>|[>*_`#]")
# Mended first, or a wrapped "Round / 2:" would look like a list, and "Round 2:05" like a time.
_HEADING = re.compile(r"\b(round|rnd|r|segment|seg)\s{0,20}([0-9]{1,3})\b[:.)]?")
_LIST_MARK = re.compile(r"^[ \t]*(?:[-•]|[1-9][.):])[ \t]+", re.MULTILINE)
# Numbers that are plainly no orders: addresses, dates, times, builds, and the labels of segments and matches.
_ASIDE = re.compile(
    r"https?://\S+|\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d{4}\b|\b\d\d?:\d\d(?::\d\d)?\b"
    r"|\b(?:weapon|armou?r|day|matchday|bout|match|week) ?[:=]? ?\d{1,3}\b"
    r"|\b(?:segment|seg|s) ?[1-3]\b|\b(?:1st|2nd|3rd)\b"
)
_JOINING_WORDS = ("aside", "and", "then", "next", "round", "segment", "first", "second", "third")
_LABELLED = rf"{LABEL}\.? ?[:=]? ?{NUMBER}"
_TRAILED = rf"{NUMBER} ?{LABEL}"
_GAP = r"[ ,;/|+-]{0,3}"
_TOKEN = re.compile(
    r"\b(?:round|rnd|r) ?(?P<heading>[0-9]{1,3})\b"
    rf"|\b(?P<segment>{_LABELLED}(?:{_GAP}{_LABELLED}){{2}}|{_TRAILED}(?:{_GAP}{_TRAILED}){{2}}\b)"
    rf"|(?:=|\btotal ?[:=]?) ?(?P<total>{NUMBER})"
    rf"|(?<![0-9])(?P<number>{NUMBER})(?![a-z0-9])"
    r"|(?P<word>\w+|[.!?])"
)


def read_post(post: str, rules: DuelHouseRules) -> Orders:
    """Raises Problems, and does so wherever the post could mean two things."""
    if len(post) > limits.PLAYER_FILE_BYTES:
        raise _unclear("this post is too long")
    text = normalised("NFKC", post).lower().replace("\r", "\n").replace("−", "-")
    if _STRUCK_OUT.search(text):
        raise _unclear("this post has numbers that are struck out")
    if all(map(_has_a_round, _quoted_and_own(text))):
        raise _unclear("this post has orders both inside a quotation and outside it")
    segments, headings = _scan(text, rules.round_points)
    if not segments:
        raise _unclear("there are no orders in this post")
    if len(segments) % SEGMENTS:
        raise _unclear(f"this post has {plural(len(segments), 'segment')}, and each round must have {SEGMENTS}")
    _check_headings(headings, len(segments))
    return read_orders({"rounds": [segments[at : at + SEGMENTS] for at in range(0, len(segments), SEGMENTS)]}, rules)


def _unclear(message: str) -> Problems:
    return Problems([Problem(message, _ONLY_ORDERS)])


def _quoted_and_own(text: str) -> tuple[str, str]:
    # Past the last closing tag, each [quote] would send the search to the end of the post.
    head, closer, tail = text.rpartition("[/quote]")
    quoted = _QUOTED.findall(head + closer) + _QUOTED_LINE.findall(tail)
    return "\n".join(quoted), _QUOTED.sub("\n", head + closer) + _QUOTED_LINE.sub("\n", tail)


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Line ends count for nothing, since forums and mail move them."""
    unmarked = _HEADING.sub(r"\1 \2 ", _MARKUP.sub(" ", text))
    plain = " ".join(_LIST_MARK.sub("", unmarked).split())
    for found in _TOKEN.finditer(_ASIDE.sub(" aside ", plain)):
        kind = str(found.lastgroup)
        yield kind, found[kind]
    yield "word", "end"


def _has_a_round(text: str) -> bool:
    values = sum({"number": 1, "segment": 3}.get(kind, 0) for kind, _ in _tokens(text))
    return values >= 3 * SEGMENTS


def _scan(text: str, round_points: int) -> tuple[list[str], dict[int, int]]:
    """The segments, and the round number that is written before each segment that has one."""
    segments: list[str] = []
    headings: dict[int, int] = {}
    run: list[str] = []
    follows_segment = False
    after_words: set[int] = set()
    for kind, value in _tokens(text):
        if kind == "number":
            run.append(value)
            continue
        if run:
            triples = _triples(run)
            segments += triples
            follows_segment, run = bool(triples), []
        if kind == "heading":
            headings[len(segments)] = int(value)
        elif kind == "segment":
            segments.append(value)
        elif kind == "word" and value.isalpha() and value not in _JOINING_WORDS:
            after_words.add(len(segments))
        elif kind == "total" and follows_segment and float(value) != round_points:
            segments[-1] += f" = {value}"
        follows_segment = kind == "segment"
    if any(at in after_words and at not in headings for at in range(SEGMENTS, len(segments), SEGMENTS)):
        message = "this post has words between two rounds, so the second could be a correction"
        raise Problems([Problem(message, "head each round `Round 1`, `Round 2` and so on, or remove the words")])
    return segments, headings


def _triples(run: list[str]) -> list[str]:
    if len(run) < 3:
        return []  # chatter; were it part of the orders, a round would now be short of a segment
    if len(run) % 3:
        raise _unclear(f"the {len(run)} numbers {shown(' '.join(run))} do not fall into threes")
    return [" ".join(run[at : at + 3]) for at in range(0, len(run), 3)]


def _check_headings(headings: dict[int, int], segments: int) -> None:
    before_orders = {at: number for at, number in headings.items() if at < segments}
    if list(before_orders) == [0]:
        return  # "my orders for round 5" may well mean the matchday
    for at, number in before_orders.items():
        if at != (number - 1) * SEGMENTS:
            raise Problems(
                [
                    Problem(
                        f"the heading of round {number} comes after {plural(at, 'segment')}",
                        f"give the rounds once each and in order from round 1, with {SEGMENTS} segments in each",
                    )
                ]
            )
