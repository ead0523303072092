from tests.site.fixtures import demo_site, empty_site, eventful_site, messy_site  # noqa: F401
