"""The web servers: `serve`, which shows a league, and the desk, which also acts on it."""
