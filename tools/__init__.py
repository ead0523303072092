"""Programs for developing fightcard. nox runs them."""
