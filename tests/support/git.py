"""Real git for tests, deaf to the machine's own settings."""

import os
import subprocess

from fightcard.league.writing import to_toml

ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "test@example.invalid" for role in ("AUTHOR", "COMMITTER")},
}


def git(folder, *arguments, stdin=b"", check=True, when=None):
    """Its output; or None if it fails and need not succeed."""
    command = ["git", "-C", str(folder), *map(str, arguments)]
    environment = os.environ | ENVIRONMENT | (dated(when) if when else {})
    done = subprocess.run(command, input=stdin, capture_output=True, env=environment)
    assert done.returncode == 0 or not check, done.stderr.decode()
    return None if done.returncode else done.stdout.decode().strip()


def dated(moment):
    return {f"GIT_{role}_DATE": moment.isoformat() for role in ("AUTHOR", "COMMITTER")}


def commit_all(folder, message="Edit the league", when=None):
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", message, when=when)


def commit_files(folder, branch, start, files, message="Hand in", when=None):
    """Point `branch` at a new commit on `start`, with no checkout.

    A file is a table, text, bytes, None to remove it, or (mode, any of those).
    """
    stamp = int(when.timestamp()) if when else 0
    script = [f"commit refs/heads/{branch}\ncommitter Test <test@example.invalid> {stamp} +0000\n".encode()]
    script += [_data(message), f"from {git(folder, 'rev-parse', start)}\n".encode()]
    for path, content in files.items():
        mode, content = content if isinstance(content, tuple) else ("100644", content)
        quoted = '"' + "".join(f"\\{byte:03o}" for byte in path.encode()) + '"'
        if content is None:
            script.append(f"D {quoted}\n".encode())
        elif mode == "160000":
            script.append(f"M {mode} {content} {quoted}\n".encode())
        else:
            script += [f"M {mode} inline {quoted}\n".encode(), _data(content)]
    git(folder, "fast-import", "--quiet", "--force", stdin=b"".join(script))


def _data(content):
    content = to_toml(content) if isinstance(content, dict) else content
    content = content.encode() if isinstance(content, str) else content
    return b"data %d\n%s\n" % (len(content), content)
