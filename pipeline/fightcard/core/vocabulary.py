"""A club's own words for what fightcard calls a fighter, a matchday and a bout.

All our text is written in fightcard's words, and is put into a club's on its way out: in the site's renderer, in a
post and in an action's answer. So a new sentence needs no care. What users wrote is known, and is stepped over.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from fightcard.core.faults import Fault
from fightcard.core.remedies import Task, Way

# No name may hold these two code points, so they can mark a part of a page as a user's own.
_OPEN, _CLOSE = "\ufffe", "\uffff"
_CODE = "script|style|code|pre|kbd|textarea"
_MARKUP = rf"<(?P<code>{_CODE})\b.*?</(?P=code)>|{_OPEN}.*?{_CLOSE}|(?P<tag><[^<>]*>)"
_READ_ALOUD = re.compile(r'(\s(?:title|aria-label|placeholder|alt|label|content|data-label)=")([^"]*)')


def verbatim(text: str) -> str:
    """Mark a user's text in a page, where it is cut short or holds markup and so would not be recognised."""
    return f"{_OPEN}{text}{_CLOSE}"


def plural_of(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def _any_of(texts: Iterable[str]) -> str:
    """Return a pattern for the longest of these texts, with any article before it, which would otherwise hide it."""
    choices = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return rf"(?:\b[Aa] )?(?:{choices or '(?!)'})(?!\w)"


@dataclass(frozen=True)
class Vocabulary:
    # This maps each of our words or phrases to the club's. One in lower case is also changed when it has a capital.
    swaps: Mapping[str, str] = field(default_factory=dict)
    # These are the texts that users wrote and that hold one of those words.
    kept: frozenset[str] = frozenset()

    def keeping(self, texts: Iterable[str]) -> Vocabulary:
        """Return this vocabulary, told of more that users wrote."""
        if not self.swaps:
            return self
        return replace(self, kept=self.kept.union(text for text in texts if self._ours.search(text)))

    def say(self, text: str) -> str:
        """Put plain text into the club's words. Code in backticks, ids, flags and addresses stay."""
        return self._in_text.sub(self._swap, text) if self.swaps else text

    def page(self, markup: str) -> str:
        """Put the text of an HTML or SVG page into the club's words."""
        if self.swaps:
            markup = self._in_markup.sub(self._swap_in_markup, markup)
        return markup.replace(_OPEN, "").replace(_CLOSE, "")

    def fault(self, fault: Fault) -> Fault:
        message, remedy = self.say(fault.message), self.say(fault.remedy)
        return replace(fault, message=message, remedy=remedy, ways=self._ways(fault.ways))

    def task(self, task: Task) -> Task:
        return task._replace(what=self.say(task.what), ways=self._ways(task.ways))

    def _ways(self, ways: Iterable[Way]) -> tuple[Way, ...]:
        return tuple(way._replace(advice=self.say(way.advice)) for way in ways)

    @cached_property
    def _table(self) -> dict[str, str]:
        return {_capitalised(ours): _capitalised(theirs) for ours, theirs in self.swaps.items()} | dict(self.swaps)

    @cached_property
    def _ours(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, sorted(self._table, key=len, reverse=True)))
        return re.compile(rf"(?<![\w/=#.-])(?:(?P<article>[Aa]) )?(?P<word>{words})(?![\w/=-]|\.\w)")

    @cached_property
    def _in_text(self) -> re.Pattern[str]:
        return re.compile("|".join(["`[^`\n]*`", _any_of(self.kept), self._ours.pattern]))

    @cached_property
    def _in_markup(self) -> re.Pattern[str]:
        kept = (html.escape(text).replace("&#x27;", "&#39;").replace("&quot;", "&#34;") for text in self.kept)
        return re.compile("|".join([_MARKUP, "`[^`<\n]*`", _any_of(kept), self._ours.pattern]), re.DOTALL)

    def _swap(self, found: re.Match[str]) -> str:
        if not found["word"]:
            return found[0]
        word = self._table[found["word"]]
        if not found["article"]:
            return word
        starts_with_vowel = re.match("(?!uni|us|eu|one)[aeiou]", word, re.IGNORECASE)
        return f"{found['article']}{'n' if starts_with_vowel else ''} {word}"

    def _swap_in_markup(self, found: re.Match[str]) -> str:
        if not found["tag"]:
            return self._swap(found)
        if found[0].startswith("<meta") and not re.search(r'(?:description|title)"', found[0]):
            return found[0]
        return _READ_ALOUD.sub(lambda pair: pair[1] + self._in_markup.sub(self._swap, pair[2]), found[0])


USUAL = Vocabulary()
