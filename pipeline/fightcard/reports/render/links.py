"""Which addresses may become links."""

from __future__ import annotations

import re
from urllib.parse import quote

_WEB = re.compile(r"https?://[^\s/?#\\]\S*", re.IGNORECASE | re.ASCII)


def web_address(ref: str) -> str | None:
    """An http or https address, with nothing left in it that could end a tag or a link. None for any other."""
    return quote(ref, safe="%/:?#=&+,;@!~$", errors="replace") if _WEB.fullmatch(ref) else None
