"""This module finds where a league's workflows get fightcard: never by its bare name, or from the host's disk."""

from __future__ import annotations

import io
import json
import re
import zipfile
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from fightcard import __version__
from fightcard.adapters.git import Repository
from fightcard.adapters.installation import has_bundle, package_files
from fightcard.core.faults import Faults, Problem

WHEEL = "wheel"
_EXAMPLE = "git+https://github.com/OWNER/fightcard@COMMIT"
_PUBLIC_HOST = re.compile(r"([a-z0-9-]+\.)+(?!(local|localhost|localdomain|internal|lan|home|corp|arpa)$)[a-z]{2,}")
# These serve over https whatever they serve over ssh.
_FORGES = ("github.com", "gitlab.com", "codeberg.org", "bitbucket.org")


@dataclass(frozen=True)
class Source:
    """`requirement` is a line for pip, run at the league's root; `files` are what the league must carry for it."""

    requirement: str
    explanation: str
    files: dict[str, bytes] = field(default_factory=dict)


def choose_source(given: str | None, league: Path) -> Source:
    """Return the source that was given, or else this install's. Raises Problem if CI could not install it."""
    if given is None and (league / "pipeline" / "fightcard").is_dir():
        return Source(".", "The workflows install fightcard from this repository, which is its own.")
    if given is None:
        address = _origin(json.loads(_distribution().read_text("direct_url.json") or "{}"))
        return _from_address(address) if address else _carried()
    return _carried() if given == WHEEL else _from_address(_parse_address(given))


def _distribution() -> metadata.Distribution:
    try:
        return metadata.distribution("fightcard")
    except metadata.PackageNotFoundError:
        remedy = f"install it with pip, or say where CI can get it: --source {_EXAMPLE}"
        raise Faults.one("", "this fightcard was not installed, so its source is unknown", remedy) from None


def _from_address(address: str) -> Source:
    explanation = f"The workflows install fightcard from {address}, which must be public."
    return Source(f"fightcard @ {address}", f"{explanation} If it is not: `fightcard ci update --source {WHEEL}`.")


def _parse_address(text: str) -> str:
    text = re.sub(r"^fightcard\s*@\s*", "", text.strip())
    found = re.fullmatch(r"git\+(.+)@([\w.+/-]+)|(https://\S+\.(?:whl|tar\.gz|zip))(#sha256=[0-9a-f]{64})?", text)
    if found and (public := _public_url(found[1] or found[3])):
        return f"git+{public}@{found[2]}" if found[1] else public + (found[4] or "")
    remedy = f"give {_EXAMPLE}, the https address of a wheel, or `{WHEEL}` to carry a copy in the league"
    raise Problem("this is no pinned, public address", remedy)


def _public_url(remote: str) -> str | None:
    """Return a remote's https address without credentials, or None if GitHub's runners could not reach it."""
    if "://" not in remote:
        remote = "ssh://" + remote.replace(":", "/", 1)
    with suppress(ValueError):
        parts = urlsplit(remote)
        host = parts.hostname or ""
        if _PUBLIC_HOST.fullmatch(host) and re.fullmatch(r"/[\w.~%+/-]+", parts.path, re.ASCII):
            if parts.scheme == "https":
                return f"https://{parts.netloc.rpartition('@')[2]}{parts.path}"
            if host in _FORGES:
                return f"https://{host}{parts.path}"
    return None


def _origin(installed: dict[str, Any]) -> str | None:
    """Return the public address that this install came from, according to pip's record of it."""
    url, commit = installed.get("url", ""), installed.get("vcs_info", {}).get("commit_id")
    if url.startswith("file:"):
        return None if "archive_info" in installed else _of_clone(Path(url2pathname(urlsplit(url).path)), commit)
    public = _public_url(url)
    if public and commit:
        return f"git+{public}@{commit}"
    digest = installed.get("archive_info", {}).get("hashes", {}).get("sha256")
    return f"{public}#sha256={digest}" if public and digest else None


def _of_clone(folder: Path, commit: str | None) -> str | None:
    """Return a clone's pinned address, if a public remote is known to hold exactly its code."""
    with suppress(Faults):
        clone = Repository.holding(folder)
        if clone.prefix or (commit is None and clone.ask("status", "--porcelain", "--", "pipeline", "theme")):
            return None
        commit = clone.commit(commit or "HEAD")
        for remote in (clone.ask("remote") or "").split():
            public = _public_url(clone.ask("config", f"remote.{remote}.url") or "")
            if public and clone.ask("for-each-ref", "--contains", commit, f"refs/remotes/{remote}"):
                return f"git+{public}@{commit}"
    return None


def _carried() -> Source:
    path = f".github/fightcard-{__version__}-py3-none-any.whl"
    explanation = f"The workflows install fightcard from a copy that the league carries, {path}."
    if not has_bundle():
        explanation += (
            "\nThat copy lacks the script that seals orders in the browser, so the workflow will refuse to publish.\n"
            "Install Node.js, install fightcard again with pip's --no-cache-dir, and run `fightcard ci update`;\n"
            f"or run `fightcard ci update --source {_EXAMPLE}`."
        )
    return Source(f"./{path}", explanation, {path: _wheel()})


def _wheel() -> bytes:
    """Pack the installed package as a wheel. The same files give the same bytes."""
    distribution, info = _distribution(), f"fightcard-{__version__}.dist-info"
    files = {f"fightcard/{path}": data for path, data in sorted(package_files().items())}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := distribution.read_text(name):
            files[f"{info}/{name}"] = text.encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: fightcard\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [
        f"{path},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for path, data in files.items()
    ]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
