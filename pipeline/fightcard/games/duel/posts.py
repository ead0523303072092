"""Orders from a forum post. Whatever could change their meaning, and is not understood, is a refusal.

Between the first number and the last, every token must be understood. The chat round them may say anything that has no
bearing on them. tests/cases/posts.toml holds this and the browser's twin, post.js, to the same answers.
"""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.text import plural, shown
from fightcard.games.duel.models import SEGMENTS, DuelHouseRules
from fightcard.games.duel.orders import read_orders
from fightcard.games.duel.post_words import Token, kinds_of, labels_of, own_tokens, unclear
from fightcard.rulebook.orders import Orders

_USUAL_ORDER = "adp"
# These patterns read the kinds of tokens: a row for each value, a segment with labels, a heading of columns, and bare
# numbers.
_PIECE = re.compile("(?P<rows>(?:lnnn){3})|(?P<labelled>lnlnln|nlnlnl)|(?P<heading>lj?lj?l)|(?P<bare>n{3,})")
# These kinds number the orders, total them or join them.
_FRAME = "rsmtj"
_HARMLESS = re.compile(
    "here|here's|are|is|it's|they|these|mine|i|i'll|go|goes|going|with|you|ok|okay|so|hi|hello|hey|all|host|please|as"
    "|follows?|below|in|to|of|the|this|vs?|against|cup|format|order|good|luck|gl|hf|have|fun|thanks|cheers|everyone"
    "|sorry|late|new|plan|it|a|from|on|attached|folks|there|morning|evening|me|know|earlier|well|guys"
    "|be|will|time|week|try(?:ing)?|something|moves|numbers|picks|strategy|entry|final|updated?|revised|submission"
)
_CHANGES = re.compile(
    r"\b(?:repeat|revers|backward|swap|flip|mirror|invert|transpos|vertical|column|upside|bottom|alternat|loop|ditto"
    r"|twice|thrice|double|triple|instead|correction|typo|oops|edit\b|disregard|ignor|scratch|cancel|meant|example"
    r"|(?:apd|dap|dpa|pad|pda)\b|x ?\d|\d+ x\b|(?:\d+|two|three|four|five) times|(?:right|left) to|downward"
    r"|rows?\b|lines are|across|either|nvm|never ?mind)|×"
    r"|\b(?:don't use|do not use|not final|was going to|changed my mind|think of|options?\b|whichever)"
    r"|^(?:for )?(?:\d|two|three)(?: rounds)? of$|^for (?:\d|two|three) rounds$"
    r"|\b(?:per|one) stat\b|^if i (?:win|lose)\b"
    # These words say whose the orders are.
    r"|\b(?:originally|original message|forwarded|quot|not m(?:y|ine)\b|sent me|went with|from last)"
    r"|\blast (?:week|time|match|bout).{0,60} (?:was|were|orders)|^last (?:week|time|match|bout)$"
    r"|\b(?:his|her|their|your|old|previous|(?!here|week|today)\w+'s) (?:orders|numbers|plan)"
    r"| (?:wrote|said|says|posted|played|used|had|did|chose|schrieb|écrit|escribió)$",
    re.ASCII,
)
_AFTERTHOUGHT = re.compile(
    r"\b(?:same(?! to)|except|unless|otherwise|actually|change|switch|replace|(?:was|were) wrong|no wait|once more)\b"
    r"|\b(?:round|segment)s?\b|^(?:and |then )?(?:again|or)\b",
    re.ASCII,
)
# An @ stands for a word of the opponent's name.
_RIVALS = re.compile(
    r"^(?:from |orders |for )*(?:@ )+(?:today |yesterday |orders )*$|@ (?:sen[td]|play|post|sa[iy]|used|chose|wrote)"
    r"|@ (?:will|would|might) (?:play|go|use)"
)
_OTHER_LABEL = re.compile("dmg|damage|str|strength|hit|block|guard|parry|dodge|off|offen[cs]e|pw|dfn")
_EVERY_ROUND = re.compile("(?:(?:the )?same )?(?:for |in )?(?:both|all|each|every) rounds?")
_PART = re.compile(r"rounds?|segments?|lines?|numbers?|ones?|blocks?|sets?")
_PLACE = re.compile("last|middle|left|right|before|after|again|same|only|odd|even|other|order|not|if|or|until|skip")


class _Piece(NamedTuple):
    kind: str
    start: int
    end: int
    # This holds the initials of the piece's labels.
    order: str


def read_post(post: str, rules: DuelHouseRules, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
    """Read orders from a post, or raise Problems.

    `turn` is the round that they start from, and the ids tell whose they are.
    """
    try:
        if len(post) > limits.PLAYER_FILE_BYTES:
            raise unclear("this post is too long")
        segments = _read([_named(token, fighter, rival) for token in own_tokens(post)], rules, turn)
    except Problem as problem:
        raise Problems([problem]) from None
    return read_orders({"rounds": [segments[at : at + SEGMENTS] for at in range(0, len(segments), SEGMENTS)]}, rules)


def _named(token: Token, fighter: str, rival: str) -> Token:
    """Mark names: the fighter's own becomes an aside, and the opponent's gets the value @."""
    word = token.text.removesuffix("'s")
    if token.kind != "w" or _is_harmless(token):
        return token
    if word in fighter.split("-"):
        return token._replace(kind="a", text=word, value="me")
    return token._replace(value="@") if word in rival.split("-") else token


def _read(tokens: list[Token], rules: DuelHouseRules, turn: int) -> list[list[str]]:
    pieces = [
        _Piece(str(found.lastgroup), *found.span(), labels_of(tokens[slice(*found.span())]))
        for found in _PIECE.finditer(kinds_of(tokens))
    ]
    numbered = [piece for piece in pieces if piece.kind != "heading"]
    if not numbered:
        raise unclear("there are no orders in this post")
    order = _order_of_columns(tokens, pieces)
    first = numbered[0].start if order == _USUAL_ORDER else pieces[0].start
    # A heading has said all that it has to say, and now only joins.
    for piece in pieces:
        if piece.kind == "heading":
            tokens[piece.start : piece.end] = [token._replace(kind="j") for token in tokens[piece.start : piece.end]]
    start = len(kinds_of(tokens[:first]).rstrip(_FRAME))
    end = len(tokens) - len(kinds_of(tokens[numbered[-1].end :]).lstrip("t"))
    titles = _titles(tokens[: numbered[0].start], rules) if turn == 1 else set()

    segments: list[list[str]] = []
    between: list[Token] = [token for token in tokens[start : numbered[0].start] if token not in titles]
    for piece, following in zip(numbered, [*(piece.start for piece in numbered[1:]), end], strict=True):
        _check_between(between, segments, piece.kind == "rows", rules, turn)
        segments += _segments(tokens[piece.start : piece.end], piece, order, len(segments))
        between = tokens[piece.end : following]
    _check_between(between, segments, False, rules, turn)
    if len(segments) % SEGMENTS:
        raise unclear(f"this post has {plural(len(segments), 'segment')}, and each round must have {SEGMENTS}")
    rounds = len(segments) // SEGMENTS
    _check_before(_chat(tokens[:first], rounds), tokens[first].sentence, rounds, rules)
    _check_after(_chat(tokens[end:], rounds), tokens[end - 1].sentence, rules)
    return segments


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _not_understood(tokens: list[Token], where: str) -> Problem:
    return unclear(f"{shown(_text(tokens))}, {where} the orders, is not understood and could change them")


def _order_of_columns(tokens: list[Token], pieces: list[_Piece]) -> str:
    """Return the one order in which this post gives bare numbers."""
    for piece in pieces:
        if piece.order and len(set(piece.order)) < len(_USUAL_ORDER):
            raise unclear(f"{shown(_text(tokens[piece.start : piece.end]))} gives one value twice")
    if not any(piece.kind == "bare" for piece in pieces):
        return _USUAL_ORDER
    order = pieces[0].order if pieces[0].kind == "heading" else _USUAL_ORDER
    if any(piece.kind == "rows" or piece.order not in ("", order) for piece in pieces):
        raise unclear("it is not plain which of this post's numbers are attack, defence and power")
    return order


def _titles(before: list[Token], rules: DuelHouseRules) -> set[Token]:
    """Find round numbers that mean the matchday, as in `my orders for round 2`, or `Round 5` of a fight that has
    two.
    """
    headed = [token for one in _sentences(before) if one[0].kind == "r" for token in one if token.kind == "r"]
    titles = {token for token in before if token.kind == "r"} - set(headed)
    return titles | {token for token in headed if len(headed) == 1 and int(token.value) > rules.rounds}


def _segments(tokens: list[Token], piece: _Piece, order: str, at: int) -> list[list[str]]:
    numbers = [token.value for token in tokens if token.kind == "n"]
    if len(numbers) % 3:
        raise unclear(f"the {len(numbers)} numbers {shown(' '.join(numbers))} do not fall into threes")
    if piece.kind == "rows" and at % SEGMENTS:
        raise unclear(f"the rows of attack, defence and power come after {plural(at, 'segment')}")
    places = [(piece.order or order).index(initial) for initial in _USUAL_ORDER]
    if piece.kind == "rows":
        return [[numbers[3 * place + segment] for place in places] for segment in range(SEGMENTS)]
    return [[numbers[start + place] for place in places] for start in range(0, len(numbers), 3)]


def _check_between(
    tokens: list[Token], segments: list[list[str]], heads_rows: bool, rules: DuelHouseRules, turn: int
) -> None:
    """Require that what follows these segments is a heading or a total that agrees with them."""
    if strange := [token for token in tokens if token.kind not in _FRAME]:
        raise _not_understood(strange, "among")
    at, (rounds, place) = len(segments), divmod(len(segments), SEGMENTS)
    if heads_rows and [token.value for token in tokens if token.kind in "sm"][-3:] == ["1", "2", "3"]:
        tokens = [token for token in tokens if token.kind not in "sm"]
    as_round, as_segment = [] if place else [rounds + turn], [place + 1, at + 1]
    fitting = {"r": as_round, "s": as_segment, "m": as_round + as_segment}
    for token in tokens:
        if token.kind in fitting and int(token.value) not in fitting[token.kind]:
            message = f"the heading {shown(token.text)} comes after {plural(at, 'segment')}"
            raise Problem(message, f"give the rounds once each and in order from round {turn}, and so their segments")
        last = segments[-1] if segments else []
        total = sum(map(float, last))
        if token.kind == "t" and float(token.value) not in (total, *([] if place else [rules.round_points])):
            message = f"{' + '.join(last) or 'nothing'} makes {total:g}, and not {token.value}"
            raise Problem(message, "correct the number that is wrong, or leave the total out")


def _sentences(tokens: list[Token]) -> list[list[Token]]:
    return [list(group) for _, group in groupby(tokens, lambda token: token.sentence)]


def _chat(tokens: list[Token], rounds: int) -> list[list[Token]]:
    """Return the sentences of the chat, but for one that only says that a single round is played in every round."""
    return [one for one in _sentences(tokens) if rounds > 1 or not _EVERY_ROUND.fullmatch(_text(one))]


def _is_harmless(token: Token) -> bool:
    return token.kind in "ja" or token.text == "¶" or bool(_HARMLESS.fullmatch(token.text))


def _has_number(sentence: list[Token], *harmless: int) -> bool:
    return any(token.kind in "nt" and float(token.value) not in harmless for token in sentence)


def _bears_on_orders(sentence: list[Token], *harmless: int) -> bool:
    """Tell whether a sentence repeats, corrects or disowns something, or says where a part of the orders goes."""
    labels = {token.value[0] for token in sentence if token.kind == "l" and token.value != "a"}
    names_part = labels or any(token.kind in "rs" or _PART.fullmatch(token.text) for token in sentence)
    says_where = any(token.kind == "m" or _PLACE.fullmatch(token.text) for token in sentence)
    places_part = names_part and (says_where or _has_number(sentence, *harmless))
    labels |= {token.text for token in sentence if _OTHER_LABEL.fullmatch(token.text)}
    words = "".join(f"{token.value} " for token in sentence if token.kind != "a" or token.value == "me")
    return bool(len(labels) > 1 or places_part or _CHANGES.search(_text(sentence)) or _RIVALS.search(words))


def _check_before(sentences: list[list[Token]], beside: int, rounds: int, rules: DuelHouseRules) -> None:
    chat = [one for one in sentences if kinds_of(one).strip(_FRAME)]
    for sentence in chat:
        words = [token for token in sentence if token.kind not in _FRAME]
        known = list(map(_is_harmless, words))
        counts = (rules.round_points, rounds) if " rounds" in _text(sentence) else (rules.round_points,)
        is_heading = sentence[0].kind in "rs" and not re.search(r" (?:vs?|against) ", _text(sentence))
        is_doubtful = (is_heading and not all(known)) or (sentence[0].sentence == beside and not known[-1])
        # Three strange words may head the columns.
        heads_columns = len(known) <= 4 and known[-3:] == [False] * 3
        # One strange word with a colon may be the name of whoever said them.
        is_speaker = not all(known) and sentence[-1].has_colon and re.fullmatch("a*w", kinds_of(sentence))
        is_doubtful |= sentence is chat[-1] and bool(heads_columns or is_speaker or _has_number(sentence, *counts))
        if is_doubtful or _bears_on_orders(sentence, *counts):
            raise _not_understood(sentence, "before")


def _check_after(sentences: list[list[Token]], beside: int, rules: DuelHouseRules) -> None:
    for sentence in sentences:
        text = _text(sentence)
        goes_on = _AFTERTHOUGHT.search(text) or any(token.kind in "rs" for token in sentence)
        is_doubtful = goes_on and not re.search(r"\b(?:luck|see you)\b", text)
        is_doubtful = is_doubtful or _has_number(sentence, rules.round_points)
        is_beside = sentence[0].sentence == beside and not all(map(_is_harmless, sentence))
        if is_doubtful or is_beside or _bears_on_orders(sentence, rules.round_points):
            raise _not_understood(sentence, "after")
