name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # A league that was made from this template has no use for fightcard's own tests.
  origin:
    name: See whether this is a league
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      league: ${{ steps.ask.outputs.league }}
    steps:
      - id: ask
        run: gh api "repos/$GITHUB_REPOSITORY" --jq '"league=\(.template_repository != null)"' >> "$GITHUB_OUTPUT"
        env:
          GH_TOKEN: ${{ github.token }}

  checks:
    needs: origin
    if: ${{ needs.origin.outputs.league != 'true' }}
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: macos-latest, python: "3.12" }
          - { os: windows-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    permissions:
      contents: read
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run
      # These runners come with Chrome and Node. The workflows are the same text everywhere, so Linux checks them.
      - name: Run the linters and the tests
        if: runner.os != 'Linux'
        run: |
          python -m pip install -c constraints.txt nox
          python -m nox -s lint types tests
