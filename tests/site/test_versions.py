"""A browser may keep any file for ten minutes, so an address must change when its script or data does."""

from tests.site.leagues import build
from tests.site.pages import Parsed
from tests.support.leagues import after


def code_addresses(site):
    links = {link.lstrip("./") for page in site.rglob("*.html") for link in Parsed(page).links}
    return {link for link in links if link.partition("?")[0].endswith((".js", ".css"))}


def test_every_script_and_stylesheet_has_a_version(demo_site):
    addresses = code_addresses(demo_site)
    assert len(addresses) > 15
    assert [address for address in addresses if "?v=" not in address] == []


def test_a_version_changes_with_its_file_and_only_then(league):
    cup = league.reported(4)
    cup.hand_in(1)
    first = code_addresses(build(league, after(1)))
    cup.hand_in(2)
    second = code_addresses(build(league, after(2)))
    assert [address.partition("?")[0] for address in first - second] == ["arcade/index.js"]
    league.write("theme/static/css/custom.css", "a { color: red }")
    assert [address for address in code_addresses(build(league, after(2))) & second if "theme/" in address] == []
