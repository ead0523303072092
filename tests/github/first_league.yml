# Written by fightcard. `fightcard ci update` writes it afresh.
# Every run handles all open pull requests and all that is due, so a late or dropped run loses nothing.
name: League

# workflow_run only wakes this workflow: nothing is taken from its payload, its artifacts or its commit.
on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [Check]
    types: [completed]
  push:
    branches: ["main"]
  schedule:
    - cron: "7,37 * * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: league
  cancel-in-progress: false

jobs:
  play:
    name: Take hand-ins, resolve and build
    # A player's fork must not play a season of its own. Remove this line if the league itself is a fork.
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # to merge hand-ins and push results
      pull-requests: write # to answer players
      pages: read # to learn the site's address
    steps:
      - name: Check out the branch's tip, with its history
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: "main"
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      # Without the cache, which could hold a build that lacks the script that seals orders.
      - name: Install fightcard
        run: pip install --no-cache-dir --requirement .github/fightcard.txt
      - name: Review, answer and merge pull requests
        id: intake
        run: fightcard intake
        env:
          GITHUB_TOKEN: ${{ github.token }}
      # `ci guard` keeps the runner from obeying players' text in the log.
      - name: Audit the history
        run: fightcard ci guard audit --ci --report "$RUNNER_TEMP/audit.json"
      # Only what was due when intake last looked: a hand-in may have come since.
      - name: Resolve, commit and push
        run: fightcard ci resolve --now "$AS_OF" --audit "$RUNNER_TEMP/audit.json"
        env:
          AS_OF: ${{ steps.intake.outputs.as-of }}
          GITHUB_TOKEN: ${{ github.token }}
      - name: Refuse to publish forms that cannot seal orders
        run: fightcard ci bundle
      - name: Find the site's address
        id: pages
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - name: Build the site
        run: >-
          fightcard ci guard build --output "$RUNNER_TEMP/site" --url "$SITE_URL"
          --repository "$GITHUB_REPOSITORY" --audit "$RUNNER_TEMP/audit.json"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: ${{ runner.temp }}/site

  deploy:
    name: Publish the site
    needs: play
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write # to deploy
      id-token: write # to prove to Pages that this workflow made the site
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
