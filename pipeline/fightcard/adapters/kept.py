"""A league that a server keeps in memory, so that an edit costs only the tournament that it touches."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.settle import KeptLeague
from fightcard.league.load import PartialSnapshot
from fightcard.league.paths import TOURNAMENTS, is_clutter
from fightcard.league.snapshot import FOLDERS, PELICAN_FOLDERS, Snapshot
from fightcard.referee.league_state import LeagueState

_NOTHING = Snapshot({})
_TOPS = (*FOLDERS, "theme")
# More edits than this at once are read quicker by their folders.
_FEW_FILES = 16


class KeptFolder:
    """The league's files, folder by folder, and the last sound state that was made of them.

    Each tournament is one folder. The others are `content` without the tournaments, `seeds` and `theme`.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self._folders: dict[str, Snapshot] = {}
        # The folders as they were when `state` was made.
        self._judged: dict[str, Snapshot] = {}
        self.state: LeagueState | None = None
        self.reread([*_TOPS, TOURNAMENTS])

    def reread(self, paths: Collection[str]) -> bool:
        """Read these paths again, and say whether any file has changed. All but a plain file has its folder read."""
        files = {path for path in paths if len(paths) <= _FEW_FILES and self._stands_alone(path)}
        folders = {_folder_of(path) for path in paths if path not in files}
        if folders & {"content", TOURNAMENTS}:
            known = {folder for folder in self._folders if _tournament_in(folder)}
            present = {f"{TOURNAMENTS}/{entry.name}" for entry in (self.root / TOURNAMENTS).glob("*")}
            folders |= known | present if TOURNAMENTS in folders else known ^ present
        has_changed = False
        for folder in folders - {TOURNAMENTS} | set(map(_folder_of, files)):
            some = [] if folder in folders else [path for path in files if _folder_of(path) == folder]
            found = read_snapshot(self.root, some or [folder], without=TOURNAMENTS)
            held = {path: data for path, data in found.files.items() if not is_clutter(path)}
            found = Snapshot({**self._folders[folder].files, **held} if some else held, found.faults)
            if found != self._folders.get(folder, _NOTHING):
                self._folders[folder], has_changed = found, True
                if found == _NOTHING:
                    del self._folders[folder]
        return has_changed

    def _stands_alone(self, path: str) -> bool:
        """Tell whether this is a plain file of a known tournament, so that a long ladder need not be read whole."""
        known, file = self._folders.get(folder := _folder_of(path)), self.root.resolve() / path
        return bool(_tournament_in(folder) and known and not known.faults) and file.is_file() and file.resolve() == file

    def folders_of(self, tournaments: Collection[str]) -> list[str]:
        """Return the folders of these tournaments, however their names are spelled on the disk."""
        return [folder for folder in self._folders if (name := _tournament_in(folder)) and name in tournaments]

    def expire(self, tournaments: Collection[str]) -> None:
        """Have these tournaments refereed again, although their files have not changed."""
        for folder in self.folders_of(tournaments):
            self._judged.pop(folder, None)

    def snapshot(self, wanted: Collection[str] | None = ()) -> Snapshot:
        """Return the files that must be loaded again, and those of the `wanted` tournaments. None wants them all."""
        kept = self.state if wanted is not None and self._can_keep_state() else None
        stale = {
            _tournament_in(folder)
            for folder in self._folders.keys() | self._judged.keys()
            if self._folders.get(folder) is not self._judged.get(folder)
        }
        set_aside = frozenset(kept.states.keys() - stale - set(wanted or ()) if kept else ())
        parts = {folder: part for folder, part in self._folders.items() if _tournament_in(folder) not in set_aside}
        if kept and (seeds := parts.get("seeds")):
            checked = self._judged.get("seeds", _NOTHING).files
            new = {path: data for path, data in seeds.files.items() if path not in checked or not _is_round(path)}
            parts["seeds"] = Snapshot(new, seeds.faults)
        files = {path: data for part in parts.values() for path, data in part.files.items()}
        faults = tuple(fault for part in parts.values() for fault in part.faults)
        return PartialSnapshot(files, faults, set_aside, kept=KeptLeague.of(kept)) if kept else Snapshot(files, faults)

    def keep(self, league_state: LeagueState) -> None:
        """Remember the sound state that was made of the files as they are now."""
        self.state, self._judged = league_state, dict(self._folders)

    def _can_keep_state(self) -> bool:
        """Tell whether the kept state still serves.

        A change to a file that all tournaments share, such as the league's time zone, has them all read again.
        """
        return all(
            now is before or all(now.files.get(path) == data for path, data in before.files.items() if _is_shared(path))
            for folder in FOLDERS
            for now, before in [(self._folders.get(folder, _NOTHING), self._judged.get(folder, _NOTHING))]
        )


def _folder_of(path: str) -> str:
    parts = path.split("/")
    return "/".join(parts[:3]) if parts[:2] == TOURNAMENTS.split("/") else parts[0]


def _tournament_in(folder: str) -> str:
    """Return the id of the tournament that has this folder, or an empty string for any other folder."""
    return folder.partition(f"{TOURNAMENTS}/")[2].strip().lower()


def _is_shared(path: str) -> bool:
    return not path.startswith(PELICAN_FOLDERS)


def _is_round(path: str) -> bool:
    return path.rpartition("/")[2][:1].isdigit()
