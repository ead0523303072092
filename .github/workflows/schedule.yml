# Written by fightcard. `fightcard ci update` writes it afresh.
# GitHub turns off a file that has a schedule after 60 idle days, with all its other triggers. So this one has no other.
# The league turns this timer off while nothing lies ahead, and due.yml is the quicker one.
name: Schedule

on:
  schedule:
    - cron: "23 */6 * * *"

permissions: {}

concurrency:
  group: schedule

jobs:
  tick:
    name: Wake the league
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - name: End, which starts league.yml
        run: "true"
