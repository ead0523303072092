"""Which roster files the draw depended on. A reserve's is no input, and a mend changes a build in public."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from fightcard.games.contract import Build, Entry
from fightcard.gate.audit.archive import Step, Version, version_at
from fightcard.gate.audit.past import Past, value_of
from fightcard.gate.audit.report import DRAW, Finding, FindingKind
from fightcard.league.document import Document
from fightcard.league.paths import FileKind
from fightcard.league.roster import with_build
from fightcard.league.rulings import Mend
from fightcard.referee.tournament_state import TournamentState


class SignUps:
    def __init__(self, past: Past, state: TournamentState | None) -> None:
        self.past, self.state = past, state
        self._model = past.settings[-1].config.game_played.entry_model
        self._drawn = set(state.draw.fighters if state and state.draw else ())
        self._written = next((version.step for version in past.folder.versions(FileKind.DRAW)), None)
        self._mended: defaultdict[str, list[Build]] = defaultdict(list)
        for filed in state.tournament.rulings if state else ():
            if state and isinstance(mend := filed.value, Mend):
                self._mended[mend.fighter] += (
                    with_build(state.tournament, keys).build for keys in mend.builds.values()
                )

    def is_input(self, fighter: str) -> bool:
        if fighter in self._drawn:
            return True
        versions = self.past.folder.versions(FileKind.ROSTER, name=fighter)
        before_draw = (one for one in versions if not self._written or one.step.index < self._written.index)
        return any(map(self._asks_for_place, before_draw))

    def read(self, fighter: str, document: Document, _: Step) -> object:
        """What must stand still."""
        entry = document.model(self._model)
        return entry.reserve, "as mended" if entry.build in self._mended[fighter] else dict(entry.build)

    def omissions(self) -> Iterator[Finding]:
        """A draw that leaves someone out replays as if they had come too late, so only the history can tell."""
        state, written = self.state, self._written
        if not (state and state.draw and written):
            return
        for fighter in sorted(state.tournament.left_out - state.refused):
            versions = self.past.folder.versions(FileKind.ROSTER, name=fighter)
            version = version_at(versions, Step(written.index - 1, written.time, None))
            if version and version.step.time < state.tournament.config.draw_time and self._asks_for_place(version):
                message = f"{fighter} had signed up in time, and the draw that was written {written.when} left them out"
                yield Finding(FindingKind.CHANGED_INPUT, message, state.id, DRAW, version.path, written.id)

    def _asks_for_place(self, version: Version) -> bool:
        entry = value_of(version, Document.model, self._model)
        return entry is not None and not (isinstance(entry, Entry) and entry.reserve)
