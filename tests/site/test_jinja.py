"""One process renders many sites, and nothing of one may show in the next."""

from jinja2 import pass_context

from fightcard.site.jinja import new_environment
from fightcard.site.theme import Theme


def environment_with(root, source, zone="UTC"):
    (root / "theme/templates").mkdir(parents=True, exist_ok=True)
    (root / "theme/templates/own.html").write_text(source, encoding="utf-8")
    return new_environment(Theme(root), zone)


def test_an_edited_template_is_compiled_again(tmp_path):
    for words in ("Before", "Afterwards"):
        assert environment_with(tmp_path, words).get_template("own.html").render() == words


def test_leagues_in_two_zones_share_a_template_and_not_its_times(tmp_path):
    for zone, shown in (("UTC", "10 Jan 2027, 18:00"), ("Asia/Tokyo", "11 Jan 2027, 03:00")):
        env = environment_with(tmp_path, '{{ "2027-01-10T18:00:00Z"|times }}', zone)
        assert shown in env.get_template("own.html").render()


def test_a_function_that_asks_for_the_context_is_given_it(tmp_path):
    template = environment_with(tmp_path, "{{ greet() }}").get_template("own.html")
    assert template.render(who="Ann", greet=pass_context(lambda context: context["who"])) == "Ann"
