"""The two archives that a host can take away: the site, and the league's files."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from fightcard.core.faults import Faults
from fightcard.site.build import build_site
from fightcard.site.theme import published_files
from fightcard.web.desk.desk import OWN_FOLDERS, Desk


def site_archive(desk: Desk) -> bytes:
    """Return what `build` would write, which any static host can serve."""
    league_state = desk.showing.folder.state
    if desk.showing.faults or league_state is None:
        raise Faults(desk.showing.faults)
    with TemporaryDirectory(prefix="fightcard-") as scratch:
        build_site(league_state, desk.root, Path(scratch))
        return _zipped(published_files(Path(scratch)))


def league_archive(desk: Desk) -> bytes:
    """Return a backup that is a league once it is unpacked. It holds no key."""
    with desk.alone():
        files = {
            f"{folder}/{name}": file
            for folder in OWN_FOLDERS
            for name, file in published_files(desk.root / folder).items()
            if not file.is_symlink()
        }
        return _zipped(files)


def _zipped(files: dict[str, Path]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, file in files.items():
            archive.write(file, name)
    return data.getvalue()
