# Written by fightcard. `fightcard ci update` writes it afresh.
# Quick feedback on a pull request. It is read-only and decides nothing: league.yml reviews everything again.
# GitHub's record of this run is what dates the pull request's commit.
name: Check

on:
  pull_request:
    branches: ["main"]
    types: [opened, synchronize, reopened, ready_for_review, edited]

permissions: {}

concurrency:
  group: check-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    name: Check the hand-in
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - name: Check out the league, not the pull request
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: "main"
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - name: Install fightcard
        run: |
          pip install --require-hashes --only-binary :all: --requirement .github/installer.txt
          uv pip install --system --no-config --require-hashes --only-binary :all: --requirement .github/dependencies.txt
          uv pip install --system --no-config --no-cache --no-deps --no-build-isolation --requirement .github/fightcard.txt
          uv pip check --system
      - name: Review
        run: fightcard ci check
        env:
          GITHUB_TOKEN: ${{ github.token }}
