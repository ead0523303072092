"""The draw, the rulings and what is due: a pure function of a league, evidence and a time."""
