"""A folder for each built-in game. Nothing imports them: `rulebook/registry.py` finds each by name."""
