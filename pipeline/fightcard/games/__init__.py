"""The rules of each game. Shared code reaches them through `registry` and `contract`."""
