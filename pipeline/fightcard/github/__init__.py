"""This package runs a league on GitHub: it takes hand-ins, answers them, and has the site published."""
