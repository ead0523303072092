from __future__ import annotations

import errno
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from watchfiles import watch

from fightcard.adapters.disk import find_league
from fightcard.adapters.preview import PreviewServer
from fightcard.cli import console
from fightcard.cli.options import Directory, Now
from fightcard.cli.session import open_session
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.league.paths import is_clutter
from fightcard.league.snapshot import FOLDERS
from fightcard.site.build import build_site

_MOST_FAULTS_IN_BROWSER = 20

Port = Annotated[int, typer.Option("--port", "-p", metavar="N", min=0, max=65535, help="0 takes any free port.")]
Preview = Annotated[bool, typer.Option("--preview", help="What if: play everything afresh, and ignore results/.")]


def command(directory: Directory = None, now: Now = None, port: Port = 8000, preview: Preview = False) -> None:
    root = find_league(directory)
    with _listen(port) as server, TemporaryDirectory(prefix="fightcard-", ignore_cleanup_errors=True) as scratch:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the sites are cleared away
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                for number, changed in enumerate(_changes(root)):
                    if changed:
                        console.say(f"{changed[0]}{' and more' if changed[1:] else ''} changed.")
                    built = _rebuild(server, root, Path(scratch, str(number)), now, preview)
                    if not number:
                        console.say(f"Serving at {server.address} until Ctrl-C.")
                    elif built:
                        console.say("Built again.")
        finally:
            server.shutdown()


def _listen(port: int) -> PreviewServer:
    try:
        return PreviewServer(port)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used: {error.strerror}"
        raise Problem(f"port {port} {cause}", "give another with --port, or --port 0 for any free one") from None


def _changes(root: Path) -> Iterator[list[str]]:
    """The paths of each burst of changes. The first list comes as soon as the watch is on, so that none is missed."""

    def inner(path: str) -> str:
        return Path(path).relative_to(root).as_posix()

    def matters(_: object, path: str) -> bool:
        return inner(path).partition("/")[0] in (*FOLDERS, "theme") and not is_clutter(inner(path))

    bursts = watch(root, watch_filter=matters, rust_timeout=200, yield_on_timeout=True, ignore_permission_denied=True)
    for number, burst in enumerate(bursts):
        if burst or not number:
            yield sorted({inner(path) for _, path in burst})


def _rebuild(server: PreviewServer, root: Path, folder: Path, now: str | None, preview: bool) -> bool:
    try:
        league_state = open_session(root, now).resolved_state(preview)
        folder.mkdir()
        build_site(league_state, root, folder, preview=preview)
    except Faults as error:
        faults = error.faults
    except OSError as error:  # such as a file that an editor moved while it was being read
        faults = (Fault(str(error.filename or ""), error.strerror or str(error), "save it again"),)
    else:
        before = server.showing.folder
        server.show(folder)
        if before:
            shutil.rmtree(before, ignore_errors=True)
        return True
    shutil.rmtree(folder, ignore_errors=True)
    server.show_faults("\n\n".join(map(console.describe, faults[:_MOST_FAULTS_IN_BROWSER])))
    console.report(faults)
    console.warn("The last good site stays up." if server.showing.folder else "The site is built once that is mended.")
    return False
