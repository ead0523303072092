"""The three ways to use `fightcard fight`: JSON lines, a friendly, and real dice at the table."""
