"""Real Chromium, on a site that is served from loopback under a sub-path.

FIGHTCARD_CHROMIUM names a browser to use. Otherwise it is one on PATH, or Playwright's own.
"""

import os
import shutil
from contextlib import ExitStack

import pytest

from tests.browser.visits import Visit, served
from tests.node.tools import unavailable
from tests.site.fixtures import demo_site, empty_site, eventful_site, messy_site  # noqa: F401

# The shell opens a page for a third of the work, as it has no window round it.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="package")
def browser():
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        unavailable("Playwright is not installed")
    path = os.environ.get("FIGHTCARD_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path)
        except Error as error:
            cause = error.message.splitlines()[0]
            unavailable(f"no Chromium starts; run `playwright install chromium` or set FIGHTCARD_CHROMIUM ({cause})")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """`visit(folder, path)` opens a page of a built site. Any console error or outside request fails the test.

    Other keywords go to Playwright's `new_context`, such as `java_script_enabled` or `timezone_id`.
    """
    visits = []
    with ExitStack() as stack:

        def open_page(folder, path="index.html", *, width=360, scheme="light", from_disk=False, **options):
            base = f"{folder.resolve().as_uri()}/" if from_disk else stack.enter_context(served(folder))
            context = browser.new_context(viewport={"width": width, "height": 800}, color_scheme=scheme, **options)
            stack.callback(context.close)
            visits.append(Visit(context, base))
            return visits[-1].go(path)

        yield open_page
    assert [problem for made in visits for problem in made.problems] == []
