# Written by fightcard. `fightcard ci update` writes it afresh.
# Every run handles all open hand-ins and all that is due, so a late or dropped run loses nothing.
name: League

# These only wake the workflow: nothing is taken from an event's payload, its artifacts or its commit.
on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [Check, Schedule, Due]
    types: [completed]
  push:
    branches: ["%%branch%%"]
  issues:
    types: [opened]
  issue_comment:
    types: [created]
  workflow_dispatch:

permissions: {}

concurrency:
  group: league
  cancel-in-progress: false

jobs:
  look:
    name: See whether there is anything to do
    # A player's fork must not play a season of its own. Remove this line if the league itself is a fork.
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      issues: read # to see whether any is new
      pull-requests: read # likewise
      actions: read # to see whether the last deployment failed
    outputs:
      work: ${{ steps.look.outputs.work }}
      at: ${{ steps.look.outputs.at }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: "%%branch%%"
          sparse-checkout: .github
          persist-credentials: false
      - name: Compare with the last run's note
        id: look
        run: python3 .github/idle.py "%%branch%%"
        env:
          GITHUB_TOKEN: ${{ github.token }}

  play:
    name: Take hand-ins, resolve and build
    needs: look
    if: ${{ needs.look.outputs.work == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # to merge hand-ins and push results
      pull-requests: write # to answer players
      issues: write # to answer and remind them
      actions: write # to start publish.yml, and turn the timers on and off
      pages: read # to learn the site's address
    steps:
      - name: Check out the branch's tip, with its history
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: "%%branch%%"
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      # Without the cache, which could hold a build that lacks the script that seals orders.
      - name: Install fightcard
        run: |
          pip install --require-hashes --only-binary :all: --requirement .github/installer.txt
          uv pip install --system --no-config --require-hashes --only-binary :all: --requirement .github/dependencies.txt
          uv pip install --system --no-config --no-cache --no-deps --no-build-isolation --requirement .github/fightcard.txt
          uv pip check --system
      - name: Review, answer and merge pull requests
        id: intake
        run: fightcard intake
        env:
          GITHUB_TOKEN: ${{ github.token }}
      # `ci guard` keeps the runner from obeying players' text in the log.
      - name: Audit the history
        run: fightcard ci guard audit --ci --github --report "$RUNNER_TEMP/audit.json"
        env:
          GITHUB_TOKEN: ${{ github.token }}
      # Only what was due when intake last looked: a hand-in may have come since.
      - name: Resolve, commit and push
        run: fightcard ci resolve --now "$AS_OF" --audit "$RUNNER_TEMP/audit.json" --github
        env:
          AS_OF: ${{ steps.intake.outputs.as-of }}
          GITHUB_TOKEN: ${{ github.token }}
      - name: Remind players and hosts
        id: remind
        run: fightcard ci remind
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Refuse to publish forms that cannot seal orders
        run: fightcard ci bundle
      - name: Find the site's address
        id: pages
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - name: Verify every result, and build the site
        run: >-
          fightcard ci guard build --output "$RUNNER_TEMP/site" --url "$SITE_URL"
          --repository "$GITHUB_REPOSITORY" --audit "$RUNNER_TEMP/audit.json"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: ${{ runner.temp }}/site
      - name: Post the news to Discord, if the secret is set
        id: announce
        continue-on-error: true
        timeout-minutes: 10
        run: fightcard ci announce --url "$SITE_URL"
        env:
          FIGHTCARD_DISCORD_WEBHOOK: ${{ secrets.FIGHTCARD_DISCORD_WEBHOOK }}
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          GITHUB_TOKEN: ${{ github.token }}
      - name: Have the site published, if it has changed
        run: fightcard ci publish --since "$LOOKED_AT"
        env:
          LOOKED_AT: ${{ needs.look.outputs.at }}
          GITHUB_TOKEN: ${{ github.token }}
      - name: Let the next runs stay idle
        if: ${{ steps.remind.outputs.pending != 'true' && steps.announce.outputs.pending != 'true' }}
        id: rest
        run: fightcard ci rest
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Have a later run finish what this one has not
        if: ${{ !cancelled() && steps.rest.outputs.rested != 'true' }}
        run: |
          timer="repos/$GITHUB_REPOSITORY/actions/workflows/schedule.yml"
          test "$(gh api "$timer" --jq .state)" != disabled_manually || gh api --method PUT "$timer/enable"
        env:
          GH_TOKEN: ${{ github.token }}
