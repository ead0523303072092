"""The styles in which a post can be written, by the names that `--format` takes."""

from collections.abc import Mapping

from fightcard.reports.render.discord import DISCORD
from fightcard.reports.render.text import PLAIN, BBCode, Markdown, Style

STYLES: Mapping[str, Style] = {"bbcode": BBCode(), "markdown": Markdown(), "discord": DISCORD, "text": PLAIN}
