"""What the site is made of. A path starts at the site's root and uses /."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple


class Page(NamedTuple):
    """A template to render. Beside `context` it is given `site`, `at`, `root` and `page` (this value)."""

    path: str
    template: str
    title: str
    context: Mapping[str, Any]
    description: str = ""

    @property
    def root(self) -> str:
        """What leads from this page back to the site's root: "" or "../../"."""
        return "../" * self.path.count("/")


class File(NamedTuple):
    """Written as it is; text as UTF-8, with its line ends kept."""

    path: str
    content: bytes | str


def data_script(path: str, variable: str, data: object) -> File:
    """A script that only sets a global variable."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return File(path, f"window.{variable} = {text};\n")
