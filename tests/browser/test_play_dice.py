from datetime import timedelta
from itertools import count

from fightcard.beacon.chain import QUICKNET
from fightcard.beacon.signatures import practice_signature
from tests.beacon.known import SIGNATURES
from tests.browser.play_helpers import HOSTILE, assert_tidy, built, press
from tests.node.tools import crypto_bundle
from tests.support.leagues import after

PAGE = "tournaments/roost/day1-bout1/index.html"


_PLUS_ONE = "it.innerHTML = it.innerHTML.replace(/{}/, (_, before, number) => before + (+number + 1))"
# What a reader sees; how it is changed; what the check must say; and whether it must mark a moment.
FORGERIES = [
    (".sum [data-of='3']", _PLUS_ONE.format(r"()(\d+)"), "Roll is written as", True),
    (".sum [data-of='1 2']", _PLUS_ONE.format(r"()(\d+)"), "Attack Roll is written as", True),
    ("p:not(.sum) > .roll", _PLUS_ONE.format(r"()(\d+)"), "Attack Roll is written as", True),
    ("p:not(.sum) > .roll", "it.replaceWith(it.textContent)", "does not say where that comes from", True),
    (".sum", "it.textContent = 'All in order'", "is not written out", True),
    (".sum", "it.append('; Success roll six: 6')", "does not say where that comes from", True),
    (".sum [data-of='2']", "it.dataset.of = 9", "is no die of that moment", True),
    (".sum [data-of='1 2']", "it.parentNode.prepend(it)", "in the order in which the dice fell", True),
    (".dice .d6", _PLUS_ONE.format(r"()(\d)"), "a d6, should be", True),
    (".dice", "it.remove()", "The commentary shows 0 rolls", True),
    (".law-card .d20", _PLUS_ONE.format(r"()(\d+)"), "does not show law", True),
    (".law-card strong, .law", "it.textContent = 'Mercy'", "which the d20 gave.", True),
    (".law-rule", "it.textContent = 'Anvil wins.'", "The law card or the commentary", True),
    (".facts dd", _PLUS_ONE.format(r"(round )(\d+)"), "The reveal calls for round", False),
    (".facts time", "it.textContent = 'Tomorrow'", "does not agree with the evidence", False),
    (".facts code", _PLUS_ONE.format(r"(bout)(\d)"), "seed does not follow", True),
    ("main > .kicker", _PLUS_ONE.format(r"(Bout )(\d)"), "address or heading", False),
]


def played(league, **config):
    crypto_bundle()
    cup = league.deathmatch(2, **config)
    cup.poll("day1-bout1", anvil=7, briar=3)
    return built(league, after(1)), cup.match("day1-bout1")


def check(made):
    press(made.page, "Check these dice")
    made.page.get_by_role("heading", name="Not checked").wait_for()
    return made.page.locator("[data-part=report]").inner_text()


def test_honest_dice_check_out_and_the_limits_are_stated(visit, league):
    site, match = played(league)
    made = visit(site, PAGE)
    assert not any("crypto" in address for address in made.requests)
    report, rolls = check(made), len(match.result.fight.rolls)
    assert "The dice check out." in report
    assert f"All {rolls} rolls follow from that seed, in the evidence and on the dice in the commentary" in report
    assert "secret is published, and its key came from this same page" in report
    made.page.get_by_text("The evidence, and how").click()
    assert_tidy(made)


def test_a_chosen_seed_is_checked_from_disk_with_no_signature(visit, league):
    site, _ = played(league, seed=f" {HOSTILE}  ")
    report = check(visit(site, PAGE, from_disk=True))
    assert "The dice check out." in report
    assert "no signature to check" in report


def test_a_tampered_page_fails(visit, league):
    site, match = played(league)
    honest, number, law = (
        (site / PAGE).read_text(encoding="utf-8"),
        match.beacon_round,
        match.result.fight.rolls[0].face,
    )
    made, visits = visit(site, PAGE), count()  # a new address each time, so that nothing is cached
    for old, new, said in [
        (practice_signature(number).hex(), practice_signature(number + 1).hex(), "The signature is not"),
        (f">{number}<", f">{number + 1}<", f"The reveal calls for round {number}"),
        (f'd20">{law}<', f'd20">{law + 1}<', f"and the page shows {law + 1}"),
        (match.result.seed, "0" * 64, "seed does not follow"),
        (f"<code>{match.result.seed}", f"<code>{'0' * 64}", "does not follow from the signature"),
        (f"d20:{law} ", f"d20:{law % 20 + 1} ", f"Roll 1, a d20, should be {law}"),
    ]:
        assert old in honest
        (site / PAGE).write_text(honest.replace(old, new), encoding="utf-8")
        report = check(made.go(f"{PAGE}?{next(visits)}"))
        assert "do not check out" in report
        assert said in report


def test_the_commentary_agrees_with_the_dice_under_every_law(visit, league):
    crypto_bundle()
    laws = ["none", *range(1, 21)]
    for law in laws:
        league.deathmatch(2, name=f"law-{law}", house_rules={"law": law}).poll("day1-bout1", anvil=4, briar=4)
    made = visit(built(league, after(1)), from_disk=True)
    for law in laws:
        report = check(made.go(f"tournaments/law-{law}/day1-bout1/index.html"))
        assert "The dice check out." in report
        assert "in the commentary" in report


def test_the_table_of_odds_fits_a_phone(visit, league):
    league.deathmatch(2)
    site = built(league, after(0))
    for scheme in ("light", "dark"):
        made = visit(site, "odds/index.html", scheme=scheme)
        assert made.page.locator("main table").bounding_box()["width"] < 360
        assert_tidy(made)


def test_a_real_round_checks_out_and_its_key_is_given_to_compare(visit, league):
    crypto_bundle()
    number, signature = max(SIGNATURES.items())
    reveal = QUICKNET.time_of(number)
    schedule = {"first": reveal - timedelta(hours=1), "every": "7d"}
    league.deathmatch(2, beacon="quicknet", schedule=schedule).poll("day1-bout1", anvil=7, briar=3)
    league.write(f"seeds/quicknet/{number}.toml", {"round": number, "signature": signature.hex()})
    made = visit(built(league, reveal), PAGE)
    report = check(made)
    assert "The dice check out." in report
    assert QUICKNET.public_key.hex() in report
    assert not made.scrolls_sideways()

    for selector, change, said, is_at_a_moment in FORGERIES:
        made.go(f"{PAGE}?{said}").page.evaluate(f"document.querySelectorAll({selector!r}).forEach(it => {change})")
        report = check(made)
        assert "do not check out" in report
        assert said in report
        marked = made.page.locator(".commentary .wrong")
        assert (marked.count() > 0) == is_at_a_moment
        if is_at_a_moment:
            assert f"See moment {marked.first.get_attribute('id')[1:]}" in report


def test_two_throws_cannot_change_hands(visit, demo_site):
    made = visit(demo_site)
    moment = "[...document.querySelectorAll('.commentary li')].findLast((li) => li.querySelector('[title^=Sudden]'))"
    for marks, part in [(".roll", "textContent"), (".roll", "outerHTML"), (".fighter", "textContent")]:
        made.go(f"tournaments/roost-exhibition/day1-bout5/index.html?{marks}{part}")
        assert "The dice check out." in check(made)
        made.go(f"tournaments/roost-exhibition/day1-bout5/index.html?{part}{marks}").page.evaluate(
            f"const [a, b] = {moment}.querySelectorAll('{marks}'); [a.{part}, b.{part}] = [b.{part}, a.{part}]"
        )
        report = check(made)
        assert "do not check out" in report
        assert "The Sudden Death" in report
