# Written by fightcard. `fightcard ci update` writes it afresh.
# The league turns this timer on only for the 12 hours before something falls due. See also schedule.yml.
name: Due

on:
  schedule:
    - cron: "7,37 * * * *"

permissions: {}

concurrency:
  group: due

jobs:
  tick:
    name: Wake the league
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - name: End, which starts league.yml
        run: "true"
