"""Recording in accounts.toml the numeric id of each account that has had a hand-in merged."""

from __future__ import annotations

from fightcard.core.faults import Faults
from fightcard.core.text import listing
from fightcard.github.api import GitHub
from fightcard.github.branch import ATTEMPTS, Branch
from fightcard.github.tip import read_receipts
from fightcard.league.document import Document
from fightcard.league.load import load_what_is_sound
from fightcard.league.paths import ACCOUNTS_FILE, filed_path
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import to_toml

_HEADING = "Written by `fightcard intake`: GitHub's numeric id for each login. The id is trusted over the login."


def accounts_with(snapshot: Snapshot, new: dict[str, int]) -> dict[str, bytes]:
    """Added to the text as it is, so that the host's own comments stay."""
    path = filed_path(snapshot.files, ACCOUNTS_FILE)
    text = Document.read(path, snapshot.files.get(path, b"")).text.rstrip() or f"# {_HEADING}"
    return {path: f"{text}\n{to_toml(new)}".encode()}


def record_accounts(branch: Branch, github: GitHub, tip: str) -> str:
    """Works from the receipts since the file last changed, so it also ends a killed run's work. Gives the new tip."""
    repository = branch.repository
    for _ in range(ATTEMPTS):
        blobs = repository.tree(tip, ["content"])
        path = filed_path(blobs, ACCOUNTS_FILE)
        written = repository.ask("rev-list", "-1", "--first-parent", tip, "--", repository.prefix + path)
        receipts = read_receipts(repository, f"{written}..{tip}" if written else tip)
        if not receipts:
            return tip
        data = repository.read([blobs[path].id])[blobs[path].id] if path in blobs else b""
        snapshot = Snapshot({path: data})
        league, faults = load_what_is_sound(snapshot)
        if own := [fault for fault in faults if fault.path == path]:
            raise Faults(own)
        new: dict[str, int] = {}
        for receipt in reversed(receipts):
            if receipt.login not in league.accounts and receipt.login not in new:
                # A commit's message is anyone's to write, so GitHub is asked.
                pull = github.find_pull(receipt.number)
                if pull and pull.merged_at and pull.login == receipt.login:
                    new[pull.login] = pull.account_id
        if not new:
            return tip
        pushed = branch.push(tip, accounts_with(snapshot, new), f"Record the account of {listing(new)}")
        tip = branch.tip()
        if pushed:
            return tip
    raise Faults.one(ACCOUNTS_FILE, "the branch kept moving, so this could not be written", "run intake again")
