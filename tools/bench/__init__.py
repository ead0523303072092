"""The benchmark: `nox -s bench`. docs/performance.md gives its method and its figures."""
