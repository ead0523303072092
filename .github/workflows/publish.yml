# Written by fightcard. `fightcard ci update` writes it afresh.
# Pages names a deployment by the commit that its run started from, and may ignore a second one of that name.
# So league.yml starts this run, from a commit that has never been deployed.
name: Publish

on:
  workflow_dispatch:
    inputs:
      run:
        description: The League run that built the site. To publish by hand, run League instead.
        required: true

permissions: {}

concurrency:
  group: publish
  cancel-in-progress: false

jobs:
  deploy:
    name: Publish the site
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: write # to fetch the site, and to have a failed deployment tried again
      pages: write # to deploy
      id-token: write # to prove to Pages that this workflow sent the site
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - name: Fetch the site
        run: |
          gh run download "$RUN" --repo "$GITHUB_REPOSITORY" --name github-pages
          mkdir site
          tar --extract --file artifact.tar --directory site
        env:
          RUN: ${{ inputs.run }}
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
      - name: Have a later run try again
        if: ${{ failure() }}
        run: |
          timer="repos/$GITHUB_REPOSITORY/actions/workflows/schedule.yml"
          test "$(gh api "$timer" --jq .state)" != disabled_manually || gh api --method PUT "$timer/enable"
        env:
          GH_TOKEN: ${{ github.token }}
