"""Narration on the terminal."""

from __future__ import annotations

from rich.console import Console
from rich.padding import Padding

from fightcard.core.spans import Line
from fightcard.reports.render.fight import moments
from fightcard.reports.render.terminal import render_terminal
from fightcard.rulebook.transcript import Transcript


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)

    def show(self, line: Line, style: str = "", indent: int = 0) -> None:
        text = render_terminal(line)
        text.stylize(style)
        if self._console.is_terminal:
            self._console.print(Padding.indent(text, indent))
        else:
            self._console.print(" " * indent + text.plain, soft_wrap=True)

    def heading(self, title: str) -> None:
        self._console.print()
        self._console.print(title, style="bold underline")

    def tell(self, transcript: Transcript, after_beat: int = 0) -> None:
        """Show the beats that follow the one with this number."""
        for title, beat, gauges in moments(transcript, after_beat):
            if title:
                self.heading(title)
            self.show(beat.line, indent=2)
            for sums in beat.arithmetic:
                self.show(sums, "dim not bold", indent=4)
            if gauges:
                self.show(gauges, indent=4)
        if transcript.headline:
            self._console.print()
            self.show(transcript.headline, "bold")
            self.show(transcript.summary)
